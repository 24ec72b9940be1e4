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
    let mut texts = Vec::new();
    if edition < 2024 {
        texts.extend(graph.crates.values().map(|krate| &krate.tokens[..]));
    }
    let jumping_macros = macros::with_property(texts.into_iter(), |rules| {
        rules.mentions("break") || rules.mentions("continue")
    });
    let rescoper = Rescoper { guards: &guards, jumping_macros: &jumping_macros, edition };
    for krate in graph.crates.values_mut().filter(|krate| crosses(krate)) {
        each_list(&mut krate.tokens, &guards, false, &mut |list, is_given_guard| {
            if edition < 2024 {
                for at in 0..list.len() {
                    tails::release_early(list, at, &guards, is_given_guard);
                }
            }
            rescoper.list(list, is_given_guard);
        });
    }
}

/// Visits every list of code, the inner ones first. `visit` is told whether the list is in the rules
/// of one of the [`Guards::macros_given_guards`].
fn each_list(
    tokens: &mut Vec<Token>,
    guards: &Guards,
    is_given_guard: bool,
    visit: &mut dyn FnMut(&mut Vec<Token>, bool),
) {
    let mut at = 0;
    while at < tokens.len() {
        if let Some(definition) = macros::definition_at(tokens, at) {
            let is_given_guard =
                guards.macros_given_guards.contains(&tokens[definition.name].name());
            let rules = &mut tokens[definition.rules].inner;
            for rule in macros::rules(rules) {
                each_list(&mut rules[rule.expansion].inner, guards, is_given_guard, visit);
            }
            at = definition.end(tokens);
        } else {
            if tokens[at].is_group() && !tokens.callee(at).is_some_and(|name| name.is("stringify"))
            {
                each_list(&mut tokens[at].inner, guards, is_given_guard, visit);
            }
            at += 1;
        }
    }
    visit(tokens, is_given_guard);
}
