//! A small helper process that starts programs for us, one at a time.
//!
//! A child's peak memory starts at its parent's, so the parent has to be small. The launcher also
//! outlives us by a moment: when its input closes, however we ended, it kills what it started and
//! removes its folder.

pub use super::job::{End, Job, Limits, Usage};

use super::job::Part;
use super::{Inherited, supervise, system};
use anyhow::{Context, Result, anyhow};
use contest_base::files;
use serde::Serialize;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};

/// The first argument that makes `contest` a launcher.
pub const ARGUMENT: &str = "--serve-as-launcher";

pub struct Launcher {
    process: Child,
    replies: BufReader<ChildStdout>,
    folder: PathBuf,
    /// A second launcher, kept for the next interactive case.
    partner: Option<Box<Launcher>>,
}

impl Launcher {
    pub fn start() -> Result<Self> {
        let mut command = Command::new(std::env::current_exe()?);
        command.arg(ARGUMENT).stdin(Stdio::piped()).stdout(Stdio::piped());
        // Out of reach of the terminal's Ctrl-C, so that it can clean up after it.
        system::detach(&mut command);
        let mut process = command.spawn().context("cannot start the launcher")?;
        let replies = BufReader::new(process.stdout.take().expect("stdout is piped"));
        let mut launcher = Self { process, replies, folder: PathBuf::new(), partner: None };
        launcher.folder = launcher.reply()?;
        Ok(launcher)
    }

    /// A path in this launcher's temporary folder.
    pub fn file(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    /// A folder in that one. Unlike a temporary folder of the caller's own, it goes on Ctrl-C too.
    pub fn inner_folder(&self, name: &str) -> Result<PathBuf> {
        let path = self.file(name);
        std::fs::create_dir_all(&path)
            .with_context(|| format!("cannot make {}", files::shown(&path)))?;
        Ok(path)
    }

    /// A path in that folder at which no file is left from an earlier job.
    pub fn fresh_file(&self, name: &str) -> PathBuf {
        let path = self.file(name);
        std::fs::remove_file(&path).ok();
        path
    }

    /// Writes a file in that folder. It is made anew, since truncating one makes some file systems
    /// flush it to disk.
    pub fn write(&self, name: &str, text: &str) -> Result<PathBuf> {
        let path = self.fresh_file(name);
        std::fs::write(&path, text)
            .with_context(|| format!("cannot write {}", files::with_slashes(&path)))?;
        Ok(path)
    }

    /// Fails if the folder has no room left, which would make any program seem to be at fault.
    pub fn ensure_room(&self) -> Result<()> {
        let probe = self.file("probe");
        let written = std::fs::write(&probe, [b'.'; 64 << 10]);
        std::fs::remove_file(probe).ok();
        written.with_context(|| {
            format!("the temporary folder {} is full", files::with_slashes(&std::env::temp_dir()))
        })
    }

    /// A job without input whose output goes to the files `NAME.out` and `NAME.err`.
    pub fn job(&self, name: &str, command: Vec<String>, folder: &Path, limits: Limits) -> Job {
        let [stdout, stderr] =
            ["out", "err"].map(|extension| self.file(name).with_extension(extension));
        Job {
            command,
            folder: folder.to_owned(),
            inherited: Inherited::All,
            env: Vec::new(),
            stdin: None,
            stdout,
            stderr,
            limits,
            part: Part::Alone,
        }
    }

    pub fn run(&mut self, job: &Job) -> Result<Usage> {
        let _timer = contest_base::log::child_called(job.command.join(" "));
        let requests = self.process.stdin.as_mut().expect("stdin is piped");
        requests.write_all((serde_json::to_string(job)? + "\n").as_bytes())?;
        self.reply().with_context(|| format!("cannot run `{}`", job.command.join(" ")))
    }

    /// A launcher for a job that runs at the same time as this one's.
    pub(super) fn take_partner(&mut self) -> Result<Self> {
        self.partner.take().map_or_else(Self::start, |partner| Ok(*partner))
    }

    pub(super) fn keep_partner(&mut self, partner: Self) {
        self.partner = Some(Box::new(partner));
    }

    fn reply<T: serde::de::DeserializeOwned>(&mut self) -> Result<T> {
        let mut line = String::new();
        self.replies.read_line(&mut line)?;
        let reply: Result<T, String> = serde_json::from_str(&line).context("the launcher ended")?;
        reply.map_err(|cause| anyhow!(cause))
    }
}

impl Drop for Launcher {
    fn drop(&mut self) {
        // Waiting closes its input first.
        self.process.wait().ok();
    }
}

/// The launcher's side: answers each line of standard input, which asks for a [`Job`], with its [`Usage`].
pub fn serve() -> Result<()> {
    fn send<T: Serialize>(reply: Result<T, String>) -> Result<()> {
        Ok(writeln!(std::io::stdout(), "{}", serde_json::to_string(&reply)?)?)
    }
    let folder = tempfile::Builder::new().prefix("contest-").tempdir();
    send(
        folder
            .as_ref()
            .map(|folder| folder.path())
            .map_err(|error| format!("cannot make a temporary folder: {error}")),
    )?;
    let alarm = system::Alarm::new()?;
    for line in std::io::stdin().lines() {
        let job = serde_json::from_str(&line?)?;
        send(supervise::run(&job, &alarm).map_err(|error| error.to_string()))?;
    }
    Ok(())
}
