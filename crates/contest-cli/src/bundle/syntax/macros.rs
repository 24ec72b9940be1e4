//! Facts about `macro_rules!` that need no expansion.

use super::{Token, Tokens, walk};
use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;

/// The standard macros whose arguments are ordinary code.
const STANDARD: &[&str] = &[
    "assert",
    "assert_eq",
    "assert_ne",
    "cfg",
    "column",
    "compile_error",
    "concat",
    "dbg",
    "debug_assert",
    "debug_assert_eq",
    "debug_assert_ne",
    "env",
    "eprint",
    "eprintln",
    "file",
    "format",
    "format_args",
    "line",
    "matches",
    "module_path",
    "option_env",
    "panic",
    "print",
    "println",
    "stringify",
    "thread_local",
    "todo",
    "unimplemented",
    "unreachable",
    "vec",
    "write",
    "writeln",
];

pub fn is_standard(name: &str) -> bool {
    STANDARD.contains(&name)
}

/// If a definition starts at `index`, the index of the group that holds its rules.
pub fn rules_at(tokens: &[Token], index: usize) -> Option<usize> {
    let rules = || index + 3 + usize::from(tokens.at(index + 2).is("$"));
    (tokens.spells(index, &["macro_rules", "!"]) && tokens.at(rules()).is_group()).then(rules)
}

/// Whether the group at `index`, among a definition's rules, is a pattern and not an expansion.
pub fn is_matcher(rules: &[Token], index: usize) -> bool {
    rules.at(index + 1).is("=>")
}

/// What each rule of a `macro_rules!` item expands to.
pub fn expansions(definition: &[Token]) -> impl Iterator<Item = &[Token]> {
    let rules = &definition.at(super::item::head(definition).keyword + 3).inner;
    (0..rules.len()).filter(|&at| !is_matcher(rules, at)).map(|at| &rules[at].inner[..])
}

/// Which macros' definitions mention which names.
#[derive(Default)]
pub struct Mentions {
    /// By macro, the identifiers of its rules. A renamed import counts as a macro that calls the original.
    bodies: FxHashMap<SmolStr, FxHashSet<SmolStr>>,
}

impl Mentions {
    pub fn add(&mut self, tokens: &[Token]) {
        walk(tokens, &mut |list, index| {
            if let Some(rules) = rules_at(list, index) {
                self.bodies
                    .entry(list[index + 2].name())
                    .or_default()
                    .extend(list[rules].inner.names());
            } else if list[index].is("as")
                && list.at(index + 2).is_any(&[";", ",", ""])
                && list.back(index, 1).is_ident()
            {
                self.bodies
                    .entry(list.at(index + 1).name())
                    .or_default()
                    .insert(list[index - 1].name());
            }
        });
    }

    /// `names`, and every macro that may pass its arguments on to one of them.
    pub fn with_callers(&self, names: FxHashSet<SmolStr>) -> FxHashSet<SmolStr> {
        let mut callers = FxHashMap::<_, FxHashSet<_>>::default();
        for (name, body) in &self.bodies {
            body.iter().for_each(|mentioned| {
                _ = callers.entry(mentioned.clone()).or_default().insert(name.clone())
            });
        }
        closure(names, &callers)
    }

    /// `names`, and every macro that one of them may pass its arguments on to.
    pub fn with_callees(&self, names: FxHashSet<SmolStr>) -> FxHashSet<SmolStr> {
        closure(names, &self.bodies)
    }
}

fn closure(
    mut names: FxHashSet<SmolStr>,
    edges: &FxHashMap<SmolStr, FxHashSet<SmolStr>>,
) -> FxHashSet<SmolStr> {
    let mut pending: Vec<_> = names.iter().cloned().collect();
    while let Some(name) = pending.pop() {
        pending.extend(
            edges
                .get(&name)
                .into_iter()
                .flatten()
                .filter(|next| names.insert((*next).clone()))
                .cloned(),
        );
    }
    names
}
