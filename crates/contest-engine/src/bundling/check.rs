//! Keeps the findings of the crates that are older than the judge's edition up to date.

use super::answers::{self, Answer};
use super::rustc::Run;
use crate::submission::failure::Result;
use contest_base::cache;
use contest_base::files;
use contest_base::log;
use contest_bundle::Sources;
use contest_bundle::graph::{CrateId, Graph};
use contest_bundle::units::{Unit, Units};
use contest_workspace::Problem;
use contest_workspace::judge::Judge;
use std::collections::BTreeSet;
use std::path::PathBuf;

#[derive(Clone, Copy)]
pub struct Checker<'a> {
    pub problem: Problem<'a>,
    pub judge: &'a Judge,
    /// The edition that the bundle is compiled in.
    pub edition: u16,
}

impl Checker<'_> {
    /// Fills in the findings that are stored for the crates' present text.
    pub fn recall(&self, units: &mut Units, sources: &Sources) {
        for id in units.ids() {
            // From edition 2021 on, the parser's verdict on syntax is final.
            let may_have_answer = units[id].edition() < self.edition.max(2021);
            if units[id].findings.is_none() && may_have_answer {
                // Most crates have none, as they are never used.
                let Some(answer) = files::recall::<Answer>(&self.entry(&units[id])) else {
                    continue;
                };
                let holds = answer.holds(units, sources);
                log::lookup(holds, format_args!("the edition lints of {}", units[id].target.name));
                if holds {
                    units[id].findings = Some(answer.findings);
                }
            }
        }
    }

    /// Gets the findings of those of `used` that need a check and have had none. Returns whether
    /// there are new ones. It is an error if such a crate does not compile.
    pub fn check(
        &self,
        units: &mut Units,
        graph: &Graph,
        sources: &Sources,
        used: impl IntoIterator<Item = CrateId>,
    ) -> Result<bool> {
        let is_due = |id: &CrateId| {
            let (krate, unit) = (&graph.crates[*id], &units[graph.crates[*id].unit]);
            let is_real = !unit.is_procedural() && unit.stand_in.is_none();
            is_real
                && unit.findings.is_none()
                && (krate.edition() < self.edition || krate.has_odd_syntax)
        };
        let due: BTreeSet<_> = used.into_iter().filter(is_due).collect();
        if due.is_empty() {
            return Ok(false);
        }
        let found = Run::new(self.problem, self.judge, self.edition, units, graph, sources, due)?
            .finish()?;
        let has_news = found.values().any(|answer| !answer.findings.is_empty());
        for (id, answer) in found {
            let unit = &mut units[graph.crates[id].unit];
            files::remember(&self.entry(unit), &answer);
            unit.findings = Some(answer.findings);
        }
        Ok(has_news)
    }

    fn entry(&self, unit: &Unit) -> PathBuf {
        let key = files::digest((
            answers::identity(unit),
            &self.judge.name,
            self.judge.flags(),
            self.edition,
        ));
        cache::ANSWERS.folder(&self.problem.workspace.scratch()).join(format!("edition-{key}.json"))
    }
}
