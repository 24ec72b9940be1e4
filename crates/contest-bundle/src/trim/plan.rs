//! Decides the cuts: at first as many as might work, and fewer as the compiler objects.

use super::Names;
use super::cut::{self, Cut, Cuts};
use super::demand::{self, Demand, Match, Offer};
use super::oracle::{Finding, Program};
use super::sites::{Function, Kind, Owner, SiteId, Survey};
use contest_base::syntax::Tokens;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// What the compiler's objections have settled so far.
#[derive(Clone, Default, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub struct Lessons {
    /// The impls and the calls that nothing has asked for.
    withheld: BTreeSet<SiteId>,
    /// The sites that have to stay as they are, though they are never used.
    pinned: BTreeSet<SiteId>,
}

pub struct Plan<'s> {
    survey: &'s Survey<'s>,
    offers: BTreeMap<SiteId, Offer>,
    /// The functions that code is generated for on some system.
    instantiated: BTreeSet<SiteId>,
    arms: Cuts,
    pub lessons: Lessons,
}

/// The names that what is left of the bundle uses.
#[derive(Default)]
pub struct Needs {
    /// Every identifier in it.
    pub mentioned: Names,
    /// See [`super::unseen`].
    pub unseen: Names,
}

impl<'s> Plan<'s> {
    /// `programs` are those of the untrimmed bundle.
    pub fn new(
        survey: &'s Survey<'s>,
        programs: &[&Program],
        unused_arms: &BTreeSet<SiteId>,
    ) -> Self {
        let offers = demand::offers(survey);
        let instances = programs.iter().flat_map(|program| &program.instances);
        let marked: BTreeSet<_> = instances
            .flat_map(|(name, instance)| instance.marks.iter().map(move |&id| (id, name)))
            .collect();
        let mut plan = Self {
            survey,
            lessons: Lessons { withheld: offers.keys().copied().collect(), ..Lessons::default() },
            offers,
            instantiated: marked.iter().map(|&(id, _)| id).collect(),
            arms: cut::of_arms(survey, unused_arms),
        };
        for (id, function) in survey.functions() {
            if let (true, Owner::Impl(owner)) = (plan.instantiated.contains(&id), function.owner) {
                plan.lessons.withheld.remove(&owner);
            }
        }
        for (id, name) in marked {
            plan.restore_impl_of(id, name);
        }
        plan
    }

    /// A function's site does not tell which call of a macro made an `instance`, nor for which impl
    /// a trait's own method was instantiated. The instance's name does.
    fn restore_impl_of(&mut self, function: SiteId, instance: &str) {
        let site = &self.survey.sites[function];
        let is_in_trait = matches!(&site.kind, Kind::Function(found) if found.owner == Owner::Known && !found.header.is_empty());
        if !is_in_trait && site.in_macro.is_none() {
            return;
        }
        let demand = Demand::of_instance(instance);
        self.lessons.withheld.retain(|id| {
            let may_be_it = is_in_trait || matches!(self.survey.sites[*id].kind, Kind::Call { .. });
            !may_be_it || demand.match_of(&self.offers[id]) != Some(Match::Exact)
        });
    }

    pub fn cuts(&self, needs: &Needs) -> Cuts {
        let functions = self.survey.functions();
        let mut cuts: Cuts = functions
            .filter_map(|(id, found)| Some((id, self.cut_of(id, found, needs)?)))
            .collect();
        cuts.extend(self.lessons.withheld.iter().map(|&id| (id, Cut::Remove)));
        cuts.extend(&self.arms);
        cuts
    }

