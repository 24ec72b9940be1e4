//! The files of a new workspace, as `build.rs` packed them.

use std::path::{Path, PathBuf};
use toml_edit::{InlineTable, Value};

/// Each file's path in a workspace, and its text.
const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/starter.rs"));

pub const HELPERS: &str = "helpers";
pub const DRIVER: &str = "leetcode-driver";

pub struct File {
    pub path: PathBuf,
    pub text: String,
}

/// The file at `part` of a workspace in `root`, or those below it. A manifest comes last, so that a
/// crate which has one is whole.
pub fn files(root: &Path, part: &str) -> Vec<File> {
    let inside = FILES.iter().filter(|(path, _)| Path::new(path).starts_with(part));
    let mut files: Vec<_> =
        inside.map(|&(path, text)| File { path: root.join(path), text: text.to_owned() }).collect();
    files.sort_by_key(|file| file.path.ends_with("Cargo.toml"));
    files
}

/// The files of one of our crates, or none if the user has a crate there.
pub fn missing_crate(root: &Path, name: &str) -> Vec<File> {
    let folder = format!("crates/{name}");
    if root.join(&folder).join("Cargo.toml").exists() { Vec::new() } else { files(root, &folder) }
}

/// The dependency of the package in the folder `package` on one of our crates in `root`.
pub fn dependency(package: &Path, root: &Path, name: &str) -> Value {
    let to_root = match package.strip_prefix(root) {
        Ok(below) if !below.iter().any(|step| step == "..") => "../".repeat(below.iter().count()),
        _ => format!("{}/", root.display()),
    };
    InlineTable::from_iter([("path", format!("{to_root}crates/{name}"))]).into()
}
