//! Finds the crates that a solution names, and makes each one that the judge lacks a single text.
//!
//! ```text
//! // lib.rs, built with the feature "fast"      // The loaded crate
//! /// Documentation.
//! pub mod math;                                 pub mod math { /* math.rs */ }
//! #[cfg(feature = "fast")]
//! const TABLE: &str = include_str!("t.txt");    const TABLE: &str = "1 2 3";
//! #[cfg(test)] mod tests;
//! #[cfg(windows)] fn only_there() {}            #[cfg(windows)] fn only_there() {}
//! ```

mod attributes;
mod callers;
pub mod cfg;
mod disabled;
mod expand;
mod file;
mod gates;
mod include;
mod isolation;
mod modules;
pub mod procedural;
mod proconio;
mod skipping;
#[cfg(test)]
mod tests;
mod usage;

pub use skipping::ModuleVerdicts;

use super::graph::{ByCrate, Crate, CrateId, Extern, Graph, STANDARD_CRATES};
use super::sources::Sources;
use super::units::{Script, Supply, UnitId, Units};
use anyhow::Result;
use contest_base::syntax::Tokens;
use file::{Loaded, Loader};
use rustc_hash::FxHashSet;
use smol_str::SmolStr;

pub enum Outcome<'a> {
    Loaded(Graph<'a>),
    /// The code names these units, which cannot be read until their build scripts have run.
    NeedsScripts(Vec<UnitId>),
}

/// Reads the solution, then each crate that something already read names.
pub fn load<'a>(units: &Units<'a>, sources: &mut Sources) -> Result<Outcome<'a>> {
    load_knowing(units, sources, FxHashSet::default())
}

/// `module_names` are those that code is already known to use as modules.
fn load_knowing<'a>(
    units: &Units<'a>,
    sources: &mut Sources,
    mut module_names: FxHashSet<SmolStr>,
) -> Result<Outcome<'a>> {
    let mut skipped = Vec::new();
    let mut graph = Graph::default();
    let mut named = ByCrate::from_iter([UnitId::SOLUTION]);
    sources.restart();
    while let Some(&unit) = named.get(graph.crates.next_id()) {
        let is_waiting = |unit: &UnitId| matches!(units[*unit].script, Script::NotRun);
        if is_waiting(&unit) {
            return Ok(Outcome::NeedsScripts(named.values().copied().filter(is_waiting).collect()));
        }
        let loaded = if units[unit].is_procedural() {
            procedural::load(&units[unit], sources)?
        } else {
            Loader::new(&units[unit], sources, unit != UnitId::SOLUTION).load(&mut module_names)?
        };
        let Loaded {
            tokens,
            tail,
            files,
            caller_paths,
            blockers,
            procedural,
            has_odd_syntax,
            skipped_modules,
        } = loaded;
        if skipped.iter().any(|name| module_names.contains(name)) {
            // This crate needs more of one that was read before it.
            return load_knowing(units, sources, module_names);
        }
        skipped.extend(skipped_modules);
        let names = tokens.names();
        let script = units[unit].script_output();
        graph.blockers.extend(blockers);
        let newest = graph.crates.push(Crate {
            unit,
            package: units[unit].package,
            target: units[unit].target,
            features: units[unit].features.clone(),
            tokens,
            tail,
            names: names.clone(),
            externs: STANDARD_CRATES
                .map(|name| (name.into(), Extern::Provided(name.into())))
                .into(),
            files,
            procedural,
            native_libraries: script.map(|script| script.linked_libs.clone()).unwrap_or_default(),
            has_odd_syntax,
            is_stand_in: units[unit].stand_in.is_some(),
            edition: units[unit].edition(),
        });
        if newest.is_library() {
            // A library's macro may name a crate that only its caller depends on.
            add_externs(&mut graph, CrateId::SOLUTION, &caller_paths, units, &mut named);
        }
        add_externs(&mut graph, newest, &names, units, &mut named);
    }
    gates::resolve(&mut graph, units);
    callers::resolve(&mut graph, units, sources)?;
    procedural::write_out_attributes(&mut graph);
    Ok(Outcome::Loaded(graph))
}

/// Records which dependencies of `user` are among `names`, and adds new ones to `named`.
fn add_externs<'a>(
    graph: &mut Graph<'a>,
    user: CrateId,
    names: &FxHashSet<SmolStr>,
    units: &Units<'a>,
    named: &mut ByCrate<UnitId>,
) {
    let krate = &mut graph.crates[user];
    for dependency in &units[krate.unit].dependencies {
        if !names.contains(&dependency.name) || krate.externs.contains_key(&dependency.name) {
            continue;
        }
        let meaning = match dependency.supply {
            Supply::Judge(package) => {
                let Some(library) = package.library() else { continue };
                graph.provided.insert(library.crate_name().into(), package);
                Extern::Provided(library.crate_name().into())
            }
            Supply::Inlined(unit) => {
                let known = named.ids().find(|&id| named[id] == unit);
                Extern::Inlined(known.unwrap_or_else(|| named.push(unit)))
            }
        };
        krate.externs.insert(dependency.name.clone(), meaning);
    }
}
