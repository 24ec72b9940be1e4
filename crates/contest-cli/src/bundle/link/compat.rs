//! Gaps between editions and compiler versions that can be closed from tokens alone.
//! Those that need types are in [`crate::bundle::edition`].

use crate::bundle::load::{Crate, Graph};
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

/// Gives older macros the narrow fragment where it could matter, and takes `expr_2021` away for
/// judges whose compiler may be too old for it.
pub fn pin_fragments(graph: &mut Graph, edition: u16) {
    for krate in
        graph.crates.iter_mut().filter(|krate| edition < 2024 && krate.names.contains("expr_2021"))
    {
        rename_fragments(&mut krate.tokens, "expr_2021", "expr");
    }
    for widening in WIDENINGS.iter().filter(|widening| widening.edition <= edition) {
        let is_older = |krate: &Crate| {
            krate.target.edition() < widening.edition && krate.names.contains(widening.name)
        };
        if !graph.crates.iter().any(is_older) {
            continue;
        }
        let (mut mentions, mut exposed) = (Mentions::default(), FxHashSet::default());
        for krate in &graph.crates {
            mentions.add(&krate.tokens);
            walk(&krate.tokens, &mut |call, at| {
                if call.calls_macro(at) && !macros::is_standard(&call[at].text) {
                    walk(&call[at + 2].inner, &mut |list, index| {
                        exposed.extend((widening.is_new)(list, index).then(|| call[at].name()))
                    });
                }
            });
        }
        let exposed = mentions.with_callees(exposed);
        graph
            .crates
            .iter_mut()
            .filter(|krate| is_older(krate))
            .for_each(|krate| pin(&mut krate.tokens, &exposed, widening));
    }
}

fn pin(tokens: &mut [Token], exposed: &FxHashSet<SmolStr>, widening: &Widening) {
    for at in 0..tokens.len() {
        let has_choice =
            |&rules: &usize| tokens[rules].inner.iter().filter(|token| token.is("=>")).count() > 1;
        if let Some(rules) = macros::rules_at(tokens, at)
            .filter(has_choice)
            .filter(|_| exposed.contains(&tokens[at + 2].name()))
        {
            rename_fragments(&mut tokens[rules].inner, widening.name, widening.narrow);
        }
        pin(&mut tokens[at].inner, exposed, widening);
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
