//! Picks a problem's generator and slow solution: the one that is named, or else the stress file's
//! function. Failing both, inputs come from the statement's constraints.

use super::file::{self, StressFile};
use super::oracle::{Brute, Oracle, OwnGenerator};
use super::tool::{Draw, Round, TIME_LIMIT};
use super::{editor, oracle, skeleton};
use crate::submission::tools::{self, Checks};
use crate::{drafts, other_program};
use anyhow::{Context, Result, bail};
use contest_base::files;
use contest_runner::Program;
use contest_runner::launcher::Launcher;
use contest_workspace::compile::stack;
use contest_workspace::{Problem, driver};

/// The word for `--brute` that stands for an earlier version of the solution.
const DRAFT: &str = "draft";

pub struct Wanted<'a> {
    /// What `--gen` and `--brute` name.
    pub generator: Option<&'a str>,
    pub brute: Option<&'a str>,
    pub needs_answers: bool,
}

/// If a stress file is needed and there is none, writes a skeleton and fails.
pub fn oracle(problem: &Problem, wanted: &Wanted) -> Result<Oracle> {
    let path = file::path(problem);
    let shown = files::shown(&path);
    let constraints = contest_statement::Generator::load(&problem.suite_path()?)?;
    let lacks_inputs = wanted.generator.is_none() && constraints.is_none();
    let lacks_answers = wanted.brute.is_none() && wanted.needs_answers;
    if (lacks_inputs || lacks_answers) && !path.exists() {
        let skeleton = skeleton::of(problem, constraints.as_ref(), wanted.needs_answers)?;
        driver::check_supports(problem.package().folder(), &skeleton)?;
        files::create(&path, &skeleton)?;
        editor::update(problem.package().folder());
        let parts = match (lacks_inputs, lacks_answers) {
            (true, true) => "`generate` and `brute`",
            (true, false) => "`generate`",
            (false, _) => "`brute`",
        };
        bail!(
            "{shown} was missing, so a skeleton is there now: fill in {parts}, and run this again"
        );
    }

    let mut built = None;
    if path.exists() && (wanted.generator.is_none() || wanted.brute.is_none()) {
        let code = files::read_text(&path, files::CONFIG_LIMIT)?;
        driver::check_supports(problem.package().folder(), &code)?;
        editor::update(problem.package().folder());
        built = Some(StressFile::build(problem, &path, &mut Launcher::start()?)?);
    }
    let generator = match (wanted.generator, &built) {
        (Some(command), _) => Some(OwnGenerator::Command(command.into())),
        (_, Some(file)) if file.has_generate => Some(OwnGenerator::File(file.clone())),
        _ if constraints.is_some() => None,
        _ => bail!("{shown} has no `pub fn generate(g: &mut Gen) -> String`"),
    };
    let mut oracle = Oracle { generator, constraints, brute: None, brute_note: None };
    oracle.brute = match (wanted.brute, built) {
        (Some(DRAFT), _) => {
            let draft = drafts::latest_different(problem)?.context(
                "no earlier draft differs from the solution; `contest watch` keeps each version that passes",
            )?;
            oracle.brute_note =
                Some(format!("the answers are those of the draft {}", files::shown(&draft)));
            Some(Brute::Program(Program::at(&tools::build_solution(
                problem,
                &draft,
                Checks::On,
                stack::FOR_TOOLS,
            )?)))
        }
        (Some(named), _) => Some(Brute::Program(other_program::build(
            problem,
            named,
            Checks::On,
            stack::FOR_TOOLS,
        )?)),
        (_, Some(file)) if file.has_brute => Some(Brute::File(file)),
        _ if !wanted.needs_answers => None,
        _ => bail!(
            "{shown} has no `pub fn brute(input: &str) -> String`, and the suite has no checker"
        ),
    };
    if !wanted.needs_answers && has_unwritten_brute(&oracle)? {
        oracle.brute = None;
    }
    Ok(oracle)
}

/// Whether `brute` is still a `todo!()`, as when a checker was added after the skeleton was written.
fn has_unwritten_brute(oracle: &Oracle) -> Result<bool> {
    if !matches!(oracle.brute, Some(Brute::File(_))) {
        return Ok(false);
    }
    let launcher = &mut Launcher::start()?;
    let mut round = match (&oracle.generator, &oracle.constraints) {
        (Some(OwnGenerator::File(file)), _) => {
            file.rounds(launcher, Draw::Seeds { first: 1, count: 1 }, false)?.remove(0)
        }
        (Some(OwnGenerator::Command(command)), _) => {
            oracle::command_round(launcher, command, 1, oracle::FULL_SIZE)?
        }
        (None, Some(constraints)) => {
            Round { input: constraints.small(1)?.text, ..Round::default() }
        }
        (None, None) => return Ok(false),
    };
    oracle.answer(launcher, &mut round, TIME_LIMIT)?;
    let Some(Err(mishap)) = round.answer else { return Ok(false) };
    Ok(["not yet implemented", "not implemented"]
        .iter()
        .any(|words| mishap.message.contains(words)))
}
