//! `contest gen`.

mod many;

use super::{Status, say, show};
use anyhow::{Result, bail};
use contest_base::files;
use contest_engine::stress::{self, Size};
use contest_statement::{Generator, Shape};
use contest_workspace::Problem;
use contest_workspace::names::Chosen;
use many::Seeds;
use std::path::{Path, PathBuf};

const EXAMPLES: &str = "\
Examples:
  contest gen abc499_d --seed 7      a small input, as `contest stress` would try
  contest gen d --largest > big.txt  one of the largest size
  contest gen d --seed 0..50 -o in   a folder of fifty";

/// Print a valid input, from the task's constraints or the stress file
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Generate {
    /// [default: the solution saved last]
    #[arg(value_name = "NAME")]
    name: Option<String>,
    /// The same seed gives the same input. A range such as 0..50 adds cases to a scored suite
    #[arg(long, default_value = "1", value_parser = Seeds::parse)]
    seed: Seeds,
    /// Write each seed's input to this folder instead, as 0000.txt and so on
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Make every size as large as it may be
    #[arg(long)]
    largest: bool,
}

impl Generate {
    pub(super) fn run(self, manifest: Option<&Path>) -> Result<Status> {
        let chosen = Chosen::find(manifest, self.name.as_deref())?;
        chosen.remark().into_iter().for_each(say);
        let problem = chosen.problem();
        let generate = |seed| self.input(&problem, seed);
        match (self.seed.clone(), &self.output) {
            (Seeds::One(seed), None) => show(generate(seed)?),
            (Seeds::One(seed), Some(folder)) => {
                many::write_folder(folder, seed..seed + 1, &generate)?
            }
            (Seeds::Many(seeds), Some(folder)) => many::write_folder(folder, seeds, &generate)?,
            (Seeds::Many(seeds), None) => many::add_to_suite(&problem, seeds, &generate)?,
        }
        Ok(Status::Passed)
    }

    fn input(&self, problem: &Problem, seed: u64) -> Result<String> {
        let size = if self.largest { Size::Largest } else { Size::Random };
        if let Some(text) = stress::generate(problem, seed, size)? {
            if self.largest {
                say(format!(
                    "note: the stress file's largest input has {}",
                    sizes_of(problem, &text)?
                ));
            }
            return Ok(text);
        }
        let Some(generator) = Generator::load(&problem.suite_path()?)? else {
            return no_generator(problem);
        };
        let input = match size {
            Size::Largest => generator.largest(Shape::Random, seed)?,
            Size::Random => generator.small(seed)?,
        };
        say_unmet(&input.unmet);
        if self.largest && input.sizes.falls_short() {
            say(format!("note: the largest input that can be made has {}", input.sizes));
        }
        Ok(input.text)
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

fn no_generator(problem: &Problem) -> Result<String> {
    bail!(
        "there are no constraints in {} and no stress file that generates; \
         `contest new URL --from PAGE` stores an AtCoder task's, and `contest stress {}` starts the file",
        files::shown(&contest_statement::facts_path(&problem.suite_path()?)),
        problem.name()
    )
}
