//! Second solutions: Rust files that no manifest lists, whose first line has a listed problem's URL.
//!
//! Such a file is built in the place of that problem's own, and shares its suite and its stress file.

use crate::catalog::{Catalog, MAX_DEPTH, Solution};
use crate::heading::Heading;
use crate::lookup;
use rustc_hash::FxHashSet;
use std::ffi::OsStr;
use std::path::Path;

/// The Rust files in these folders are no solutions, whatever their first lines say.
const OTHER_FOLDERS: [&str; 6] =
    ["target", "testcases", "node_modules", "stress", "checkers", "interactors"];

impl Catalog {
    /// `file` is canonical. If the problem's own file is missing, this one is that, moved.
    pub(super) fn second_solution(&self, file: &Path) -> Option<Solution> {
        if file.extension()? != "rs" {
            return None;
        }
        let url = Heading::read(file).url?;
        let first = lookup::by_url(&Vec::from_iter(self.solutions()), &url)?;
        if !first.source.is_file() || first.source == file {
            return None;
        }
        Some(Solution { source: file.to_owned(), is_second: true, ..first.clone() })
    }

    /// All of them, in the folder of the package or the repository and below.
    pub fn second_solutions(&self) -> Vec<Solution> {
        let with_urls = self.solutions().filter(|solution| solution.url.is_some());
        let listed: FxHashSet<_> = with_urls.map(|solution| &*solution.source).collect();
        let packages: FxHashSet<_> = self.listings.iter().map(|own| &own.manifest).collect();
        let may_hold_solutions = |entry: &walkdir::DirEntry| {
            if entry.depth() == 0 || !entry.file_type().is_dir() {
                return true;
            }
            let (name, manifest) =
                (entry.file_name().to_string_lossy(), entry.path().join("Cargo.toml"));
            let is_other_package = !packages.contains(&manifest) && manifest.is_file();
            !name.starts_with('.') && !OTHER_FOLDERS.contains(&&*name) && !is_other_package
        };
        let walk = walkdir::WalkDir::new(self.folder()).max_depth(MAX_DEPTH).sort_by_file_name();
        let entries = walk.into_iter().filter_entry(may_hold_solutions).flatten();
        let unlisted = entries.filter(|entry| !listed.contains(entry.path()));
        let found = unlisted.filter_map(|entry| self.second_solution(entry.path()));
        // Cargo finds a file in `src/bin` by itself, and that may have a suite of its own.
        found.filter(|second| !self.has_problem_in(&second.source)).collect()
    }

    fn has_problem_in(&self, file: &Path) -> bool {
        self.solutions().any(|solution| solution.source == file && solution.is_problem())
    }

    /// Those whose file has this name, with or without its `.rs`.
    pub(super) fn second_solutions_named(&self, name: &str) -> Vec<Solution> {
        let mut found = self.second_solutions();
        found.retain(|Solution { source, .. }| {
            [source.file_name(), source.file_stem()].contains(&Some(OsStr::new(name)))
        });
        found
    }
}
