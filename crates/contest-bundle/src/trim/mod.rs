//! Removes from the libraries the impls and the macro arms that the compiler shows to be unused.
//!
//! ```text
//! impl<M: Modulus> Neg for ModInt<M> { ... }    // goes, as nothing negates
//! impl<M: Modulus> Add for ModInt<M> { ... }    // stays whole, as a trait bound needs it
//! ```
//!
//! Trimming only removes whole items. It never changes the body of a function that is left, but for
//! its debug assertions, so no guess about what runs on the judge can be wrong.
//!
//! A *site* is a function, an impl, a macro call or a macro's arm. A *probe* is the bundle with its
//! conditions settled as on one system. Its *program* is the code that the compiler generates for it.
//! An [`Oracle`] compiles probes; no code here runs the compiler.
//!
//! 1. List the systems that the judge may be and that the bundle's conditions tell apart.
//! 2. Probe the bundle on each. That gives the arms in use, and the programs to compare with.
//! 3. Leave out the other arms and the impls that no program shows, then all that is no longer named.
//! 4. Probe that draft on each system. If every program is the same as before, it is the result.
//! 5. Otherwise restore what the errors and the differences ask for, and repeat from step 3.
//!
//! If no probe can stand for the judge, every impl and arm stays.

mod cut;
mod demand;
mod machine;
mod macros;
mod omissions;
pub mod oracle;
mod probe;
mod sites;
mod sizes;
#[cfg(test)]
mod tests;

pub use omissions::Omissions;
pub use sizes::sizes;

use super::systems::{self, System, Unlisted};
use super::tree::{Item, ROOT, Tree};
use super::{Bundle, Bundler, Place, Shape, prune};
use anyhow::Result;
use contest_base::files;
use contest_base::syntax::{Token, Tokens};
use omissions::Search;
use oracle::{Answer, Oracle, Program};
use rustc_hash::FxHashSet;
use sites::{SiteId, Survey};
use smol_str::SmolStr;
use std::collections::BTreeSet;

type Names = FxHashSet<SmolStr>;

/// After this many drafts, every impl is restored.
const MAX_ROUNDS: usize = 16;

pub enum Outcome<'a> {
    Trimmed {
        bundle: Bundle<'a>,
        /// Why it still has every impl, if it does.
        doubt: Option<String>,
    },
    /// The bundle does not compile as it is, which is for the caller to report.
    Broken,
    /// Why it cannot be shown that the program would stay the same.
    Unproven(String),
}

/// The untrimmed bundle on one system.
struct Baseline<'s> {
    system: &'s System,
    program: &'s Program,
}

struct Trimmer<'b, 'a> {
    bundler: &'b Bundler<'a>,
    oracle: &'b dyn Oracle,
}

pub fn trim<'a>(bundler: &Bundler<'a>, oracle: &dyn Oracle) -> Result<Outcome<'a>> {
    let trimmer = Trimmer { bundler, oracle };
    let tokens = trimmer.without_absent_items();
    let systems = match systems::distinct(&tokens, &bundler.judge) {
        Ok(systems) => systems,
        Err(unlisted) => return Ok(Outcome::Unproven(trimmer.explain(unlisted))),
    };
    let survey = trimmer.survey(&tokens);

    // A solution with an error in it fails on every system, so two at most are tried at first.
    let listed = Vec::from_iter(&systems);
    let (first, others) = listed.split_at(listed.len().min(2));
    let mut answers = trimmer.probe(&tokens, &survey, first)?;
    match &answers[0].program {
        None => return Ok(Outcome::Broken),
        Some(program) if !program.has_main() => {
            return Ok(Outcome::Unproven(oracle::UNREAD.into()));
        }
        Some(_) => {}
    }
    answers.extend(trimmer.probe(&tokens, &survey, others)?);

    let mut doubt = None;
    if let Some(place) = machine::first_dependence(&tokens) {
        doubt = Some(format!("a type or a constant depends on the machine{}", trimmer.at(place)));
    }
    let mut baselines = Vec::new();
    for (system, answer) in systems.iter().zip(&answers) {
        match &answer.program {
            Some(program) => baselines.push(Baseline { system, program }),
            None => doubt = Some(trimmer.cannot_compile(system, answer)),
        }
    }
    let mut search = Search::new(&survey, bundler.judge.is_known_to_optimise());
    // The calls that a judge writes around a submission are in no probe.
    if doubt.is_none() && !bundler.judge.wraps_submission() {
        search.omit_impls(&Vec::from_iter(baselines.iter().map(|baseline| baseline.program)));
    }
    if doubt.is_none() {
        search.omit_arms(&unused_arms(&survey, &answers));
    }
    let Some(trimmed) = trimmer.search(&tokens, search, &baselines)? else {
        return Ok(Outcome::Unproven("the program changes without its unused parts".into()));
    };
    let bundle = bundler.checked(&trimmed, Shape { is_pruned: true, is_minified: true })?;
    Ok(Outcome::Trimmed { bundle, doubt })
}

impl Trimmer<'_, '_> {
    fn without_absent_items(&self) -> Vec<Token> {
        let mut tokens = self.bundler.pruned.clone();
        let mut libraries = tokens.split_off(self.solution_length(&tokens));
        cut::drop_absent(&mut libraries);
        cut::drop_hints(&mut libraries);
        tokens.extend(libraries);
        self.prune_again(tokens)
    }

