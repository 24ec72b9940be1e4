//! The features that one program turns on.
//!
//! `cargo metadata` reports the union over the whole workspace, with every dev-dependency, which
//! can switch on code that the program itself is not built with. Only under resolver 1 do the
//! package's dev-dependencies, build-dependencies and other systems' tables count.

use super::cargo::Target;
use super::metadata::Metadata;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub struct Activated {
    pub features: BTreeSet<String>,
    /// The name that code uses for each dependency, and its package.
    pub dependencies: BTreeMap<String, usize>,
    optional: BTreeSet<String>,
    /// Each `dependency/feature` asked for so far.
    forwarded: BTreeSet<(String, String)>,
}

/// By package index, everything that `target` of the package `root` is built from.
pub fn activate(metadata: &Metadata, root: usize, target: &Target) -> BTreeMap<usize, Activated> {
    let mut active = BTreeMap::<usize, Activated>::new();
    let mut requests: Vec<(usize, String)> = vec![(root, "default".into())];
    requests.extend(target.required_features.iter().map(|feature| (root, feature.clone())));
    let mut seen = BTreeSet::new();
    while let Some((index, request)) = requests.pop() {
        if !seen.insert((index, request.clone())) {
            continue;
        }
        let package = &metadata.packages[index];
        let state = active.entry(index).or_default();
        if let Some(key) = request.strip_prefix("dep:") {
            state.optional.insert(key.into());
        } else if let Some((key, feature)) = request.split_once('/') {
            state.forwarded.insert((key.trim_end_matches('?').into(), feature.into()));
            if package
                .dependencies
                .iter()
                .any(|dependency| dependency.optional && dependency.key() == key)
            {
                requests.extend([(index, format!("dep:{key}")), (index, key.into())]);
            }
        } else if let Some(implied) = package.features.get(&request) {
            requests.extend(implied.iter().map(|feature| (index, feature.clone())));
            state.features.insert(request);
        }

        // Dependencies of a procedural macro are built apart, with features of their own.
        let is_procedural = package.library().is_some_and(|library| library.is("proc-macro"));
        if index != root && is_procedural && !metadata.unifies_features {
            continue;
        }
        for dependency in &package.dependencies {
            let kind = dependency.kind.as_deref();
            let is_present = !dependency.optional || state.optional.contains(dependency.key());
            let is_for_program = !dependency.is_for_other_system
                && (kind.is_none() || kind == Some("dev") && index == root && target.is("example"));
            // Cargo never looks at the dev-dependencies of a dependency.
            let has_a_say = metadata.unifies_features && (kind != Some("dev") || index == root);
            if !is_present || !(is_for_program || has_a_say) {
                continue;
            }
            let (name, used) = dependency.resolved.clone();
            state.dependencies.extend(is_for_program.then_some((name, used)));
            let default = if dependency.uses_default_features { "default" } else { "" };
            let forwarded = state.forwarded.iter().filter(|(key, _)| key == dependency.key());
            let features = dependency.features.iter().chain(forwarded.map(|(_, feature)| feature));
            requests
                .extend(features.cloned().chain([default.into()]).map(|feature| (used, feature)));
        }
    }
    active
}
