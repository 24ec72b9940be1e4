//! Picks the template that a new solution starts from.

use crate::leetcode::PLACEHOLDER;
use anyhow::Result;
use contest_base::files;
use contest_workspace::judge::{Judge, Judges};
use std::path::{Path, PathBuf};

const FOLDER: &str = "templates";
/// The name of the template for every judge that has none of its own.
const DEFAULT: &str = "default";
const FALLBACK: &str = "fn main() {\n    todo!();\n}\n";

/// The files in a workspace's `templates/`.
pub struct Templates(Vec<PathBuf>);

impl Templates {
    pub fn in_folder(home: &Path) -> Self {
        let entries = std::fs::read_dir(home.join(FOLDER)).into_iter().flatten().flatten();
        let mut paths: Vec<_> = entries.map(|it| it.path()).filter(|it| it.is_file()).collect();
        // Where `AtCoder.rs` stands beside `atcoder.rs`, the second counts.
        paths.sort_by(|one, other| other.cmp(one));
        Self(paths)
    }

    /// `configured` is the template in `compete.toml`. It is a whole program, as `default.rs` is,
    /// so neither suits a judge that supplies `main`.
    pub fn text_for(&self, judge: &Judge, configured: Option<&str>) -> Result<String> {
        match self.file_for(judge) {
            Some(path) => files::read_text(path, files::CONFIG_LIMIT),
            None if judge.wraps_submission() => Ok(PLACEHOLDER.into()),
            None => Ok(configured.unwrap_or(FALLBACK).into()),
        }
    }

    /// A note on the files that no judge would use, unless `judge` has a template of its own.
    pub fn note_on_unused(&self, judge: &Judge, judges: &Judges) -> Option<String> {
        if self.named(&judge.name).is_some() {
            return None;
        }
        let is_used = |path: &Path| {
            name_of(path).is_some_and(|name| name == DEFAULT || judges.named(&name).is_ok())
        };
        let is_rust = |path: &Path| path.to_string_lossy().to_lowercase().contains(".rs");
        let unused = self.0.iter().rev().filter(|path| is_rust(path) && !is_used(path));
        let unused: Vec<_> = unused.map(|path| files::shown(path)).collect();
        if unused.is_empty() {
            return None;
        }
        Some(format!(
            "no judge uses {}; this one's template would be {FOLDER}/{}.rs",
            unused.join(", "),
            judge.name
        ))
    }

    fn file_for(&self, judge: &Judge) -> Option<&PathBuf> {
        let own = self.named(&judge.name);
        if judge.wraps_submission() { own } else { own.or(self.named(DEFAULT)) }
    }

    fn named(&self, name: &str) -> Option<&PathBuf> {
        self.0.iter().find(|path| name_of(path) == Some(name.to_lowercase()))
    }
}

/// `atcoder` for `templates/AtCoder.rs`.
fn name_of(path: &Path) -> Option<String> {
    path.file_name()?.to_str()?.to_lowercase().strip_suffix(".rs").map(String::from)
}
