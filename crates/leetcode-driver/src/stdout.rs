//! Keeps a solution's debug prints out of its answer, as the site does.

use std::io::Write;

/// Runs `work` with standard output sent to standard error.
pub fn diverted<T>(work: impl FnOnce() -> T) -> T {
    let saved = system::divert();
    let result = work();
    std::io::stdout().flush().ok();
    system::restore(saved);
    result
}

#[cfg(unix)]
mod system {
    use std::ffi::c_int;

    // SAFETY: these are the C library's signatures, and they take no pointers.
    unsafe extern "C" {
        safe fn dup(descriptor: c_int) -> c_int;
        safe fn dup2(from: c_int, to: c_int) -> c_int;
    }

    pub fn divert() -> c_int {
        let saved = dup(1);
        dup2(2, 1);
        saved
    }

    pub fn restore(saved: c_int) {
        dup2(saved, 1);
    }
}

#[cfg(windows)]
mod system {
    use std::os::windows::io::{AsRawHandle, RawHandle};

    const STD_OUTPUT_HANDLE: u32 = -11_i32 as u32;

    // SAFETY: this is kernel32's signature, and it only stores the handle.
    unsafe extern "system" {
        safe fn SetStdHandle(stream: u32, handle: RawHandle) -> i32;
    }

    pub fn divert() -> RawHandle {
        let saved = std::io::stdout().as_raw_handle();
        SetStdHandle(STD_OUTPUT_HANDLE, std::io::stderr().as_raw_handle());
        saved
    }

    pub fn restore(saved: RawHandle) {
        SetStdHandle(STD_OUTPUT_HANDLE, saved);
    }
}
