//! Removes from the libraries what the compiler shows to be unused, beyond what names can show.
//!
//! ```text
//! impl<M: Modulus> Neg for ModInt<M> { ... }
//! impl<M: Modulus> Add for ModInt<M> {                  impl<M: Modulus> Add for ModInt<M> {
//!     fn add(self, other: Self) -> Self { ... }             fn add(self, other: Self) -> Self { panic!() }
//! }                                                     }
//! ```
//!
//! Here nothing negates or adds, but some trait bound needs `Add`.
//!
//! A *site* is a function, an impl, a macro call or a macro's arm. A *probe* is the bundle as one
//! system's compiler would see it, with a mark in each function. Its *program* is the code that the
//! compiler generates for it. An [`Oracle`] compiles probes; no code here runs the compiler.
//!
//! 1. List the [`systems`] that the bundle's conditions tell apart.
//! 2. Probe the bundle on each. That gives the functions and the arms in use, and the programs.
//! 3. Cut every other site, prune by name, and give back what the rest names or may run [`unseen`].
//! 4. Probe the result on each system. If every program is the same as before, that is the result.
//! 5. Otherwise give back what the errors and the differences [`demand`], and repeat from step 3.

mod cut;
mod demand;
mod macros;
pub mod oracle;
mod plan;
mod probe;
mod sites;
mod sizes;
#[cfg(test)]
mod tests;
mod unseen;

pub use plan::Lessons;
pub use sizes::sizes;

use super::systems::{self, System, Unlisted};
use super::tree::{Item, ROOT, Tree};
use super::{Bundle, Bundler, Place, Shape, prune};
use anyhow::Result;
use contest_base::files;
use contest_base::syntax::{Token, Tokens};
use oracle::{Answer, Oracle, Program};
use plan::{Needs, Plan};
use rustc_hash::FxHashSet;
use sites::{SiteId, Survey};
use smol_str::SmolStr;
use std::collections::BTreeSet;

type Names = FxHashSet<SmolStr>;

/// After this many objections, every impl is given back.
const MAX_ROUNDS: usize = 16;

pub enum Outcome<'a> {
    Trimmed(Bundle<'a>),
    /// The bundle does not compile as it is, which is for the caller to report.
    Broken,
    /// Why it cannot be shown that the program would stay the same.
    Unproven(String),
}

/// The untrimmed bundle on one system.
struct Baseline {
    system: System,
    program: Program,
}

struct Trimmer<'b, 'a> {
    bundler: &'b Bundler<'a>,
    oracle: &'b dyn Oracle,
}

pub fn trim<'a>(bundler: &Bundler<'a>, oracle: &dyn Oracle) -> Result<Outcome<'a>> {
    let trimmer = Trimmer { bundler, oracle };
    let tokens = trimmer.without_absent_items();
    let systems = match trimmer.systems(&tokens) {
        Ok(systems) => systems,
        Err(reason) => return Ok(Outcome::Unproven(reason)),
    };
    let survey = trimmer.survey(&tokens);

    // A solution with an error in it fails on every system, so two at most are tried at first.
    let listed = Vec::from_iter(&systems);
    let (first, others) = listed.split_at(listed.len().min(2));
    let mut answers = trimmer.probe(&tokens, &survey, first)?;
    if answers[0].program.is_none() {
        return Ok(Outcome::Broken);
    }
    answers.extend(trimmer.probe(&tokens, &survey, others)?);
    let unused_arms = unused_arms(&survey, &answers);
    let mut baselines = Vec::new();
    for (system, answer) in systems.into_iter().zip(&mut answers) {
        match answer.program.take() {
            Some(program) => baselines.push(Baseline { system, program }),
            None if probe::is_unbuildable(answer) => {}
            None => return Ok(Outcome::Unproven(trimmer.cannot_stand_in(&system, answer))),
        }
    }
    let programs = Vec::from_iter(baselines.iter().map(|baseline| &baseline.program));
    let plan = Plan::new(&survey, &programs, &unused_arms);
    Ok(match trimmer.search(&tokens, &survey, plan, &baselines)? {
        Some(trimmed) => Outcome::Trimmed(
            bundler.checked(&trimmed, Shape { is_pruned: true, is_minified: true })?,
        ),
        None => Outcome::Unproven("the program changes without its unused functions".into()),
    })
}

impl Trimmer<'_, '_> {
    fn systems(&self, tokens: &[Token]) -> Result<Vec<System>, String> {
        let crates = self.bundler.graph.crates.values();
        let users = crates.filter(|krate| !krate.package.is_from_registry());
        let files: BTreeSet<_> = users.flat_map(|krate| &krate.files).collect();
        systems::distinct(tokens, &self.bundler.judge, |place| files.contains(&place.file)).map_err(
            |why| match why {
                Unlisted::TooMany => "its `cfg` conditions have too many combinations".into(),
                Unlisted::Hidden(place) => {
                    format!("a macro chooses a `cfg` condition{}", self.at(Some(place)))
                }
            },
        )
    }

    fn without_absent_items(&self) -> Vec<Token> {
        let mut tokens = self.bundler.pruned.clone();
        let mut libraries = tokens.split_off(self.solution(&tokens).len());
        cut::drop_absent(&mut libraries);
        cut::drop_hints(&mut libraries);
        tokens.extend(libraries);
        self.prune_again(tokens)
    }

