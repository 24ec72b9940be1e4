//! A suite with all that its file says.

use super::read::{check_keys, choice};
use super::yaml::{self, Node};
use super::{Case, Goal, Kind, Match, NamedFiles, Role, SIZE_LIMIT, Suite, extend, placed, read};
use crate::judge::Judge;
use crate::{Problem, Url, suggest};
use anyhow::{Context, Result};
use contest_base::files;
use contest_base::units::Bytes;
use std::path::{Path, PathBuf};

const DEFAULT_MEMORY_LIMIT: Bytes = Bytes::mebi(1024);

#[derive(Clone, Debug, Default)]
pub struct SuiteFile {
    pub path: PathBuf,
    pub suite: Suite,
    /// Whether `Lines` and `Float` overlook spaces at line ends and blank lines at the end.
    pub trim: bool,
    pub files: NamedFiles,
    /// Set for a heuristic task, whose cases have scores.
    pub goal: Option<Goal>,
    /// Where the `extend` entries look, whether or not anything is there.
    pub folders: Vec<PathBuf>,
    /// Probable mistakes that stop nothing.
    pub warnings: Vec<String>,
}

impl SuiteFile {
    /// `None` if the problem has no suite.
    pub fn of(problem: &Problem) -> Result<Option<Self>> {
        Self::load(&problem.suite_path()?, problem.url().as_ref(), Some(problem.alias()))
    }

    /// `alias` is the problem's, which cargo-compete names its default `extend` folder after.
    pub fn load(path: &Path, url: Option<&Url>, alias: Option<&str>) -> Result<Option<Self>> {
        if !path.exists() {
            return Ok(None);
        }
        Self::parse(&files::read_text(path, SIZE_LIMIT)?, path, url, alias).map(Some)
    }

    pub(super) fn parse(
        text: &str,
        path: &Path,
        url: Option<&Url>,
        alias: Option<&str>,
    ) -> Result<Self> {
        let read = || {
            let document = yaml::parse(text)?;
            let mut suite = read::suite(&document)?;
            let found = extend::apply(&mut suite, &document, &extend::Origin { path, url, alias })?;
            let switch = [("true", true), ("false", false)];
            Ok(Self {
                path: path.to_owned(),
                trim: document.get("trim").map_or(Ok(false), |node| choice(node, &switch))?,
                files: named_files(&document, &suite)?,
                goal: document.get("score").map(|node| choice(node, &Goal::NAMED)).transpose()?,
                folders: found.folders,
                warnings: found.warnings,
                suite,
            })
        };
        read().map_err(|fault| placed(path, fault))
    }

    pub fn case(&self, name: &str) -> Result<&Case> {
        let cases = &self.suite.cases;
        cases.iter().find(|case| case.name == name).with_context(|| {
            let near = suggest(name, cases.iter().map(|case| &*case.name));
            format!("no case is named `{name}`; {near}")
        })
    }

    pub fn memory(&self) -> Bytes {
        self.suite.memory_limit.unwrap_or(DEFAULT_MEMORY_LIMIT)
    }

    /// A judge with no limit of its own lets the stack take all of the memory.
    pub fn stack(&self, judge: &Judge) -> Bytes {
        judge.stack.unwrap_or(self.memory())
    }

    /// The command or the Rust file under the key `checker` or `interactor`.
    pub fn tool(&self, role: Role) -> Option<&str> {
        match (role, &self.suite.matching) {
            (Role::Interactor, _) => self.suite.interactor.as_deref(),
            (Role::Checker, Match::Testlib(command)) => Some(command),
            (Role::Checker, _) => None,
        }
    }

    /// False where a program or a score decides, so that a case can fail without an answer.
    pub fn needs_answers(&self) -> bool {
        self.goal.is_none() && self.suite.interactor.is_none() && !self.suite.matching.is_checker()
    }
}

