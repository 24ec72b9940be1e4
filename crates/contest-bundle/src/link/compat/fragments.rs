//! Later editions let `$p:pat` and `$e:expr` match more, so a call could select another rule.
//!
//! ```text
//! // Edition 2021, where `kind!(_)` takes the second rule    // For a judge of edition 2024
//! ($e:expr) => { "value" };                                  ($e:expr_2021) => { "value" };
//! (_) => { "blank" };                                        (_) => { "blank" };
//! ```

use crate::graph::{Blocker, Crate, Graph};
use contest_base::syntax::macros;
use contest_base::syntax::matcher::{self, Definitions};
use contest_base::syntax::{Token, Tokens, find, replace};
use smol_str::SmolStr;

/// A fragment that an edition widened, so that a call could select another rule than it used to.
struct Widening {
    edition: u16,
    name: &'static str,
    /// The name that keeps the old meaning.
    narrow: &'static str,
    /// Whether the token at an index of a call's arguments is something that it newly matches.
    is_new: fn(&[Token], usize) -> bool,
}

const WIDENINGS: [Widening; 2] = [
    Widening {
        edition: 2021,
        name: "pat",
        narrow: "pat_param",
        is_new: |list, at| list[at].is("|"),
    },
    Widening {
        edition: 2024,
        name: "expr",
        narrow: "expr_2021",
        is_new: |list, at| {
            list[at].is("_") && !list.back(at, 1).is("|") || list.spells(at, &["const", "{"])
        },
    },
];

/// Where it could matter, gives older macros the narrow fragment and newer ones the wide one. Takes
/// `expr_2021` away for judges whose compiler may be too old for it.
pub fn keep(graph: &mut Graph, edition: u16) {
    refuse_new_expressions(graph, edition);
    for krate in graph
        .crates
        .values_mut()
        .filter(|krate| edition < 2024 && krate.names.contains("expr_2021"))
    {
        rename_fragments(&mut krate.tokens, "expr_2021", "expr");
    }
    for widening in &WIDENINGS {
        let is_wide = widening.edition <= edition;
        let crosses = |krate: &Crate| {
            (widening.edition <= krate.edition()) != is_wide && krate.names.contains(widening.name)
        };
        if !graph.crates.values().any(crosses) || !is_wide && widening.name != "pat" {
            continue;
        }
        let exposed =
            macros::given(graph.crates.values().map(|krate| &krate.tokens[..]), |arguments| {
                find(arguments, widening.is_new).is_some()
            });
        for krate in graph.crates.values_mut().filter(|krate| crosses(krate)) {
            macros::each_definition_mut(&mut krate.tokens, &mut |name, rules| match exposed
                .contains(&name.name())
            {
                true if is_wide => narrow(rules, widening),
                true => widen_patterns(rules),
                false => {}
            });
        }
    }
}

fn narrow(rules: &mut [Token], widening: &Widening) {
    if macros::rules(rules).count() > 1 {
        rename_fragments(rules, widening.name, widening.narrow);
    }
}

/// Spells out that a `$p:pat` takes alternatives: it becomes `$($p:pat)|+`, and each `$p`, `$($p)|+`.
fn widen_patterns(rules: &mut [Token]) {
    fn widen(tokens: &mut Vec<Token>, patterns: &[SmolStr], is_matcher: bool) {
        for at in (0..tokens.len()).rev() {
            widen(&mut tokens[at].inner, patterns, is_matcher);
            let name = &tokens.at(at + 1).text;
            if !tokens[at].is("$") || !patterns.contains(name) {
                continue;
            }
            let (length, text) = match tokens.back(at, 1) {
                _ if is_matcher => (matcher::VARIABLE_LENGTH, format!("$(|)? $(${name}:pat)|+")),
                // These bind more tightly than `|`.
                previous if previous.is_any(&["&", "@", "mut", "let", "|"]) => {
                    (["$", name].len(), format!("($(${name})|+)"))
                }
                _ => (["$", name].len(), format!("$(${name})|+")),
            };
            replace(tokens, at..at + length, &text);
        }
    }
    for rule in macros::rules(rules) {
        let variables = matcher::variables(&rules[rule.matcher].inner).into_iter();
        let patterns: Vec<_> = variables
            .filter(|found| found.fragment.is("pat"))
            .map(|found| found.name.text.clone())
            .collect();
        widen(&mut rules[rule.matcher].inner, &patterns, true);
        widen(&mut rules[rule.expansion].inner, &patterns, false);
    }
}

/// An `expr` of edition 2024 takes `_` and `const { .. }`, and no older spelling does.
fn refuse_new_expressions(graph: &mut Graph, edition: u16) {
    let newer = || {
        graph
            .crates
            .values()
            .filter(|krate| edition < 2024 && krate.edition() >= 2024)
            .map(|krate| &krate.tokens[..])
    };
    let with_expr_fragment = macros::with_property(newer(), |rules| {
        matcher::variables(rules).iter().any(|found| found.fragment.is("expr"))
    });
    if with_expr_fragment.is_empty() {
        return;
    }
    let starts_new = |list: &[Token], at: usize| {
        let is_whole = list.back(at, 1).is_any(&["", ",", ";", "=>"])
            && list.at(at + 1).is_any(&["", ",", ";"]);
        list[at].is("_") && is_whole || list.spells(at, &["const", "{"])
    };
    let definitions = Definitions::of(newer());
    let cause = format!(
        "in edition 2024 a macro's `expr` takes this argument, and in the judge's edition {edition} it does not\nTo mean the same in both, put it in round brackets."
    );
    for krate in graph.crates.values() {
        macros::each_call(&krate.tokens, |name, arguments| {
            let is_new =
                |list: &[Token], at: usize| list[at].is("_") || list.spells(at, &["const", "{"]);
            if !with_expr_fragment.contains(&name.name()) || find(arguments, is_new).is_none() {
                return;
            }
            for binding in definitions.bind(&name.name(), arguments) {
                let first = binding.tokens.at(0);
                let is_taken = binding.variable.fragment.is("expr")
                    && !binding.tokens.is_empty()
                    && is_new(&binding.tokens, 0);
                // A `tt` may be passed on to an `expr`, which only the argument's neighbours can rule out.
                let may_be_taken = binding.variable.fragment.is("tt")
                    && find(arguments, |list, at| {
                        list[at].place == first.place && starts_new(list, at)
                    })
                    .is_some()
                    && definitions.passes_on(&name.name(), &with_expr_fragment);
                if is_taken || may_be_taken {
                    graph.blockers.push(Blocker { place: first.place, cause: cause.clone() });
                }
            }
        });
    }
}

fn rename_fragments(tokens: &mut [Token], from: &str, to: &str) {
    for at in 0..tokens.len() {
        if tokens[at].is(from) && tokens.back(at, 1).is(":") && tokens.back(at, 3).is("$") {
            tokens[at].text = to.into();
        }
        rename_fragments(&mut tokens[at].inner, from, to);
    }
}
