//! `contest case`.

use crate::cli::paste::read;
use crate::cli::{Status, say, show};
use crate::report::trial::warning;
use anyhow::{Context, Result, ensure};
use contest_base::files;
use contest_base::units::{Bytes, count};
use contest_import::leetcode;
use contest_statement::{Generator, Validity};
use contest_workspace::Problem;
use contest_workspace::manifest::Manifest;
use contest_workspace::names::Chosen;
use contest_workspace::suite::paste::{self, NewCase};
use contest_workspace::suite::write::{Store, Stored};
use contest_workspace::suite::{self, SIZE_LIMIT, pairs};
use std::path::{Path, PathBuf};

/// A folder with more cases than this would crowd the suite, so all of them are kept as files.
const MANY: usize = 20;
/// A folder with more test data than this is not copied. A library's tests are no part of a contest,
/// and can be made again, so less is enough there.
const MOST_COPIED: Bytes = Bytes::mebi(16);
const MOST_COPIED_TO_A_LIBRARY: Bytes = Bytes(64 << 10);
const WARNINGS_SHOWN: usize = 10;

const EXAMPLES: &str = "\
Examples:
  contest case abc240_a                paste the input, a line of ---, then the answer
  contest case abc240_a in.txt out.txt --name largest
  contest case abc240_a tests/         *.in with *.out or *.ans, or in/ and out/
  contest case abc240_a --remove stress-7";

/// Add a case to a problem's suite, pasted or from a pair of files, or a folder of such pairs
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Case {
    #[arg(value_name = "NAME")]
    problem: String,
    /// A file or a folder [default: paste the case on standard input]
    input: Option<PathBuf>,
    answer: Option<PathBuf>,
    /// The case's name, or for a folder what each name starts with [default: case]
    #[arg(long)]
    name: Option<String>,
    /// Take this case out, and add none
    #[arg(long, value_name = "CASE", conflicts_with_all = ["input", "name"])]
    remove: Option<String>,
}

impl Case {
    pub(super) fn run(self, manifest: Option<&Path>) -> Result<Status> {
        let chosen = Chosen::find(manifest, Some(&self.problem))?;
        let problem = chosen.problem();
        if let Some(name) = &self.remove {
            return remove(&problem, name);
        }
        match self.input.as_deref() {
            Some(folder) if folder.is_dir() => {
                ensure!(self.answer.is_none(), "a folder holds its own answers; give it alone");
                self.add_folder(&problem, folder)?;
            }
            Some(input) if input != Path::new("-") || self.answer.is_some() => {
                self.add(&problem, &[read_case(input, self.answer.as_deref())?])?;
            }
            _ => self.add(&problem, &pasted(&problem)?)?,
        }
        Ok(Status::Passed)
    }

    fn add(&self, problem: &Problem, cases: &[NewCase]) -> Result<()> {
        let path = problem.suite_path()?;
        let suite = files::shown(&path);
        let _lock = files::lock_folder(problem.package().folder())?;
        let (mut store, mut report) = (Store::open(&path)?, String::new());
        let mut rules = Rules::of(&path);
        for NewCase { input, answer } in cases {
            rules.check("the input", input);
            let remark = if answer.is_none() { ", with no answer to compare" } else { "" };
            report += &match store.add(
                self.name.as_deref().unwrap_or("case"),
                input,
                answer.as_deref(),
            )? {
                Stored::Added(name) => format!("added {name} to {suite}{remark}\n"),
                Stored::AlreadyThere(name) => format!("{suite} has this case already, as {name}\n"),
            };
        }
        store.save()?;
        show(report);
        Ok(())
    }

