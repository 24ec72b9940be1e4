//! Merges the loaded crates into one: the solution at the root, each library a module of it.

#[cfg(test)]
#[allow(dead_code, reason = "it is inlined as text, and compiled here to be checked")]
mod backports;
mod compat;
mod declared;
mod exports;
mod imports;
mod macro_scope;
mod rescope;
mod rewrite;

use super::load::{Extern, Graph};
use super::resolve::{self, Def, Index, Prelude, space};
use super::syntax::item::ItemKind;
use super::syntax::{Token, Tokens, quote};
use super::tree::{Item, Tree};
use crate::workspace::judge::Judge;
use rustc_hash::FxHashSet;
use smol_str::SmolStr;
use std::collections::BTreeSet;

/// What libraries need at the root of the bundle, each with the crate that needs it.
#[derive(Default)]
pub struct Hoisted {
    /// The judge's crates that were `#[macro_use] extern crate`.
    pub macro_crates: BTreeSet<(usize, SmolStr)>,
    /// The contents of attributes that only a crate can have.
    pub attributes: BTreeSet<(usize, String)>,
}

pub struct Linked {
    /// The last items of module 0 are the libraries' modules, in the order of the crates.
    pub tree: Tree,
    pub hoisted: Hoisted,
    /// The solution's calls to a driver.
    pub driver_calls: Vec<Token>,
}

/// Hands out names that nothing at the bundle's root has.
pub struct Namer(FxHashSet<SmolStr>);

impl Namer {
    pub fn fresh(&mut self, wanted: &str) -> SmolStr {
        let mut names = (1..).map(|number| {
            SmolStr::from(if number == 1 { wanted.into() } else { format!("{wanted}_{number}") })
        });
        names.find(|name| self.0.insert(name.clone())).unwrap_or_default()
    }
}

/// Takes the tokens out of `graph`.
pub fn link(graph: &mut Graph, judge: &Judge, edition: u16) -> Linked {
    let driver_calls = if judge.declares().is_empty() {
        Vec::new()
    } else {
        declared::withhold(graph, judge.declares())
    };
    compat::pin_fragments(graph, edition);
    rescope::apply(graph, edition);
    let mutable_statics = compat::with_mutable_statics(graph, edition);
    let mut tree = Tree::default();
    for krate in &mut graph.crates {
        let mut tokens = std::mem::take(&mut krate.tokens);
        if !tree.roots.is_empty() && krate.names.contains("macro_export") {
            exports::lift_out_of_blocks(&mut tokens);
        }
        tree.add_crate(tokens);
    }
    let index = Index::new(&tree, preludes(graph, &tree));

    let mut namer = Namer(graph.crates[0].names.clone());
    namer
        .0
        .extend(graph.provided.keys().cloned().chain(["std", "core", "alloc"].map(SmolStr::new)));
    let mut modules = vec![SmolStr::new("solution")];
    modules.extend(
        (1..graph.crates.len()).map(|krate| module_name(graph, &tree, &index, krate, &mut namer)),
    );
    let backports = namer.fresh("std_backports");
    namer.0.extend(graph.crates.iter().flat_map(|krate| krate.names.iter().cloned()));

    let exports = exports::Exports::plan(graph, &tree, &index, &modules, edition, &mut namer);
    let prelude = compat::prelude_imports(graph, &tree, &index, edition);
    let mut hoisted = Hoisted::default();
    rewrite::Rewriter {
        graph,
        index: &index,
        exports: &exports,
        roots: &tree.roots.clone(),
        modules: &modules,
        edition,
        rustc: judge.rustc,
        backports: &backports,
        hoisted: &mut hoisted,
        textual: Vec::new(),
        leaked: FxHashSet::default(),
        shadowed: Vec::new(),
    }
    .run(&mut tree);
    exports.apply(&mut tree);
    prelude.into_iter().for_each(|(module, import)| tree.modules[module].items.push(import));

    if tree.items().any(|(_, item)| item.tokens.mentions(&backports)) {
        tree.add_crate(quote(&format!("\n{}", compat::BACKPORTS)));
        modules.push(backports);
    }
    let strict = relax_solution_lints(&mut tree);
    if mutable_statics.contains(&0) {
        hoisted.attributes.insert((0, "allow(static_mut_refs)".into()));
    }
    for (krate, name) in modules.iter().enumerate().skip(1) {
        let allowed = if mutable_statics.contains(&krate) {
            format!("{strict}, static_mut_refs")
        } else {
            strict.clone()
        };
        let root = tree.roots[krate];
        let position = tree.modules[0].items.len();
        let module = &mut tree.modules[root];
        (module.parent, module.position) = (Some(0), position);
        for first in module.items.iter_mut().filter_map(|item| item.tokens.first_mut()).take(1) {
            first.before = format!("\n{}", first.before).into();
        }
        for attribute in std::mem::take(&mut module.inner_attributes).chunks(3) {
            match &*attribute[2].inner.at(0).text {
                "allow" | "expect" | "cfg" => module.inner_attributes.extend_from_slice(attribute),
                "feature" | "recursion_limit" => {
                    _ = hoisted.attributes.insert((krate, attribute[2].inner.text()))
                }
                _ => {}
            }
        }
        let tokens = quote(&format!("\n#[allow(warnings{allowed})]\npub mod {name} {{\n}}"));
        tree.modules[0].items.push(Item { tokens, child: Some(root) });
    }
    Linked { tree, hoisted, driver_calls }
}

