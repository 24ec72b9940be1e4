//! The edits that trimming makes.
//!
//! ```text
//! $(impl Unused for $t {})*              // with its repetition
//! #[cfg(target_os = "haiku")] mod h {}   // no judge has it
//! #[must_use]                            // only warnings depend on it
//! ```

use super::sites::{SiteId, Survey};
use crate::systems::Target;
use contest_base::syntax::item::{self, ItemKind};
use contest_base::syntax::{Token, Tokens, macros};
use std::collections::{BTreeMap, BTreeSet};

/// Attributes that only warnings and documentation depend on.
const HINTS: &[&str] = &["must_use", "doc", "deprecated"];

/// The `unused` arms that can go. A macro needs one arm, even if nothing calls it.
pub fn removable_arms(survey: &Survey, unused: &BTreeSet<SiteId>) -> BTreeSet<SiteId> {
    let is_needed = |&arm: &SiteId| {
        let mut arms = survey.arms_beside(arm).peekable();
        arms.peek() == Some(&arm) && arms.all(|other| unused.contains(&other))
    };
    unused.iter().copied().filter(|arm| !is_needed(arm)).collect()
}

/// The functions whose names no other code that stays has. Pruning keeps those that implement a
/// trait, and those in macros. A trait's method and all that implement it have one name, so they go
/// or stay together.
pub fn unnamed_functions(
    tokens: &[Token],
    survey: &Survey,
    spared_macros: &BTreeSet<String>,
) -> BTreeSet<SiteId> {
    let mut by_name = BTreeMap::<&str, Vec<SiteId>>::new();
    for (id, site) in survey.sites.iter().enumerate() {
        let is_spared =
            site.in_macro.as_ref().is_some_and(|around| spared_macros.contains(&*around.name));
        if let Some(name) = survey.name_that_calls(site)
            && !is_spared
        {
            by_name.entry(name).or_default().push(id);
        }
    }
    let all = by_name.values().flatten().copied().collect();
    let mut pending = Vec::from_iter(remove(tokens, survey, &all).names());
    while let Some(name) = pending.pop() {
        for id in by_name.remove(&*name).unwrap_or_default() {
            pending.extend(survey.sites[id].tokens.names());
        }
    }
    by_name.into_values().flatten().collect()
}

/// The surveyed `tokens` without these sites.
pub fn remove(tokens: &[Token], survey: &Survey, sites: &BTreeSet<SiteId>) -> Vec<Token> {
    let mut tokens = tokens.to_vec();
    for &id in sites.iter().rev() {
        let address = &survey.sites[id].address;
        address.list(&mut tokens).drain(address.range.clone());
    }
    macros::each_definition_mut(&mut tokens, &mut |_, rules| {
        for at in 0..rules.len() {
            if !macros::is_matcher(rules, at) {
                drop_empty_repetitions(&mut rules[at].inner);
            }
        }
    });
    tokens
}

/// `$()*` does not compile.
fn drop_empty_repetitions(list: &mut Vec<Token>) {
    for at in (0..list.len()).rev() {
        drop_empty_repetitions(&mut list[at].inner);
        if let [dollar, group, repeat, ..] = &list[at..]
            && dollar.is("$")
            && group.is("(")
            && group.inner.is_empty()
            && repeat.is_any(&["*", "+", "?"])
        {
            list.drain(at..at + ["$", "(", "*"].len());
        }
    }
}

/// Removes the items and the blocks that no judge's system has, and nor has this machine.
pub fn drop_absent(list: &mut Vec<Token>) {
    let mut at = list.len();
    while at > 0 {
        at -= 1;
        if list.spells(at, item::OUTER_ATTRIBUTE) {
            if let [name, predicate] = &list[at + 1].inner[..]
                && name.is("cfg")
                && Target::all().all(|target| target.value(&predicate.inner) == Some(false))
                && let Some(length) = conditional_length(&list[at..])
            {
                // Any attributes before the condition go too.
                let start = item::start(list, at);
                list.drain(start..at + length);
                at = start;
            }
        } else if is_plain_group(list, at) && !list.back(at, 1).is("$") {
            // A repetition might be left without a variable.
            drop_absent(&mut list[at].inner);
        }
    }
}

/// The length of the item or the block that `tokens` start with, if that is what they start with.
fn conditional_length(tokens: &[Token]) -> Option<usize> {
    let head = item::head(tokens);
    let own = &tokens[head.start..head.end];
    // In a macro's rules, a variable may stand for the qualifiers of a function, or for its body.
    let functions = own.windows(2).filter(|pair| pair[0].is("fn") && !pair[1].is("(")).count();
    let runs_on = functions > 1 || own.iter().any(|token| token.is("#"));
    let has_qualifiers = own.spells(0, &["$", "("]) && own.at(["$", "(", "*"].len()).is("fn");
    let is_item =
        head.kind != ItemKind::Unknown && head.kind != ItemKind::MacroCall || has_qualifiers;
    let is_call = head.kind == ItemKind::MacroCall
        && own.len() <= item::path(own, 0).1 + ["!", "(", ";"].len()
        && own.last_token().is(";");
    let is_block = own.at(0).is("{") && !tokens.at(head.end).is_any(&[",", ".", "?"]);
    (!runs_on && (is_item || is_call || is_block)).then_some(head.end)
}

/// Whether the token is a group that no macro matches or is matched against.
fn is_plain_group(list: &[Token], at: usize) -> bool {
    list[at].is_group() && list.callee(at).is_none() && !macros::is_matcher(list, at)
}

/// Removes the [`HINTS`], except where a macro may be looking for them.
pub fn drop_hints(list: &mut Vec<Token>) {
    for at in (0..list.len()).rev() {
        if list.spells(at, item::OUTER_ATTRIBUTE) && list[at + 1].inner.at(0).is_any(HINTS) {
            // A keep marker may be in the spacing.
            item::Attribute { start: at }.remove(list);
        } else if is_plain_group(list, at) {
            drop_hints(&mut list[at].inner);
        }
    }
}