    /// Prunes by name tokens that have been pruned and then cut.
    fn prune_again(&self, mut tokens: Vec<Token>) -> Vec<Token> {
        let lengths =
            self.bundler.parts(&tokens).libraries.into_iter().map(|library| library.tokens.len());
        let mut declarations: Vec<_> = Vec::from_iter(lengths)
            .into_iter()
            .rev()
            .map(|length| tokens.split_off(tokens.len() - length))
            .collect();
        let mut tree = Tree::default();
        tree.add_crate(tokens);
        while let Some(mut declaration) = declarations.pop() {
            let (root, position) = (tree.modules.len(), tree.modules[ROOT].items.len());
            tree.add_crate(
                declaration
                    .last_mut()
                    .map(|body| std::mem::take(&mut body.inner))
                    .unwrap_or_default(),
            );
            tree.modules[ROOT].items.push(Item { tokens: declaration, child: Some(root) });
            (tree.modules[root].parent, tree.modules[root].position) = (Some(ROOT), position);
        }
        prune::prune(&tree)
    }

    fn solution<'t>(&self, tokens: &'t [Token]) -> &'t [Token] {
        self.bundler.parts(tokens).solution
    }

    fn survey<'t>(&self, tokens: &'t [Token]) -> Survey<'t> {
        Survey::new(tokens, self.solution(tokens).len())
    }

    fn probe(&self, tokens: &[Token], survey: &Survey, systems: &[&System]) -> Result<Vec<Answer>> {
        let (marked, solution) = (probe::marked(tokens, survey), self.solution(tokens).len());
        let probes = systems.iter().map(|system| {
            let tokens = probe::for_system(&marked, solution, system, self.bundler.edition);
            // Each diagnostic quotes its line, so the lines stay short.
            self.bundler.written(&tokens, Shape { is_pruned: true, is_minified: false })
        });
        self.oracle.ask(&Vec::from_iter(probes))
    }

    /// Steps 3 to 5. Returns `None` if even the mildest cuts change the program.
    fn search(
        &self,
        tokens: &[Token],
        survey: &Survey,
        mut plan: Plan,
        baselines: &[Baseline],
    ) -> Result<Option<Vec<Token>>> {
        // The judge's own calls are in no probe, so nothing would show that they still mean the same.
        if self.bundler.judge.wraps_submission() {
            plan.keep_every_impl();
        }
        // An edit of the solution that leaves the first cuts as they are is likely to end the same.
        let libraries = &tokens[self.solution(tokens).len()..];
        let key = files::digest((libraries.text(), plan.cuts(&Needs::default())));
        self.oracle.recall(&key).into_iter().for_each(|lessons| plan.adopt(lessons));

        for round in 1.. {
            let draft = self.draft(tokens, survey, &plan);
            let left = self.survey(&draft);
            let answers = self.probe_until_wrong(&draft, &left, baselines)?;
            let mut pairs = baselines.iter().zip(&answers);
            let Some((baseline, answer)) = pairs.find(|(old, new)| !old.is_met_by(new)) else {
                self.oracle.remember(&key, &plan.lessons);
                // Some arms were used only by code that is now gone.
                let arms = cut::of_arms(&left, &unused_arms(&left, &answers));
                return Ok(Some(cut::apply(&draft, &left, &arms)));
            };
            let lost = answer.program.iter().flat_map(|program| baseline.program.lost_in(program));
            let has_yielded =
                plan.yield_to(&Vec::from_iter(answer.errors()), &Vec::from_iter(lost));
            if !(round >= MAX_ROUNDS && plan.keep_every_impl() || has_yielded) {
                break;
            }
        }
        Ok(None)
    }

    /// Step 3: the tokens that are left once nothing in them needs more.
    fn draft(&self, tokens: &[Token], survey: &Survey, plan: &Plan) -> Vec<Token> {
        let mut needs = Needs::default();
        let mut cuts = plan.cuts(&needs);
        loop {
            let draft = self.prune_again(cut::apply(tokens, survey, &cuts));
            let called_by_judge =
                if self.bundler.judge.wraps_submission() { self.solution(&draft) } else { &[] };
            let left = self.survey(&draft).with_traits_of(survey);
            needs.unseen.extend(unseen::names(&draft, &left, called_by_judge));
            needs.mentioned.extend(draft.names());
            let needed = plan.cuts(&needs);
            if needed == cuts {
                return draft;
            }
            cuts = needed;
        }
    }

    /// Most drafts fail on every system alike, so the others wait until the first has passed.
    fn probe_until_wrong(
        &self,
        draft: &[Token],
        survey: &Survey,
        baselines: &[Baseline],
    ) -> Result<Vec<Answer>> {
        let systems = Vec::from_iter(baselines.iter().map(|baseline| &baseline.system));
        let mut answers = self.probe(draft, survey, &systems[..1])?;
        if baselines[0].is_met_by(&answers[0]) {
            answers.extend(self.probe(draft, survey, &systems[1..])?);
        }
        Ok(answers)
    }

    fn cannot_stand_in(&self, system: &System, answer: &Answer) -> String {
        let place = answer.errors().find_map(|error| error.place);
        format!("the code for {system} cannot be compiled on this machine{}", self.at(place))
    }

    fn at(&self, place: Option<Place>) -> String {
        let known = place.filter(|place| self.bundler.sources.get(place.file).is_some());
        known
            .map_or(String::new(), |place| format!(", at {}", self.bundler.sources.describe(place)))
    }
}

impl Baseline {
    fn is_met_by(&self, answer: &Answer) -> bool {
        answer.program.as_ref().is_some_and(|program| program.is_same_as(&self.program))
    }
}

/// The arms that matched on none of the systems where the program builds.
fn unused_arms(survey: &Survey, answers: &[Answer]) -> BTreeSet<SiteId> {
    let built = answers.iter().filter(|answer| answer.program.is_some());
    let each = built.map(|answer| probe::unused_arms(survey, answer));
    each.reduce(|all, next| &all & &next).unwrap_or_default()
}