/// Also adds to each crate's `externs` the names that `extern crate a as b;` at its root gives.
fn preludes(graph: &mut Graph, tree: &Tree) -> Vec<Prelude> {
    let prelude = |(number, krate): (usize, &mut super::load::Crate)| {
        for item in tree.modules[tree.roots[number]]
            .items
            .iter()
            .filter(|item| item.head().kind == ItemKind::ExternCrate)
        {
            let name = item.head().name;
            let meaning = if name == "self" {
                Some(Extern::Inlined(number))
            } else {
                krate.externs.get(&name).cloned()
            };
            let alias = resolve::leaves(&item.tokens)[0].name();
            krate.externs.extend(meaning.filter(|_| alias != "_").map(|meaning| (alias, meaning)));
        }
        let def = |meaning: &Extern| {
            if let Extern::Inlined(used) = meaning {
                Def::Module(tree.roots[*used])
            } else {
                Def::Foreign
            }
        };
        let externs =
            krate.externs.iter().map(|(name, meaning)| (name.clone(), def(meaning))).collect();
        Prelude { externs, is_rooted: krate.target.edition() == 2015 }
    };
    graph.crates.iter_mut().enumerate().map(prelude).collect()
}

/// The name that the solution uses for a crate, where it is free, so that its text can stay.
fn module_name(
    graph: &Graph,
    tree: &Tree,
    index: &Index,
    krate: usize,
    namer: &mut Namer,
) -> SmolStr {
    let names = graph.crates[0]
        .externs
        .iter()
        .filter(|(_, meaning)| **meaning == Extern::Inlined(krate))
        .map(|(name, _)| name);
    let mut free = names.filter(|&name| {
        let found = index.bound(0, name, space::PREFIX);
        !graph.provided.contains_key(name)
            && found.defs.iter().all(|&def| def == Def::Module(tree.roots[krate]))
    });
    match free.next() {
        Some(name) => {
            namer.0.insert(name.clone());
            name.clone()
        }
        None => namer.fresh(&graph.crates[krate].target.crate_name()),
    }
}

/// The lints that the solution turns on for its whole crate, each after a comma, for libraries to
/// turn off again. `forbid` would not let them, so it becomes `deny`.
fn relax_solution_lints(tree: &mut Tree) -> String {
    let has_libraries = tree.roots.len() > 1;
    let mut lints = String::new();
    for group in tree.modules[0]
        .inner_attributes
        .iter_mut()
        .filter(|token| token.inner.at(0).is_any(&["deny", "forbid", "warn"]))
    {
        if group.inner[0].is("forbid") && has_libraries {
            group.inner[0].text = "deny".into();
        }
        for lint in group.inner.at(1).inner.parts().filter(|lint| lint.len() == 1) {
            lints += &format!(", {}", lint[0].text);
        }
    }
    lints
}
