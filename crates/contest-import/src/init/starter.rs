//! The files of a new workspace, as `build.rs` packed them.

use super::origin::Origins;
use contest_base::files;
use std::path::{Path, PathBuf};
use toml_edit::{DocumentMut, InlineTable, Item, Value};

/// Each file's path in a workspace, and its text.
const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/starter.rs"));

pub const HELPERS: &str = "helpers";
pub const DRIVER: &str = "leetcode-driver";

const HELPERS_MANIFEST: &str = "crates/helpers/Cargo.toml";

pub struct File {
    pub path: PathBuf,
    pub text: String,
}

impl File {
    /// Its path in the workspace at `root`, with `/` on every system.
    pub fn name(&self, root: &Path) -> String {
        files::with_slashes(self.path.strip_prefix(root).unwrap_or(&self.path))
    }
}

/// The file at `part` of a workspace in `root`, or those below it. A manifest comes last, so that a
/// crate which has one is whole.
pub fn files(root: &Path, part: &str) -> Vec<File> {
    files_from(root, part, "")
}

/// Like [`files`]. `repository` is where the tool is published, or empty.
pub fn files_from(root: &Path, part: &str, repository: &str) -> Vec<File> {
    let mut files = Vec::new();
    for &(name, text) in FILES.iter().filter(|(name, _)| Path::new(name).starts_with(part)) {
        let text = if name == HELPERS_MANIFEST {
            helpers_manifest(text, repository)
        } else {
            text.to_owned()
        };
        files.push(File { path: root.join(name), text });
    }
    let licence = root.join("crates/helpers/LICENSE");
    if licence.starts_with(root.join(part)) && files.iter().all(|file| file.path != licence) {
        files.push(File { path: licence, text: files::clean(include_str!("../../LICENSE")) });
    }
    files.sort_by_key(|file| file.path.ends_with("Cargo.toml"));
    files
}

fn helpers_manifest(packed: &str, repository: &str) -> String {
    let mut manifest: DocumentMut = packed.parse().expect("cargo has read this manifest");
    take_examples(&mut manifest);
    if !repository.is_empty() {
        manifest["package"]["repository"] = toml_edit::value(repository);
    }
    manifest.to_string()
}

/// Takes the lists of examples out of a manifest, and returns them as the end of another.
pub fn take_examples(manifest: &mut DocumentMut) -> String {
    let mut taken = String::new();
    let mut item = Some(manifest.as_item_mut());
    for key in ["package", "metadata", "cargo-compete"] {
        item = item.and_then(|item| item.as_table_mut()?.get_mut(key));
    }
    if let Some(problems) = item.and_then(|item| item.as_table_mut()?.remove("example")) {
        taken += &format!("\n[package.metadata.cargo-compete.example]\n{problems}");
    }
    if let Some(Item::ArrayOfTables(targets)) = manifest.remove("example") {
        taken.extend(targets.iter().map(|target| format!("\n[[example]]\n{target}")));
    }
    taken
}

/// The files of one of our crates with their record, or none if the user has a crate there.
pub fn missing_crate(root: &Path, name: &str, repository: &str) -> Vec<File> {
    let folder = format!("crates/{name}");
    if root.join(&folder).join("Cargo.toml").exists() {
        return Vec::new();
    }
    let mut files = files_from(root, &folder, repository);
    files.insert(0, Origins::of_files(root, &files).record(root, &folder));
    files
}

/// The dependency of the package in the folder `package` on one of our crates in `root`.
pub fn dependency(package: &Path, root: &Path, name: &str) -> Value {
    let to_root = match package.strip_prefix(root) {
        Ok(below) if !below.iter().any(|step| step == "..") => "../".repeat(below.iter().count()),
        _ => format!("{}/", files::with_slashes(root)),
    };
    InlineTable::from_iter([("path", format!("{to_root}crates/{name}"))]).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_helpers_get_a_licence_and_the_tools_repository() {
        let files = missing_crate(Path::new("new"), HELPERS, "https://example.com/contest");
        let text = |name| &files.iter().find(|file| file.path.ends_with(name)).unwrap().text;
        assert!(text("LICENSE").starts_with("MIT License\n"));
        let manifest: DocumentMut = text("Cargo.toml").parse().unwrap();
        assert_eq!(manifest["package"]["repository"].as_str(), Some("https://example.com/contest"));
        assert!(!helpers_manifest("[package]\n", "").contains("repository"));
    }
}
