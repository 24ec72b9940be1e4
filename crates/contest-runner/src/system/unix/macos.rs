//! The same questions as on Linux. macOS answers only the one about memory.

use super::meter::ThreadTimes;
use contest_base::units::Bytes;
use contest_workspace::compile::stack;
use rustix::process::Pid;
use std::path::Path;

/// Bytes in a unit of `ru_maxrss`.
pub const MAXRSS_UNIT: u64 = 1;
pub const LARGEST_LINKED_STACK: Option<Bytes> = Some(stack::LARGEST_ON_MACOS);

pub fn resident_bytes(pid: Pid) -> u64 {
    let pid = pid.as_raw_nonzero().get();
    // SAFETY: all zeros is a valid `rusage_info_v2`, and that is the flavour asked for.
    unsafe {
        let mut info: libc::rusage_info_v2 = std::mem::zeroed();
        libc::proc_pid_rusage(pid, libc::RUSAGE_INFO_V2, (&raw mut info).cast());
        info.ri_phys_footprint
    }
}

pub fn threads(_pid: Pid) -> Vec<i32> {
    Vec::new()
}

pub fn thread_times(_pid: Pid, _thread: i32) -> Option<ThreadTimes> {
    None
}

pub fn children(_pid: Pid, _thread: i32) -> Vec<Pid> {
    Vec::new()
}

pub fn is_reading(_pid: Pid, _thread: i32, _pipe: &Path) -> bool {
    false
}

pub fn adopt_orphans() {}

pub fn end_with_parent() {}

pub fn grow_heap_in_large_steps() {}
