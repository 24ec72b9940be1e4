//! Cases that a suite keeps in files of their own.

use super::read::{self, apply_overrides, check_keys, choice};
use super::yaml::Node;
use super::{Case, Data, Suite, pairs};
use crate::Url;
use anyhow::{Context, Result};
use contest_base::Remark;
use contest_base::files;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// The globs of cargo-compete's own entries.
pub const INPUT_GLOB: &str = "/in/*.txt";
pub const ANSWER_GLOB: &str = "/out/*.txt";

/// The problem that a suite belongs to.
pub struct Origin<'a> {
    pub url: Option<&'a Url>,
    pub alias: Option<&'a str>,
}

/// Where one entry looks for its files.
struct Source<'a> {
    folder: PathBuf,
    inputs: &'a str,
    answers: Option<&'a str>,
    /// False for the entries that cargo-compete writes whether or not there are files.
    expects_files: bool,
}

/// Adds the cases of each `extend` entry.
pub fn apply(suite: &mut Suite, document: &Node, origin: &Origin) -> Result<()> {
    let trim = read::trim(document)?;
    for entry in document.items("extend")? {
        check_keys(entry, &["type", "path", "in", "out", "timelimit", "match", "problem"])?;
        let Some(source) = source(entry, &suite.path, origin)? else {
            let note = "system test cases are skipped: cargo-compete has not downloaded them";
            suite.remarks.push(Remark::Note(note.into()));
            continue;
        };
        let list = |glob| {
            matching_files(&source.folder, glob).map_err(|error| entry.fault(format!("{error:#}")))
        };
        let inputs = list(source.inputs)?;
        let mut answers = source.answers.map(list).transpose()?.unwrap_or_default();
        if suite.needs_answers() && source.answers.is_some() {
            suite.remarks.extend(add_stray_answers(&source.folder, &inputs, &mut answers)?);
        }
        let unmatched = match (inputs.is_empty(), answers.is_empty()) {
            _ if !source.expects_files => None,
            (true, _) => Some(source.inputs),
            (false, true) if suite.needs_answers() => source.answers,
            _ => None,
        };
        if let Some(glob) = unmatched {
            suite.remarks.push(Remark::Warning(format!(
                "{}:{}: `{glob}` matches no file in {}",
                files::shown(&suite.path),
                entry.line,
                files::shown(&source.folder)
            )));
        }
        for (name, input) in inputs {
            let expected = answers.remove(&name).map(Data::File);
            let mut case =
                Case { input: Data::File(input), expected, ..Case::new(&name, "", None, suite) };
            apply_overrides(&mut case, entry, trim)?;
            suite.cases.push(case);
        }
        if let Some(orphan) = answers.values().next() {
            return Err(entry.fault(format!("{} has no input file", files::shown(orphan))));
        }
        suite.folders.push(source.folder);
    }
    // An interactor may hold its own secret, and need no input.
    if suite.interactor.is_some() && suite.cases.is_empty() {
        suite.cases.push(Case::new("#1", "", None, suite));
    }
    Ok(())
}

/// Gives an input without an answer the one that its glob has missed, as `*.out` misses `2.ans`.
fn add_stray_answers(
    folder: &Path,
    inputs: &BTreeMap<String, PathBuf>,
    answers: &mut BTreeMap<String, PathBuf>,
) -> Result<Option<Remark>> {
    if inputs.keys().all(|name| answers.contains_key(name)) {
        return Ok(None);
    }
    let mut first = None;
    for entry in walkdir::WalkDir::new(folder).follow_links(true).sort_by_file_name() {
        let path = entry?.into_path();
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let Some(input) = inputs.get(&name) else { continue };
        // It lies beside the input, or in a folder beside the input's.
        let is_near =
            input.parent() == path.parent() || input.ancestors().nth(2) == path.ancestors().nth(2);
        let is_answer =
            *input != path && path.is_file() && pairs::is_answer(path.strip_prefix(folder)?);
        if is_near && is_answer && !answers.contains_key(&name) {
            first.get_or_insert(files::shown(&path));
            answers.insert(name, path);
        }
    }
    Ok(first.map(|path| {
        Remark::Warning(format!("{path} is used as an answer, though the glob `out` misses it"))
    }))
}

