//! Where the operating systems' files differ. What differs for processes is in the runner's `system`.
//!
//! | Item | Gives |
//! |---|---|
//! | `placed` | A time that changes when another file is moved or copied to this name |
//! | `open_for_locking` | The file whose lock stands for a folder's. Nothing is made in that folder |

#[cfg(unix)]
pub use unix::*;
#[cfg(windows)]
pub use windows::*;

#[cfg(unix)]
mod unix {
    use std::fs::{File, Metadata};
    use std::os::unix::fs::MetadataExt;
    use std::path::Path;
    use std::time::{Duration, SystemTime};

    /// When it was last written, moved or changed in any other way. No program can set this time.
    pub fn placed(file: &Metadata) -> Option<SystemTime> {
        let (seconds, nanoseconds) = (file.ctime().try_into(), file.ctime_nsec().try_into());
        SystemTime::UNIX_EPOCH.checked_add(Duration::new(seconds.ok()?, nanoseconds.ok()?))
    }

    pub fn open_for_locking(folder: &Path) -> std::io::Result<File> {
        File::open(folder)
    }
}

#[cfg(windows)]
mod windows {
    use std::fs::{File, Metadata};
    use std::path::Path;
    use std::time::SystemTime;

    /// A copy keeps the time of its last write, and is created anew.
    pub fn placed(file: &Metadata) -> Option<SystemTime> {
        file.modified().ok().max(file.created().ok())
    }

    /// Windows locks only files.
    pub fn open_for_locking(folder: &Path) -> std::io::Result<File> {
        let name = format!("contest-{}.lock", crate::files::digest(folder));
        File::create(std::env::temp_dir().join(name))
    }
}
