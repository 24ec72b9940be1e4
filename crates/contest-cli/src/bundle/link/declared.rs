//! Leaves out of the solution what the judge declares itself, as LeetCode does `Solution` and `main`.

use crate::bundle::load::{Extern, Graph};
use crate::bundle::syntax::item::{self, ItemKind};
use crate::bundle::syntax::{Token, Tokens, quote_at, remove, uses};

/// Returns the items that call the driver, which declares those things for a local run.
pub fn withhold(graph: &mut Graph, declared: &[String]) -> Vec<Token> {
    let solution = &mut graph.crates[0];
    let is_driver = |meaning: &Extern| matches!(meaning, Extern::Provided(name) if graph.provided.get(name).is_some_and(|package| package.is_driver()));
    let drivers: Vec<_> = solution
        .externs
        .iter()
        .filter(|(_, meaning)| is_driver(meaning))
        .map(|(name, _)| name)
        .collect();
    let is_declared = |name: &str| drivers.is_empty() && declared.iter().any(|own| own == name);
    let (tokens, mut withheld) = (&mut solution.tokens, Vec::new());
    for range in item::split(tokens).into_iter().rev() {
        let item = &tokens[range.clone()];
        let head = item::head(item);
        let goes = match head.kind {
            ItemKind::Use | ItemKind::ExternCrate | ItemKind::MacroCall
                if drivers.iter().any(|name| item.mentions(name)) =>
            {
                withheld.splice(..0, item.to_vec());
                true
            }
            ItemKind::Type | ItemKind::Function => is_declared(&head.name),
            // The constructors come with the site's types. A solution's own methods do not.
            ItemKind::Impl
                if item.len() == head.keyword + 3 && is_declared(&item[head.keyword + 1].text) =>
            {
                let members = &item[head.keyword + 2].inner;
                item::split(members)
                    .into_iter()
                    .all(|member| item::head(&members[member]).name == "new")
            }
            ItemKind::Use => {
                let leaves =
                    uses::parse(&item[head.keyword + 1..item.len() - 1]).unwrap_or_default();
                let kept: Vec<_> =
                    leaves.iter().filter(|leaf| !is_declared(&leaf.name())).collect();
                if !kept.is_empty() && kept.len() < leaves.len() {
                    let new = quote_at(&uses::render(&kept), &item[head.keyword + 1]);
                    tokens.splice(range.start + head.keyword + 1..range.end - 1, new);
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
    let attributes = item::inner_attributes(tokens);
    for start in (0..attributes).step_by(3).rev() {
        remove(tokens, start..start + 3, &mut solution.tail);
    }
    if let Some(first) = tokens.first_mut() {
        first.before = first.before.replace("//!", "//").replace("/*!", "/* ").into();
    }
    withheld
}
