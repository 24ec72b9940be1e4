//! `bundle -o FILE`, which never replaces the user's own work.

use anyhow::{Result, ensure};
use contest_base::{cache, files};
use contest_engine::submission;
use contest_workspace::Problem;
use std::path::{Path, PathBuf};

/// Inside the workspace, the only file that it replaces is an earlier bundle.
pub fn write(path: &Path, problem: &Problem, code: &str) -> Result<()> {
    if let Ok(old) = dunce::canonicalize(path) {
        ensure!(
            !is_in_workspace(&old, problem)? || is_bundle(&old, problem, code),
            "{} is in the workspace and is not a bundle as we wrote it, so it is not overwritten",
            files::with_slashes(path)
        );
    }
    files::write(path, code)?;
    files::remember(
        &receipt(&dunce::canonicalize(path)?, problem),
        &files::digest(code.as_bytes()),
    );
    Ok(())
}

/// Where the digest of the bundle last written to `file` is kept.
fn receipt(file: &Path, problem: &Problem) -> PathBuf {
    let name = format!("output-{}.json", files::digest(file));
    cache::ANSWERS.folder(&problem.workspace.scratch()).join(name)
}

/// Whether the file is an earlier bundle that nobody has edited since, or has this very `code`.
fn is_bundle(file: &Path, problem: &Problem, code: &str) -> bool {
    std::fs::read(file).is_ok_and(|old| old == code.as_bytes()) || is_as_written(file, problem)
}

/// Whether the file is a bundle that we wrote, and nobody has edited since.
pub fn is_as_written(file: &Path, problem: &Problem) -> bool {
    let Ok(old) = std::fs::read(file) else { return false };
    files::recall::<String>(&receipt(file, problem)) == Some(files::digest(&old[..]))
}

/// Libraries, modules and suites that lie outside its folder are part of the workspace too.
fn is_in_workspace(file: &Path, problem: &Problem) -> Result<bool> {
    let mut places = vec![problem.root().to_owned(), problem.suite_path()?];
    if let Some(config) = contest_workspace::nearest(problem.root(), "compete.toml") {
        places.extend(config.parent().map(Path::to_owned));
    }
    for package in &problem.workspace.metadata.packages {
        if package.source.is_none() {
            places.push(package.folder().to_owned());
            places.extend(package.targets.iter().map(|target| target.src_path.clone()));
        }
    }
    places.extend(submission::files_read(problem));
    let holds_file =
        |place: &PathBuf| dunce::canonicalize(place).is_ok_and(|real| file.starts_with(real));
    Ok(places.iter().any(holds_file))
}
