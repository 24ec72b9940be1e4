//! `contest compare`.

use crate::cli::{Status, say};
use crate::report;
use anyhow::{Context, Result};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use contest_base::files;
use contest_runner::compare;
use contest_workspace::suite::{Order, Rule, SIZE_LIMIT};
use std::path::PathBuf;

/// Compare two answers as values; suites call this as their checker
#[derive(clap::Args)]
#[command(after_help = "Example:\n  contest compare --any-order expected.txt actual.txt")]
pub struct Compare {
    #[arg(env = "EXPECTED_OUTPUT")]
    expected: Option<PathBuf>,
    #[arg(env = "ACTUAL_OUTPUT")]
    actual: Option<PathBuf>,
    /// Which lists may be in any order
    #[arg(long, value_name = "LISTS", value_parser = order_parser(), num_args = 0..=1, require_equals = true, default_missing_value = "outer", default_value = "no")]
    any_order: Order,
}

/// Reads the value of `--any-order`.
pub fn order_parser() -> impl TypedValueParser<Value = Order> {
    let values = [
        PossibleValue::new("no").help("None"),
        PossibleValue::new("outer").help("The outermost list"),
        PossibleValue::new("deep").help("Lists at every depth"),
    ];
    PossibleValuesParser::new(values).map(|name| match &*name {
        "outer" => Order::Outer,
        "deep" => Order::Deep,
        _ => Order::Fixed,
    })
}

impl Compare {
    pub(super) fn run(self) -> Result<Status> {
        let Self { expected, actual, any_order } = self;
        let actual = actual.context("give two files: the answer and the output")?;
        // cargo-compete names no answer for a case that has none, and any output passes that.
        let Some(expected) = expected else { return Ok(Status::Passed) };
        let [expected, actual] = [expected, actual].map(|path| files::read_text(&path, SIZE_LIMIT));
        let Some(difference) = compare::difference(&Rule::Values(any_order), &expected?, &actual?)
        else {
            return Ok(Status::Passed);
        };
        say(report::sides(&difference));
        Ok(Status::Failed)
    }
}
