//! Procedural macros, which cannot be inlined.
//!
//! A crate of them becomes a crate of empty macros with the same names, so that imports resolve as
//! before; using one is an error. proconio's two attributes are written out as plain Rust instead.

use super::file::Loaded;
use super::proconio;
use crate::graph::Graph;
use crate::sources::Sources;
use crate::units::Unit;
use anyhow::Result;
use contest_base::syntax::item;
use contest_base::syntax::{Token, Tokens, quote, walk};
use rustc_hash::FxHashMap;
use smol_str::SmolStr;

/// The package whose attributes [`proconio`] stands in for.
pub const SUPPORTED: &str = "proconio-derive";

/// Loads a procedural-macro crate as its stubs.
pub(super) fn load(unit: &Unit, sources: &mut Sources) -> Result<Loaded> {
    let root = sources.disk().canonical(&unit.target.src_path)?;
    let (file, lexed) = sources.parse_items(&root, unit.edition(), unit.package)?;
    let procedural = names(&lexed.tokens);
    Ok(Loaded { tokens: stubs(&procedural), procedural, files: vec![file], ..Loaded::default() })
}

/// Replaces proconio's attributes in every crate, if proconio is inlined.
pub(super) fn write_out_attributes(graph: &mut Graph) {
    let supported = graph.crates.values().find(|krate| krate.package.name == SUPPORTED);
    let Some(supported) = supported else { return };
    let texts = graph.crates.values().map(|krate| &krate.tokens[..]);
    let aliases = aliases(&supported.procedural, texts);
    for krate in graph.crates.values_mut() {
        if aliases.keys().any(|name| krate.names.contains(name)) {
            proconio::expand(&mut krate.tokens, &aliases);
        }
    }
}

/// The names of the macros that a procedural-macro crate defines.
fn names(tokens: &[Token]) -> Vec<SmolStr> {
    let name = |item: &[Token]| {
        item::attributes(item).find_map(|attribute| match &*attribute.at(0).text {
            "proc_macro" | "proc_macro_attribute" => Some(item::head(item).name),
            "proc_macro_derive" => Some(attribute.at(1).inner.at(0).name()),
            _ => None,
        })
    };
    item::split(tokens).into_iter().filter_map(|range| name(&tokens[range])).collect()
}

pub fn stubs(names: &[SmolStr]) -> Vec<Token> {
    quote(
        &names
            .iter()
            .map(|name| format!("\n#[macro_export] macro_rules! {name} {{ () => {{}} }}"))
            .collect::<String>(),
    )
}

/// Each of `names` under itself and under every name that an import in `tokens` gives it.
pub fn aliases<'a>(
    names: &[SmolStr],
    lists: impl Iterator<Item = &'a [Token]>,
) -> FxHashMap<SmolStr, SmolStr> {
    let mut aliases: FxHashMap<_, _> =
        names.iter().map(|name| (name.clone(), name.clone())).collect();
    for tokens in lists {
        walk(tokens, &mut |list, index| {
            if list.at(index + 1).is("as") && names.contains(&list[index].text) {
                aliases.insert(list.at(index + 2).name(), list[index].name());
            }
        });
    }
    aliases
}
