//! Names, new workspaces, cargo-compete repositories, the judge's crates, and what was released.

mod crates;
mod init;
mod library;
mod released;
mod repository;

use crate::support::Package;
use std::time::{Duration, SystemTime};

/// A folder with the archive's files, and no package of its own.
fn folder(archive: &str) -> Package {
    let folder = Package::new(archive);
    std::fs::remove_file(folder.root.join("Cargo.toml")).unwrap();
    folder
}

/// Makes a file the one saved last, whatever the resolution of the clock.
fn save_last(package: &Package, path: &str) {
    let file = std::fs::File::options().write(true).open(package.root.join(path)).unwrap();
    file.set_modified(SystemTime::now() + Duration::from_secs(60)).unwrap();
}
