//! Runs the compiler on a text, once for each content.
//!
//! The compiler works in a fresh folder, which is renamed to the entry's key when it has finished.
//! So an entry is whole or absent, and a compiler that outlives us can never replace one.

use super::crates::Libraries;
use super::toolchain::Compiler;
use crate::cargo::Diagnostic;
use anyhow::{Context, Result};
use contest_base::cache::{self, inputs, inputs::Inputs};
use contest_base::files;
use contest_base::log;
use serde::{Deserialize, Serialize};
use std::fs;
use std::path::{Path, PathBuf};

/// What the compiler and the program call the text, in diagnostics and in panics.
pub const SOURCE: &str = "main.rs";
const RECORD: &str = "record.json";
const FILES_READ: &str = "read.d";

/// What a compilation's text is.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Root {
    /// The whole crate, as a bundle is.
    Whole,
    /// A root that takes in other files by their absolute paths.
    WithModules,
    /// The content of this file of the user's, which is compiled where it is.
    File(PathBuf),
}

#[derive(Clone)]
pub struct Compilation {
    /// The workspace's folder for our files.
    pub scratch: PathBuf,
    pub compiler: Compiler,
    pub text: String,
    pub edition: u16,
    /// Without `--emit` among them, the output is a program.
    pub flags: Vec<String>,
    pub libraries: Libraries,
    pub root: Root,
    /// Compilations of one series reuse each other's work, as the edits of one solution should.
    pub series: Option<String>,
}

pub struct Compiled {
    /// It exists unless there is an error among the diagnostics.
    pub output: PathBuf,
    pub diagnostics: Vec<Diagnostic>,
}

impl Compiled {
    pub fn has_failed(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }
}

#[derive(Deserialize, Serialize)]
struct Record {
    diagnostics: Vec<Diagnostic>,
    /// The other files that the text named.
    inputs: Inputs,
}

fn output_name() -> String {
    format!("main{}", std::env::consts::EXE_SUFFIX)
}

impl Compilation {
    pub fn run(&self) -> Result<Compiled> {
        let entry = cache::BUILDS.folder(&self.scratch).join(self.key());
        let known = recall(&entry);
        log::lookup(known.is_some(), format_args!("rustc {}", self.flags.join(" ")));
        if let Some(known) = known {
            return Ok(known);
        }
        let compile = || -> Result<Compiled> {
            fs::create_dir_all(cache::BUILDS.folder(&self.scratch))?;
            match &self.series {
                Some(series) => self.run_in_series(series, &entry),
                None => self.run_alone(&entry),
            }
        };
        let compiled = compile()?;
        cache::trim(&self.scratch);
        Ok(compiled)
    }

    fn key(&self) -> String {
        let Self { compiler, text, edition, flags, libraries, root, series, .. } = self;
        let compiler = (&compiler.path, &compiler.release);
        files::digest((compiler, text, edition, flags, libraries, root, series.is_some()))
    }

    fn run_alone(&self, entry: &Path) -> Result<Compiled> {
        let shelf = cache::BUILDS.folder(&self.scratch);
        let folder = tempfile::tempdir_in(&shelf)
            .with_context(|| format!("cannot write in {}", files::shown(&shelf)))?;
        self.run_in(folder.path(), None, entry)
    }

    /// The compiler reuses its work only if the paths are what they were. So each run gets a new
    /// folder with the old name, and a compiler that is still running is left in the deleted one.
    fn run_in_series(&self, series: &str, entry: &Path) -> Result<Compiled> {
        let name = files::digest((series, &self.compiler.release));
        let home = cache::WORK.folder(&self.scratch).join(name);
        let _lock = files::lock(&home.join("lock"))?;
        if let Some(known) = recall(entry) {
            return Ok(known);
        }
        let folder = home.join("crate");
        fs::remove_dir_all(&folder).ok();
        let state = home.join("incremental");
        let made = fs::create_dir(&folder).map_err(anyhow::Error::from);
        // Windows keeps a folder in which a process is working, and damaged state can crash the compiler.
        made.and_then(|()| self.run_in(&folder, Some(&state), entry)).or_else(|_| {
            fs::remove_dir_all(&state).ok();
            self.run_alone(entry)
        })
    }

    fn run_in(&self, folder: &Path, incremental: Option<&Path>, entry: &Path) -> Result<Compiled> {
        let source = folder.join(SOURCE);
        fs::write(&source, &self.text)
            .with_context(|| format!("cannot write {}", files::shown(&source)))?;
        let mut arguments = [self.flags.clone(), self.libraries.flags()].concat();
        arguments.extend(["-o".into(), output_name()]);
        arguments.extend(incremental.map(|state| format!("-Cincremental={}", state.display())));
        let reads_files = self.root != Root::Whole;
        arguments.extend(reads_files.then(|| format!("--emit=link,dep-info={FILES_READ}")));
        let root = if let Root::File(path) = &self.root { path } else { Path::new(SOURCE) };
        let diagnostics = self.compiler.compile_in(folder, root, self.edition, &arguments)?;
        let compiled = Compiled { output: entry.join(output_name()), diagnostics };
        // A missing file is on no list, so nothing would tell when it has come.
        if reads_files && compiled.has_failed() {
            return Ok(compiled);
        }

        let read = inputs::listed_in(&folder.join(FILES_READ), folder);
        let inputs = Inputs::read(read.into_iter().filter(|path| *path != source));
        let record = Record { diagnostics: compiled.diagnostics.clone(), inputs };
        let store = || -> Result<()> {
            fs::write(folder.join(RECORD), serde_json::to_vec(&record)?)?;
            if recall(entry).is_none() {
                fs::remove_dir_all(entry).ok();
            }
            // Another process may have stored the same entry meanwhile, which is as good.
            Ok(fs::rename(folder, entry).or_else(|error| recall(entry).map(drop).ok_or(error))?)
        };
        store().with_context(|| format!("cannot write {}", files::shown(entry)))?;
        Ok(compiled)
    }
}

fn recall(entry: &Path) -> Option<Compiled> {
    let Record { diagnostics, inputs } = files::recall(&entry.join(RECORD))?;
    cache::touch(&entry.join(RECORD));
    let compiled = Compiled { output: entry.join(output_name()), diagnostics };
    let is_whole = compiled.has_failed() || compiled.output.exists();
    (is_whole && inputs.are_unchanged()).then_some(compiled)
}
