//! Cases that a suite keeps in files of their own.

use super::read::{apply_overrides, check_keys, choice};
use super::yaml::Node;
use super::{Case, Data, Suite};
use crate::files;
use crate::workspace::Url;
use anyhow::Result;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// Adds the cases of each `extend` entry. `folder` holds the suite.
pub fn apply(suite: &mut Suite, document: &Node, folder: &Path, url: Option<&Url>) -> Result<()> {
    for entry in document.get("extend").map_or(Ok(&[][..]), Node::list)? {
        check_keys(entry, &["type", "path", "in", "out", "timelimit", "match", "problem"])?;
        let (base, globs) =
            if choice(entry.require("type")?, &[("Text", true), ("SystemTestCases", false)])? {
                (
                    folder.join(entry.require("path")?.text()?),
                    [entry.require("in")?.text()?, entry.require("out")?.text()?],
                )
            } else {
                let own = entry
                    .get("problem")
                    .map(|node| node.text()?.parse().map_err(|error| node.fault(error)))
                    .transpose()?;
                let Some(base) =
                    own.as_ref().or(url).and_then(downloads).filter(|base| base.is_dir())
                else {
                    suite.notes.push(
                        "system test cases are skipped: cargo-compete has not downloaded them"
                            .into(),
                    );
                    continue;
                };
                (base, ["/in/*.txt", "/out/*.txt"])
            };
        let [inputs, outputs] = globs.map(|glob| {
            matching_files(&base, glob).map_err(|error| entry.fault(format!("{error:#}")))
        });
        let (inputs, mut outputs) = (inputs?, outputs?);
        for (name, input) in inputs {
            let expected = outputs.remove(&name).map(Data::File);
            let mut case =
                Case { input: Data::File(input), expected, ..Case::new(&name, "", None, suite) };
            apply_overrides(&mut case, entry)?;
            suite.cases.push(case);
        }
        if let Some(orphan) = outputs.values().next() {
            return Err(entry.fault(format!("{} has no input file", files::shown(orphan))));
        }
    }
    // An interactor may hold its own secret, and need no input.
    if suite.interactor.is_some() && suite.cases.is_empty() {
        suite.cases.push(Case::new("#1", "", None, suite));
    }
    Ok(())
}

/// Where cargo-compete keeps a problem's system tests.
fn downloads(url: &Url) -> Option<PathBuf> {
    let base = dirs::cache_dir()?.join("cargo-compete/system-test-cases").join(&url.host);
    Some(url.segments.iter().fold(base, |path, segment| path.join(segment)))
}

/// By file stem. As in `.gitignore`, a glob without a slash matches at any depth.
fn matching_files(base: &Path, glob: &str) -> Result<BTreeMap<String, PathBuf>> {
    let anchored =
        if glob.contains('/') { glob.trim_start_matches('/').into() } else { format!("**/{glob}") };
    let glob = globset::GlobBuilder::new(&anchored)
        .literal_separator(true)
        .case_insensitive(true)
        .build()?
        .compile_matcher();
    let mut found = BTreeMap::new();
    // cargo-compete names this folder in every suite, whether or not it exists.
    if !base.exists() {
        return Ok(found);
    }
    for entry in walkdir::WalkDir::new(base).follow_links(true) {
        let path = entry?.into_path();
        if glob.is_match(path.strip_prefix(base)?) && path.is_file() {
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
