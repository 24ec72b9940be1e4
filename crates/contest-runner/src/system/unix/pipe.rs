//! Named pipes.

use crate::system::Flow;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub struct Pipe {
    /// A launcher opens this as it would a file.
    pub path: PathBuf,
    flow: Flow,
}

impl Pipe {
    /// `place` is in a launcher's folder, where an earlier case may have left the pipe.
    pub fn make(place: &Path, flow: Flow) -> io::Result<Self> {
        let name = std::ffi::CString::new(place.as_os_str().as_encoded_bytes())?;
        // SAFETY: `name` is a live C string. rustix lacks this call on older macOS.
        if !place.exists() && unsafe { libc::mkfifo(name.as_ptr(), 0o600) } != 0 {
            return Err(io::Error::last_os_error());
        }
        Ok(Self { path: place.to_owned(), flow })
    }

    /// Our end, once the launcher has opened the other.
    pub fn connect(self) -> io::Result<File> {
        match self.flow {
            Flow::ToProgram => File::options().write(true).open(self.path),
            Flow::FromProgram => File::open(self.path),
        }
    }
}

/// Waits for the program to take some of the `length` bytes in its pipe, and says whether it has.
pub fn wait_until_read(pipe: &File, length: u64, should_give_up: impl Fn() -> bool) -> bool {
    while rustix::io::ioctl_fionread(pipe).unwrap_or(0) >= length {
        if should_give_up() {
            return false;
        }
        std::thread::sleep(Duration::from_micros(500));
    }
    true
}
