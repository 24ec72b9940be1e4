//! The compiler's lints keep quiet in another crate's macros. So an older crate's exported macro has
//! been checked only as far as its own crate calls it, and what else it does shows in the bundle alone.

use crate::graph::Graph;
use contest_base::syntax::{Place, Token, Tokens, find, macros, walk};
use std::collections::{BTreeMap, BTreeSet};

/// What in the exported macros of older crates may depend on the edition.
#[derive(Default)]
pub struct UncheckedCode {
    /// Each `.into_iter()`, with its crate's edition.
    pub iterations: BTreeMap<Place, u16>,
    /// The editions of the user's own macros that could run destructors in another order.
    pub drop_orders: BTreeSet<u16>,
}

impl UncheckedCode {
    /// `tokens` are the pruned bundle, which is compiled in `edition`.
    pub fn new(graph: &Graph, tokens: &[Token], edition: u16) -> Self {
        let mut unchecked = Self::default();
        walk(tokens, &mut |list, at| {
            let Some(definition) =
                macros::definition_at(list, at).filter(|found| found.is_exported(list))
            else {
                return;
            };
            let mut libraries = graph.crates.libraries().map(|(_, krate)| krate);
            let home = libraries.find(|krate| krate.files.contains(&list[at].place.file));
            let Some(krate) = home.filter(|krate| krate.edition() < edition && edition >= 2021)
            else {
                return;
            };
            let (rules, own) = (&list[definition.rules].inner, krate.edition());
            walk(rules, &mut |list, at| {
                if list.spells(at, &[".", "into_iter", "("]) {
                    unchecked.iterations.insert(list[at + 1].place, own);
                }
            });
            let has_closure = own < 2021 && rules.mentions("|");
            let ends_in_value =
                |list: &[Token], at: usize| list[at].is("let") && !list.last_token().is(";");
            let has_tail = edition >= 2024 && find(rules, ends_in_value).is_some();
            if (has_closure || has_tail) && !krate.package.is_from_registry() {
                unchecked.drop_orders.insert(own);
            }
        });
        unchecked
    }
}
