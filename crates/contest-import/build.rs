//! Packs the files that `contest init` writes into `$OUT_DIR/starter.rs`.
//!
//! `starter/own` has those that only a new workspace has. The others are the repository's own.
//! A package archive has no repository around it, so `.ci/package` copies them to `starter/copied`.
//! Cargo can leave out a folder that has a `Cargo.toml`, and hidden files, so
//! in `starter` those are spelled `Cargo.toml.in` and `dot.gitignore`.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

const DRIVER: &str = "crates/leetcode-driver";
/// Folders that no workspace needs. Three of them hold the problems that prove the helpers.
const LEFT_OUT: [&str; 4] = ["examples", "testcases", "checkers", "target"];

struct File {
    /// Its path in a workspace.
    name: String,
    text: String,
}

fn main() -> io::Result<()> {
    // The helpers are not watched: editing one during a contest must not rebuild the tool. They are
    // packed anew whenever the tool has to be built anyway.
    println!("cargo::rerun-if-changed=src");
    println!("cargo::rerun-if-changed=starter/own");
    let mut files = Vec::new();
    collect(Path::new("starter/own"), "", &mut files)?;
    let is_archive = Path::new("Cargo.toml.orig").exists();
    if is_archive {
        let copied = Path::new("starter/copied");
        assert!(copied.is_dir(), "this archive lacks the helpers; make it with .ci/package");
        collect(copied, "", &mut files)?;
    } else {
        println!("cargo::rerun-if-changed=../../{DRIVER}");
        for name in ["crates/helpers", DRIVER, ".vscode/tasks.json"] {
            collect(&Path::new("../..").join(name), name, &mut files)?;
        }
    }
    let mut pairs: Vec<_> = files.iter().map(|file| (&file.name, &file.text)).collect();
    pairs.sort();
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    fs::write(out.join("starter.rs"), format!("&{pairs:?}"))
}

/// Adds each file at or below `path`, which a workspace calls `name`.
fn collect(path: &Path, name: &str, files: &mut Vec<File>) -> io::Result<()> {
    if !path.is_dir() {
        let name = name.replace("Cargo.toml.in", "Cargo.toml");
        let name = name.strip_prefix("dot").unwrap_or(&name).to_owned();
        // What is missing or is no text, such as an editor's swap file, must not stop the build.
        if let Ok(text) = fs::read_to_string(path) {
            files.push(File { name, text: text.replace("\r\n", "\n") });
        }
    } else if !LEFT_OUT.iter().any(|folder| name.starts_with("crates/") && path.ends_with(folder)) {
        for entry in fs::read_dir(path)? {
            let entry = entry?;
            let inner = format!("{name}/{}", entry.file_name().display());
            collect(&entry.path(), inner.trim_start_matches('/'), files)?;
        }
    }
    Ok(())
}
