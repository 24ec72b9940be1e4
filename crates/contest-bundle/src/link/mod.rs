//! Merges the loaded crates into one: the solution at the root, each library a module of it.
//!
//! ```text
//! // main.rs                            mod inner { use crate::kit::gcd; }
//! mod inner { use kit::gcd; }
//!                                       pub mod kit {
//! // kit/lib.rs                             pub use crate::kit::math::gcd;
//! pub use crate::math::gcd;                 pub(in crate::kit) mod math { .. }
//! pub(crate) mod math { .. }            }
//! ```
//!
//! The steps:
//!
//! 1. [`declared`] takes out what the judge writes around a submission.
//! 2. [`compat`] respells what the judge's edition or compiler would read differently.
//! 3. [`names`] picks a module for each crate, and [`exports`] a name for each exported macro.
//! 4. [`rewrite`] makes every path lead where it led before.
//! 5. [`nest`] hangs the libraries under the root.

mod compat;
mod declared;
mod exports;
mod names;
mod nest;
mod rewrite;
#[cfg(test)]
mod tests;

use super::graph::{Crate, CrateId, Extern, Graph};
use super::resolve::{self, Def, Index, Prelude};
use super::tree::Tree;
use crate::JudgeSetup;
use contest_base::syntax::Token;
use contest_base::syntax::item::ItemKind;
use exports::Exports;
use names::Names;
use nest::Hoisted;
use std::collections::BTreeMap;

pub struct Linked {
    /// The last items of the root are the libraries' modules, in the order of the crates.
    pub tree: Tree,
    /// What each crate needs at the root of the bundle.
    pub hoisted: BTreeMap<CrateId, Hoisted>,
    /// The solution's calls to a driver.
    pub driver_calls: Vec<Token>,
}

/// Takes the tokens out of `graph`. `edition` is the one that the bundle will be compiled in.
pub fn link(graph: &mut Graph, judge: &JudgeSetup, edition: u16) -> Linked {
    let driver_calls = if judge.wraps_submission() {
        declared::withhold(graph, &judge.declares)
    } else {
        Vec::new()
    };
    compat::respell(graph, edition);
    let mutable_statics = compat::with_mutable_statics(graph, edition);

    let mut tree = Tree::default();
    for (id, krate) in graph.crates.iter_mut() {
        let mut tokens = std::mem::take(&mut krate.tokens);
        if id.is_library() && krate.names.contains("macro_export") {
            exports::lift_out_of_blocks(&mut tokens);
        }
        tree.add_crate(tokens);
        add_extern_aliases(id, krate, &tree);
    }
    let index =
        Index::new(&tree, graph.crates.values().map(|krate| prelude(krate, &tree)).collect());

    let mut names = Names::choose(graph, &tree, &index);
    let exports = Exports::plan(graph, &tree, &index, &mut names, edition);
    let prelude_imports = compat::prelude_imports(graph, &tree, &index, edition);
    let decided = rewrite::Decisions {
        graph,
        index: &index,
        exports: &exports,
        names: &names,
        edition,
        rustc: judge.rustc,
    };
    let rewrite::Rewritten { mut hoisted, blockers } = rewrite::rewrite(&mut tree, decided);
    graph.blockers.extend(blockers);
    exports.apply(&mut tree);
    for (module, import) in prelude_imports {
        tree.modules[module].items.push(import);
    }
    compat::add_backports(&mut tree, &mut names);
    nest::nest(&mut tree, &names, &mutable_statics, &mut hoisted);
    Linked { tree, hoisted, driver_calls }
}

/// `extern crate a as b;` at a crate's root makes `b` the name of a crate in all its modules.
fn add_extern_aliases(id: CrateId, krate: &mut Crate, tree: &Tree) {
    for item in tree.root_items(id, ItemKind::ExternCrate) {
        let meaning = match &*item.head().name {
            "self" => Some(Extern::Inlined(id)),
            name => krate.externs.get(name).cloned(),
        };
        let alias = resolve::leaves(&item.tokens)[0].name();
        if let Some(meaning) = meaning
            && alias != "_"
        {
            krate.externs.insert(alias, meaning);
        }
    }
}

fn prelude(krate: &Crate, tree: &Tree) -> Prelude {
    let def = |meaning: &Extern| match meaning {
        Extern::Inlined(used) => Def::Module(tree.roots[*used]),
        Extern::Provided(_) => Def::Foreign,
    };
    let externs = krate.externs.iter().map(|(name, meaning)| (name.clone(), def(meaning)));
    Prelude { externs: externs.collect(), is_rooted: krate.edition() == 2015 }
}
