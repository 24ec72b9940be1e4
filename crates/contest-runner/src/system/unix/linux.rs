//! What `/proc` tells of a running process. Where it tells nothing, the answer is zero or empty.

use super::meter::ThreadTimes;
use contest_base::units::Bytes;
use rustix::process::Pid;
use std::path::Path;
use std::time::Duration;

/// Bytes in a unit of `ru_maxrss`.
pub const MAXRSS_UNIT: u64 = 1024;
/// The linker has no say in it.
pub const LARGEST_LINKED_STACK: Option<Bytes> = None;

fn numbers(path: String) -> Vec<u64> {
    let text = std::fs::read_to_string(path).unwrap_or_default();
    text.split_whitespace().filter_map(|word| word.parse().ok()).collect()
}

pub fn resident_bytes(pid: Pid) -> u64 {
    let pages = numbers(format!("/proc/{pid}/statm")).get(1).copied().unwrap_or(0);
    pages * rustix::param::page_size() as u64
}

pub fn threads(pid: Pid) -> Vec<i32> {
    let Ok(entries) = std::fs::read_dir(format!("/proc/{pid}/task")) else { return Vec::new() };
    entries.flatten().filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect()
}

pub fn thread_times(pid: Pid, thread: i32) -> Option<ThreadTimes> {
    let counts = numbers(format!("/proc/{pid}/task/{thread}/schedstat"));
    let [running, queueing] = counts.first_chunk()?.map(Duration::from_nanos);
    Some(ThreadTimes { running, queueing })
}

/// The processes that one thread has started.
pub fn children(pid: Pid, thread: i32) -> Vec<Pid> {
    let numbers = numbers(format!("/proc/{pid}/task/{thread}/children"));
    numbers.into_iter().filter_map(|child| Pid::from_raw(child as i32)).collect()
}

/// Whether the thread is blocked in a read of its standard input, and that is `pipe`.
pub fn is_reading(pid: Pid, thread: i32, pipe: &Path) -> bool {
    // The file starts with the number of the system call and its first argument.
    let call = std::fs::read_to_string(format!("/proc/{pid}/task/{thread}/syscall"));
    call.is_ok_and(|call| call.starts_with(&format!("{} 0x0 ", libc::SYS_read)))
        && std::fs::read_link(format!("/proc/{pid}/fd/0"))
            .is_ok_and(|input| pipe.canonicalize().is_ok_and(|pipe| pipe == input))
}

/// Makes orphaned descendants our children, so that leaving the process group does not save them.
pub fn adopt_orphans() {
    #[cfg(target_os = "linux")]
    rustix::process::set_child_subreaper(Some(rustix::process::getpid())).ok();
}

/// Has this process killed when its parent ends. It makes one system call and allocates nothing.
pub fn end_with_parent() {
    #[cfg(target_os = "linux")]
    rustix::process::set_parent_process_death_signal(Some(rustix::process::Signal::KILL)).ok();
}

/// glibc grows a thread's heap a page at a time, which is 2,000 system calls for one bundle.
pub fn grow_heap_in_large_steps() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it takes two numbers, and only tunes the allocator.
    unsafe {
        libc::mallopt(libc::M_TOP_PAD, 32 << 20);
    }
}
