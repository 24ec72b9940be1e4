//! Facts about `macro_rules!` that need no expansion.

use super::{Token, Tokens, item, walk};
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

/// The indices of the parts of `macro_rules! name { rules }`.
#[derive(Clone, Copy)]
pub struct Definition {
    pub keyword: usize,
    /// For `macro_rules! $name`, this is the `$`.
    pub name: usize,
    pub rules: usize,
}

impl Definition {
    pub fn is_exported(self, tokens: &[Token]) -> bool {
        item::has_attribute(&tokens[item::start(tokens, self.keyword)..], "macro_export")
    }

    /// The index after it, and after the `;` that follows rules in round or square brackets.
    pub fn end(self, tokens: &[Token]) -> usize {
        let has_semicolon = !tokens[self.rules].is("{") && tokens.at(self.rules + 1).is(";");
        self.rules + 1 + usize::from(has_semicolon)
    }
}

/// The definition that starts at `index`, if one does.
pub fn definition_at(tokens: &[Token], index: usize) -> Option<Definition> {
    const OPENING: &[&str] = &["macro_rules", "!"];
    let name = tokens.spells(index, OPENING).then_some(index + OPENING.len())?;
    let rules = name + 1 + usize::from(tokens.at(name).is("$"));
    tokens.at(rules).is_group().then_some(Definition { keyword: index, name, rules })
}

/// Calls `visit` with the name and the rules of each definition, at any depth.
pub fn each_definition<'a>(tokens: &'a [Token], mut visit: impl FnMut(&'a Token, &'a [Token])) {
    walk(tokens, &mut |list, at| {
        if let Some(definition) = definition_at(list, at) {
            visit(&list[definition.name], &list[definition.rules].inner);
        }
    });
}

/// Like [`each_definition`], for a `visit` that edits the rules.
pub fn each_definition_mut(tokens: &mut [Token], visit: &mut dyn FnMut(&Token, &mut Vec<Token>)) {
    for at in 0..tokens.len() {
        if let Some(definition) = definition_at(tokens, at) {
            let name = tokens[definition.name].clone();
            visit(&name, &mut tokens[definition.rules].inner);
        }
        each_definition_mut(&mut tokens[at].inner, visit);
    }
}

/// The indices of the parts of `name!(arguments)`.
#[derive(Clone, Copy)]
pub struct Call {
    pub name: usize,
    pub arguments: usize,
}

impl Call {
    pub fn end(self) -> usize {
        self.arguments + 1
    }
}

/// The call whose name, or the last segment of whose path, is at `index`.
pub fn call_at(tokens: &[Token], index: usize) -> Option<Call> {
    tokens.calls_macro(index).then(|| Call { name: index, arguments: index + ["name", "!"].len() })
}

/// Where a call's path starts, if it could lead to a standard macro: if it is `name`, `std::name` or
/// `::core::name`, and not `other::name` or `$name`.
pub fn standard_path_start(tokens: &[Token], call: Call) -> Option<usize> {
    let before = match &tokens[..call.name] {
        [rest @ .., krate, separator] if krate.is_any(&["std", "core"]) && separator.is("::") => {
            &rest[..rest.len() - usize::from(rest.last_token().is("::"))]
        }
        before => before,
    };
    (!before.last_token().is_any(&["::", "$"])).then_some(before.len())
}

/// Calls `visit` with the name and the arguments of each call, at any depth.
pub fn each_call<'a>(tokens: &'a [Token], mut visit: impl FnMut(&'a Token, &'a [Token])) {
    walk(tokens, &mut |list, at| {
        if let Some(call) = call_at(list, at) {
            visit(&list[call.name], &list[call.arguments].inner);
        }
    });
}

/// Whether the group at `index`, among a definition's rules, is a pattern and not an expansion.
pub fn is_matcher(rules: &[Token], index: usize) -> bool {
    rules.at(index + 1).is("=>")
}

/// The indices, among a definition's rules, of the two groups of `(matcher) => { expansion }`.
#[derive(Clone, Copy)]
pub struct Rule {
    pub matcher: usize,
    pub expansion: usize,
}

pub fn rules(rules: &[Token]) -> impl Iterator<Item = Rule> + use<> {
    let arrows = (1..rules.len()).filter(|&at| rules[at].is("=>") && rules.at(at + 1).is_group());
    Vec::from_iter(arrows.map(|arrow| Rule { matcher: arrow - 1, expansion: arrow + 1 }))
        .into_iter()
}

