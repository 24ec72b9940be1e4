//! Windows, where only time and output are limited.

use super::Progress;
use crate::job::{End, Usage};
use std::fs::File;
use std::io;
use std::path::Path;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

/// Nothing wakes us when a child ends, so no sleep is longer than this.
const LONGEST_SLEEP: Duration = Duration::from_millis(5);

pub fn limit(_command: &mut Command, _stack: u64, _largest_file: Option<u64>) {}

pub fn detach(_command: &mut Command) {}

pub fn end_own_group() {}

pub fn allow_reading_in_background() {}

pub const END_OF_INPUT_KEY: &str = "Ctrl-Z";

pub fn grow_heap_in_large_steps() {}

pub fn end_with_parent(_command: &mut Command) {}

pub fn outlive_interrupts() {}

pub struct Process {
    child: Child,
    start: Instant,
}

impl Process {
    pub fn of(child: Child) -> Self {
        Self { child, start: Instant::now() }
    }

    pub fn has_ended(&mut self) -> bool {
        !matches!(self.child.try_wait(), Ok(None))
    }

    pub fn progress(&mut self) -> Progress {
        Progress { time: self.start.elapsed(), memory: 0 }
    }

    pub fn is_reading(&self, _pipe: &Path) -> bool {
        false
    }

    pub fn stop(mut self) -> io::Result<Usage> {
        self.child.kill().ok();
        self.wait_for_end()
    }

    pub fn wait_for_end(&mut self) -> io::Result<Usage> {
        let end = End::Exited(self.child.wait()?.code().unwrap_or(-1));
        let time = self.start.elapsed();
        Ok(Usage { end, time, queueing: Duration::ZERO, cpu: time, memory: 0 })
    }
}

pub struct Alarm;

impl Alarm {
    pub fn new() -> io::Result<Self> {
        Ok(Self)
    }

    pub fn reset(&self) {}

    pub fn sleep(&self, length: Duration) -> bool {
        std::thread::sleep(length.min(LONGEST_SLEEP));
        false
    }
}

pub fn make_pipe(_path: &Path) -> io::Result<()> {
    Err(io::Error::other("interactive tasks run on Linux and macOS only"))
}

pub fn unread_bytes(_pipe: &File) -> usize {
    0
}
