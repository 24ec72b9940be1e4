//! Which crates call each exported macro, directly or through other macros, and for which macros
//! that matters.

use super::cfg::Config;
use super::include::READERS;
use crate::graph::{ByCrate, Callers, CrateId, Extern, Graph};
use crate::units::Units;
use contest_base::syntax::macros::{self, Edges, closure};
use contest_base::syntax::{FileId, Token, Tokens, find, item, walk};
use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::{SmolStr, format_smolstr};

pub struct Usage {
    pub callers: Callers,
    /// The exported macros that each crate expands, each with a file from which it does.
    calls: ByCrate<FxHashMap<SmolStr, FileId>>,
    /// The macros that need a copy for each caller.
    dependent: FxHashSet<SmolStr>,
}

/// The macros in one crate's text.
#[derive(Default)]
struct Survey<'t> {
    /// The name and the rules of each that a library exports.
    exported: Vec<(SmolStr, &'t [Token])>,
    /// The names of the other definitions.
    private: FxHashSet<SmolStr>,
    /// The names that it calls outside its exported macros.
    called: FxHashMap<SmolStr, FileId>,
}

impl Usage {
    pub fn of(graph: &Graph, units: &Units) -> Self {
        let texts = || graph.crates.values().map(|krate| &krate.tokens[..]);
        let appliers = appliers(texts());
        let survey = |(id, tokens): (CrateId, _)| {
            let mut survey = Survey::default();
            survey.add(tokens, id.is_library(), &appliers);
            survey
        };
        let surveys: ByCrate<_> = graph.crates.ids().zip(texts()).map(survey).collect();
        let exported = || surveys.values().flat_map(|survey| &survey.exported);

        let mut callees = Edges::default();
        for (name, rules) in exported() {
            let mut inner = Survey::default();
            inner.add(rules, false, &appliers);
            callees.entry(name.clone()).or_default().extend(inner.called.into_keys());
        }
        let aliases = aliases(texts(), &callees);
        for (alias, originals) in &aliases {
            callees.entry(alias.clone()).or_default().extend(originals.iter().cloned());
        }

        let mut callers =
            Callers { contested: contested(&surveys, &aliases), ..Callers::default() };
        let mut calls = ByCrate::default();
        for (id, survey) in surveys.iter() {
            let reached = expanded_by(
                survey,
                graph.with_dependencies(id).into_iter().map(|used| &surveys[used]),
                &aliases,
                &callees,
            );
            for name in reached.keys() {
                callers.first.entry(name.clone()).or_insert(id);
            }
            calls.push(reached);
            callers.private.push(survey.private.clone());
            let mut marker = format_smolstr!("from_{}", graph.crates[id].target.crate_name());
            while callers.markers.values().any(|taken| *taken == marker) {
                marker = format_smolstr!("{marker}_");
            }
            callers.markers.push(marker);
        }

        // A call by another name selects among the rules of the original.
        for (alias, originals) in &aliases {
            let first = originals.iter().filter_map(|name| callers.first.get(name)).min().copied();
            callers.first.extend(first.map(|first| (alias.clone(), first)));
        }

        let test = Dependence::new(graph, units, &callers.contested);
        let direct =
            exported().filter(|(_, rules)| find(rules, |list, at| test.is_at(list, at)).is_some());
        let mut dependent =
            closure(direct.map(|(name, _)| name.clone()).collect(), &macros::reversed(&callees));
        // A call by a standard name may well mean the standard macro, which would not know a marker.
        dependent.retain(|name| !macros::is_standard(name));
        Self { callers, calls, dependent }
    }

    /// What the crate's calls of this macro start with, if it has a copy of the rules.
    pub fn marker(&self, name: &SmolStr, caller: CrateId) -> Option<&SmolStr> {
        let has_copy = self.dependent.contains(name)
            && self.calls[caller].contains_key(name)
            && self.callers.first[name] != caller;
        has_copy.then(|| &self.callers.markers[caller])
    }

    pub fn call_site(&self, name: &SmolStr, caller: CrateId) -> Option<FileId> {
        self.calls[caller].get(name).copied()
    }
}

