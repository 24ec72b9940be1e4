//! Remembers which of the user's files a solution was last built from, for `watch`.

use contest_base::cache;
use contest_base::files;
use contest_workspace::Problem;
use std::path::{Path, PathBuf};

fn entry(problem: &Problem) -> PathBuf {
    let name = format!("read-{}.json", files::digest(&problem.target.src_path));
    cache::ANSWERS.folder(&problem.workspace.scratch()).join(name)
}

/// Empty for a solution that has not been built.
pub fn files_read(problem: &Problem) -> Vec<PathBuf> {
    files::recall(&entry(problem)).unwrap_or_default()
}

/// Fetched crates do not change, so their files are left out.
pub(crate) fn remember<'a>(problem: &Problem, paths: impl Iterator<Item = &'a Path>) {
    let packages = problem.workspace.metadata.packages.iter();
    let fetched: Vec<_> = packages.filter(|package| package.source.is_some()).collect();
    let own =
        paths.filter(|path| !fetched.iter().any(|package| path.starts_with(package.folder())));
    let own: Vec<_> = own.map(Path::to_owned).collect();
    if own != files_read(problem) {
        files::remember(&entry(problem), &own);
    }
}
