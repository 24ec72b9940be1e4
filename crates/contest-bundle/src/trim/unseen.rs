//! Finds the code that may run on the judge though the compiler here generates nothing for it.
//!
//! Which methods of a standard trait are called is up to the standard library, and changes between
//! its versions: `a.max(b)` has called `cmp` in some and `lt` in others. The compiler cannot tell
//! what such a method would need, so that is found by name.
//!
//! ```text
//! impl Ord for Key {
//!     fn cmp(&self, other: &Self) -> Ordering { rank(self).cmp(&rank(other)) }    // a root
//! }
//! fn rank(key: &Key) -> Weight { key.0 * key.1 }    // named by the root
//! impl Mul for Weight { ... }                       // for a type that `rank` names
//! ```

use super::Names;
use super::macros::fixed_names;
use super::sites::{Impl, Kind, Site, Survey};
use crate::prune::is_primitive;
use contest_base::syntax::{Token, Tokens, item, macros, walk};
use rustc_hash::FxHashMap;
use smol_str::SmolStr;

/// Methods of standard traits whose work the standard library may also have another trait do.
const INTERCHANGEABLE: &[&str] = &[
    "clone",
    "eq",
    "partial_cmp",
    "cmp",
    "next",
    "next_back",
    "len",
    "read",
    "fill_buf",
    "borrow",
];

/// The names that such code may use. A function with one of them has to keep its body, and so does
/// a `fn $name` in a macro with one of them. `also` is further code that runs unseen.
pub fn names(tokens: &[Token], survey: &Survey, also: &[Token]) -> Names {
    let mut pending: Vec<_> = also.names().into_iter().collect();
    pending.extend(survey.marked.iter().flat_map(|item| item.names()));
    for (id, found) in survey.impls().filter(|(_, found)| is_root(survey, found)) {
        pending.extend(uses(survey, &survey.sites[id], found.body));
        pending.extend(survey.sites[id].tokens.names());
    }
    let mut leads = leads(tokens, survey);
    let mut reached = Names::default();
    while let Some(name) = pending.pop() {
        pending.extend(leads.remove(&name).into_iter().flatten());
        reached.insert(name);
    }
    reached
}

/// Whether the impl has a method that another version of the standard library may choose to call.
fn is_root(survey: &Survey, found: &Impl) -> bool {
    let is_used =
        |&id: &usize| !survey.sites[id].tokens.last_token().inner.spells(0, &["panic", "!"]);
    let has_choice = found.functions.len() > 1 && found.functions.iter().any(is_used);
    let has_unknown_members = (0..found.body.len()).any(|at| found.body.calls_macro(at));
    survey.is_of_foreign_trait(found)
        && (has_choice
            || has_unknown_members
            || survey.function_names(found).any(|name| INTERCHANGEABLE.contains(&&**name)))
}

/// The names in `tokens`, a part of the site, and what its variables stand for.
fn uses(survey: &Survey, site: &Site, tokens: &[Token]) -> Names {
    let mut names = fixed_names(tokens);
    names.extend(survey.passed_to(site, tokens));
    let has_variable_function = tokens.windows(2).any(|pair| pair.spells(0, &["fn", "$"]));
    let around = site.in_macro.iter().filter(|_| has_variable_function);
    names.extend(around.map(|around| around.name.clone()));
    names
}

/// For each name, the names that a use of it may lead to.
fn leads(tokens: &[Token], survey: &Survey) -> FxHashMap<SmolStr, Names> {
    let mut leads = survey.macros.aliases.clone();
    let mut add = |keys: Names, names: Names| {
        for key in keys {
            leads.entry(key).or_default().extend(names.iter().cloned());
        }
    };
    let one = |name: SmolStr| Names::from_iter([name]);
    for site in &survey.sites {
        match &site.kind {
            Kind::Function(function) => {
                let mut names = uses(survey, site, site.tokens);
                names.extend(uses(survey, site, function.header));
                let passed = || survey.passed_to(site, site.tokens).into_iter().filter(is_own_name);
                add(function.name.clone().map_or_else(|| passed().collect(), one), names);
            }
            // Operators, conversions and destructors call its methods without naming them.
            Kind::Impl(found) if survey.is_of_foreign_trait(found) => {
                let mut keys = found.header.type_names();
                keys.extend(found.header.trait_name());
                keys.extend(survey.passed_to_header(site, &found.header));
                keys.retain(is_own_name);
                add(keys, uses(survey, site, found.body));
            }
            // The call may define a type by one of these names.
            Kind::Call { name, arguments } if survey.macros.may_write(name, DEFINING) => {
                let mut names = fixed_names(arguments);
                let keys = names.iter().filter(|name| is_own_name(name)).cloned().collect();
                names.insert(name.clone());
                add(keys, names);
            }
            _ => {}
        }
    }
    walk(tokens, &mut |list, at| {
        if let Some(definition) = macros::definition_at(list, at) {
            add(one(list[definition.name].name()), fixed_names(&list[definition.rules].inner));
        } else if list[at].is("trait") || list[at].is_any(DEFINING) && !list.at(at + 1).is("fn") {
            let name = list.at(at + 1 + usize::from(list.at(at + 1).is("mut"))).name();
            add(one(name), declared_names(&list[at..]));
        }
    });
    leads
}

/// The keywords of the items, other than functions and traits, that code can name.
const DEFINING: &[&str] = &["struct", "enum", "union", "type", "const", "static"];

/// The names in the item at the start of `tokens`. A trait's members count on their own.
fn declared_names(tokens: &[Token]) -> Names {
    let end = if tokens[0].is("trait") { item::body(tokens, 0) } else { item::head(tokens).end };
    let mut names = fixed_names(&tokens[..end]);
    if tokens[0].is("trait") {
        let members = &tokens.at(end).inner;
        let types = (0..members.len()).filter(|&at| members[at].is("type"));
        names.extend(types.map(|at| members.at(at + 1).name()));
    }
    names
}

/// Whether the name can be that of something in the bundle, unlike `u32` or `Self`.
fn is_own_name(name: &SmolStr) -> bool {
    !is_primitive(name) && !["self", "Self", "mut", "dyn"].contains(&&**name)
}
