//! Named pipes. On Windows they are in no folder, and each serves one connection.

use super::handle::checked;
use crate::system::Flow;
use std::fs::File;
use std::io;
use std::os::windows::ffi::OsStrExt;
use std::os::windows::io::{AsRawHandle, HandleOrInvalid, OwnedHandle};
use std::path::{Path, PathBuf};
use std::ptr::{null, null_mut};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use windows_sys::Win32::Foundation::{ERROR_NO_DATA, ERROR_PIPE_CONNECTED};
use windows_sys::Win32::Storage::FileSystem::{
    FILE_FLAG_FIRST_PIPE_INSTANCE, PIPE_ACCESS_INBOUND, PIPE_ACCESS_OUTBOUND,
};
use windows_sys::Win32::System::Pipes::{
    ConnectNamedPipe, CreateNamedPipeW, PIPE_REJECT_REMOTE_CLIENTS,
};

/// As on Linux.
const BUFFER: u32 = 64 << 10;

pub struct Pipe {
    /// A launcher opens this as it would a file.
    pub path: PathBuf,
    our_end: OwnedHandle,
}

impl Pipe {
    /// `place` is in a launcher's folder, whose random name keeps ours apart from all others.
    pub fn make(place: &Path, flow: Flow) -> io::Result<Self> {
        static MADE: AtomicU64 = AtomicU64::new(0);
        let unique = contest_base::files::digest((place, MADE.fetch_add(1, Relaxed)));
        let path = PathBuf::from(format!(r"\\.\pipe\contest-{unique}"));
        let name = Vec::from_iter(path.as_os_str().encode_wide().chain([0]));
        let access =
            if flow == Flow::ToProgram { PIPE_ACCESS_OUTBOUND } else { PIPE_ACCESS_INBOUND };
        let (access, mode) = (access | FILE_FLAG_FIRST_PIPE_INSTANCE, PIPE_REJECT_REMOTE_CLIENTS);
        // SAFETY: `name` is live and ends with a zero, and the handle is ours alone.
        let made = unsafe {
            HandleOrInvalid::from_raw_handle(CreateNamedPipeW(
                name.as_ptr(),
                access,
                mode,
                1,
                BUFFER,
                BUFFER,
                0,
                null(),
            ))
        };
        Ok(Self { path, our_end: made.try_into().map_err(|_| io::Error::last_os_error())? })
    }

    /// Our end, once the launcher has opened the other.
    pub fn connect(self) -> io::Result<File> {
        // These two say that the launcher came before us, and in the second case has left again.
        let came_first = [ERROR_PIPE_CONNECTED, ERROR_NO_DATA].map(|code| Some(code as i32));
        // SAFETY: the handle is open, and not for overlapped use.
        match checked(unsafe { ConnectNamedPipe(self.our_end.as_raw_handle(), null_mut()) }) {
            Err(error) if !came_first.contains(&error.raw_os_error()) => Err(error),
            _ => Ok(self.our_end.into()),
        }
    }
}

/// Waits for the program to take the bytes in its pipe, and says whether it has. Flushing a pipe
/// does just that. It cannot be given up, but it ends with the program, which has a time limit.
pub fn wait_until_read(pipe: &File, _length: u64, _should_give_up: impl Fn() -> bool) -> bool {
    pipe.sync_all().is_ok()
}
