//! What the bundle's macros may make and may be given, judged by their names alone.

use super::Names;
use contest_base::syntax::{Token, Tokens, item, macros, walk};
use rustc_hash::FxHashMap;
use smol_str::SmolStr;

/// One macro calling another. `use a as b` counts as a macro `b` that passes everything on to `a`.
struct Edge {
    caller: SmolStr,
    callee: SmolStr,
    passes_arguments_on: bool,
}

#[derive(Default)]
pub struct Macros<'t> {
    /// The rules of every definition, by its name.
    rules: FxHashMap<SmolStr, Vec<&'t [Token]>>,
    callees: FxHashMap<SmolStr, Names>,
    passed: FxHashMap<SmolStr, Names>,
    /// For each name that an import gives, the names that it stands for.
    pub aliases: FxHashMap<SmolStr, Names>,
}

impl<'t> Macros<'t> {
    pub fn new(tokens: &'t [Token]) -> Self {
        let mut known = Self::default();
        let mut edges = Vec::new();
        macros::each_call(tokens, |name, arguments| {
            known.passed.entry(name.name()).or_default().extend(fixed_names(arguments));
        });
        macros::each_definition(tokens, |name, rules| {
            known.rules.entry(name.name()).or_default().push(rules);
            macros::each_call(rules, |callee, arguments| {
                let passes_arguments_on = arguments.mentions("$");
                edges.push(Edge {
                    caller: name.name(),
                    callee: callee.name(),
                    passes_arguments_on,
                });
            });
        });
        for (original, alias) in renamings(tokens) {
            known.aliases.entry(alias.clone()).or_default().insert(original.clone());
            edges.push(Edge { caller: alias, callee: original, passes_arguments_on: true });
        }
        for edge in &edges {
            known.callees.entry(edge.caller.clone()).or_default().insert(edge.callee.clone());
        }
        edges.retain(|edge| edge.passes_arguments_on && edge.caller != edge.callee);
        let mut has_news = true;
        while has_news {
            has_news = false;
            for edge in &edges {
                has_news |= known.pass_on(edge);
            }
        }
        known
    }

    /// Gives the callee what its caller is given, and returns whether any of that is new.
    fn pass_on(&mut self, edge: &Edge) -> bool {
        let given = self.passed.get(&edge.caller).cloned().unwrap_or_default();
        let passed = self.passed.entry(edge.callee.clone()).or_default();
        let before = passed.len();
        passed.extend(given);
        passed.len() > before
    }

    /// The identifiers that the variables of the macro may stand for.
    pub fn passed(&self, name: &SmolStr) -> impl Iterator<Item = SmolStr> {
        self.passed.get(name).into_iter().flatten().cloned()
    }

    /// The macro, and every one that a call of it may lead to.
    pub fn reached_from(&self, name: &SmolStr) -> Names {
        macros::closure(Names::from_iter([name.clone()]), &self.callees)
    }

    /// Whether a call of the macro may lead to rules that have one of `words` in them.
    pub fn may_write(&self, name: &SmolStr, words: &[&str]) -> bool {
        let reached = self.reached_from(name);
        let mut rules = reached.iter().filter_map(|name| self.rules.get(name)).flatten();
        rules.any(|rules| words.iter().any(|word| rules.mentions(word)))
    }

    /// Whether a call of the macro defines no name, so that only an impl can be missed without it.
    pub fn makes_only_impls(&self, name: &SmolStr) -> bool {
        self.makes_only_impls_besides(name, &mut Names::default())
    }

    fn makes_only_impls_besides(&self, name: &SmolStr, seen: &mut Names) -> bool {
        let is_new = seen.insert(name.clone());
        if !is_new {
            return true;
        }
        let (rules, originals) = (self.rules.get(name), self.aliases.get(name));
        let mut expansions = rules.into_iter().flatten().flat_map(|rules| {
            let expansions = (0..rules.len()).filter(|&at| !macros::is_matcher(rules, at));
            expansions.map(|at| &rules[at].inner)
        });
        (rules.is_some() || originals.is_some())
            && originals.into_iter().flatten().all(|name| self.makes_only_impls_besides(name, seen))
            && expansions.all(|expansion| self.is_only_impls(expansion, seen))
    }

    fn is_only_impls(&self, tokens: &[Token], seen: &mut Names) -> bool {
        let mut at = 0;
        while at < tokens.len() {
            let path_end = item::path(tokens, at).1;
            let (is_allowed, next) = if tokens[at].is_any(&["#", "[", ";", "unsafe", "*", "+", "?"])
            {
                (true, at + 1)
            } else if tokens.spells(at, &["$", "("]) {
                (self.is_only_impls(&tokens[at + 1].inner, seen), at + 2)
            } else if tokens[at].is("impl") {
                let body = item::body(tokens, at);
                (tokens.at(body).is("{"), body + 1)
            } else if let Some(call) = macros::call_at(tokens, path_end - 1) {
                let is_variable = tokens.back(call.name, 1).is("$");
                let name = tokens[call.name].name();
                (!is_variable && self.makes_only_impls_besides(&name, seen), call.end())
            } else {
                (false, at)
            };
            if !is_allowed {
                return false;
            }
            at = next;
        }
        true
    }
}

/// Every identifier in `tokens` that is not a macro's variable.
pub fn fixed_names(tokens: &[Token]) -> Names {
    let mut names = Names::default();
    walk(tokens, &mut |list, at| {
        if list[at].is_ident() && !list.back(at, 1).is("$") {
            names.insert(list[at].name());
        }
    });
    names
}

/// The two names of each `original as alias` in an import.
fn renamings(tokens: &[Token]) -> Vec<(SmolStr, SmolStr)> {
    let mut found = Vec::new();
    walk(tokens, &mut |list, at| {
        if list[at].is("use") {
            walk(&list[at..list.seek(at, ";")], &mut |tree, at| {
                if tree[at].is("as") && !tree.at(at + 1).is("_") {
                    found.push((tree.back(at, 1).name(), tree.at(at + 1).name()));
                }
            });
        }
    });
    found
}
