//! From cargo's packages to the crates that one solution is built from.

use contest_bundle::stand_ins::{self, StandIn};
use contest_bundle::units::{Dependency, Supply, Unit, UnitId, Units};
use contest_workspace::judge::Judge;
use contest_workspace::metadata::Package;
use contest_workspace::{Problem, features};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

pub fn units<'a>(problem: &Problem<'a>, judge: &Judge) -> Units<'a> {
    let metadata = &problem.workspace.metadata;
    let active = features::activate(metadata, problem.package_index, problem.target);
    let unit = |package: usize, target| {
        Unit::new(&metadata.packages[package], target, active[&package].features.clone())
    };
    let declared_by = |package| Vec::from_iter(active[&package].dependencies.clone());
    let mut units = Units::new(unit(problem.package_index, problem.target));
    let mut libraries = FxHashMap::default();
    let mut declared = declared_by(problem.package_index);
    // A program can name the library of its own package.
    let own_library = problem.package().library();
    declared.extend(own_library.map(|library| (library.crate_name(), problem.package_index)));
    let mut pending = vec![(UnitId::SOLUTION, declared)];
    while let Some((user, declared)) = pending.pop() {
        for (name, index) in declared {
            let package = &metadata.packages[index];
            let Some(library) = package.library() else { continue };
            let supply = if is_provided(package, judge) {
                Supply::Judge(package)
            } else {
                let stand_in = stand_ins::find(units[user].package, package);
                Supply::Inlined(*libraries.entry((index, stand_in)).or_insert_with(|| {
                    let id = units.add(unit(index, library));
                    let mut declared = declared_by(index);
                    if let Some(StandIn { text, dependencies }) = stand_in {
                        units[id].replace_with(text.into());
                        declared.retain(|(name, _)| dependencies.contains(&&**name));
                    }
                    pending.push((id, declared));
                    id
                }))
            };
            units[user].dependencies.push(Dependency { name: name.into(), supply });
        }
    }
    allow_skipping(&mut units, judge.edition.unwrap_or(problem.target.edition()));
    units
}

/// Lets the user's libraries go without the modules that are not needed. The compiler checks a crate
/// that is older than the judge whole, with its dependencies, and those must then be loaded whole.
fn allow_skipping(units: &mut Units, judges_edition: u16) {
    let is_checked = |unit: &Unit| unit.edition() < judges_edition.max(2021);
    let mut whole: Vec<_> = units.ids().filter(|&id| is_checked(&units[id])).collect();
    for id in units.ids() {
        units[id].may_skip_modules =
            id != UnitId::SOLUTION && !units[id].package.is_from_registry();
    }
    let mut seen = BTreeSet::new();
    while let Some(id) = whole.pop() {
        units[id].may_skip_modules = false;
        seen.insert(id);
        for dependency in &units[id].dependencies {
            if let Supply::Inlined(used) = dependency.supply
                && !seen.contains(&used)
            {
                whole.push(used);
            }
        }
    }
}

/// Whether the judge has the package, in any version, or declares what the package stands in for.
fn is_provided(package: &Package, judge: &Judge) -> bool {
    package.is_from_registry() && judge.offer(&package.name).is_some()
        || package.is_driver() && judge.wraps_submission()
}
