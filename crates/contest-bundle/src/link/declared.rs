//! Leaves out of the solution what the judge declares itself, as LeetCode does `Solution` and `main`.
//!
//! ```text
//! struct Solution;
//! impl Solution { pub fn solve() {} }     impl Solution { pub fn solve() {} }
//! fn main() {}
//! ```

use crate::graph::{CrateId, Extern, Graph};
use contest_base::syntax::item::{self, ItemKind};
use contest_base::syntax::{Token, Tokens, remove, replace, uses};
use smol_str::SmolStr;

/// Returns the items that call the driver, which declares those things for a local run.
pub fn withhold(graph: &mut Graph, declared: &[String]) -> Vec<Token> {
    let drivers = driver_names(graph);
    let is_declared = |name: &str| drivers.is_empty() && declared.iter().any(|own| own == name);
    let solution = &mut graph.crates[CrateId::SOLUTION];
    let (tokens, mut driver_calls) = (&mut solution.tokens, Vec::new());
    for range in item::split(tokens).into_iter().rev() {
        let item = &tokens[range.clone()];
        let head = item::head(item);
        let goes = match (head.kind, &item[head.keyword.min(item.len())..]) {
            (ItemKind::Use | ItemKind::ExternCrate | ItemKind::MacroCall, _)
                if drivers.iter().any(|name| item.mentions(name)) =>
            {
                driver_calls.splice(..0, item.to_vec());
                true
            }
            (ItemKind::Type | ItemKind::Function, _) => is_declared(&head.name),
            // The constructors come with the site's types. A solution's own methods do not.
            (ItemKind::Impl, [_impl, name, body]) if is_declared(&name.text) => {
                let mut members = item::split(&body.inner).into_iter();
                members.all(|member| item::head(&body.inner[member]).name == "new")
            }
            (ItemKind::Use, [_use, tree @ .., _semicolon]) => {
                let leaves = uses::parse(tree).unwrap_or_default();
                let kept: Vec<_> =
                    leaves.iter().filter(|leaf| !is_declared(&leaf.name())).collect();
                if !kept.is_empty() && kept.len() < leaves.len() {
                    let semicolon = range.end - 1;
                    replace(tokens, semicolon - tree.len()..semicolon, &uses::render(&kept));
                }
                kept.is_empty()
            }
            _ => false,
        };
        if goes {
            remove(tokens, range, &mut solution.tail);
        }
    }

    // The judge's lines come first, and inner attributes and inner docs may only be first.
    let width = item::INNER_ATTRIBUTE.len();
    for start in (0..item::inner_attributes(tokens)).step_by(width).rev() {
        remove(tokens, start..start + width, &mut solution.tail);
    }
    if let Some(first) = tokens.first_mut() {
        first.before = first.before.replace("//!", "//").replace("/*!", "/* ").into();
    }
    driver_calls
}

/// What the solution calls the drivers that it uses.
fn driver_names(graph: &Graph) -> Vec<SmolStr> {
    let is_driver = |meaning: &Extern| match meaning {
        Extern::Provided(name) => {
            graph.provided.get(name).is_some_and(|package| package.is_driver())
        }
        Extern::Inlined(_) => false,
    };
    let externs = graph.solution().externs.iter();
    externs.filter(|(_, meaning)| is_driver(meaning)).map(|(name, _)| name.clone()).collect()
}
