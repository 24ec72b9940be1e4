//! All that the passes ask of a file system, so that tests can answer from memory.

use anyhow::Result;
use contest_base::files;
use contest_base::units::Bytes;
use std::path::{Path, PathBuf};

const FILE_LIMIT: Bytes = Bytes::mebi(4);

pub trait FileSystem {
    /// The file's bytes, or an error that names it.
    fn read(&self, path: &Path) -> Result<Vec<u8>>;

    /// The one path that a file goes by, whatever links and `..` led to it.
    fn canonical(&self, path: &Path) -> std::io::Result<PathBuf>;

    fn is_file(&self, path: &Path) -> bool;

    /// The entries of a folder, or none if it cannot be read.
    fn list(&self, folder: &Path) -> Vec<PathBuf>;
}

pub struct Disk;

impl FileSystem for Disk {
    fn read(&self, path: &Path) -> Result<Vec<u8>> {
        files::read_bytes(path, FILE_LIMIT)
    }

    fn canonical(&self, path: &Path) -> std::io::Result<PathBuf> {
        dunce::canonicalize(path)
    }

    fn is_file(&self, path: &Path) -> bool {
        path.is_file()
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).collect()
    }
}
