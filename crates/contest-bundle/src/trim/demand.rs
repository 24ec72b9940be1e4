//! Guesses which of the omitted impls and macro calls an error or a missing function asks for.
//!
//! ```text
//! error: the trait bound `Meters: Add<f64>` is not satisfied
//!
//! impl Add<f64> for Meters { ... }    // comes back
//! impl Add<f32> for Meters { ... }    // would, if the error stayed
//! ```
//!
//! A wrong guess costs bytes or another question. It cannot change the program.

use super::Names;
use super::macros::fixed_names;
use super::sites::{Impl, Kind, Site, SiteId, Survey};
use contest_base::diagnostic::Diagnostic;
use smol_str::SmolStr;
use std::collections::BTreeMap;

/// The traits that an error's code points to when its text names none.
const IMPLIED: &[(&[&str], &[&str])] = &[
    (&["E0308", "E0594", "E0596", "E0599", "E0609", "E0614"], &["Deref", "DerefMut"]),
    (&["E0594", "E0596", "E0608"], &["Index", "IndexMut"]),
    (&["E0308", "E0369"], &["PartialEq", "PartialOrd"]),
    (&["E0308", "E0507"], &["Clone", "Copy"]),
    (&["E0600"], &["Neg", "Not"]),
];

/// Traits that apply without being asked for, or whose errors name other types than the impl does.
const UNASKED: &[&str] = &["Drop", "Send", "Sync"];

/// What an impl, or the impls that a call makes, are for.
pub struct Offer {
    /// The traits, and the names of their members.
    traits: Names,
    /// The types that are written out in an impl's header.
    types: Names,
    /// What a macro may put in for the others, if there are any.
    passed: Option<Names>,
}

impl Offer {
    fn of_impl(survey: &Survey, site: &Site, found: &Impl) -> Self {
        let passed = survey.passed_to_header(site, &found.header);
        let mut traits: Names = survey.function_names(found).cloned().collect();
        let members = found.body.windows(2).filter(|pair| pair[0].is_any(&["type", "const"]));
        traits.extend(members.map(|pair| pair[1].name()));
        if let Some(name) = found.header.trait_name() {
            traits.extend(survey.macros.aliases.get(&name).into_iter().flatten().cloned());
            traits.insert(name);
        } else if !found.header.is_inherent() {
            traits
                .extend(passed.iter().filter(|name| name.starts_with(char::is_uppercase)).cloned());
        }
        let passed = if passed.is_empty() { None } else { Some(passed) };
        Self { traits, types: found.header.type_names(), passed }
    }
}

/// The offers of the impls and the calls that may be left out.
pub fn offers(survey: &Survey) -> BTreeMap<SiteId, Offer> {
    let impls =
        survey.impls().map(|(id, found)| (id, Offer::of_impl(survey, &survey.sites[id], found)));
    let mut offers: BTreeMap<_, _> = impls.collect();
    let mut calls = Vec::new();
    for (id, site) in survey.sites.iter().enumerate() {
        let Kind::Call { name, arguments } = &site.kind else { continue };
        let reached = survey.macros.reached_from(name);
        let is_in_reach =
            |site: &Site| site.in_macro.as_ref().is_some_and(|m| reached.contains(&m.name));
        // A macro that calls itself is going through a list.
        if is_in_reach(site) || !survey.macros.makes_only_impls(name) {
            continue;
        }
        let mut passed = fixed_names(arguments);
        passed.extend(survey.passed_to(site, arguments));
        let made = offers.iter().filter(|(id, _)| is_in_reach(&survey.sites[**id]));
        let mut traits: Names = made.flat_map(|(_, offer)| offer.traits.iter().cloned()).collect();
        // What other calls of the macro are given is not this one's.
        let others: Names = survey.macros.passed(name).collect();
        traits.retain(|name| passed.contains(name) || !others.contains(name));
        calls.push((id, Offer { traits, types: Names::default(), passed: Some(passed) }));
    }
    offers.extend(calls);
    offers.retain(|&id, offer| {
        let site = &survey.sites[id];
        let is_inherent = matches!(&site.kind, Kind::Impl(found) if found.header.is_inherent());
        site.is_editable && !is_inherent && !UNASKED.iter().any(|&name| offer.traits.contains(name))
    });
    offers
}

