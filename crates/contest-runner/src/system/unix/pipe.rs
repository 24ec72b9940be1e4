//! Named pipes.

use std::fs::File;
use std::io;
use std::path::Path;

pub fn make_pipe(path: &Path) -> io::Result<()> {
    let name = std::ffi::CString::new(path.as_os_str().as_encoded_bytes())?;
    // SAFETY: `name` is a live C string. rustix lacks this call on older macOS.
    if unsafe { libc::mkfifo(name.as_ptr(), 0o600) } != 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(())
}

pub fn unread_bytes(pipe: &File) -> usize {
    rustix::io::ioctl_fionread(pipe).unwrap_or(0) as usize
}