    fn add_folder(&self, problem: &Problem, folder: &Path) -> Result<()> {
        let pairs = pairs::find(folder)?;
        if is_too_large_to_copy(problem, &pairs)? {
            let path = problem.suite_path()?;
            let _lock = files::lock_folder(problem.package().folder())?;
            if let Some(added) = suite::link(&path, folder, &pairs)? {
                let (cases, suite) = (count(added, "case"), files::shown(&path));
                let folder = files::shown(folder);
                show(format!(
                    "added {cases} to {suite}; the files are large, so they stay in {folder}\n"
                ));
                return Ok(());
            }
        }
        let read = |pair: &pairs::Pair| read_case(&pair.input, pair.answer.as_deref());
        // Every file is read twice, so that a bad one stops all, and yet only one is held at a time.
        pairs.iter().try_for_each(|pair| read(pair).map(drop))?;

        let path = problem.suite_path()?;
        let _lock = files::lock_folder(problem.package().folder())?;
        let mut store = Store::open(&path)?;
        store.prefers_files = pairs.len() > MANY;
        let prefix = self.name.as_ref().map(|name| format!("{name}-")).unwrap_or_default();
        let (mut added, mut answerless) = (0, 0);
        let mut rules = Rules::of(&path);
        for pair in &pairs {
            let NewCase { input, answer } = read(pair)?;
            rules.check(&files::shown(&pair.input), &input);
            let name = format!("{prefix}{}", pair.name);
            if let Stored::Added(_) = store.add(&name, &input, answer.as_deref())? {
                added += 1;
                answerless += usize::from(answer.is_none());
            }
        }
        store.save()?;

        let mut report = format!("added {} to {}", count(added, "case"), files::shown(&path));
        if answerless > 0 {
            report += &format!(", {answerless} with no answer to compare");
        }
        if added < pairs.len() {
            report += &format!("; it had {} already", pairs.len() - added);
        }
        show(report + "\n");
        Ok(())
    }
}

fn is_too_large_to_copy(problem: &Problem, pairs: &[pairs::Pair]) -> Result<bool> {
    let mut size = 0;
    for path in pairs.iter().flat_map(|pair| pair.answer.iter().chain([&pair.input])) {
        size += path.metadata().with_context(|| files::shown(path))?.len();
    }
    let is_library = Manifest::read(&problem.package().folder().join("Cargo.toml"))?.is_library();
    Ok(Bytes(size) > if is_library { MOST_COPIED_TO_A_LIBRARY } else { MOST_COPIED })
}

/// The format and the constraints that are stored with a problem, if any are.
struct Rules {
    generator: Option<Generator>,
    path: PathBuf,
    warnings: usize,
}

impl Rules {
    fn of(suite: &Path) -> Self {
        let generator = Generator::load(suite).unwrap_or_else(|error| {
            say(format!("note: inputs are not checked against the constraints: {error:#}"));
            None
        });
        Self { generator, path: contest_statement::facts_path(suite), warnings: 0 }
    }

    /// Only warns, since the rules may have been misread from the statement.
    fn check(&mut self, what: &str, input: &str) {
        let Some(generator) = &self.generator else { return };
        let fault = match generator.check(input) {
            Validity::Valid => return,
            Validity::Misfit => "does not fit the format".into(),
            Validity::Breaks(rules) => format!("breaks `{}`", rules.join("` and `")),
        };
        self.warnings += 1;
        if self.warnings <= WARNINGS_SHOWN {
            say(warning(&format!("{what} {fault} in {}", files::shown(&self.path))));
        } else if self.warnings == WARNINGS_SHOWN + 1 {
            say(warning("further inputs break the rules too"));
        }
    }
}

fn remove(problem: &Problem, name: &str) -> Result<Status> {
    let path = problem.suite_path()?;
    let _lock = files::lock_folder(problem.package().folder())?;
    let deleted = suite::remove(&path, name)?;
    show(format!("removed {name} from {}\n", files::shown(&path)));
    deleted.iter().for_each(|file| show(format!("deleted {}\n", files::shown(file))));
    Ok(Status::Passed)
}

fn read_case(input: &Path, answer: Option<&Path>) -> Result<NewCase> {
    let answer = || answer.map(|path| text(path, "the answer")).transpose();
    Ok(NewCase { input: text(input, "the input")?, answer: answer()? })
}

fn text(path: &Path, what: &str) -> Result<String> {
    read(path, SIZE_LIMIT, what).map(files::with_last_newline)
}

/// The cases on standard input. LeetCode's may be as its statement or its result panel has them.
fn pasted(problem: &Problem) -> Result<Vec<NewCase>> {
    let pasted = text(Path::new("-"), "the input, a line of ---, and the answer")?;
    ensure!(!pasted.trim().is_empty(), "nothing was pasted");
    if problem.judge(None)?.wraps_submission() {
        let found = leetcode::pasted_cases(&pasted)?;
        found.warnings.iter().for_each(|text| say(warning(text)));
        if !found.cases.is_empty() {
            let cases = found.cases.into_iter();
            return Ok(cases
                .map(|case| NewCase { input: case.input, answer: case.answer })
                .collect());
        }
    }
    paste::cases(&pasted)
}
