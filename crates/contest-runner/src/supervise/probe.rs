//! What each system can tell about a running process. Where it cannot, the answer is zero or empty.

use libc::pid_t;
use std::time::Duration;

/// Bytes in a unit of `ru_maxrss`.
pub const MAXRSS_UNIT: u64 = if cfg!(target_os = "macos") { 1 } else { 1024 };

fn numbers(path: String) -> Vec<u64> {
    let text = std::fs::read_to_string(path).unwrap_or_default();
    text.split_whitespace().filter_map(|word| word.parse().ok()).collect()
}

#[cfg(not(target_os = "macos"))]
pub fn resident_bytes(pid: pid_t) -> u64 {
    // SAFETY: sysconf only reads a setting.
    let page = unsafe { libc::sysconf(libc::_SC_PAGESIZE) } as u64;
    numbers(format!("/proc/{pid}/statm")).get(1).map_or(0, |pages| pages * page)
}

#[cfg(target_os = "macos")]
pub fn resident_bytes(pid: pid_t) -> u64 {
    // SAFETY: all zeros is a valid `rusage_info_v2`, and that is the flavour asked for.
    unsafe {
        let mut info: libc::rusage_info_v2 = std::mem::zeroed();
        libc::proc_pid_rusage(pid, libc::RUSAGE_INFO_V2, (&raw mut info).cast());
        info.ri_phys_footprint
    }
}

/// What the scheduler has counted for one thread.
#[derive(Clone, Copy)]
pub struct ThreadTimes {
    pub running: Duration,
    /// Ready to run, while every core was busy.
    pub queueing: Duration,
}

pub fn threads(pid: pid_t) -> Vec<pid_t> {
    let entries = std::fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect()
}

pub fn thread_times(pid: pid_t, thread: pid_t) -> Option<ThreadTimes> {
    let counts = numbers(format!("/proc/{pid}/task/{thread}/schedstat"));
    let [running, queueing] = counts.first_chunk()?.map(Duration::from_nanos);
    Some(ThreadTimes { running, queueing })
}

/// The processes that one thread has started.
pub fn children(pid: pid_t, thread: pid_t) -> Vec<pid_t> {
    numbers(format!("/proc/{pid}/task/{thread}/children"))
        .into_iter()
        .map(|child| child as pid_t)
        .collect()
}

/// Makes orphaned descendants our children, so that leaving the process group does not save them.
pub fn adopt_orphans() {
    // SAFETY: this prctl takes a flag and no pointer.
    #[cfg(target_os = "linux")]
    unsafe {
        libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1);
    }
}
