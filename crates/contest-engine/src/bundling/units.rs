//! From cargo's packages to the crates that one solution is built from.

use contest_bundle::stand_ins::{self, StandIn};
use contest_bundle::units::{Dependency, Supply, Unit, UnitId, Units};
use contest_workspace::judge::Judge;
use contest_workspace::metadata::Package;
use contest_workspace::{Problem, features};
use rustc_hash::FxHashMap;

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
    units
}

/// Whether the judge has the package, in any version, or declares what the package stands in for.
fn is_provided(package: &Package, judge: &Judge) -> bool {
    package.is_from_registry() && judge.offer(&package.name).is_some()
        || package.is_driver() && judge.wraps_submission()
}
