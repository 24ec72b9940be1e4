//! `contest gen`.

use super::{Status, say, show};
use anyhow::{Result, bail};
use contest_base::files;
use contest_engine::stress::{self, Size};
use contest_statement::{Generator, Shape};
use contest_workspace::Problem;
use contest_workspace::names::Chosen;
use std::path::Path;

const EXAMPLES: &str = "\
Examples:
  contest gen abc499_d --seed 7      a small input, as `contest stress` would try
  contest gen d --largest > big.txt  one of the largest size";

/// Print a valid input, from the task's constraints or the stress file
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Generate {
    /// [default: the solution saved last]
    #[arg(value_name = "NAME")]
    name: Option<String>,
    /// The same seed gives the same input
    #[arg(long, default_value_t = FIRST_SEED, value_parser = clap::value_parser!(u64).range(..1 << 63))]
    seed: u64,
    /// Make every size as large as it may be
    #[arg(long)]
    largest: bool,
}

const FIRST_SEED: u64 = 1;

impl Generate {
    pub(super) fn run(self, manifest: Option<&Path>) -> Result<Status> {
        let chosen = Chosen::find(manifest, self.name.as_deref())?;
        chosen.remark().into_iter().for_each(say);
        let problem = chosen.problem();
        let size = if self.largest { Size::Largest } else { Size::Random };
        if let Some(text) = stress::generate(&problem, self.seed, size)? {
            if self.largest {
                say(format!(
                    "note: the stress file's largest input has {}",
                    sizes_of(&problem, &text)?
                ));
            }
            show(text);
            return Ok(Status::Passed);
        }
        let Some(generator) = Generator::load(&problem.suite_path()?)? else {
            return no_generator(&problem);
        };
        let input = match size {
            Size::Largest => generator.largest(Shape::Random, self.seed)?,
            Size::Random => generator.small(self.seed)?,
        };
        say_unmet(&input.unmet);
        if self.largest && input.sizes.falls_short() {
            say(format!("note: the largest input that can be made has {}", input.sizes));
        }
        show(input.text);
        Ok(Status::Passed)
    }
}

/// The sizes by their names, if the format is stored.
fn sizes_of(problem: &Problem, input: &str) -> Result<String> {
    let sizes = Generator::load(&problem.suite_path()?)?.and_then(|rules| rules.sizes(input));
    Ok(match sizes {
        Some(sizes) if !sizes.is_empty() => sizes.to_string(),
        _ => stress::size_without_format(input),
    })
}

fn say_unmet(quotes: &[String]) {
    quotes.iter().for_each(|quote| say(format!("unmet: {quote}")));
}

fn no_generator(problem: &Problem) -> Result<Status> {
    bail!(
        "there are no constraints in {} and no stress file that generates; \
         `contest new URL --from PAGE` stores an AtCoder task's, and `contest stress {}` starts the file",
        files::shown(&contest_statement::facts_path(&problem.suite_path()?)),
        problem.name()
    )
}
