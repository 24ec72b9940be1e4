//! The one way to run the compiler: on a text, once for each content.
//!
//! The compiler works in a fresh folder, which is renamed to the entry's key when it has finished.
//! So an entry is whole or absent, and a compiler that outlives us can never replace one.

use super::crates::Libraries;
use super::environment;
use super::toolchain::Compiler;
use crate::cargo::Diagnostic;
use anyhow::{Context, Result, bail};
use contest_base::cache::{self, Stamp, inputs, inputs::Inputs};
use contest_base::{files, log};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;
use tempfile::TempDir;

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

#[derive(Clone, Hash)]
pub struct Compilation {
    /// The workspace's folder for our files.
    pub scratch: PathBuf,
    pub compiler: Compiler,
    pub text: String,
    pub edition: u16,
    /// Without `--emit` among them, the output is a program.
    pub flags: Vec<String>,
    /// What `env!` finds. The user's own variables are kept from the compiler.
    pub variables: Vec<(String, String)>,
    pub libraries: Libraries,
    pub root: Root,
    /// The output's file name. The compiler finds a library only under a name such as `libkit.rmeta`.
    pub output_name: String,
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

    /// The errors as the compiler words them.
    pub fn errors(&self) -> String {
        let errors = self.diagnostics.iter().filter(|found| found.is_error());
        let text: String = errors.filter_map(|error| error.rendered.as_deref()).collect();
        text.trim_end().to_owned()
    }
}

#[derive(Deserialize, Serialize)]
struct Record {
    diagnostics: Vec<Diagnostic>,
    /// The other files that the text named.
    inputs: Inputs,
    output: Option<Stamp>,
}

impl Compilation {
    /// A whole program, with no flags and no crates.
    pub fn new(scratch: PathBuf, compiler: &Compiler, text: String, edition: u16) -> Self {
        Self {
            scratch,
            compiler: compiler.clone(),
            text,
            edition,
            flags: Vec::new(),
            variables: Vec::new(),
            libraries: Libraries::default(),
            root: Root::Whole,
            output_name: format!("main{}", std::env::consts::EXE_SUFFIX),
            series: None,
        }
    }

    /// Errors in the text are among the diagnostics. An `Err` is never the text's fault.
    pub fn run(&self) -> Result<Compiled> {
        let entry = cache::BUILDS.folder(&self.scratch).join(files::digest(self));
        let known = self.recall(&entry);
        self.log_lookup(known.is_some());
        if let Some(known) = known {
            return Ok(known);
        }
        let compiled = match &self.series {
            Some(series) => self.run_in_series(series, &entry)?,
            None => self.run_alone(&entry)?,
        };
        cache::trim(&self.scratch);
        Ok(compiled)
    }

    /// For a [`Root::Whole`] whose output is large: stores only what `summarise` makes of it.
    pub fn summary<T: Serialize + DeserializeOwned>(
        &self,
        summarise: impl FnOnce(Compiled) -> Result<T>,
    ) -> Result<T> {
        let name = format!("summary-{}.json", files::digest(self));
        let entry = cache::ANSWERS.folder(&self.scratch).join(name);
        let known = files::recall(&entry);
        self.log_lookup(known.is_some());
        if let Some(known) = known {
            cache::touch(&entry);
            return Ok(known);
        }
        let folder = self.fresh_folder()?;
        let summary = summarise(self.compile_in(folder.path(), None)?)?;
        files::remember(&entry, &summary);
        Ok(summary)
    }

    fn log_lookup(&self, is_hit: bool) {
        let program = self.compiler.path.file_name().unwrap_or_default().display();
        log::lookup(is_hit, format_args!("{program} {}", self.flags.join(" ")));
    }

    fn recall(&self, entry: &Path) -> Option<Compiled> {
        let Record { diagnostics, inputs, output } = files::recall(&entry.join(RECORD))?;
        let compiled = Compiled { output: entry.join(&self.output_name), diagnostics };
        let is_whole =
            compiled.has_failed() || output.is_some() && output == Stamp::of(&compiled.output);
        if !is_whole || !inputs.are_unchanged() {
            return None;
        }
        cache::touch(&entry.join(RECORD));
        Some(compiled)
    }

    fn fresh_folder(&self) -> Result<TempDir> {
        let shelf = cache::BUILDS.folder(&self.scratch);
        let folder = fs::create_dir_all(&shelf).and_then(|()| tempfile::tempdir_in(&shelf));
        folder.with_context(|| format!("cannot write in {}", files::shown(&shelf)))
    }

    fn run_alone(&self, entry: &Path) -> Result<Compiled> {
        self.compile_and_store(self.fresh_folder()?.path(), None, entry)
    }

