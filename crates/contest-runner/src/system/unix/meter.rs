//! Follows the time and memory of a process, with its threads and its children.

use super::probe;
use rustix::process::Pid;
use std::collections::BTreeMap;
use std::time::{Duration, Instant};

/// What the scheduler has counted for one thread.
#[derive(Clone, Copy)]
pub struct ThreadTimes {
    pub running: Duration,
    /// Ready to run, while every core was busy.
    pub queueing: Duration,
}

pub struct Meter {
    pid: Pid,
    pub start: Instant,
    /// As last seen, since a thread's counts go when it ends.
    threads: BTreeMap<i32, ThreadTimes>,
    /// The most bytes that the whole family was seen to have resident.
    pub peak: u64,
}

impl Meter {
    pub fn start(pid: Pid) -> Self {
        Self { pid, start: Instant::now(), threads: BTreeMap::new(), peak: 0 }
    }

    pub fn measure(&mut self) {
        self.peak = self.visit(self.pid).max(self.peak);
    }

    /// Of a process that has ended, only the main thread's counts are left.
    pub fn measure_main_thread(&mut self) {
        self.count(self.pid, self.pid.as_raw_nonzero().get());
    }

    fn count(&mut self, pid: Pid, thread: i32) {
        if let Some(times) = probe::thread_times(pid, thread) {
            self.threads.insert(thread, times);
        }
    }

    /// Returns the resident bytes of the process and its descendants.
    fn visit(&mut self, pid: Pid) -> u64 {
        let mut bytes = probe::resident_bytes(pid);
        for thread in probe::threads(pid) {
            self.count(pid, thread);
            for child in probe::children(pid, thread) {
                bytes += self.visit(child);
            }
        }
        bytes
    }

    /// What is charged of the `wall` time since the start.
    pub fn charged(&self, wall: Duration) -> Duration {
        without_queueing(wall, self.threads.values())
    }
}

/// Wall time, less what any thread spent waiting for a free core. Threads that wait for each other's
/// cores gain nothing by that, since no less is counted than they ran for.
fn without_queueing<'a>(
    wall: Duration,
    threads: impl Iterator<Item = &'a ThreadTimes> + Clone,
) -> Duration {
    let running: Duration = threads.clone().map(|thread| thread.running).sum();
    let queueing = threads.map(|thread| thread.queueing).sum();
    wall.saturating_sub(queueing).max(running.min(wall))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn waiting_for_a_core_is_free_on_any_thread() {
        let charged = |wall, threads: &[(u64, u64)]| {
            let threads = Vec::from_iter(threads.iter().map(|&(running, queueing)| ThreadTimes {
                running: Duration::from_secs(running),
                queueing: Duration::from_secs(queueing),
            }));
            without_queueing(Duration::from_secs(wall), threads.iter()).as_secs()
        };
        assert_eq!(charged(4, &[(1, 3)]), 1, "on the main thread");
        assert_eq!(charged(4, &[(0, 0), (1, 3)]), 1, "on a thread with a big stack");
        assert_eq!(charged(4, &[(0, 0)]), 4, "asleep");
        assert_eq!(charged(4, &[(1, 3); 8]), 4, "eight threads on two cores");
    }
}
