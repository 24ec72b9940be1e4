//! Picks a problem's generator and slow solution: a command if one is given, or else the stress
//! file's function. Failing both, inputs come from the statement's constraints.

use super::file::{self, StressFile};
use super::oracle::{Brute, FULL_SIZE, Generator, Oracle};
use super::tool::Draw;
use super::{editor, skeleton};
use anyhow::{Result, bail};
use contest_base::files;
use contest_runner::launcher::Launcher;
use contest_workspace::{Problem, driver};

pub struct Wanted<'a> {
    /// The commands of `--gen` and `--brute`.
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
        let parts = [(lacks_inputs, "`generate`"), (lacks_answers, "`brute`")];
        let parts: Vec<_> = parts.iter().filter(|it| it.0).map(|it| it.1).collect();
        let parts = parts.join(" and ");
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
    let generator = match (wanted.generator, &built, constraints) {
        (Some(command), ..) => Generator::Command(command.into()),
        (_, Some(file), _) if file.has_generate => Generator::File(file.clone()),
        (.., Some(constraints)) => Generator::Statement(constraints.into()),
        _ => bail!("{shown} has no `pub fn generate(g: &mut Gen) -> String`"),
    };
    let brute = match (wanted.brute, built) {
        (Some(command), _) => Some(Brute::Command(command.into())),
        (_, Some(file)) if file.has_brute => Some(Brute::File(file)),
        _ if !wanted.needs_answers => None,
        _ => bail!(
            "{shown} has no `pub fn brute(input: &str) -> String`, and the suite has no checker"
        ),
    };
    let mut oracle = Oracle { generator, brute };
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
    let round =
        oracle.rounds(&mut Launcher::start()?, Draw::Seeds { first: 1, count: 1 }, FULL_SIZE);
    let error = round.err().map(|error| format!("{error:#}")).unwrap_or_default();
    let is_unwritten = error.contains("not yet implemented") || error.contains("not implemented");
    Ok(error.contains("`brute` failed") && is_unwritten)
}
