//! Much in an exported macro depends on the crate that calls it: features, `env!`, `crate::`,
//! `pub(crate)`, and the names of other crates and macros. In the bundle there is one crate, so the
//! rules are resolved for their caller. A macro with several callers gets a copy of its rules for each
//! library among them, and that library's calls select its copy.
//!
//! ```text
//! // kit, with the feature "big"              macro_rules! is_big {
//! #[macro_export] macro_rules! is_big {           (@from_kit) => { true };
//!     () => { cfg!(feature = "big") }             () => { false }
//! }                                           }
//! pub fn f() -> bool { is_big!() }            pub fn f() -> bool { is_big!(@from_kit) }
//!
//! // The solution calls `kit::is_big!()` too.
//! ```
//!
//! Macros are told apart by name alone. That is safe, as every macro of a name gets the copies.

use super::file::{Context, Loader};
use super::usage::Usage;
use crate::graph::{CrateId, Graph};
use crate::sources::Sources;
use crate::units::Units;
use anyhow::Result;
use contest_base::syntax::{Token, macros, quote};
use smol_str::SmolStr;

pub fn resolve<'a>(graph: &mut Graph<'a>, units: &Units<'a>, sources: &mut Sources) -> Result<()> {
    let usage = Usage::of(graph, units);
    for id in graph.crates.ids() {
        let mut tokens = std::mem::take(&mut graph.crates[id].tokens);
        Resolver { graph, units, sources, usage: &usage, home: id }.code(&mut tokens, id)?;
        graph.crates[id].tokens = tokens;
    }
    graph.callers = usage.callers;
    Ok(())
}

struct Resolver<'r, 'a> {
    graph: &'r mut Graph<'a>,
    units: &'r Units<'a>,
    sources: &'r mut Sources,
    usage: &'r Usage,
    /// The crate whose text is at hand.
    home: CrateId,
}

impl Resolver<'_, '_> {
    /// Handles tokens that will be expanded in the crate `caller`.
    fn code(&mut self, tokens: &mut [Token], caller: CrateId) -> Result<()> {
        let mut at = 0;
        while at < tokens.len() {
            if let Some(definition) = macros::definition_at(tokens, at) {
                let name = tokens[definition.name].name();
                let is_exported = self.home.is_library() && definition.is_exported(tokens);
                let rules = &mut tokens[definition.rules].inner;
                if is_exported {
                    self.exported(&name, rules)?;
                } else {
                    self.code(rules, caller)?;
                    if let Some(marker) = self.usage.marker(&name, caller) {
                        rules.splice(..0, marked_copy(rules, marker));
                    }
                }
                at = definition.end(tokens);
                continue;
            }
            if let Some(call) = macros::call_at(tokens, at)
                && let Some(marker) = self.usage.marker(&tokens[at].name(), caller)
            {
                mark(&mut tokens[call.arguments].inner, marker);
            }
            self.code(&mut tokens[at].inner, caller)?;
            at += 1;
        }
        Ok(())
    }

    fn exported(&mut self, name: &SmolStr, rules: &mut Vec<Token>) -> Result<()> {
        let mut copies = Vec::new();
        for caller in self.graph.crates.ids() {
            if let Some(marker) = self.usage.marker(name, caller) {
                let mut copy = marked_copy(rules, marker);
                self.settle(name, &mut copy, caller)?;
                copies.extend(copy);
            }
        }
        let first = self.usage.callers.first.get(name).copied();
        self.settle(name, rules, first.unwrap_or(self.home))?;
        rules.splice(..0, copies);
        Ok(())
    }

    /// Does for one caller what loading left undone in an exported macro's rules.
    fn settle(&mut self, name: &SmolStr, rules: &mut [Token], caller: CrateId) -> Result<()> {
        let call_site = self.usage.call_site(name, caller);
        // The rules of a macro that nothing calls may name files that do not exist.
        if call_site.is_some() || name == "$" {
            let unit = &self.units[self.graph.crates[caller].unit];
            let mut loader = Loader::new(unit, self.sources, true);
            loader.call_site = call_site;
            loader.expand_rules(rules, &Context::default())?;
            self.graph.blockers.extend(loader.loaded.blockers);
            self.graph.crates[self.home].files.extend(loader.loaded.files);
        }
        self.code(rules, caller)
    }
}

/// Each rule, for calls that start with the marker.
fn marked_copy(rules: &[Token], marker: &str) -> Vec<Token> {
    let mut copy = Vec::new();
    for rule in macros::rules(rules) {
        let start = copy.len();
        copy.extend_from_slice(&rules[rule.matcher..=rule.expansion]);
        copy.extend(quote(";"));
        mark(&mut copy[start].inner, marker);
    }
    copy
}

fn mark(arguments: &mut Vec<Token>, marker: &str) {
    if let Some(first) = arguments.first_mut().filter(|first| first.before.is_empty()) {
        first.before = " ".into();
    }
    arguments.splice(..0, quote(&format!("@{marker}")));
}
