//! Keeps the moments at which temporaries are dropped, for code on the other side of edition 2024.

use super::guards::{Guards, Kinds};
use super::rescope::Rescoper;
use super::tails;
use crate::graph::{Crate, Graph};
use contest_base::syntax::{Token, Tokens, macros};

pub fn keep(graph: &mut Graph, edition: u16) {
    let crosses = |krate: &Crate| (krate.edition() >= 2024) != (edition >= 2024);
    if !graph.crates.values().any(crosses) {
        return;
    }
    let guards = Guards::new(graph, Kinds::All);
    if edition >= 2024 {
        graph.blockers.extend(tails::refusals(graph));
    }
    let texts = graph.crates.values().map(|krate| &krate.tokens[..]).filter(|_| edition < 2024);
    let jumpers =
        macros::with_property(texts, |rules| rules.mentions("break") || rules.mentions("continue"));
    let rescoper = Rescoper { guards: &guards, jumpers: &jumpers, edition };
    for krate in graph.crates.values_mut().filter(|krate| crosses(krate)) {
        each_list(&mut krate.tokens, &guards, false, &mut |list, in_taker| {
            for at in (0..list.len()).filter(|_| edition < 2024) {
                tails::release_early(list, at, &guards, in_taker);
            }
            rescoper.list(list, in_taker);
        });
    }
}

/// Visits every list of code, the inner ones first. `visit` is told whether the list is in the rules
/// of one of the [`Guards::takers`].
fn each_list(
    tokens: &mut Vec<Token>,
    guards: &Guards,
    in_taker: bool,
    visit: &mut impl FnMut(&mut Vec<Token>, bool),
) {
    let mut at = 0;
    while at < tokens.len() {
        if let Some(definition) = macros::definition_at(tokens, at) {
            let in_taker = guards.takers.contains(&tokens[definition.name].name());
            let rules = &mut tokens[definition.rules].inner;
            for rule in macros::rules(rules) {
                each_list(&mut rules[rule.expansion].inner, guards, in_taker, visit);
            }
            at = definition.end(tokens);
        } else {
            if tokens[at].is_group() && !tokens.callee(at).is_some_and(|name| name.is("stringify"))
            {
                each_list(&mut tokens[at].inner, guards, in_taker, visit);
            }
            at += 1;
        }
    }
    visit(tokens, in_taker);
}