    /// The compiler reuses its work only if the paths are what they were. So each run gets a new
    /// folder with the old name, and a compiler that is still running is left in the deleted one.
    fn run_in_series(&self, series: &str, entry: &Path) -> Result<Compiled> {
        let name = files::digest((series, &self.compiler.release));
        let home = cache::WORK.folder(&self.scratch).join(name);
        let _lock = files::lock(&home.join("lock"))?;
        if let Some(known) = self.recall(entry) {
            return Ok(known);
        }
        let (folder, state) = (home.join("crate"), home.join("incremental"));
        fs::remove_dir_all(&folder).ok();
        if fs::create_dir(&folder).is_ok()
            && let Ok(compiled) = self.compile_and_store(&folder, Some(&state), entry)
        {
            return Ok(compiled);
        }
        // Windows keeps a folder in which a process is working, and damaged state can crash the compiler.
        fs::remove_dir_all(&state).ok();
        self.run_alone(entry)
    }

    fn compile_and_store(
        &self,
        folder: &Path,
        state: Option<&Path>,
        entry: &Path,
    ) -> Result<Compiled> {
        let started = SystemTime::now();
        let compiled = self.compile_in(folder, state)?;
        // A missing file is on no list, so nothing would tell when it has come.
        if self.root != Root::Whole && compiled.has_failed() {
            return Ok(compiled);
        }
        let mut read = inputs::listed_in(&folder.join(FILES_READ), folder);
        read.retain(|path| *path != folder.join(SOURCE));
        let record = Record {
            diagnostics: compiled.diagnostics,
            inputs: Inputs::read_after_build(read, started),
            output: Stamp::of(&compiled.output),
        };
        self.store(&record, folder, entry)
            .with_context(|| format!("cannot write {}", files::shown(entry)))?;
        Ok(Compiled { output: entry.join(&self.output_name), diagnostics: record.diagnostics })
    }

    fn store(&self, record: &Record, folder: &Path, entry: &Path) -> Result<()> {
        fs::write(folder.join(RECORD), serde_json::to_vec(record)?)?;
        fs::create_dir_all(cache::BUILDS.folder(&self.scratch))?;
        if self.recall(entry).is_none() {
            fs::remove_dir_all(entry).ok();
        }
        match files::rename(folder, entry) {
            // Another process has stored the same entry meanwhile, which is as good.
            Err(_) if self.recall(entry).is_some() => Ok(()),
            renamed => Ok(renamed?),
        }
    }

    /// `state` is the folder for an incremental build's.
    fn compile_in(&self, folder: &Path, state: Option<&Path>) -> Result<Compiled> {
        let source = folder.join(SOURCE);
        fs::write(&source, &self.text)
            .with_context(|| format!("cannot write {}", files::shown(&source)))?;
        let mut command = self.command(state);
        let output = log::output(command.current_dir(folder))
            .with_context(|| format!("cannot run {}", self.compiler.path.display()))?;

        let stderr = String::from_utf8_lossy(&output.stderr);
        let diagnostics = stderr.lines().filter_map(|line| serde_json::from_str(line).ok());
        let compiled =
            Compiled { output: folder.join(&self.output_name), diagnostics: diagnostics.collect() };
        // A crash has another status, and a failed link or a full disk has no place in the code.
        let is_rejected =
            output.status.code() == Some(1) && compiled.diagnostics.iter().any(is_about_the_code);
        if !output.status.success() && !is_rejected {
            let cause = if compiled.has_failed() { compiled.errors() } else { stderr.into_owned() };
            bail!("rustc {} failed:\n{cause}", self.compiler.release);
        }
        Ok(compiled)
    }

    fn command(&self, state: Option<&Path>) -> Command {
        let mut command = Command::new(&self.compiler.path);
        environment::keep_only_needed(&mut command);
        command.envs(self.variables.iter().cloned());
        match &self.root {
            Root::File(path) => command.arg(path),
            Root::Whole | Root::WithModules => command.arg(SOURCE),
        };
        command.args([&format!("--edition={}", self.edition), "--error-format=json"]);
        command.args(&self.flags).args(self.libraries.flags()).args(["-o", &self.output_name]);
        if let Some(state) = state {
            command.arg(format!("-Cincremental={}", state.display()));
        }
        if self.root != Root::Whole {
            command.arg(format!("--emit=dep-info={FILES_READ}"));
            if !self.flags.iter().any(|flag| flag.starts_with("--emit")) {
                command.arg("--emit=link");
            }
        }
        command
    }
}

fn is_about_the_code(diagnostic: &Diagnostic) -> bool {
    diagnostic.is_error() && (!diagnostic.spans.is_empty() || diagnostic.code().starts_with('E'))
}