/// `None` for system tests that have not been downloaded.
fn source<'a>(entry: &'a Node, suite: &Path, origin: &Origin) -> Result<Option<Source<'a>>> {
    let is_text = choice(entry.require("type")?, &[("Text", true), ("SystemTestCases", false)])?;
    if !is_text {
        let own = entry
            .get("problem")
            .map(|node| node.text()?.parse().map_err(|error| node.fault(error)))
            .transpose()?;
        let folder = own.as_ref().or(origin.url).and_then(downloads);
        return Ok(folder.filter(|folder| folder.is_dir()).map(|folder| Source {
            folder,
            inputs: INPUT_GLOB,
            answers: Some(ANSWER_GLOB),
            expects_files: false,
        }));
    }
    let path = entry.require("path")?.text()?;
    let inputs = entry.require("in")?.text()?;
    let answers = entry.get("out").map(Node::text).transpose()?;
    // The suite's own name may be the alias in another style: `ex-1.yml` has `./Ex_1`.
    let bare = |name: &str| name.replace(['-', '_'], "").to_lowercase();
    let stem = suite.file_stem().unwrap_or_default().to_string_lossy();
    let is_own_folder = path
        .strip_prefix("./")
        .is_some_and(|name| bare(name) == bare(&stem) || Some(name) == origin.alias);
    let is_default = is_own_folder && inputs == INPUT_GLOB && answers == Some(ANSWER_GLOB);
    let folder = suite.with_file_name("").join(path).components().collect();
    Ok(Some(Source { folder, inputs, answers, expects_files: !is_default }))
}

/// Where cargo-compete keeps a problem's system tests.
fn downloads(url: &Url) -> Option<PathBuf> {
    let base = dirs::cache_dir()?.join("cargo-compete/system-test-cases").join(&url.host);
    Some(url.segments.iter().fold(base, |path, segment| path.join(segment)))
}

/// Letter case makes no difference. As in `.gitignore`, a glob without a slash matches at any depth.
fn matches(glob: &str, path: &Path) -> bool {
    let anchored = if glob.contains('/') {
        glob.trim_start_matches("./").trim_start_matches('/').into()
    } else {
        format!("**/{glob}")
    };
    // The root before both keeps a first `!` from meaning "not".
    let rooted = |text: &str| format!("/{}", text.to_ascii_lowercase());
    fast_glob::glob_match(rooted(&anchored), rooted(&files::with_slashes(path)))
}

/// By file stem.
fn matching_files(base: &Path, glob: &str) -> Result<BTreeMap<String, PathBuf>> {
    fast_glob::validate(glob).with_context(|| format!("`{glob}` is not a glob"))?;
    let mut found = BTreeMap::new();
    if !base.exists() {
        return Ok(found);
    }
    for entry in walkdir::WalkDir::new(base).follow_links(true) {
        let path = entry?.into_path();
        if matches(glob, path.strip_prefix(base)?) && path.is_file() {
            let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            if let Some(twin) = found.insert(name, path.clone()) {
                anyhow::bail!(
                    "{} and {} are the same case",
                    files::shown(&twin),
                    files::shown(&path)
                );
            }
        }
    }
    Ok(found)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_that_the_glob_misses_is_used() {
        let folder = tempfile::tempdir().unwrap();
        for name in ["1.in", "1.out", "2.in", "2.ans", "3.in", "3.png"] {
            files::write(&folder.path().join(name), "").unwrap();
        }
        let text = "type: Batch\nextend: [{type: Text, path: ., in: '*.in', out: '*.out'}]";
        let suite = Suite::parse(text, &folder.path().join("a.yml"), None, None).unwrap();
        assert_eq!(suite.cases[1].expected, Some(Data::File(folder.path().join("2.ans"))));
        assert_eq!(suite.cases[2].expected, None);
        assert!(suite.remarks[0].text().contains("2.ans is used"));
    }

    #[test]
    fn globs_match_as_in_gitignore_and_in_any_letter_case() {
        let table = [
            ("*.txt", "a.txt", true),
            ("*.txt", "in/deep/A.TXT", true),
            ("*.txt", "a.txt.bak", false),
            ("/in/*.txt", "in/a.txt", true),
            ("./in/*.txt", "in/a.txt", true),
            ("in/*.txt", "in/deep/a.txt", false),
            ("in/*.txt", "other/in/a.txt", false),
            ("in/**/*.txt", "in/a.txt", true),
            ("in/**", "in/deep/a", true),
            ("*.{out,ans}", "1.ans", true),
            ("[A-C]?.in", "b1.in", true),
            ("[!0-9].in", "1.in", false),
            ("!hard/*.in", "!hard/1.in", true),
            ("!hard/*.in", "easy/1.in", false),
            ("例*.in", "例题.in", true),
        ];
        for (glob, path, expected) in table {
            assert_eq!(matches(glob, Path::new(path)), expected, "{glob} on {path}");
        }
    }
}