/// Like [`walk`], but it skips matchers, and tells `visit` those of the rules that it is in.
pub fn walk_in_rules<'t>(
    tokens: &'t [Token],
    matchers: &[&'t [Token]],
    visit: &mut impl FnMut(&'t [Token], usize, &[&'t [Token]]),
) {
    let mut at = 0;
    while at < tokens.len() {
        if let Some(definition) = definition_at(tokens, at) {
            let list = &tokens[definition.rules].inner;
            for rule in rules(list) {
                let inner = [matchers, &[&list[rule.matcher].inner]].concat();
                walk_in_rules(&list[rule.expansion].inner, &inner, visit);
            }
            at = definition.end(tokens);
        } else {
            visit(tokens, at, matchers);
            walk_in_rules(&tokens[at].inner, matchers, visit);
            at += 1;
        }
    }
}

/// What each rule of a `macro_rules!` item expands to.
pub fn expansions(definition: &[Token]) -> impl Iterator<Item = &[Token]> {
    let found = definition_at(definition, item::head(definition).keyword);
    let rules = found.map_or(&[][..], |found| &definition[found.rules].inner);
    (0..rules.len()).filter(|&at| !is_matcher(rules, at)).map(|at| &rules[at].inner[..])
}

/// The two names of `original as alias` at `index`, where that may be part of an import.
pub fn renaming_at(tokens: &[Token], index: usize) -> Option<(&Token, &Token)> {
    let [original, keyword, alias, rest @ ..] = &tokens[index..] else { return None };
    let is_renaming = original.is_ident() && keyword.is("as") && rest.at(0).is_any(&[";", ",", ""]);
    is_renaming.then_some((original, alias))
}

/// The macros that a call in `texts` gives arguments which pass `test`, and those that they may pass
/// them on to. Standard macros are left out.
pub fn given<'t>(
    texts: impl Iterator<Item = &'t [Token]>,
    test: impl Fn(&[Token]) -> bool,
) -> FxHashSet<SmolStr> {
    let (mut mentions, mut found) = (Mentions::default(), FxHashSet::default());
    for tokens in texts {
        mentions.add(tokens);
        each_call(tokens, |name, arguments| {
            if !is_standard(&name.text) && test(arguments) {
                found.insert(name.name());
            }
        });
    }
    mentions.with_callees(found)
}

/// The macros in `texts` whose rules pass `test`, and those that may pass their arguments on to one.
pub fn with_property<'t>(
    texts: impl Iterator<Item = &'t [Token]>,
    test: impl Fn(&[Token]) -> bool,
) -> FxHashSet<SmolStr> {
    let texts = Vec::from_iter(texts);
    let (mut mentions, mut found) = (Mentions::default(), FxHashSet::default());
    for tokens in &texts {
        each_definition(tokens, |name, rules| {
            if test(rules) {
                found.insert(name.name());
            }
        });
    }
    if !found.is_empty() {
        texts.iter().for_each(|tokens| mentions.add(tokens));
    }
    mentions.with_callers(found)
}

/// Which macros' definitions mention which names.
#[derive(Default)]
pub struct Mentions {
    /// By macro, the identifiers of its rules. A renamed import counts as a macro that calls the original.
    bodies: Edges,
}

impl Mentions {
    pub fn add(&mut self, tokens: &[Token]) {
        let mut add = |name: &Token, mentioned| {
            self.bodies.entry(name.name()).or_default().extend::<FxHashSet<_>>(mentioned)
        };
        walk(tokens, &mut |list, at| {
            if let Some(definition) = definition_at(list, at) {
                add(&list[definition.name], list[definition.rules].inner.names());
            } else if let Some((original, alias)) = renaming_at(list, at) {
                add(alias, FxHashSet::from_iter([original.name()]));
            }
        });
    }

    /// `names`, and every macro that may pass its arguments on to one of them.
    pub fn with_callers(&self, names: FxHashSet<SmolStr>) -> FxHashSet<SmolStr> {
        closure(names, &reversed(&self.bodies))
    }

    /// `names`, and every macro that one of them may pass its arguments on to.
    pub fn with_callees(&self, names: FxHashSet<SmolStr>) -> FxHashSet<SmolStr> {
        closure(names, &self.bodies)
    }
}

/// By each name, the names that it leads to.
pub type Edges = FxHashMap<SmolStr, FxHashSet<SmolStr>>;

pub fn reversed(edges: &Edges) -> Edges {
    let mut reversed = Edges::default();
    for (from, targets) in edges {
        for to in targets {
            reversed.entry(to.clone()).or_default().insert(from.clone());
        }
    }
    reversed
}

/// `names`, and all that `edges` lead to from them.
pub fn closure(mut names: FxHashSet<SmolStr>, edges: &Edges) -> FxHashSet<SmolStr> {
    let mut pending: Vec<_> = names.iter().cloned().collect();
    while let Some(name) = pending.pop() {
        for next in edges.get(&name).into_iter().flatten() {
            let is_new = names.insert(next.clone());
            if is_new {
                pending.push(next.clone());
            }
        }
    }
    names
}
