//! Decides what a draft leaves out: at first all that might be unused, and less as the compiler objects.

use super::cut;
use super::demand::{self, Demand, Match, Offer};
use super::oracle::{Answer, Finding, Program};
use super::sites::{Kind, SiteId, Survey};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// What the next draft leaves out.
#[derive(Clone, Default, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub struct Omissions {
    /// Impls, and calls of macros that make only impls.
    impls: BTreeSet<SiteId>,
    pub(super) arms: BTreeSet<SiteId>,
    assertions: BTreeSet<SiteId>,
    /// The macros in which nothing is cut, since a cut there has led to an error.
    pub(super) spared_macros: BTreeSet<String>,
}

impl Omissions {
    pub(super) fn sites(&self) -> BTreeSet<SiteId> {
        &(&self.impls | &self.arms) | &self.assertions
    }
}

/// The search for the most that can be left out. Each `restore` method returns whether it found
/// anything to restore.
pub struct Search<'s> {
    pub survey: &'s Survey<'s>,
    offers: BTreeMap<SiteId, Offer>,
    pub omitted: Omissions,
}

impl<'s> Search<'s> {
    pub fn new(survey: &'s Survey<'s>, omits_assertions: bool) -> Self {
        let mut omitted = Omissions::default();
        for (id, site) in survey.sites.iter().enumerate() {
            if omits_assertions && site.is_editable && matches!(site.kind, Kind::DebugAssertion) {
                omitted.assertions.insert(id);
            }
        }
        Self { survey, offers: demand::offers(survey), omitted }
    }

    /// Leaves out the impls that none of the untrimmed bundle's `programs` has a method of.
    pub fn omit_impls(&mut self, programs: &[&Program]) {
        self.omitted.impls = self.offers.keys().copied().collect();
        let functions = programs.iter().flat_map(|program| program.functions.keys());
        let methods: BTreeSet<_> = functions.filter(|name| name.contains(" as ")).collect();
        let demands: Vec<_> = methods.into_iter().map(|name| Demand::of_function(name)).collect();
        self.restore(&demands, Match::Exact);
    }

    pub fn omit_arms(&mut self, unused: &BTreeSet<SiteId>) {
        self.omitted.arms = cut::removable_arms(self.survey, unused);
    }

    /// Goes on from where an earlier search ended, unless that was about other sites.
    pub fn resume(&mut self, earlier: Omissions) {
        if earlier.sites().is_subset(&self.omitted.sites()) {
            self.omitted = earlier;
        }
    }

    /// Restores what a draft's errors and its missing functions ask for. Failing that, it tries ever
    /// looser guesses, and in the end every impl.
    pub fn restore_needed(&mut self, expected: &Program, answer: &Answer) -> bool {
        let errors: Vec<_> = answer.errors().collect();
        let (mut stated, mut by_words, mut by_code) = (Vec::new(), Vec::new(), Vec::new());
        for error in &errors {
            stated.extend(Demand::stated_in(&error.diagnostic));
            by_words.push(Demand::from_words_of(&error.diagnostic));
            by_code.push(Demand::from_code_shown_by(&error.diagnostic));
        }
        if let Some(program) = &answer.program {
            stated.extend(expected.missing_from(program).map(Demand::of_function));
        }
        // An error without a code is about syntax, so it comes from a cut in a macro's rules.
        let mut of_syntax = errors.clone();
        of_syntax.retain(|error| error.diagnostic.code.is_none());

        // The first step that restores something ends the round.
        let steps: [&dyn Fn(&mut Self) -> bool; 9] = [
            &|search| search.restore_macros_around(&of_syntax),
            &|search| search.restore(&stated, Match::Exact),
            &|search| search.restore(&stated, Match::TraitOnly),
            &|search| search.restore(&by_words, Match::TypeOnly),
            &|search| search.restore(&stated, Match::TypeOnly),
            &Self::restore_assertions,
            &|search| search.restore_macros_around(&errors),
            &|search| search.restore(&by_code, Match::TypeOnly),
            &Self::restore_all_impls,
        ];
        for step in steps {
            let has_restored = step(self);
            if has_restored {
                return true;
            }
        }
        false
    }

    /// Restores the best matches of each demand, unless they are worse than `worst`.
    fn restore(&mut self, demands: &[Demand], worst: Match) -> bool {
        let mut restored = BTreeSet::new();
        for demand in demands {
            let mut by_match = BTreeMap::<Match, Vec<SiteId>>::new();
            for &id in &self.omitted.impls {
                if let Some(found) = demand.match_of(&self.offers[&id]) {
                    by_match.entry(found).or_default().push(id);
                }
            }
            if let Some((best, ids)) = by_match.pop_first()
                && best <= worst
            {
                restored.extend(ids);
            }
        }
        self.omitted.impls.retain(|id| !restored.contains(id));
        !restored.is_empty()
    }

    /// Undoes the cuts of impls and functions in the macros that the errors are in.
    fn restore_macros_around(&mut self, errors: &[&Finding]) -> bool {
        let places: Vec<_> = errors.iter().filter_map(|error| error.place).collect();
        let mut has_restored = false;
        for (id, site) in self.survey.sites.iter().enumerate() {
            if let Some(around) = &site.in_macro
                && places.iter().any(|place| around.places.contains(place))
            {
                has_restored |= self.omitted.impls.remove(&id);
                has_restored |= self.omitted.spared_macros.insert(around.name.to_string());
            }
        }
        has_restored
    }

    /// An assertion that never runs can still decide a type, as in `debug_assert!(sum < limit)`.
    fn restore_assertions(&mut self) -> bool {
        !std::mem::take(&mut self.omitted.assertions).is_empty()
    }

    pub fn restore_all_impls(&mut self) -> bool {
        !std::mem::take(&mut self.omitted.impls).is_empty()
    }
}