    fn cut_of(&self, id: SiteId, function: &Function, needs: &Needs) -> Option<Cut> {
        let site = &self.survey.sites[id];
        let known_as = function.name.as_ref().or(site.in_macro.as_ref().map(|around| &around.name));
        if !site.is_editable
            || self.instantiated.contains(&id)
            || self.lessons.pinned.contains(&id)
            || known_as.is_none_or(|name| needs.unseen.contains(name))
        {
            return None;
        }
        // A trait's method and those that implement it have one name, so they go or stay together.
        // `write!` calls `write_fmt` without the name being in the bundle.
        let is_named = function
            .name
            .as_ref()
            .is_none_or(|name| needs.mentioned.contains(name) || name == "write_fmt");
        let may_be_required = match function.owner {
            Owner::Known => false,
            Owner::Impl(owner) => matches!(&self.survey.sites[owner].kind,
                Kind::Impl(found) if self.survey.is_of_foreign_trait(found)),
            Owner::Caller => true,
        };
        if function.can_be_removed && !is_named && !may_be_required {
            return Some(Cut::Remove);
        }
        let is_worth_it = site.tokens.last_token().inner.text().len() > "panic!()".len();
        (function.can_be_emptied && is_worth_it).then_some(Cut::Empty)
    }

    /// Gives back what the errors and the `lost` instances ask for, or failing that what they may be
    /// about, or failing that every impl. Returns whether there was anything to give.
    pub fn yield_to(&mut self, errors: &[&Finding], lost: &[&str]) -> bool {
        let diagnostics = || errors.iter().map(|error| &error.diagnostic);
        let stated = diagnostics().flat_map(Demand::stated_in);
        let stated =
            Vec::from_iter(stated.chain(lost.iter().map(|name| Demand::of_instance(name))));
        let (by_words, by_code): (Vec<_>, Vec<_>) =
            diagnostics().map(|error| Demand::guessed_from(error).into()).unzip();
        // An error without a code is about syntax, so it comes from a cut in a macro's rules.
        let of_syntax = errors.iter().filter(|error| error.diagnostic.code.is_none());
        self.restore_macros_around(of_syntax)
            || self.restore(&stated, Match::Exact)
            || self.restore(&stated, Match::TraitOnly)
            || self.restore(&by_words, Match::TypeOnly)
            || self.restore(&stated, Match::TypeOnly)
            || self.restore_macros_around(errors.iter())
            || self.restore(&by_code, Match::TypeOnly)
            || self.keep_every_impl()
    }

    /// Gives back the best matches of each demand, unless they are worse than `worst`.
    fn restore(&mut self, demands: &[Demand], worst: Match) -> bool {
        let mut restored = BTreeSet::new();
        for demand in demands {
            let withheld = self.lessons.withheld.iter();
            let matches =
                withheld.filter_map(|&id| Some((id, demand.match_of(&self.offers[&id])?)));
            let matches = Vec::from_iter(matches);
            let best = matches.iter().map(|&(_, found)| found).fold(worst, Match::min);
            restored.extend(matches.iter().filter(|&&(_, found)| found == best).map(|&(id, _)| id));
        }
        self.lessons.withheld.retain(|id| !restored.contains(id));
        !restored.is_empty()
    }

    /// Undoes every cut in the macros that the errors are in.
    fn restore_macros_around<'f>(&mut self, errors: impl Iterator<Item = &'f &'f Finding>) -> bool {
        let places = Vec::from_iter(errors.filter_map(|error| error.place));
        let before = self.lessons.pinned.len();
        for (id, site) in self.survey.sites.iter().enumerate() {
            let holds = |place| site.in_macro.as_ref().is_some_and(|m| m.places.contains(place));
            if places.iter().any(holds) {
                self.lessons.withheld.remove(&id);
                self.lessons.pinned.insert(id);
            }
        }
        self.lessons.pinned.len() > before
    }

    /// Returns whether any was withheld.
    pub fn keep_every_impl(&mut self) -> bool {
        !std::mem::take(&mut self.lessons.withheld).is_empty()
    }

    /// Takes lessons over from an earlier search, unless they are about other sites.
    pub fn adopt(&mut self, lessons: Lessons) {
        if lessons.withheld.is_subset(&self.lessons.withheld) {
            self.lessons = lessons;
        }
    }
}
