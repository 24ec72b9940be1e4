//! A small copy of `contest` that starts one program on our own streams, and says what it used.
//!
//! A child's peak memory starts at its parent's, and the process that has bundled is large.

use crate::cli::{Status, say};
use anyhow::{Context, Result};
use contest_base::units::Bytes;
use std::process::Command;
use std::time::Instant;

/// The first argument that makes `contest` a stopwatch. The stack's size and a command follow.
pub const ARGUMENT: &str = "--serve-as-stopwatch";

pub fn command(stack: Bytes, words: &[String]) -> Result<Command> {
    let mut command = Command::new(std::env::current_exe()?);
    command.arg(ARGUMENT).arg(stack.0.to_string()).args(words);
    system::prepare(&mut command, None);
    Ok(command)
}

pub fn serve() -> Result<Status> {
    let mut arguments = std::env::args_os().skip(2);
    let stack = arguments.next().and_then(|size| size.to_str()?.parse().ok());
    let program = arguments.next().context("there is no command")?;
    let mut command = Command::new(&program);
    system::prepare(command.args(arguments), stack.map(Bytes));
    outlive_interrupts();
    let start = Instant::now();
    let ended = command.status().with_context(|| format!("cannot run `{}`", program.display()))?;

    let mut line = format!("{} ms", start.elapsed().as_millis());
    if let Some(used) = system::used() {
        line += &format!(" ({} ms of CPU), {}", used.cpu.as_millis(), used.memory);
    }
    if !ended.success() {
        line += &format!("; {ended}");
    }
    say(line);
    Ok(if ended.success() { Status::Passed } else { Status::Failed })
}

pub use system::outlive_interrupts;

/// By the children that have ended.
struct Used {
    cpu: std::time::Duration,
    memory: Bytes,
}

#[cfg(unix)]
mod system {
    use super::{Bytes, Command, Used};
    use std::os::unix::process::CommandExt;
    use std::time::Duration;

    const MAXRSS_UNIT: u64 = if cfg!(target_os = "macos") { 1 } else { 1024 };

    /// Gives the program its stack. On Linux it also dies with us, since it has no time limit.
    pub fn prepare(command: &mut Command, stack: Option<Bytes>) {
        let set_up = move || {
            let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
            // SAFETY: the calls take flags, and a pointer to a live `rlimit`.
            unsafe {
                #[cfg(target_os = "linux")]
                libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
                if let Some(Bytes(stack)) = stack {
                    libc::getrlimit(libc::RLIMIT_STACK, &mut limit);
                    limit.rlim_cur = limit.rlim_max.min((stack & !0xffff) as libc::rlim_t);
                    libc::setrlimit(libc::RLIMIT_STACK, &limit);
                }
            }
            Ok(())
        };
        // SAFETY: between fork and exec the closure makes system calls only.
        unsafe { command.pre_exec(set_up) };
    }

    /// Ctrl-C is for the program, or for its debugger. A handler, unlike ignoring, is not inherited.
    pub fn outlive_interrupts() {
        extern "C" fn do_nothing(_signal: libc::c_int) {}
        let handler = do_nothing as extern "C" fn(libc::c_int) as libc::sighandler_t;
        // SAFETY: the handler has the right type.
        unsafe { libc::signal(libc::SIGINT, handler) };
    }

    pub fn used() -> Option<Used> {
        // SAFETY: all zeros is a valid `rusage`, which the call fills in.
        let usage = unsafe {
            let mut usage: libc::rusage = std::mem::zeroed();
            (libc::getrusage(libc::RUSAGE_CHILDREN, &mut usage) == 0).then_some(usage)?
        };
        let duration = |t: libc::timeval| Duration::new(t.tv_sec as u64, t.tv_usec as u32 * 1000);
        Some(Used {
            cpu: duration(usage.ru_utime) + duration(usage.ru_stime),
            memory: Bytes(usage.ru_maxrss as u64 * MAXRSS_UNIT),
        })
    }
}

#[cfg(not(unix))]
mod system {
    use super::{Bytes, Command, Used};

    pub fn prepare(_command: &mut Command, _stack: Option<Bytes>) {}

    pub fn outlive_interrupts() {}

    pub fn used() -> Option<Used> {
        None
    }
}
