//! Undoes what a cargo that is not the workspace's own does to its `Cargo.lock`.

use contest_base::files;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

/// Each place where the workspace may have its lock file, with what is there. It is put back on drop.
pub struct LockFiles(Vec<(PathBuf, Option<String>)>);

impl LockFiles {
    pub fn keep(manifest: &Path) -> Self {
        let mut kept = Vec::new();
        for folder in manifest.ancestors().skip(1).filter(|up| up.join("Cargo.toml").is_file()) {
            let path = folder.join("Cargo.lock");
            match fs::read_to_string(&path) {
                Ok(text) => kept.push((path, Some(text))),
                Err(error) if error.kind() == ErrorKind::NotFound => kept.push((path, None)),
                Err(_) => {}
            }
        }
        Self(kept)
    }
}

impl Drop for LockFiles {
    fn drop(&mut self) {
        for (path, before) in &self.0 {
            if fs::read_to_string(path).ok() == *before {
                continue;
            }
            match before {
                Some(text) => files::write(path, text).ok(),
                None => fs::remove_file(path).ok(),
            };
        }
    }
}
