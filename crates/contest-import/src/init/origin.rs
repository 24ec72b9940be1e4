//! What the files of our crates were when we wrote them, so that a user's edits can be told apart.
//!
//! Each crate that we write has a record, with one line for each file: its path in the workspace,
//! and then the digests of its [`Lines`]. The releases that wrote none are in `unrecorded.txt`.

use super::lines::Lines;
use super::starter::File;
use contest_base::files;
use std::collections::BTreeMap;
use std::path::Path;

pub const RECORD: &str = ".origin";
const HEADING: &str =
    "# version 1. `contest init --update` tells your edits from these digests. Keep it in git.\n";
const UNRECORDED_RELEASES: &str = include_str!("unrecorded.txt");

/// The versions that each file of a crate may stem from, by its path in the workspace.
pub struct Origins(pub BTreeMap<String, Vec<Lines>>);

impl Origins {
    /// For the crate at `folder`, which is relative to `root`.
    pub fn of(root: &Path, folder: &str) -> Self {
        let record = files::read_text(&root.join(folder).join(RECORD), files::CONFIG_LIMIT);
        let mut origins = BTreeMap::<_, Vec<_>>::new();
        for line in record.as_deref().unwrap_or(UNRECORDED_RELEASES).lines() {
            let Some((name, digests)) = line.rsplit_once(' ') else { continue };
            // An unchanged file that a record names may be deleted, so it has to be the crate's.
            let is_inside = Path::new(name).starts_with(folder) && !name.contains("..");
            if is_inside && let Some(lines) = Lines::parse(digests) {
                origins.entry(name.to_owned()).or_default().push(lines);
            }
        }
        Self(origins)
    }

    /// Those of the files as they are written now.
    pub fn of_files(root: &Path, files: &[File]) -> Self {
        Self(files.iter().map(|file| (file.name(root), vec![Lines::of(&file.text)])).collect())
    }

    pub fn versions(&self, name: &str) -> &[Lines] {
        self.0.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn record(&self, root: &Path, folder: &str) -> File {
        let mut text = HEADING.to_owned();
        for (name, versions) in &self.0 {
            text.extend(versions.iter().map(|lines| format!("{name} {lines}\n")));
        }
        File { path: root.join(folder).join(RECORD), text }
    }
}
