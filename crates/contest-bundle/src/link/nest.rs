//! Hangs each library under the root, and sorts out the attributes that only a crate may have.
//!
//! ```text
//! #![no_std]                          #![recursion_limit = "256"]    // at the root
//! #![recursion_limit = "256"]         #[allow(warnings)]
//! pub fn f() {}                       pub mod kit { pub fn f() {} }
//! ```

use super::names::Names;
use crate::graph::CrateId;
use crate::tree::{Item, Module, ROOT, Tree};
use contest_base::syntax::{Tokens, item, quote};
use rustc_hash::FxHashSet;
use smol_str::SmolStr;
use std::collections::{BTreeMap, BTreeSet};

/// What a crate needs at the root of the bundle.
#[derive(Default)]
pub struct Hoisted {
    /// The judge's crates that were `#[macro_use] extern crate`.
    pub macro_crates: BTreeSet<SmolStr>,
    /// The contents of attributes that only a crate can have.
    pub attributes: BTreeSet<String>,
}

/// `mutable_statics` are the crates that must be allowed references to a `static mut`.
pub fn nest(
    tree: &mut Tree,
    names: &Names,
    mutable_statics: &FxHashSet<CrateId>,
    hoisted: &mut BTreeMap<CrateId, Hoisted>,
) {
    let solutions_lints = relax_solution_lints(tree);
    if mutable_statics.contains(&CrateId::SOLUTION) {
        let needs = hoisted.entry(CrateId::SOLUTION).or_default();
        needs.attributes.insert("allow(static_mut_refs)".into());
    }
    for (krate, name) in names.modules.libraries() {
        let mut allowed = vec!["warnings"];
        allowed.extend(solutions_lints.iter().map(SmolStr::as_str));
        if mutable_statics.contains(&krate) {
            allowed.push("static_mut_refs");
        }
        let tokens = quote(&format!("\n#[allow({})]\npub mod {name} {{\n}}", allowed.join(", ")));

        let (root, position) = (tree.roots[krate], tree.modules[ROOT].items.len());
        tree.modules[ROOT].items.push(Item { tokens, child: Some(root) });
        let module = &mut tree.modules[root];
        (module.parent, module.position) = (Some(ROOT), position);
        if let Some(first) = module.items.iter_mut().find_map(|item| item.tokens.first_mut()) {
            first.before = format!("\n{}", first.before).into();
        }
        sort_attributes(module, hoisted.entry(krate).or_default());
    }
}

/// Keeps the crate's attributes that a module may have, hoists those that the code needs, and drops
/// the rest.
fn sort_attributes(root: &mut Module, hoisted: &mut Hoisted) {
    for attribute in std::mem::take(&mut root.inner_attributes).chunks(item::INNER_ATTRIBUTE.len())
    {
        let content = &attribute.last_token().inner;
        match &*content.at(0).text {
            "allow" | "expect" => root.inner_attributes.extend_from_slice(attribute),
            // A false condition leaves a crate empty, but would take a module away.
            "cfg" => {
                for item in &mut root.items {
                    item.tokens.splice(..0, quote(&format!("\n#[{}]", content.text())));
                }
            }
            "feature" | "recursion_limit" => {
                hoisted.attributes.insert(content.text());
            }
            _ => {}
        }
    }
}

/// The lints that the solution turns on for its whole crate, for libraries to turn off again.
/// `forbid` would not let them, so it becomes `deny`.
fn relax_solution_lints(tree: &mut Tree) -> Vec<SmolStr> {
    let has_libraries = tree.roots.libraries().next().is_some();
    let mut lints = Vec::new();
    for attribute in &mut tree.modules[ROOT].inner_attributes {
        let [level, listed] = &mut attribute.inner[..] else { continue };
        if level.is("forbid") && has_libraries {
            level.text = "deny".into();
        }
        if level.is_any(&["deny", "forbid", "warn"]) {
            // A longer path names a lint of another tool.
            let own = listed.inner.parts().filter(|lint| lint.len() == 1);
            lints.extend(own.map(|lint| lint[0].text.clone()));
        }
    }
    lints
}
