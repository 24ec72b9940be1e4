//! Holds outputs to what is certain of them without an answer.

use contest_base::files;
use contest_runner::Outcome;
use contest_statement::OutputForm;
use contest_workspace::suite::{Rule, SIZE_LIMIT, Suite};

#[derive(Clone, Copy, PartialEq)]
enum Demand {
    /// The statement's number of lines.
    Lines,
    /// The statement's remainders and words.
    Words,
    /// No `NaN`, where numbers are compared with a tolerance.
    Numbers,
}

pub struct OutputCheck {
    form: Option<OutputForm>,
    ignores_case: bool,
    demands: Vec<Demand>,
}

impl OutputCheck {
    pub fn new(suite: &Suite, form: Option<OutputForm>) -> Self {
        let mut demands = Vec::new();
        if form.is_some() && suite.interactor.is_none() {
            demands.push(Demand::Words);
            // Under these rules, line breaks may not count.
            if suite.rule != Rule::Words && !suite.rule.is_checker() {
                demands.push(Demand::Lines);
            }
        }
        if matches!(suite.rule, Rule::Float { .. }) {
            demands.push(Demand::Numbers);
        }
        Self { form, ignores_case: suite.rule == Rule::IgnoreCase, demands }
    }

    /// What is wrong with the output of a run that ended well.
    pub fn fault(&self, input: &str, outcome: &Outcome) -> Option<String> {
        let output = self.output_of(outcome)?;
        self.demands.iter().find_map(|&demand| self.breach(demand, input, &output))
    }

    /// Drops the demands that a right output does not meet, and says how it missed one.
    pub fn distrust(&mut self, input: &str, right: &Outcome) -> Option<String> {
        let output = self.output_of(right)?;
        let mut reason = None;
        for demand in self.demands.clone() {
            if let Some(breach) = self.breach(demand, input, &output) {
                self.demands.retain(|&kept| kept != demand);
                reason = Some(breach);
            }
        }
        reason
    }

    fn output_of(&self, outcome: &Outcome) -> Option<String> {
        if self.demands.is_empty() {
            return None;
        }
        files::read_text(outcome.output_file.as_ref()?, SIZE_LIMIT).ok()
    }

    fn breach(&self, demand: Demand, input: &str, output: &str) -> Option<String> {
        match demand {
            Demand::Lines => self.form.as_ref()?.wrong_length(input, output),
            Demand::Words => self.form.as_ref()?.wrong_word(output, self.ignores_case),
            Demand::Numbers => {
                let word = output.split_whitespace().find(|&word| word == "NaN")?;
                Some(format!("it printed `{word}`, which is within no tolerance"))
            }
        }
    }
}
