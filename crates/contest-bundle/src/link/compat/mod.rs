//! Gaps between editions and compiler versions that can be closed from tokens alone.
//! Those that need types are in [`crate::edition`].

#[cfg(test)]
#[allow(dead_code, reason = "it is inlined as text, and compiled here to be checked")]
mod backports;
mod fragments;
mod guards;
mod imports;
mod panics;
mod rescope;
mod tails;
mod temporaries;
#[cfg(test)]
mod tests;

use super::names::{self, Names};
use crate::Version;
use crate::graph::{CrateId, Graph};
use crate::resolve::{Index, space};
use crate::tree::{Item, ModuleId, Tree};
use contest_base::syntax::{Tokens, find, quote};
use rustc_hash::FxHashSet;
use smol_str::SmolStr;

/// Our own versions of the types in `std::sync` that old compilers lack.
const BACKPORTS: &str = include_str!("backports.rs");
const INTRODUCED: &[(&str, Version)] =
    &[("OnceLock", Version(1, 70)), ("LazyLock", Version(1, 80))];

/// A trait that edition 2021 added to the prelude.
struct PreludeTrait {
    module: &'static str,
    name: &'static str,
    method: &'static str,
}

const PRELUDE_2021: [PreludeTrait; 3] = [
    PreludeTrait { module: "convert", name: "TryFrom", method: "try_from" },
    PreludeTrait { module: "convert", name: "TryInto", method: "try_into" },
    PreludeTrait { module: "iter", name: "FromIterator", method: "from_iter" },
];

/// Rewrites code that would mean something else in `edition` than in its own.
pub fn respell(graph: &mut Graph, edition: u16) {
    fragments::keep(graph, edition);
    imports::keep(graph, edition);
    panics::keep(graph, edition);
    temporaries::keep(graph, edition);
}

/// The backport that a path starts with, if this compiler needs it.
pub fn backport(path: &[SmolStr], rustc: Option<Version>) -> Option<&'static str> {
    let [std, sync, name, ..] = path else { return None };
    let &(name, since) =
        INTRODUCED.iter().find(|(known, _)| std == "std" && sync == "sync" && name == known)?;
    (rustc? < since).then_some(name)
}

/// Adds the backports as one more library, if a rewritten path leads to them.
pub fn add_backports(tree: &mut Tree, names: &mut Names) {
    if tree.items().any(|(_, item)| item.tokens.mentions(&names.backports)) {
        tree.add_crate(quote(&format!("\n{BACKPORTS}")));
        names.modules.push(names.backports.clone());
    }
}

/// The imports that stand in for the newer prelude, each with the module that needs it.
pub fn prelude_imports(
    graph: &Graph,
    tree: &Tree,
    index: &Index,
    edition: u16,
) -> Vec<(ModuleId, Item)> {
    let mut imports = Vec::new();
    for (id, module) in tree.modules.iter().enumerate() {
        let krate = &graph.crates[module.krate];
        if edition >= 2021 || krate.edition() < 2021 {
            continue;
        }
        for PreludeTrait { module: home, name, method } in PRELUDE_2021 {
            let may_be_used = krate.names.contains(name) || krate.names.contains(method);
            if may_be_used && index.path(id, &[name.into()], space::TYPE).defs.is_empty() {
                let allowance = names::quiet_import(module.krate);
                let import = quote(&format!("\n{allowance}use std::{home}::{name};"));
                imports.push((id, Item::new(import)));
            }
        }
    }
    imports
}

/// The crates with a `static mut` that edition 2024, unlike their own, would refuse references to.
pub fn with_mutable_statics(graph: &Graph, edition: u16) -> FxHashSet<CrateId> {
    let older = graph.crates.iter().filter(|(_, krate)| edition == 2024 && krate.edition() < 2024);
    older
        .filter(|(_, krate)| {
            find(&krate.tokens, |list, at| list.spells(at, &["static", "mut"])).is_some()
        })
        .map(|(id, _)| id)
        .collect()
}