/// Something that is missing.
pub struct Demand {
    /// The trait or the member, by any one of these names.
    wanted: Names,
    types: Names,
}

/// How well an offer meets a demand. The first is the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Match {
    Exact,
    TraitAndSomeType,
    TraitOnly,
    TypeOnly,
}

impl Demand {
    /// For a function that the program has to have, such as `<u32 as kit::Twice>::twice`.
    pub fn of_function(name: &str) -> Self {
        let types = last_segments(name);
        let traits = name.split(" as ").skip(1).filter_map(head);
        let wanted = if name.contains(" as ") { traits.collect() } else { types.clone() };
        Self { wanted, types }
    }

    /// For the bounds and the members that an error says in so many words are missing.
    pub fn stated_in(error: &Diagnostic) -> Vec<Self> {
        let lines = texts(error).flat_map(str::lines).filter(|line| !line.contains("required"));
        let demand = |line: &str| {
            let quoted = Vec::from_iter(line.split('`').skip(1).step_by(2));
            let (wanted, types) = match quoted[..] {
                [wanted, types, ..]
                    if line.contains("not implemented") || line.starts_with("no ") =>
                {
                    (wanted, types)
                }
                [bound, ..] => bound.rsplit_once(": ").map(|(types, wanted)| (wanted, types))?,
                [] => return None,
            };
            let types = last_segments(&format!("{types} {wanted}"));
            Some(Self { wanted: Names::from_iter(head(wanted)), types })
        };
        lines.filter_map(demand).collect()
    }

    /// For whatever the error quotes, and the traits that its code points to.
    pub fn from_words_of(error: &Diagnostic) -> Self {
        let quoted = texts(error).flat_map(|text| text.split('`').skip(1).step_by(2));
        let types: Names = quoted.flat_map(last_segments).collect();
        let implied = IMPLIED.iter().filter(|(codes, _)| codes.contains(&error.code()));
        let implied = implied.flat_map(|(_, traits)| *traits).map(SmolStr::new);
        Self { wanted: implied.chain(types.clone()).collect(), types }
    }

    /// For every name in the lines of code that the error shows.
    pub fn from_code_shown_by(error: &Diagnostic) -> Self {
        let shown = last_segments(error.rendered.as_deref().unwrap_or_default());
        Self { wanted: shown.clone(), types: shown }
    }

    pub fn match_of(&self, offer: &Offer) -> Option<Match> {
        let has_passed = offer.passed.as_ref().map(|passed| !passed.is_disjoint(&self.types));
        let has_all = offer.types.is_subset(&self.types) && has_passed != Some(false);
        let has_some = !offer.types.is_disjoint(&self.types) || has_passed == Some(true);
        match !offer.traits.is_disjoint(&self.wanted) {
            true if has_all => Some(Match::Exact),
            true if has_some => Some(Match::TraitAndSomeType),
            true => Some(Match::TraitOnly),
            false => has_some.then_some(Match::TypeOnly),
        }
    }
}

/// The error's message, labels and notes. Its hints are left out, as they list impls that do exist.
fn texts(error: &Diagnostic) -> impl Iterator<Item = &str> {
    let is_note =
        |note: &&Diagnostic| note.level == "note" || note.message.contains("not implemented");
    let notes = error.children.iter().filter(is_note).map(|note| &*note.message);
    let labels = error.spans.iter().filter_map(|span| span.label.as_deref());
    notes.chain(labels).chain([&*error.message])
}

/// The last segment of each path in `text`: `Debug` of `std::fmt::Debug`.
fn segments(text: &str) -> impl Iterator<Item = &str> {
    let paths = text.split(|c: char| !c.is_alphanumeric() && c != '_' && c != ':');
    let last = paths.filter_map(|path| path.rsplit(':').find(|segment| !segment.is_empty()));
    last.filter(|word| !["as", "const", "dyn", "for", "impl", "mut"].contains(word))
}

/// A number whose type is still open counts as having the default one.
fn last_segments(text: &str) -> Names {
    segments(&text.replace("{integer}", "i32").replace("{float}", "f64"))
        .map(SmolStr::new)
        .collect()
}

/// `Add` of `std::ops::Add<u8>`.
fn head(text: &str) -> Option<SmolStr> {
    segments(text).next().map(SmolStr::new)
}
