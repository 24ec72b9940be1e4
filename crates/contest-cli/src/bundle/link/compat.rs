//! Gaps between editions and compiler versions that can be closed from tokens alone.
//! Those that need types are in [`crate::bundle::edition`].

use crate::bundle::load::Graph;
use crate::bundle::resolve::{Index, space};
use crate::bundle::syntax::macros::{self, Mentions};
use crate::bundle::syntax::{Token, Tokens, quote, walk};
use crate::bundle::tree::{Item, ModuleId, Tree};
use crate::workspace::judge::Version;
use rustc_hash::FxHashSet;
use smol_str::SmolStr;

/// Our own versions of the types in `std::sync` that old compilers lack.
pub const BACKPORTS: &str = include_str!("backports.rs");
const INTRODUCED: &[(&str, Version)] =
    &[("OnceLock", Version(1, 70)), ("LazyLock", Version(1, 80))];

/// What edition 2021 added to the prelude: the path, and the words that show it in use.
const PRELUDE_2021: &[(&str, [&str; 2])] = &[
    ("convert", ["TryFrom", "try_from"]),
    ("convert", ["TryInto", "try_into"]),
    ("iter", ["FromIterator", "from_iter"]),
];

/// The backport that a path starts with, if this compiler needs it.
pub fn backport(path: &[SmolStr], rustc: Option<Version>) -> Option<&'static str> {
    let [std, sync, name, ..] = path else { return None };
    let &(name, since) =
        INTRODUCED.iter().find(|(known, _)| std == "std" && sync == "sync" && name == known)?;
    (rustc? < since).then_some(name)
}

/// The imports that stand in for the newer prelude, by module.
pub fn prelude_imports(
    graph: &Graph,
    tree: &Tree,
    index: &Index,
    edition: u16,
) -> Vec<(ModuleId, Item)> {
    let mut imports = Vec::new();
    for (id, module) in tree.modules.iter().enumerate() {
        let krate = &graph.crates[module.krate];
        for (home, words) in
            PRELUDE_2021.iter().filter(|_| edition < 2021 && krate.target.edition() >= 2021)
        {
            if words.iter().any(|word| krate.names.contains(*word))
                && index.path(id, &[words[0].into()], space::TYPE).defs.is_empty()
            {
                let allowance = if module.krate == 0 { "#[allow(unused_imports)] " } else { "" };
                imports.push((
                    id,
                    Item::new(quote(&format!("\n{allowance}use std::{home}::{};", words[0]))),
                ));
            }
        }
    }
    imports
}

/// From edition 2024, `expr` also matches `_` and `const {}`, which could select another rule.
/// Macros that may be given those keep the old meaning as `expr_2021`, which older compilers lack.
pub fn pin_expression_fragments(graph: &mut Graph, edition: u16) {
    let (mut mentions, mut exposed) = (Mentions::default(), FxHashSet::default());
    if edition == 2024 && graph.crates.iter().any(|krate| krate.target.edition() < 2024) {
        for krate in &graph.crates {
            mentions.add(&krate.tokens);
            walk(&krate.tokens, &mut |list, at| {
                if list.calls_macro(at)
                    && !macros::is_standard(&list[at].text)
                    && has_new_expression(&list[at + 2].inner)
                {
                    exposed.insert(list[at].name());
                }
            });
        }
    }
    let exposed = mentions.with_callees(exposed);
    for krate in &mut graph.crates {
        if edition < 2024 && krate.names.contains("expr_2021") {
            rename_fragments(&mut krate.tokens, "expr_2021", "expr");
        } else if krate.target.edition() < 2024 && !exposed.is_empty() {
            pin(&mut krate.tokens, &exposed);
        }
    }
}

fn has_new_expression(tokens: &[Token]) -> bool {
    (0..tokens.len()).any(|at| {
        let is_parameter = tokens.back(at, 1).is("|");
        tokens[at].is("_") && !is_parameter
            || tokens.spells(at, &["const", "{"])
            || has_new_expression(&tokens[at].inner)
    })
}

fn pin(tokens: &mut [Token], exposed: &FxHashSet<SmolStr>) {
    for at in 0..tokens.len() {
        let has_choice =
            |&rules: &usize| tokens[rules].inner.iter().filter(|token| token.is("=>")).count() > 1;
        if let Some(rules) = macros::rules_at(tokens, at)
            .filter(has_choice)
            .filter(|_| exposed.contains(&tokens[at + 2].name()))
        {
            rename_fragments(&mut tokens[rules].inner, "expr", "expr_2021");
        }
        pin(&mut tokens[at].inner, exposed);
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

/// The crates with a `static mut` that edition 2024, unlike their own, would refuse references to.
pub fn with_mutable_statics(graph: &Graph, edition: u16) -> FxHashSet<usize> {
    let mut crates = FxHashSet::default();
    for (number, krate) in graph
        .crates
        .iter()
        .enumerate()
        .filter(|(_, krate)| edition == 2024 && krate.target.edition() < 2024)
    {
        walk(&krate.tokens, &mut |list, at| {
            crates.extend(list.spells(at, &["static", "mut"]).then_some(number))
        });
    }
    crates
}
