//! The folder beside a suite in which large cases are kept, as `in/NAME.txt` and `out/NAME.txt`.

use super::extend::{ANSWER_GLOB, INPUT_GLOB};
use super::layout::Layout;
use super::read;
use super::text::scalar;
use super::yaml::{self, Node};
use anyhow::{Context, Result};
use contest_base::files;
use std::fs;
use std::path::{Path, PathBuf};

pub struct Shelf {
    folder: PathBuf,
    /// Removed again unless the shelf is kept.
    new_files: Vec<PathBuf>,
}

impl Shelf {
    /// Finds the shelf of the suite at `path`, and adds its `extend` entry to `text` if that lacks one.
    /// It is named after the suite, unless files of another kind have that folder.
    pub fn of(path: &Path, text: &mut String) -> Result<Self> {
        let layout = Layout::of(text)?;
        let entries = entries(&layout.document);
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        for name in (1..).map(|number| super::numbered(&stem, number)) {
            let folder = path.with_file_name(&name);
            let mut users = entries.iter().filter(|entry| is(entry, "path", &name)).peekable();
            let is_free = users.peek().is_none()
                && !folder.is_file()
                && !["in", "out"].iter().any(|part| folder.join(part).exists());
            if users.any(is_plain) {
                return Ok(Self { folder, new_files: Vec::new() });
            }
            if is_free {
                *text = with_entry(&layout, &format!("./{name}"), INPUT_GLOB, ANSWER_GLOB)?;
                return Ok(Self { folder, new_files: Vec::new() });
            }
        }
        unreachable!("the names never end")
    }

    pub fn has(&self, name: &str) -> bool {
        ["in", "out"].iter().any(|part| self.file(part, name).symlink_metadata().is_ok())
    }

    /// `name` is one that the shelf does not have.
    /// The answer is written first, so that even a crash leaves no input that passes anything.
    pub fn put(&mut self, name: &str, input: &str, expected: Option<&str>) -> Result<()> {
        for (part, text) in [("out", expected), ("in", Some(input))] {
            let Some(text) = text else { continue };
            let path = self.file(part, name);
            // It is noted first, so that a half-written file is removed too.
            let staged = path.with_file_name(".partial");
            self.new_files.extend([staged.clone(), path.clone()]);
            write_by_way_of(&staged, &path, text)
                .with_context(|| format!("cannot write {}", files::shown(&path)))?;
        }
        Ok(())
    }

    pub fn keep(mut self) {
        self.new_files.clear();
    }

    fn file(&self, part: &str, name: &str) -> PathBuf {
        self.folder.join(part).join(format!("{name}.txt"))
    }
}

impl Drop for Shelf {
    fn drop(&mut self) {
        for path in self.new_files.iter().rev() {
            fs::remove_file(path).ok();
        }
        // Only empty folders go.
        for folder in [self.folder.join("in"), self.folder.join("out"), self.folder.clone()] {
            fs::remove_dir(folder).ok();
        }
    }
}

/// Unlike `files::create`, this does not wait for the disk, which for a thousand cases takes seconds.
fn write_by_way_of(staged: &Path, path: &Path, text: &str) -> std::io::Result<()> {
    fs::create_dir_all(path.with_file_name(""))?;
    fs::write(staged, text)?;
    files::rename(staged, path)
}

fn entries(document: &Node) -> &[Node] {
    document.get("extend").and_then(|list| list.list().ok()).unwrap_or_default()
}

/// Whether the entry's `key` is this path, however it starts and ends.
fn is(entry: &Node, key: &str, path: &str) -> bool {
    let bare = |path: &str| path.trim_start_matches("./").trim_matches('/').to_owned();
    entry.get(key).and_then(|node| node.text().ok()).is_some_and(|own| bare(own) == bare(path))
}

/// Whether the entry takes the shelf's files, under the suite's own rule and limit.
fn is_plain(entry: &Node) -> bool {
    is(entry, "in", INPUT_GLOB)
        && is(entry, "out", ANSWER_GLOB)
        && ["match", "timelimit"].iter().all(|key| entry.get(key).is_none())
}

/// The text with one more entry under `extend`, for a folder and the globs of its two kinds of file.
pub fn with_entry(layout: &Layout, folder: &str, inputs: &str, answers: &str) -> Result<String> {
    let [path, inputs, answers] = [folder, inputs, answers].map(scalar);
    let entry = |indent| {
        let margin = " ".repeat(indent);
        format!(
            "{margin}- type: Text\n{margin}  path: {path}\n\
             {margin}  in: {inputs}\n{margin}  out: {answers}\n"
        )
    };
    let before = read::suite(&layout.document)?;
    let is_sound = |text: &String| {
        yaml::parse(text).is_ok_and(|after| {
            entries(&after).len() == entries(&layout.document).len() + 1
                && read::suite(&after).is_ok_and(|suite| suite == before)
        })
    };
    layout.with_item("extend", entry).into_iter().find(is_sound).ok_or_else(|| {
        let cause = "cannot add to this list; write `extend` as one `- type:` entry after another";
        layout.fault("extend", cause)
    })
}
