//! Lays a case out as files in a launcher's folder.

use super::job::Job;
use super::launcher::Launcher;
use anyhow::{Context, Result};
use contest_base::files;
use contest_workspace::suite::{Case, Data, NamedFiles, SIZE_LIMIT};
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};

const INPUT: &str = "input.txt";

/// One case, laid out as files.
pub(super) struct Staged {
    pub input: PathBuf,
    pub expected: Option<String>,
}

impl Staged {
    pub fn answer_size(&self) -> u64 {
        self.expected.as_ref().map_or(0, String::len) as u64
    }

    /// The answer as a file, which is empty if there is none.
    pub fn answer_file(&self, launcher: &Launcher) -> Result<PathBuf> {
        let empty = launcher.file("no-answer.txt");
        match &self.expected {
            Some(text) => launcher.write("answer.txt", text),
            None if empty.exists() => Ok(empty),
            None => launcher.write("no-answer.txt", ""),
        }
    }

    /// Gives the job an empty folder of its own, with the input in it if that has a name.
    pub fn move_to_own_folder(
        &self,
        launcher: &Launcher,
        job: &mut Job,
        names: &NamedFiles,
    ) -> Result<()> {
        job.folder = launcher.file("case");
        if job.folder.exists() {
            fs::remove_dir_all(&job.folder).context("cannot clear the last case's folder")?;
        }
        for name in names.input().into_iter().chain(names.output()) {
            fs::create_dir_all(job.folder.join(name).with_file_name(""))?;
        }
        if let Some(name) = names.input() {
            // A copy, so that the checker's input is safe from the solution.
            fs::copy(&self.input, job.folder.join(name)).with_context(|| {
                format!("cannot write {name} in {}", files::with_slashes(&job.folder))
            })?;
            job.stdin = None;
        }
        Ok(())
    }
}

pub(super) fn stage(launcher: &Launcher, case: &Case) -> Result<Staged> {
    let input = match &case.input {
        Data::Text(text) => launcher.write(INPUT, text)?,
        Data::File(path) => {
            let input = launcher.fresh_file(INPUT);
            copy_clean(path, &input).with_context(|| {
                format!("cannot copy {} to {}", files::shown(path), files::with_slashes(&input))
            })?;
            input
        }
    };
    let expected = match &case.expected {
        None => None,
        Some(Data::Text(text)) => Some(text.to_string()),
        Some(Data::File(path)) => Some(files::read_text(path, SIZE_LIMIT)?),
    };
    Ok(Staged { input, expected })
}

/// What [`files::read_text`] does, without holding the whole input in memory.
fn copy_clean(from: &Path, to: &Path) -> std::io::Result<()> {
    let decoded = DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(File::open(from)?);
    let mut reader = BufReader::with_capacity(1 << 16, decoded);
    let mut writer = BufWriter::with_capacity(1 << 16, File::create(to)?);
    let mut chunk = Vec::new();
    loop {
        chunk.clear();
        if std::io::Read::take(&mut reader, 1 << 16).read_until(b'\r', &mut chunk)? == 0 {
            return writer.flush();
        }
        if chunk.ends_with(b"\r") && reader.fill_buf()?.starts_with(b"\n") {
            chunk.pop();
        }
        writer.write_all(&chunk)?;
    }
}
