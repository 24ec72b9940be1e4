//! `bundle -o FILE`, which never replaces the user's own work.

use anyhow::{Result, ensure};
use contest_base::cache;
use contest_base::files;
use contest_bundle::Bundler;
use contest_workspace::Problem;
use std::path::{Path, PathBuf};

pub fn check(path: &Path, problem: &Problem, bundler: &Bundler) -> Result<()> {
    let is_free = !is_users_work(path, problem, bundler)?;
    ensure!(is_free, "{} is a source file, and is not overwritten", path.display());
    Ok(())
}

pub fn write(path: &Path, problem: &Problem, code: &str) -> Result<()> {
    files::write(path, code)?;
    files::remember(&receipt(path, problem)?, &files::digest(code.as_bytes()));
    Ok(())
}

/// Where the digest of the bundle last written to `path` is kept.
fn receipt(path: &Path, problem: &Problem) -> Result<PathBuf> {
    let name = format!("output-{}.json", files::digest(dunce::canonicalize(path)?));
    Ok(cache::ANSWERS.folder(&problem.workspace.scratch()).join(name))
}

/// Whether `path` is a file of some target, or lies among sources or cases and is no bundle of ours.
fn is_users_work(path: &Path, problem: &Problem, bundler: &Bundler) -> Result<bool> {
    let Ok(path) = dunce::canonicalize(path) else { return Ok(false) };
    let real = |other: &Path| dunce::canonicalize(other).ok();
    let packages =
        || problem.workspace.metadata.packages.iter().filter(|package| package.source.is_none());
    let targets =
        || packages().flat_map(|package| package.targets.iter().map(|target| &*target.src_path));
    let is_config = path.file_name().is_some_and(|name| {
        ["Cargo.toml", "Cargo.lock", "compete.toml", "judges.toml"]
            .iter()
            .any(|config| name == *config)
    });
    let suite = problem.suite_path()?;
    if is_config
        || bundler
            .sources
            .paths()
            .chain(targets())
            .chain([&*suite])
            .any(|source| real(source).as_ref() == Some(&path))
    {
        return Ok(true);
    }
    let mut folders: Vec<_> =
        targets().chain([&*suite]).filter_map(Path::parent).map(Path::to_owned).collect();
    folders.extend(["stress", "templates"].map(|name| problem.package().folder().join(name)));
    folders.dedup();
    // The package's own top folder is the natural place for a bundle.
    folders.retain(|folder| folder != problem.package().folder());
    let is_ours = files::recall::<String>(&receipt(&path, problem)?)
        == std::fs::read(&path).ok().map(|old| files::digest(&old[..]));
    Ok(!is_ours
        && folders.iter().filter_map(|folder| real(folder)).any(|folder| path.starts_with(folder)))
}