    /// Prunes by name tokens that have been pruned and then cut.
    fn prune_again(&self, tokens: Vec<Token>) -> Vec<Token> {
        let parts = self.bundler.parts(&tokens);
        let mut tree = Tree::default();
        tree.add_crate(parts.solution.to_vec());
        for library in parts.libraries {
            let mut declaration = library.tokens.to_vec();
            let Some(body) = declaration.last_mut() else { continue };
            let (root, position) = (tree.modules.len(), tree.modules[ROOT].items.len());
            tree.add_crate(std::mem::take(&mut body.inner));
            tree.modules[ROOT].items.push(Item { tokens: declaration, child: Some(root) });
            (tree.modules[root].parent, tree.modules[root].position) = (Some(ROOT), position);
        }
        prune::prune(&tree)
    }

    /// How many of the first `tokens` are the solution's.
    fn solution_length(&self, tokens: &[Token]) -> usize {
        self.bundler.parts(tokens).solution.len()
    }

    fn survey<'t>(&self, tokens: &'t [Token]) -> Survey<'t> {
        Survey::new(tokens, self.solution_length(tokens))
    }

    fn probe(&self, tokens: &[Token], survey: &Survey, systems: &[&System]) -> Result<Vec<Answer>> {
        let numbered = probe::with_numbered_arms(tokens, survey);
        let solution = self.solution_length(tokens);
        let probes = systems.iter().map(|system| {
            let tokens = probe::for_system(&numbered, solution, system, self.bundler.edition);
            // Each diagnostic quotes its line, so the lines stay short.
            self.bundler.written(&tokens, Shape { is_pruned: true, is_minified: false })
        });
        self.oracle.ask(&Vec::from_iter(probes))
    }

    /// Steps 3 to 5. Returns `None` if even the mildest cuts change the program.
    fn search(
        &self,
        tokens: &[Token],
        mut search: Search,
        baselines: &[Baseline],
    ) -> Result<Option<Vec<Token>>> {
        // An edit of the solution that leaves the first draft as it is will probably end the same.
        let key = files::digest((tokens[self.solution_length(tokens)..].text(), &search.omitted));
        if let Some(earlier) = self.oracle.recall(&key) {
            search.resume(earlier);
        }
        for round in 1.. {
            let draft = self.draft(tokens, &search);
            let left = self.survey(&draft);
            let answers = self.probe_until_wrong(&draft, &left, baselines)?;
            let mut pairs = baselines.iter().zip(&answers);
            let Some((baseline, answer)) = pairs.find(|(old, new)| !old.is_met_by(new)) else {
                self.oracle.remember(&key, &search.omitted);
                if search.omitted.arms.is_empty() {
                    return Ok(Some(draft));
                }
                // Some arms were used only by code that is now gone.
                let arms = cut::removable_arms(&left, &unused_arms(&left, &answers));
                return Ok(Some(cut::remove(&draft, &left, &arms)));
            };
            let mut restored = search.restore_needed(baseline.program, answer);
            if round >= MAX_ROUNDS {
                restored |= search.restore_all_impls();
            }
            if !restored {
                break;
            }
        }
        Ok(None)
    }

    /// Step 3.
    fn draft(&self, tokens: &[Token], search: &Search) -> Vec<Token> {
        let mut draft = cut::remove(tokens, search.survey, &search.omitted.sites());
        loop {
            draft = self.prune_again(draft);
            let left = self.survey(&draft);
            let unnamed = cut::unnamed_functions(&draft, &left, &search.omitted.spared_macros);
            if unnamed.is_empty() {
                return draft;
            }
            draft = cut::remove(&draft, &left, &unnamed);
        }
    }

    /// Most drafts fail on every system alike, so the others wait until the first has passed.
    fn probe_until_wrong(
        &self,
        draft: &[Token],
        survey: &Survey,
        baselines: &[Baseline],
    ) -> Result<Vec<Answer>> {
        let systems = Vec::from_iter(baselines.iter().map(|baseline| baseline.system));
        let mut answers = self.probe(draft, survey, &systems[..1])?;
        if baselines[0].is_met_by(&answers[0]) {
            answers.extend(self.probe(draft, survey, &systems[1..])?);
        }
        Ok(answers)
    }

    fn explain(&self, unlisted: Unlisted) -> String {
        match unlisted {
            Unlisted::TooMany => "its `cfg` conditions have too many combinations".into(),
            Unlisted::Hidden(place) => {
                format!("a macro chooses a `cfg` condition{}", self.at(place))
            }
        }
    }

    fn cannot_compile(&self, system: &System, answer: &Answer) -> String {
        let place = answer.errors().find_map(|error| error.place).unwrap_or_default();
        format!("the code for {system} cannot be compiled on this machine{}", self.at(place))
    }

    fn at(&self, place: Place) -> String {
        match self.bundler.sources.get(place.file) {
            Some(_) => format!(", at {}", self.bundler.sources.describe(place)),
            None => String::new(),
        }
    }
}

impl Baseline<'_> {
    fn is_met_by(&self, answer: &Answer) -> bool {
        answer.program.as_ref() == Some(self.program)
    }
}

/// The arms that matched in none of the probes.
fn unused_arms(survey: &Survey, answers: &[Answer]) -> BTreeSet<SiteId> {
    let each = answers.iter().map(|answer| probe::unused_arms(survey, answer));
    each.reduce(|all, next| &all & &next).unwrap_or_default()
}
