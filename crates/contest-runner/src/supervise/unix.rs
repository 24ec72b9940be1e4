//! Limits and measurements on Linux and macOS.
//!
//! Memory is limited as judges limit it, by what is resident. A cap on address space would refuse
//! large stacks and tables that are never touched.

use super::meter::Meter;
use super::{TICK, breach, command, probe};
use crate::job::{End, Request, Usage};
use libc::{c_int, pid_t};
use std::io::{self, Read};
use std::os::fd::{AsRawFd, IntoRawFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::sync::atomic::{AtomicI32, Ordering};
use std::time::Duration;

/// The least that a program may write to one file, standard error included.
const FILE_LIMIT: u64 = 256 << 20;

/// A short run is not worth measuring as it goes: the system tells its peak memory at the end.
const FIRST_PAUSE: Duration = Duration::from_millis(20);

static BELL: AtomicI32 = AtomicI32::new(-1);

extern "C" fn ring(_signal: c_int) {
    // SAFETY: write is allowed in a signal handler, and the buffer is one byte long.
    unsafe { libc::write(BELL.load(Ordering::Relaxed), b"!".as_ptr().cast(), 1) };
}

pub struct Supervisor {
    /// Readable when a child has ended.
    bell: UnixStream,
}

impl Supervisor {
    pub fn new() -> io::Result<Self> {
        let (bell, clapper) = UnixStream::pair()?;
        bell.set_nonblocking(true)?;
        clapper.set_nonblocking(true)?;
        BELL.store(clapper.into_raw_fd(), Ordering::Relaxed);
        // SAFETY: `ring` is a handler of the right type.
        unsafe { libc::signal(libc::SIGCHLD, ring as extern "C" fn(c_int) as libc::sighandler_t) };
        probe::adopt_orphans();
        Ok(Self { bell })
    }

    pub fn run(&self, request: &Request) -> io::Result<Usage> {
        let limits = request.job.limits;
        let mut command = command(&request.job)?;
        let set_limits = move || {
            let file_limit = FILE_LIMIT.max(limits.output + 1);
            for (resource, wanted) in [
                (libc::RLIMIT_STACK, limits.stack & !0xffff),
                (libc::RLIMIT_FSIZE, file_limit),
                (libc::RLIMIT_CORE, 0),
            ] {
                let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
                // SAFETY: both calls take a pointer to a live `rlimit`.
                unsafe {
                    libc::getrlimit(resource, &mut limit);
                    limit.rlim_cur = limit.rlim_max.min(wanted as libc::rlim_t);
                    libc::setrlimit(resource, &limit);
                }
            }
            Ok(())
        };
        self.silence_bell();
        // SAFETY: between fork and exec the closure makes system calls only.
        let pid = unsafe { command.process_group(0).pre_exec(set_limits) }.spawn()?.id() as pid_t;
        let mut meter = Meter::start(pid);
        // Our copies of its pipes must close, or their readers would never see the end.
        drop(command);

        let mut pause = FIRST_PAUSE;
        let stopped = loop {
            let abandoned = self.pause(std::mem::replace(&mut pause, TICK));
            if has_ended(pid) {
                meter.measure_ended();
                break None;
            }
            meter.measure();
            let breached = breach(request, meter.time(), meter.peak);
            if let Some(end) = breached.or(abandoned.then_some(End::TimedOut)) {
                break Some(end);
            }
        };
        let time = meter.time();
        let (status, resources) = reap(pid);
        let memory = meter.peak.max(resources.ru_maxrss as u64 * probe::MAXRSS_UNIT);
        let seconds = |t: libc::timeval| Duration::new(t.tv_sec as u64, t.tv_usec as u32 * 1000);
        let own_end = match libc::WIFSIGNALED(status).then(|| libc::WTERMSIG(status)) {
            Some(libc::SIGXFSZ) => End::TooMuchOutput,
            Some(signal) => End::Signalled(signal),
            None => End::Exited(libc::WEXITSTATUS(status)),
        };
        let end = stopped.or_else(|| breach(request, Duration::ZERO, memory)).unwrap_or(own_end);
        Ok(Usage {
            end,
            time,
            cpu: seconds(resources.ru_utime) + seconds(resources.ru_stime),
            memory,
        })
    }

    /// Sleeps for that long or until a child ends. Returns whether `contest` itself has gone.
    fn pause(&self, length: Duration) -> bool {
        let mut watched = [0, self.bell.as_raw_fd()].map(|fd| libc::pollfd {
            fd,
            events: libc::POLLIN,
            revents: 0,
        });
        // SAFETY: the array has two entries.
        unsafe { libc::poll(watched.as_mut_ptr(), 2, length.as_millis() as c_int) };
        self.silence_bell();
        watched[0].revents != 0
    }

    fn silence_bell(&self) {
        _ = (&self.bell).read(&mut [0; 64]);
    }
}

/// Leaves the process unreaped, so that its number still names it and its group.
fn has_ended(pid: pid_t) -> bool {
    // SAFETY: all zeros is a valid `siginfo_t`, which waitid fills in.
    unsafe {
        let mut info: libc::siginfo_t = std::mem::zeroed();
        libc::waitid(
            libc::P_PID,
            pid as libc::id_t,
            &mut info,
            libc::WEXITED | libc::WNOHANG | libc::WNOWAIT,
        );
        info.si_signo != 0
    }
}

/// Kills the process with all that it started, and returns its status and what it used.
fn reap(pid: pid_t) -> (c_int, libc::rusage) {
    // SAFETY: every pointer is to a live local or null, and every number is an unreaped child's.
    unsafe {
        let (mut status, mut resources) = (0, std::mem::zeroed());
        libc::kill(-pid, libc::SIGKILL);
        libc::kill(pid, libc::SIGKILL);
        libc::wait4(pid, &mut status, 0, &mut resources);
        while libc::waitpid(-1, std::ptr::null_mut(), libc::WNOHANG) >= 0 {
            let orphans = probe::children(libc::getpid(), libc::getpid());
            if orphans.is_empty() {
                break;
            }
            for orphan in orphans {
                libc::kill(orphan, libc::SIGKILL);
                libc::waitpid(orphan, std::ptr::null_mut(), 0);
            }
        }
        (status, resources)
    }
}
