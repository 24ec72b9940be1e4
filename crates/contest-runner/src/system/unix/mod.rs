//! Linux and macOS. `probe` is what each of them can tell of a running process.

mod meter;
mod pipe;
#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[cfg_attr(not(target_os = "macos"), path = "linux.rs")]
mod probe;
mod process;

pub use pipe::{Pipe, wait_until_read};
pub use probe::grow_heap_in_large_steps;
pub use process::{Alarm, Process};

use contest_workspace::compile::stack;
use rustix::process::{self as sys, Pid, Resource, Signal};
use signal_hook::consts::SIGINT;
use std::io;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

pub const END_OF_INPUT_KEY: &str = "Ctrl-D";
/// The user's terminal, wherever our own streams lead.
pub const TERMINAL: &str = "/dev/tty";

pub fn enable_escapes() -> bool {
    true
}

/// The stack that a program gets if we ask for `wanted` bytes. `is_ours` says whether we linked it.
pub fn main_stack(wanted: u64, is_ours: bool) -> Option<u64> {
    let most = match probe::LARGEST_LINKED_STACK {
        Some(linked) if is_ours => linked.0,
        _ => sys::getrlimit(Resource::Stack).maximum.unwrap_or(u64::MAX),
    };
    Some(wanted.min(most))
}

/// Sizes are in bytes. A program whose files are limited leaves no core dump either.
pub fn limit(command: &mut Command, stack: Option<u64>, largest_file: Option<u64>) {
    let set = |resource, wanted: u64| {
        let mut limit = sys::getrlimit(resource);
        limit.current = Some(wanted.min(limit.maximum.unwrap_or(u64::MAX)));
        sys::setrlimit(resource, limit).ok();
    };
    let set_all = move || {
        if let Some(size) = stack {
            set(Resource::Stack, stack::in_whole_pages(size));
        }
        if let Some(size) = largest_file {
            set(Resource::Fsize, size);
            set(Resource::Core, 0);
        }
        Ok(())
    };
    // SAFETY: between fork and exec the closure makes system calls only.
    unsafe { command.pre_exec(set_all) };
}

/// Gives the program a process group of its own, out of reach of the terminal's Ctrl-C.
pub fn detach(command: &mut Command) {
    command.process_group(0);
}

/// Has the program killed when we end, where the system can.
pub fn end_with_us(command: &mut Command) -> io::Result<()> {
    let follow = || {
        probe::end_with_parent();
        Ok(())
    };
    // SAFETY: between fork and exec the closure makes system calls only.
    unsafe { command.pre_exec(follow) };
    Ok(())
}

/// Waits until our parent has ended, and then kills the program that we have started.
pub fn follow_parent(parent: u32, program: u32) {
    // An orphan is given another parent. macOS has no signal for that.
    while std::os::unix::process::parent_id() == parent {
        std::thread::sleep(Duration::from_millis(50));
    }
    if let Some(program) = Pid::from_raw(program as i32) {
        sys::kill_process(program, Signal::KILL).ok();
    }
}

/// Ctrl-C is for the program, or for its debugger. A handler, unlike ignoring, is not inherited.
pub fn outlive_interrupts() {
    signal_hook::flag::register(SIGINT, Arc::new(AtomicBool::new(false))).ok();
}

/// Being [`detach`]ed has done that.
pub fn start_own_group() -> io::Result<()> {
    Ok(())
}

/// Kills this process with all that it has started, if it was [`detach`]ed.
pub fn end_own_group() {
    sys::kill_process_group(sys::getpid(), Signal::KILL).ok();
}

/// A browser is started in a session of its own anyway.
pub fn spare_later_programs() {}

/// Makes reading the terminal fail while we are a background job, where it would stop us.
pub fn allow_reading_in_background() {
    // SAFETY: ignoring a signal installs no code of ours.
    unsafe { libc::signal(libc::SIGTTIN, libc::SIG_IGN) };
}

/// A bare name is left to the search of `PATH`. A suite from Windows says `tools/check.exe` for what
/// is built as `tools/check` here.
pub fn find_program(name: &str, folder: &Path) -> PathBuf {
    if !name.contains('/') {
        return name.into();
    }
    match name.strip_suffix(".exe") {
        Some(stem) if !folder.join(name).exists() => folder.join(stem),
        _ => folder.join(name),
    }
}