impl<'t> Survey<'t> {
    fn add(&mut self, tokens: &'t [Token], can_export: bool, appliers: &FxHashSet<SmolStr>) {
        let mut at = 0;
        while at < tokens.len() {
            if let Some(definition) = macros::definition_at(tokens, at) {
                let name = tokens[definition.name].name();
                if can_export && definition.is_exported(tokens) {
                    self.exported.push((name, &tokens[definition.rules].inner));
                    at = definition.end(tokens);
                    continue;
                }
                self.private.insert(name);
            } else if let Some(call) = macros::call_at(tokens, at) {
                let (name, file) = (tokens[at].name(), tokens[at].place.file);
                let passed = appliers.contains(&name).then(|| tokens[call.arguments].inner.names());
                for name in passed.into_iter().flatten().chain([name]) {
                    self.called.entry(name).or_insert(file);
                }
            }
            self.add(&tokens[at].inner, can_export, appliers);
            at += 1;
        }
    }
}

/// The macros that a crate expands, of those that the `visible` crates export and their aliases.
fn expanded_by<'s>(
    survey: &Survey,
    visible: impl Iterator<Item = &'s Survey<'s>>,
    aliases: &Edges,
    callees: &Edges,
) -> FxHashMap<SmolStr, FileId> {
    let known: FxHashSet<_> = visible
        .flat_map(|other| &other.exported)
        .map(|(name, _)| name)
        .chain(aliases.keys())
        .collect();
    let mut reached = FxHashMap::default();
    let mut pending: Vec<_> = survey.called.iter().map(|(name, &file)| (name, file)).collect();
    while let Some((name, file)) = pending.pop() {
        if !known.contains(name) {
            continue;
        }
        let earlier = reached.insert(name.clone(), file);
        if earlier.is_none() {
            pending.extend(callees.get(name).into_iter().flatten().map(|callee| (callee, file)));
        }
    }
    reached
}

/// The macros that may call a macro which an argument names, as in `$callback!()`.
fn appliers<'t>(texts: impl Iterator<Item = &'t [Token]>) -> FxHashSet<SmolStr> {
    macros::with_property(texts, |rules| {
        find(rules, |list, at| list.calls_macro(at) && list.back(at, 1).is("$")).is_some()
    })
}

/// By each name that an import may give to one of the `exported` macros, the names that it stands for.
fn aliases<'t>(texts: impl Iterator<Item = &'t [Token]>, exported: &Edges) -> Edges {
    let mut aliases = Edges::default();
    for tokens in texts {
        walk(tokens, &mut |list, at| {
            if let Some((original, alias)) = macros::renaming_at(list, at)
                && exported.contains_key(&original.name())
            {
                aliases.entry(alias.name()).or_default().insert(original.name());
            }
        });
    }
    aliases
}

/// See [`Callers::contested`].
fn contested(surveys: &ByCrate<Survey>, aliases: &Edges) -> FxHashSet<SmolStr> {
    let mut contested = surveys.solution().private.clone();
    let mut seen: FxHashSet<_> = aliases.keys().collect();
    for survey in surveys.values() {
        let exported: FxHashSet<_> = survey.exported.iter().map(|(name, _)| name).collect();
        for name in exported.into_iter().chain(&survey.private) {
            let is_new = seen.insert(name);
            if !is_new || macros::is_standard(name) {
                contested.insert(name.clone());
            }
        }
    }
    contested
}

/// Finds what in a macro's rules depends on the crate that calls it.
struct Dependence<'d> {
    contested: &'d FxHashSet<SmolStr>,
    /// What code calls the inlined crates.
    crates: FxHashSet<&'d SmolStr>,
    /// The conditions of the crates that have a build script.
    scripts: Vec<Config<'d>>,
}

impl<'d> Dependence<'d> {
    fn new(graph: &'d Graph, units: &'d Units, contested: &'d FxHashSet<SmolStr>) -> Self {
        let externs = graph.crates.values().flat_map(|krate| &krate.externs);
        let inlined = externs.filter(|(_, meaning)| matches!(meaning, Extern::Inlined(_)));
        let configs = graph.crates.values().map(|krate| Config::of(&units[krate.unit]));
        Self {
            contested,
            crates: inlined.map(|(name, _)| name).collect(),
            scripts: configs.filter(|config| !config.flags.is_empty()).collect(),
        }
    }

    fn is_at(&self, list: &[Token], at: usize) -> bool {
        let (token, is_variable) = (&list[at], list.back(at, 1).is("$"));
        if !token.is_ident() || is_variable {
            return false;
        }
        if list.calls_macro(at) {
            return token.is_any(READERS)
                || item::starts_path(list, at) && self.contested.contains(&token.name());
        }
        token.is("crate")
            || list.spells(at, &["feature", "="])
            || self.crates.contains(&token.text) && item::may_name_crate(list, at)
            || self.scripts.iter().any(|config| config.flag_at(list, at).is_some())
    }
}
