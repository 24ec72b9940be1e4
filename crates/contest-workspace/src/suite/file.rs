//! Reads a suite from its file.

use super::{Case, SIZE_LIMIT, Suite, extend, file_stem, lost, numbered, placed, read, yaml};
use crate::{Problem, Url};
use anyhow::Result;
use contest_base::files;
use std::collections::{HashMap, HashSet};
use std::path::Path;

impl Suite {
    /// `None` if the problem has no suite.
    pub fn of(problem: &Problem) -> Result<Option<Self>> {
        Self::load(&problem.suite_path()?, problem.url().as_ref(), Some(problem.alias()))
    }

    /// `alias` is the problem's, which cargo-compete names its default `extend` folder after.
    pub fn load(path: &Path, url: Option<&Url>, alias: Option<&str>) -> Result<Option<Self>> {
        if !path.exists() {
            return Ok(None);
        }
        let text = yaml::with_plain_line_ends(&files::read_raw(path, SIZE_LIMIT)?);
        Self::parse(&text, path, url, alias).map(Some)
    }

    pub(super) fn parse(
        text: &str,
        path: &Path,
        url: Option<&Url>,
        alias: Option<&str>,
    ) -> Result<Self> {
        let read = || {
            let document = yaml::parse(text)?;
            let mut suite = Self { path: path.to_owned(), ..read::suite(&document)? };
            lost::recover(&mut suite, &document, text)?;
            extend::apply(&mut suite, &document, &extend::Origin { url, alias })?;
            tell_twins_apart(&mut suite.cases);
            Ok(suite)
        };
        read().map_err(|fault| placed(path, fault))
    }
}

/// Two folders may each have a case `0000`. Some file systems do not tell letter case apart either.
fn tell_twins_apart(cases: &mut [Case]) {
    let own_stems: HashSet<_> =
        cases.iter().map(|case| file_stem(&case.name).to_lowercase()).collect();
    let mut numbers = HashMap::new();
    for case in cases {
        let stem = file_stem(&case.name);
        let number = numbers.entry(stem.to_lowercase()).or_insert(0);
        *number += 1;
        if *number == 1 {
            continue;
        }
        while own_stems.contains(&numbered(&stem, *number).to_lowercase()) {
            *number += 1;
        }
        case.twin_stem = Some(numbered(&stem, *number));
    }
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
            let fault = Suite::parse(text, Path::new("main.yml"), None, None).unwrap_err();
            assert!(fault.to_string().starts_with(start), "{fault}");
        }
    }

    #[test]
    fn no_two_cases_share_an_output_file() {
        let text = "type: Batch\ncases: [{name: a, in: x}, {name: A, in: x}, {name: a-2, in: x}]";
        let cases = Suite::parse(text, Path::new("main.yml"), None, None).unwrap().cases;
        assert_eq!(
            Vec::from_iter(cases.iter().map(Case::output_name)),
            ["a.txt", "A-3.txt", "a-2.txt"]
        );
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
            let file = Suite::parse(&text, &path, None, Some("alias")).unwrap();
            assert_eq!(file.cases.len(), cases, "{entry}");
            assert_eq!(file.remarks.len(), usize::from(warning.is_some()), "{entry}");
            assert!(format!("{:?}", file.remarks).contains(warning.unwrap_or_default()), "{entry}");
        }
    }
}
