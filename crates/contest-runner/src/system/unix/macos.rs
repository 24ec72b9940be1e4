//! The same questions as on Linux. macOS answers only those about memory and children.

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

/// Threads are not told apart here, so one stands for all.
pub fn threads(pid: Pid) -> Vec<i32> {
    vec![pid.as_raw_nonzero().get()]
}

pub fn thread_times(_pid: Pid, _thread: i32) -> Option<ThreadTimes> {
    None
}

pub fn children(pid: Pid, _thread: i32) -> Vec<Pid> {
    let mut numbers = [0; 256];
    let (parent, size) = (pid.as_raw_nonzero().get(), size_of_val(&numbers) as i32);
    // SAFETY: the size is that of `numbers`, in bytes. The result counts processes, or is -1.
    let count = unsafe { libc::proc_listchildpids(parent, numbers.as_mut_ptr().cast(), size) };
    numbers.into_iter().take(count.max(0) as usize).filter_map(Pid::from_raw).collect()
}

pub fn is_reading(_pid: Pid, _thread: i32, _pipe: &Path) -> bool {
    false
}

pub fn adopt_orphans() {}

pub fn end_with_parent() {}

pub fn grow_heap_in_large_steps() {}
