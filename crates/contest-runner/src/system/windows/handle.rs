//! What can be asked of one process. The answers are kept for as long as its handle is open.

use std::io;
use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle, RawHandle};
use std::process::Child;
use std::time::Duration;
use windows_sys::Win32::Foundation::{FILETIME, WAIT_TIMEOUT};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::*;

/// For the calls that fail by returning zero.
pub fn checked(result: i32) -> io::Result<()> {
    if result == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

pub struct ProcessHandle {
    pub id: u32,
    handle: OwnedHandle,
}

/// Resident bytes, which Windows calls the working set.
pub struct Resident {
    pub now: u64,
    pub peak: u64,
}

impl ProcessHandle {
    pub fn of(child: Child) -> Self {
        Self { id: child.id(), handle: child.into() }
    }

    /// `None` if there is no such process, or if it is not ours to end.
    pub fn open(id: u32) -> Option<Self> {
        let rights =
            PROCESS_QUERY_INFORMATION | PROCESS_VM_READ | PROCESS_TERMINATE | PROCESS_SYNCHRONIZE;
        // SAFETY: the call takes numbers, and its handle is ours alone.
        let opened = unsafe { HandleOrNull::from_raw_handle(OpenProcess(rights, 0, id)) };
        Some(Self { id, handle: opened.try_into().ok()? })
    }

    pub fn raw(&self) -> RawHandle {
        self.handle.as_raw_handle()
    }

    /// Returns whether it has ended within that time. `Duration::MAX` is no limit.
    pub fn wait(&self, longest: Duration) -> bool {
        let milliseconds = longest.as_millis().try_into().unwrap_or(INFINITE);
        // SAFETY: the handle is open.
        unsafe { WaitForSingleObject(self.raw(), milliseconds) != WAIT_TIMEOUT }
    }

    pub fn has_ended(&self) -> bool {
        self.wait(Duration::ZERO)
    }

    /// Only asks for its end, which comes a moment later.
    pub fn kill(&self) {
        // SAFETY: the handle is open.
        unsafe { TerminateProcess(self.raw(), 1) };
    }

    pub fn exit_status(&self) -> io::Result<u32> {
        let mut status = 0;
        // SAFETY: the handle is open, and the pointer is to a live local.
        checked(unsafe { GetExitCodeProcess(self.raw(), &mut status) })?;
        Ok(status)
    }

    /// Zeros where the system does not tell.
    pub fn resident(&self) -> Resident {
        let mut counters = PROCESS_MEMORY_COUNTERS::default();
        let size = size_of_val(&counters) as u32;
        // SAFETY: the handle is open, and the size is that of `counters`.
        unsafe { K32GetProcessMemoryInfo(self.raw(), &mut counters, size) };
        Resident { now: counters.WorkingSetSize as u64, peak: counters.PeakWorkingSetSize as u64 }
    }

    pub fn cpu_time(&self) -> Duration {
        let [mut made, mut ended, mut kernel, mut user] = [FILETIME::default(); 4];
        // SAFETY: the handle is open, and the pointers are to live locals.
        unsafe { GetProcessTimes(self.raw(), &mut made, &mut ended, &mut kernel, &mut user) };
        let ticks =
            |time: FILETIME| u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime);
        Duration::from_nanos((ticks(kernel) + ticks(user)) * 100)
    }
}
