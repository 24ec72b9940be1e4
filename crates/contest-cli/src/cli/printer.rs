//! The two forms of what `contest test` says: text as it goes, and one line of JSON at the end.

use super::{say, show};
use crate::report::grid::{self, Progress};
use crate::report::trial::{Listing, Tally, failure, skipped, warning};
use crate::report::{self, Detail, json};
use anyhow::{Error, anyhow};
use contest_base::{Remark, SolutionFailed};
use contest_engine::submission::Built;
use contest_engine::trial::Trial;
use contest_engine::trial::grid::Ranked;
use contest_runner::Outcome;

pub trait Printer {
    /// The next problem has been built.
    fn built(&mut self, built: &Built);
    fn begin(&mut self, _case_count: usize) {}
    fn case(&mut self, _outcome: &Outcome) {}
    fn judged(&mut self, name: &str, trial: &Trial);
    fn grid_step(&mut self, name: &str, progress: Progress, trial: &Trial);
    fn ranking(&mut self, ranking: &[Ranked]);
    fn skipped(&mut self, name: &str, reason: &str);
    /// Without a `name`, it is a whole package that could not be read.
    fn broken(&mut self, name: Option<&str>, error: &Error);
    fn finish(&mut self);
}

pub struct Text {
    detail: Detail,
    ends_with_tally: bool,
    tally: Tally,
    listing: Listing,
    /// The cases' text, where it has to wait for its heading.
    held: String,
    build_notes: Vec<Remark>,
    has_explained_failure: bool,
}

impl Text {
    pub fn new(problem_count: usize, is_verbose: bool) -> Self {
        let detail = match problem_count {
            _ if is_verbose => Detail::EveryCase,
            1 => Detail::Normal,
            _ => Detail::Summary,
        };
        Self {
            detail,
            ends_with_tally: problem_count > 1,
            tally: Tally::default(),
            listing: Listing::new(detail, 0),
            held: String::new(),
            build_notes: Vec::new(),
            has_explained_failure: false,
        }
    }
}

impl Printer for Text {
    fn built(&mut self, built: &Built) {
        if !built.warnings.trim_end().is_empty() {
            say(report::painted(built.warnings.trim_end()));
        }
        self.build_notes = built.notes.iter().cloned().map(Remark::Note).collect();
    }

    fn begin(&mut self, case_count: usize) {
        self.listing = Listing::new(self.detail, case_count);
        self.held.clear();
    }

    fn case(&mut self, outcome: &Outcome) {
        let text = self.listing.case(outcome);
        if self.detail == Detail::Summary { self.held += &text } else { show(text) }
    }

    fn judged(&mut self, name: &str, trial: &Trial) {
        for remark in self.build_notes.iter().chain(&trial.remarks) {
            match remark {
                Remark::Warning(text) => say(warning(text)),
                Remark::Note(_) => self.held += &format!("{}\n", report::remark(remark)),
            }
        }
        show(self.listing.finish(name, trial, &self.held));
        self.tally.add(name, trial);
    }

    fn grid_step(&mut self, _name: &str, progress: Progress, trial: &Trial) {
        if progress.done == 1 {
            self.build_notes.iter().chain(&trial.remarks).for_each(|it| say(report::remark(it)));
        }
        show(grid::step(progress, trial));
        // The others are likely to fail in the same way.
        if !self.has_explained_failure
            && let Some(outcome) = trial.failure()
        {
            show(failure(outcome));
            self.has_explained_failure = true;
        }
    }

    fn ranking(&mut self, ranking: &[Ranked]) {
        show(grid::ranking(ranking));
    }

    fn skipped(&mut self, name: &str, reason: &str) {
        show(skipped(name, reason));
        self.tally.skipped.push(name.into());
    }

    fn broken(&mut self, name: Option<&str>, error: &Error) {
        let prefix = name.map(|name| format!("{name}: ")).unwrap_or_default();
        show(std::mem::take(&mut self.held));
        say(report::error(&anyhow!("{prefix}{error:#}")));
        let tally = &mut self.tally;
        let group =
            if error.is::<SolutionFailed>() { &mut tally.failed } else { &mut tally.untested };
        group.push(name.unwrap_or("a package").into());
    }

    fn finish(&mut self) {
        if self.ends_with_tally {
            show(self.tally.summary());
        }
    }
}

#[derive(Default)]
pub struct Json {
    problems: Vec<json::Problem>,
    ranking: Vec<serde_json::Value>,
    build_remarks: Vec<Remark>,
}

impl Printer for Json {
    fn built(&mut self, built: &Built) {
        self.build_remarks = built.notes.iter().cloned().map(Remark::Note).collect();
        if !built.warnings.trim_end().is_empty() {
            self.build_remarks.push(Remark::Warning(built.warnings.trim_end().into()));
        }
    }

    fn judged(&mut self, name: &str, trial: &Trial) {
        self.problems.push(json::Problem::judged(name, trial, &self.build_remarks));
    }

    fn grid_step(&mut self, name: &str, _progress: Progress, trial: &Trial) {
        self.judged(name, trial);
    }

    fn ranking(&mut self, ranking: &[Ranked]) {
        self.ranking = ranking.iter().map(json::ranked).collect();
    }

    fn skipped(&mut self, name: &str, reason: &str) {
        self.problems.push(json::Problem::skipped(name, reason));
    }

    fn broken(&mut self, name: Option<&str>, error: &Error) {
        self.problems.push(json::Problem::broken(name.unwrap_or_default(), error));
    }

    fn finish(&mut self) {
        show(json::line(&self.problems, &self.ranking) + "\n");
    }
}
