//! A running program, with all that it starts.
//!
//! Memory is limited by what is resident, as on Linux. A job object's own limit counts committed
//! memory, and would refuse tables that are never touched.

use super::group::{self, Group};
use super::handle::ProcessHandle;
use crate::job::{End, Usage};
use crate::system::Progress;
use std::collections::BTreeMap;
use std::io;
use std::os::windows::io::AsRawHandle;
use std::path::Path;
use std::process::Child;
use std::ptr::null_mut;
use std::time::{Duration, Instant};
use windows_sys::Win32::System::Pipes::PeekNamedPipe;

pub struct Process {
    main: ProcessHandle,
    /// Those that it was seen to have started, by their numbers.
    descendants: BTreeMap<u32, ProcessHandle>,
    start: Instant,
    /// The most bytes that the whole family was seen to have resident.
    peak: u64,
}

/// The program that is running and its descendants, since we run one at a time.
fn family() -> Vec<ProcessHandle> {
    Group::ours().map_or_else(Vec::new, Group::others)
}

impl Process {
    pub fn of(child: Child) -> Self {
        let main = ProcessHandle::of(child);
        Self { main, descendants: BTreeMap::new(), start: Instant::now(), peak: 0 }
    }

    pub fn has_ended(&mut self) -> bool {
        self.main.has_ended()
    }

    pub fn progress(&mut self) -> Progress {
        let mut together = 0;
        for member in family() {
            let resident = member.resident();
            together += resident.now;
            self.peak = self.peak.max(resident.peak).max(together);
            if member.id != self.main.id {
                self.descendants.insert(member.id, member);
            }
        }
        Progress { time: self.start.elapsed(), memory: self.peak }
    }

    /// Windows does not tell what a process is waiting for.
    pub fn is_reading(&self, _pipe: &Path) -> bool {
        false
    }

    /// Kills it, unless it has ended, and all that it started.
    pub fn stop(mut self) -> io::Result<Usage> {
        let time = self.start.elapsed();
        self.main.kill();
        // Each may start another before its end.
        loop {
            let left = family();
            if left.is_empty() {
                break;
            }
            left.iter().for_each(ProcessHandle::kill);
            for member in left {
                member.wait(Duration::MAX);
            }
        }
        Ok(Usage { time, ..self.wait_for_end()? })
    }

    /// Lets it end by itself.
    pub fn wait_for_end(&mut self) -> io::Result<Usage> {
        const MEASURE_EVERY: Duration = Duration::from_millis(20);
        while !self.main.wait(MEASURE_EVERY) {
            self.progress();
        }
        let time = self.start.elapsed();
        let all = || self.descendants.values().chain([&self.main]);
        Ok(Usage {
            end: End::of_windows_status(self.main.exit_status()?),
            time,
            queueing: Duration::ZERO,
            cpu: all().map(ProcessHandle::cpu_time).sum(),
            memory: all().map(|member| member.resident().peak).fold(self.peak, u64::max),
        })
    }
}

/// Whoever has one is in charge of all its descendants.
pub struct Alarm;

impl Alarm {
    pub fn new() -> io::Result<Self> {
        Group::join(group::ENDS_WITH_US)?;
        Ok(Self)
    }

    pub fn reset(&self) {}

    /// Sleeps for that long or until the program ends. Returns whether our standard input has closed.
    pub fn sleep(&self, process: &Process, length: Duration) -> bool {
        process.main.wait(length);
        let stdin = io::stdin().as_raw_handle();
        // SAFETY: the call is given nothing to fill in. It fails if the pipe's other end is closed.
        unsafe { PeekNamedPipe(stdin, null_mut(), 0, null_mut(), null_mut(), null_mut()) == 0 }
    }
}
