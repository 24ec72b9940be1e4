//! Where the operating systems' files differ. What differs for processes is in the runner's `system`.
//!
//! | Item | Gives |
//! |---|---|
//! | `placed` | A time that changes when another file is moved or copied to this name |
//! | `may_be_in_use` | Whether an error may pass once another program has closed the file |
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
    pub fn placed(_path: &Path, file: &Metadata) -> Option<SystemTime> {
        let (seconds, nanoseconds) = (file.ctime().try_into(), file.ctime_nsec().try_into());
        SystemTime::UNIX_EPOCH.checked_add(Duration::new(seconds.ok()?, nanoseconds.ok()?))
    }

    pub fn may_be_in_use(_error: &std::io::Error) -> bool {
        false
    }

    pub fn open_for_locking(folder: &Path) -> std::io::Result<File> {
        File::open(folder)
    }
}

#[cfg(windows)]
mod windows {
    use std::fs::{File, Metadata};
    use std::os::windows::fs::OpenOptionsExt;
    use std::os::windows::io::AsRawHandle;
    use std::path::Path;
    use std::time::{Duration, SystemTime};
    use windows_sys::Win32::Foundation::{ERROR_ACCESS_DENIED, ERROR_SHARING_VIOLATION};
    use windows_sys::Win32::Storage::FileSystem::{
        FILE_BASIC_INFO, FILE_READ_ATTRIBUTES, FileBasicInfo, GetFileInformationByHandleEx,
    };

    /// The time of creation would not do: a file inherits it from one that has just had its name.
    pub fn placed(path: &Path, file: &Metadata) -> Option<SystemTime> {
        // FAT keeps no time of change.
        time_of_change(path).max(file.modified().ok())
    }

    fn time_of_change(path: &Path) -> Option<SystemTime> {
        /// Windows counts steps of 100 ns from the year 1601.
        const STEPS_BEFORE_1970: i64 = 116_444_736_000_000_000;
        let file = File::options().access_mode(FILE_READ_ATTRIBUTES).open(path).ok()?;
        let mut times = FILE_BASIC_INFO::default();
        let size = size_of_val(&times) as u32;
        // SAFETY: the file stays open, and the pointer is to a live local of that kind and size.
        let result = unsafe {
            GetFileInformationByHandleEx(
                file.as_raw_handle(),
                FileBasicInfo,
                (&raw mut times).cast(),
                size,
            )
        };
        if result == 0 {
            return None;
        }
        let steps = u64::try_from(times.ChangeTime - STEPS_BEFORE_1970).ok()?;
        SystemTime::UNIX_EPOCH.checked_add(Duration::from_nanos(steps.checked_mul(100)?))
    }

    pub fn may_be_in_use(error: &std::io::Error) -> bool {
        let Some(code) = error.raw_os_error() else { return false };
        [ERROR_ACCESS_DENIED, ERROR_SHARING_VIOLATION].contains(&code.cast_unsigned())
    }

    /// Windows locks only files.
    pub fn open_for_locking(folder: &Path) -> std::io::Result<File> {
        let name = format!("contest-{}.lock", crate::files::digest(folder));
        File::create(std::env::temp_dir().join(name))
    }
}
