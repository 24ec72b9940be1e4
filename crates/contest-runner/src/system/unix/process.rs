//! A running program, with all that it starts.
//!
//! Memory is limited as judges limit it, by what is resident. A cap on address space would refuse
//! large stacks and tables that are never touched.

use super::meter::Meter;
use super::probe;
use crate::job::{End, Usage};
use crate::system::Progress;
use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::process::{self, Pid, Signal, WaitId, WaitIdOptions, WaitOptions};
use signal_hook::consts::{SIGCHLD, SIGXFSZ};
use std::io::{self, Read};
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Child, ExitStatus};
use std::time::Duration;

pub struct Process {
    pid: Pid,
    meter: Meter,
}

impl Process {
    pub fn of(child: Child) -> Self {
        let pid = Pid::from_child(&child);
        Self { pid, meter: Meter::start(pid) }
    }

    /// Leaves the process unreaped, so that its number still names it and its group.
    pub fn has_ended(&mut self) -> bool {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        !matches!(process::waitid(WaitId::Pid(self.pid), options), Ok(None))
    }

    pub fn progress(&mut self) -> Progress {
        self.meter.measure();
        Progress { time: self.meter.charged(self.meter.start.elapsed()), memory: self.meter.peak }
    }

    /// Whether it is known to be waiting for input from `pipe`, itself or in a descendant.
    pub fn is_reading(&self, pipe: &Path) -> bool {
        let mut family = vec![self.pid];
        while let Some(pid) = family.pop() {
            for thread in probe::threads(pid) {
                if probe::is_reading(pid, thread, pipe) {
                    return true;
                }
                family.extend(probe::children(pid, thread));
            }
        }
        false
    }

    /// Kills it, unless it has ended, and all that it started. It must have been [`detach`](super::detach)ed.
    pub fn stop(mut self) -> io::Result<Usage> {
        self.meter.measure_main_thread();
        let wall = self.meter.start.elapsed();
        process::kill_process_group(self.pid, Signal::KILL).ok();
        process::kill_process(self.pid, Signal::KILL).ok();
        let usage = self.wait_for_end()?;
        kill_orphans();
        let time = self.meter.charged(wall);
        Ok(Usage { time, queueing: wall - time, ..usage })
    }

    /// Lets it end by itself. Its time is then all of the wall time.
    pub fn wait_for_end(&mut self) -> io::Result<Usage> {
        let pid = self.pid.as_raw_nonzero().get();
        // SAFETY: all zeros is a valid `rusage`.
        let (mut status, mut used): (_, libc::rusage) = (0, unsafe { std::mem::zeroed() });
        // SAFETY: both pointers are to live locals. rustix has no call that gives a `rusage`.
        while unsafe { libc::wait4(pid, &mut status, 0, &mut used) } < 0 {
            let error = io::Error::last_os_error();
            if error.kind() != io::ErrorKind::Interrupted {
                return Err(error);
            }
        }
        let status = ExitStatus::from_raw(status);
        let end = match status.signal() {
            Some(SIGXFSZ) => End::TooMuchOutput,
            Some(signal) => End::Signalled(signal),
            None => End::Exited(status.code().unwrap_or(-1)),
        };
        let duration = |t: libc::timeval| Duration::new(t.tv_sec as u64, t.tv_usec as u32 * 1000);
        Ok(Usage {
            end,
            time: self.meter.start.elapsed(),
            queueing: Duration::ZERO,
            cpu: duration(used.ru_utime) + duration(used.ru_stime),
            memory: self.meter.peak.max(used.ru_maxrss as u64 * probe::MAXRSS_UNIT),
        })
    }
}

/// Kills the processes that we have adopted. Each may leave orphans of its own.
fn kill_orphans() {
    let us = process::getpid();
    // Waiting fails once we have no child at all, which is the usual case.
    while process::wait(WaitOptions::NOHANG).is_ok() {
        let orphans = probe::children(us, us.as_raw_nonzero().get());
        if orphans.is_empty() {
            return;
        }
        for orphan in orphans {
            process::kill_process(orphan, Signal::KILL).ok();
            process::waitpid(Some(orphan), WaitOptions::empty()).ok();
        }
    }
}

/// Whoever has one is in charge of all its descendants.
pub struct Alarm {
    /// Gets a byte whenever a child ends.
    child_ends: UnixStream,
}

impl Alarm {
    pub fn new() -> io::Result<Self> {
        let (child_ends, writer) = UnixStream::pair()?;
        child_ends.set_nonblocking(true)?;
        signal_hook::low_level::pipe::register(SIGCHLD, writer)?;
        probe::adopt_orphans();
        Ok(Self { child_ends })
    }

    /// Forgets the children that have ended so far.
    pub fn reset(&self) {
        _ = (&self.child_ends).read(&mut [0; 64]);
    }

    /// Sleeps for that long or until a child ends. Returns whether our standard input has closed.
    pub fn sleep(&self, _process: &Process, length: Duration) -> bool {
        let stdin = io::stdin();
        let mut watched =
            [PollFd::new(&stdin, PollFlags::IN), PollFd::new(&self.child_ends, PollFlags::IN)];
        rustix::event::poll(&mut watched, Timespec::try_from(length).ok().as_ref()).ok();
        self.reset();
        !watched[0].revents().is_empty()
    }
}
