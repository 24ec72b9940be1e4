//! The files that a bundle is made from, read once, and how to point at a place in them.

use super::disk::{Disk, FileSystem};
use super::load::ModuleVerdicts;
use anyhow::{Result, ensure};
use contest_base::SolutionFailed;
use contest_base::files;
use contest_base::package::Package;
use contest_base::syntax::lex::{self, Fault, Lexed};
use contest_base::syntax::{FileId, Place};
use contest_base::units::Bytes;
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// Counted on each use, so that modules which include each other many times over run into it.
const TOTAL_LIMIT: Bytes = Bytes::mebi(32);
const USES_LIMIT: usize = 20_000;

pub struct Source {
    pub path: PathBuf,
    pub text: String,
    pub edition: u16,
}

pub struct Sources {
    disk: Box<dyn FileSystem>,
    /// A [`Place`] counts these from 1.
    files: Vec<Source>,
    parsed: FxHashMap<PathBuf, (FileId, Rc<Lexed>)>,
    snapshots: RefCell<FxHashMap<PathBuf, Rc<str>>>,
    /// Texts to use in place of what is on disk.
    edited: FxHashMap<PathBuf, String>,
    /// See [`Self::paths`].
    consulted: BTreeSet<PathBuf>,
    pub module_verdicts: ModuleVerdicts,
    uses: usize,
    total: u64,
}

impl Default for Sources {
    fn default() -> Self {
        Self::on(Disk)
    }
}

impl Sources {
    pub(super) fn on(disk: impl FileSystem + 'static) -> Self {
        Self {
            disk: Box::new(disk),
            files: Vec::new(),
            parsed: FxHashMap::default(),
            snapshots: RefCell::default(),
            edited: FxHashMap::default(),
            consulted: BTreeSet::new(),
            module_verdicts: ModuleVerdicts::default(),
            uses: 0,
            total: 0,
        }
    }

    pub(super) fn disk(&self) -> &dyn FileSystem {
        &*self.disk
    }

    /// A file's text, exactly as it was saved.
    pub(super) fn read_raw(&self, path: &Path) -> Result<String> {
        files::to_text(&self.disk.read(path)?, &files::shown(path))
    }

    /// Like [`Self::read_raw`], but the same text every time, even if the user saves meanwhile.
    pub fn snapshot(&self, path: &Path) -> Result<Rc<str>> {
        let mut snapshots = self.snapshots.borrow_mut();
        if !snapshots.contains_key(path) {
            snapshots.insert(path.to_owned(), self.read_raw(path)?.into());
        }
        Ok(snapshots[path].clone())
    }

    /// The path to [`Self::parse`] a file by. A text from [`Self::edit`] needs no file.
    pub(super) fn canonical(&self, path: &Path) -> std::io::Result<PathBuf> {
        if self.edited.contains_key(path) { Ok(path.to_owned()) } else { self.disk.canonical(path) }
    }

    /// `path` is canonical. Returns the file's number with its tokens.
    pub fn parse(
        &mut self,
        path: &Path,
        edition: u16,
        may_be_expression: bool,
    ) -> Result<(FileId, Rc<Lexed>)> {
        self.read(path, edition, |text, file| lex::parse(text, file, may_be_expression))
    }

    /// The same for a file of items in `package`. That of a fetched one is taken to be valid.
    pub(super) fn parse_items(
        &mut self,
        path: &Path,
        edition: u16,
        package: &Package,
    ) -> Result<(FileId, Rc<Lexed>)> {
        match package.source {
            Some(_) => self.read(path, edition, lex::parse_published),
            None => self.parse(path, edition, false),
        }
    }

    fn read(
        &mut self,
        path: &Path,
        edition: u16,
        lex: impl Fn(&str, FileId) -> Result<Lexed, Fault>,
    ) -> Result<(FileId, Rc<Lexed>)> {
        if !self.parsed.contains_key(path) {
            self.consult(path);
            let mut text = match self.edited.get(path) {
                Some(text) => files::clean(text),
                None => files::clean(&self.snapshot(path)?),
            };
            if text
                .strip_prefix("#!")
                .is_some_and(|rest| rest.trim_start_matches(' ').starts_with('/'))
            {
                text.replace_range(..2, "//");
            }
            let file = self.files.len() as FileId + 1;
            let lexed = lex(&text, file);
            self.files.push(Source { path: path.to_owned(), text, edition });
            let lexed = lexed.map_err(|fault| self.syntax_error(file, &fault))?;
            self.parsed.insert(path.to_owned(), (file, Rc::new(lexed)));
        }
        let (file, lexed) = self.parsed[path].clone();
        self.charge(path, self.files[file as usize - 1].text.len())?;
        Ok((file, lexed))
    }

    pub fn charge(&mut self, path: &Path, bytes: usize) -> Result<()> {
        self.uses += 1;
        self.total += bytes as u64;
        ensure!(
            self.uses <= USES_LIMIT,
            "{}: more than the limit of {USES_LIMIT} files to inline",
            files::shown(path)
        );
        ensure!(
            self.total <= TOTAL_LIMIT.0,
            "{}: more than the limit of {TOTAL_LIMIT} of source to inline",
            files::shown(path)
        );
        Ok(())
    }

    /// Makes later reads of `path` give `text`.
    pub fn edit(&mut self, path: &Path, text: String) {
        if self.edited.get(path) != Some(&text) {
            self.parsed.remove(path);
            self.edited.insert(path.to_owned(), text);
        }
    }

    /// Starts the count of the limits again.
    pub fn restart(&mut self) {
        (self.uses, self.total) = (0, 0);
    }

    pub fn get(&self, file: FileId) -> Option<&Source> {
        self.files.get((file as usize).checked_sub(1)?)
    }

    pub fn number(&self, path: &Path) -> Option<FileId> {
        Some(self.parsed.get(path)?.0)
    }

    /// Notes that the bundle depends on what is at `path`, even if nothing is there yet.
    pub(crate) fn consult(&mut self, path: &Path) {
        self.consulted.insert(path.to_owned());
    }

    /// Every file that was read or missed, also when loading has failed.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.consulted.iter().map(PathBuf::as_path)
    }

    pub fn syntax_error(&self, file: FileId, fault: &Fault) -> anyhow::Error {
        let place = Place { file, offset: fault.offset as u32 };
        SolutionFailed(self.point_at(place, &fault.cause)).into()
    }

    /// A message with its place before it and that line of code under it.
    pub fn point_at(&self, place: Place, message: &str) -> String {
        format!("{}: {message}\n{}", self.describe(place), self.excerpt(place))
    }

    /// `file:line:column`.
    pub fn describe(&self, place: Place) -> String {
        let Some(source) = self.get(place.file) else { return "generated code".into() };
        let before = &source.text[..place.offset as usize];
        let column = before.rsplit('\n').next().unwrap_or_default().chars().count() + 1;
        format!("{}:{}:{column}", files::shown(&source.path), before.matches('\n').count() + 1)
    }

    /// The line around a place, with a mark under it.
    fn excerpt(&self, place: Place) -> String {
        let Some(source) = self.get(place.file) else { return String::new() };
        let (before, after) = source.text.split_at(place.offset as usize);
        let mut left: Vec<_> = before.chars().rev().take_while(|&c| c != '\n').take(70).collect();
        left.reverse();
        let left = String::from_iter(left).trim_start().replace('\t', " ");
        let right: String = after.chars().take_while(|&c| c != '\n').take(70).collect();
        format!("    {left}{right}\n    {}^", " ".repeat(left.chars().count()))
    }
}
