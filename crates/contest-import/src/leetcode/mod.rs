//! Makes a solution and a suite from what a user copies off a LeetCode page.
//!
//! 1. [`code`] finds the starter code, and [`examples`] the examples.
//! 2. [`calling`] decides how the driver calls that code, and which examples fit the call.
//! 3. [`wording`] tells from the statement how answers are compared.
//! 4. [`statement`] cuts out the [`constraints`], which become rules for generating inputs.

mod api;
mod calling;
mod code;
mod constraints;
mod examples;
mod paste;
mod sections;
mod starter;
mod statement;
#[cfg(test)]
mod tests;
pub(crate) mod urls;
mod wording;

pub use paste::pasted_cases;
pub(crate) use starter::is_starter;

use super::import::Import;
use anyhow::Result;
use calling::{Calling, Cases};
use contest_base::Remark;
use contest_statement::Derived;
use contest_workspace::Url;
use contest_workspace::suite::Draft;
use contest_workspace::suite::{Order, Rule};
use starter::Starter;
use wording::{Freedom, Subject};

/// What a LeetCode problem starts as when only its URL is known.
pub const PLACEHOLDER: &str = "\
// Put the site's starter code here, and make the last line call it.
// `cargo contest new URL --from -` does both from a paste, and stores the examples too.

impl Solution {
    pub fn solve(n: i32) -> i32 {
        n
    }
}

leetcode_driver::main!(Solution::solve(n));
";

/// What a paste gives.
struct Page {
    code: String,
    samples: Vec<(String, String)>,
    rule: Rule,
    derived: Derived,
    /// Warnings about examples, and which rule was chosen.
    notes: Vec<Remark>,
}

/// The problem at `url`, from a paste of its page. `order` overrides what the statement says.
pub fn read(url: Url, pasted: &str, order: Option<Order>) -> Result<Import> {
    let Page { code, samples, rule, derived, notes } = Page::read(pasted, order)?;
    Ok(Import {
        starter: Some(code),
        suite: Draft { samples, rule, ..Draft::default() },
        derived,
        notes,
        ..Import::at(url)
    })
}

impl Page {
    fn read(pasted: &str, order: Option<Order>) -> Result<Self> {
        let text = sections::clean(pasted);
        let parts = code::separate(&text);
        let starter = Starter::new(parts.code)?;
        let examples = examples::find(&text);
        let calling = Calling::new(&starter, &text, &examples);

        let (mut samples, mut notes) = (Vec::new(), Vec::new());
        for item in &parts.dropped {
            notes.push(Remark::Warning(format!("the item that starts with `{item}` is left out")));
        }
        if let Cases::Unrunnable(reason) = &calling.cases {
            notes.push(Remark::Warning(format!(
                "no example is stored, since {reason}. The file bundles \
                 as it is; to run cases, write the stand-ins at its end and use `contest case`"
            )));
        } else if examples.is_empty() {
            notes.push(Remark::Warning("no example was found; `contest case` adds one".into()));
        } else {
            for written in &examples {
                match calling.read(&starter, written) {
                    Ok(example) => samples.push((example.input(), example.answer + "\n")),
                    Err(cause) => notes.push(Remark::Warning(written.skipped(&cause))),
                }
            }
        }

        let subject = calling.subject(&starter);
        let freedom = order.map_or_else(|| wording::freedom(&text, &subject), Freedom::Order);
        let (rule, meaning) = rule(freedom, &subject);
        notes.extend(meaning.map(|it| {
            Remark::Note(format!("{it}, so the rule is `{rule}`; `contest match` changes it"))
        }));
        let derived = statement::derive(&parts.prose, &starter, &calling.cases, &samples);
        Ok(Self {
            derived,
            code: format!("{}\n{}", starter.code, calling.driver),
            samples,
            rule,
            notes,
        })
    }
}

/// The rule that gives an answer its freedom, with the reason unless no other could apply.
fn rule(freedom: Freedom, subject: &Subject) -> (Rule, Option<&'static str>) {
    match freedom {
        Freedom::Random => (Rule::Unchecked, Some("the answer is random")),
        Freedom::SeveralAnswers => (Rule::Unchecked, Some("several answers are right")),
        Freedom::Order(order @ Order::Outer) => {
            (Rule::Values(order), Some("the answer may be in any order"))
        }
        Freedom::Order(order @ Order::Deep) => {
            (Rule::Values(order), Some("the answer and its inner lists may be in any order"))
        }
        Freedom::Order(Order::Fixed) => {
            let has_floats = subject.results.iter().any(|kind| kind.has_floats());
            let has_lists = subject.results.iter().any(|kind| kind.depth() > 0);
            let rule = if has_floats { Rule::Values(Order::Fixed) } else { Rule::Lines };
            (rule, has_lists.then_some("the answer's order counts"))
        }
    }
}