fn named_files(document: &Node, suite: &Suite) -> Result<NamedFiles> {
    let Some(node) = document.get("files") else { return Ok(NamedFiles::default()) };
    if suite.kind == Kind::Interactive {
        return Err(
            node.fault("an interactive task talks on standard input and output, not `files`")
        );
    }
    check_keys(node, &["in", "out"])?;
    let [input, output] = ["in", "out"].map(|key| node.get(key).map(Node::text).transpose());
    NamedFiles::new(input?, output?).map_err(|cause| node.fault(cause))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn faults_name_the_file_the_line_and_the_cause() {
        let table = [
            ("", "main.yml:1: the file is empty"),
            ("match: Lines", "main.yml:1: `type` is missing"),
            (
                "type: Batch\ncases:\n  - in: a\n    output: a",
                "main.yml:4: unknown key `output`; did you mean `out`?",
            ),
            ("type: Batch\ncases:\n  - in: a\n    result: a", "main.yml:4: unknown key `result`"),
            ("type: Batch\ncases:\n  - in: a\nout: a", "main.yml:4: `out` has no meaning here"),
            (
                "type: Batch\ntime_limit: 1s",
                "main.yml:2: unknown key `time_limit`; did you mean `timelimit`?",
            ),
            (
                "type: Batch\ncases:\n  - in: a\n    out: a\n    out: b",
                "main.yml:5: `out` appears twice",
            ),
            ("type: Batch\ncases:\n  - out: a", "main.yml:3: `in` is missing"),
            ("type: Batch\ncases:\n  - in: [1, 2]", "main.yml:3: expected text"),
            ("type: Batch\ntimelimit: soon", "main.yml:2: `soon` is not a time limit"),
            ("type: Batch\nmemorylimit: 64", "main.yml:2: `64` is not a size"),
            ("type: Batch\nmatch: Line", "main.yml:2: `Line` is not one of"),
            ("type: Batch\nmatch:\n  Float:\n    relative_eror: 1", "main.yml:4: unknown key"),
            ("type: Batch\ncases:\n  - in: \"a\n", "main.yml:3:"),
            (
                "type: Batch\nmatch: {Float: {absolute_error: 1e6}}",
                "main.yml:2: `absolute_error`: a tolerance of 1e6",
            ),
            ("type: Batch\nscore: high", "main.yml:2: `high` is not one of max, min"),
            ("type: Batch\nscores: max", "main.yml:2: unknown key `scores`"),
            ("type: Batch\nfiles: {out: ../a}", "main.yml:2: \"../a\" does not name a file inside"),
            ("type: Batch\nfiles: {input: a}", "main.yml:2: unknown key `input`"),
            ("type: Interactive\nfiles: {in: a}", "main.yml:2: an interactive task"),
        ];
        for (text, start) in table {
            let fault = SuiteFile::parse(text, Path::new("main.yml"), None, None).unwrap_err();
            assert!(fault.to_string().starts_with(start), "{fault}");
        }
    }

    #[test]
    fn only_cargo_competes_own_entry_may_match_nothing() {
        let folder = tempfile::tempdir().unwrap();
        files::write(&folder.path().join("full/in/1.txt"), "").unwrap();
        for (entry, cases, warning) in [
            ("path: ./Ex_1, in: /in/*.txt, out: /out/*.txt", 0, None),
            ("path: ./alias, in: /in/*.txt, out: /out/*.txt", 0, None),
            ("path: ./lost, in: /in/*.txt, out: /out/*.txt", 0, Some("lost")),
            ("path: ./ex-1, in: '*.in', out: '*.out'", 0, Some("`*.in` matches no file")),
            ("path: full, in: ./in/*.txt", 1, None),
            ("path: full, in: ./in/*.txt, out: /ans/*", 1, Some("`/ans/*` matches no file")),
        ] {
            let text = format!("type: Batch\nextend: [{{type: Text, {entry}}}]");
            let path = folder.path().join("ex-1.yml");
            let file = SuiteFile::parse(&text, &path, None, Some("alias")).unwrap();
            assert_eq!(file.suite.cases.len(), cases, "{entry}");
            assert_eq!(file.warnings.len(), usize::from(warning.is_some()), "{entry}");
            assert!(file.warnings.concat().contains(warning.unwrap_or_default()), "{entry}");
        }
    }
}
