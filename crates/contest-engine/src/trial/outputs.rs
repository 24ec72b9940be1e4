//! The folders in which the outputs of a scored suite are kept, for a visualiser.

use anyhow::{Context, Result};
use contest_base::files;
use contest_workspace::Problem;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

pub struct Outputs {
    /// This run's. It is the same every time, unless another run is using that.
    pub folder: PathBuf,
    /// For each case, the output with the best score.
    pub bests: PathBuf,
    _lock: File,
}

impl Outputs {
    pub fn take(problem: &Problem) -> Result<Self> {
        let usual = problem.scratch("outputs");
        Self::take_in(&usual).with_context(|| format!("cannot make {}", files::shown(&usual)))
    }

    fn take_in(usual: &Path) -> Result<Self> {
        let bests = usual.join("best");
        fs::create_dir_all(&bests)?;
        let mut folder = usual.to_owned();
        let mut number = 1;
        loop {
            fs::create_dir_all(&folder)?;
            let lock = File::create(folder.join(".lock"))?;
            match lock.try_lock() {
                Ok(()) => return Ok(Self { folder, bests, _lock: lock }),
                Err(TryLockError::WouldBlock) => number += 1,
                Err(TryLockError::Error(error)) => return Err(error.into()),
            }
            folder = usual.join(format!("run-{number}"));
        }
    }

    pub fn keep_as_best(&self, output: &Path) -> Result<()> {
        let staged = self.folder.join(".best");
        let best = self.bests.join(output.file_name().unwrap_or_default());
        let keep = || fs::copy(output, &staged).and_then(|_| files::rename(&staged, &best));
        keep().with_context(|| format!("cannot write {}", files::shown(&best)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_runs_at_once_get_a_folder_each() {
        let usual = tempfile::tempdir().unwrap();
        let [first, second] = [(); 2].map(|()| Outputs::take_in(usual.path()).unwrap());
        assert_eq!(first.folder, usual.path());
        assert_ne!(first.folder, second.folder);
        assert_eq!(first.bests, second.bests);
    }
}
