//! Windows.

mod group;
mod handle;
mod pipe;
mod process;

pub use pipe::{Pipe, wait_until_read};
pub use process::{Alarm, Process};

use group::Group;
use handle::ProcessHandle;
use std::fs::File;
use std::io;
use std::os::windows::io::AsRawHandle;
use std::os::windows::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use windows_sys::Win32::System::Console::{
    ENABLE_VIRTUAL_TERMINAL_PROCESSING, GetConsoleMode, SetConsoleCtrlHandler, SetConsoleMode,
};
use windows_sys::Win32::System::Threading::{CREATE_BREAKAWAY_FROM_JOB, CREATE_NEW_PROCESS_GROUP};

pub const END_OF_INPUT_KEY: &str = "Ctrl-Z";
/// The user's console, wherever our own streams lead.
pub const TERMINAL: &str = "CONOUT$";

/// Asks the console to act on escape sequences, and says whether it does. An old one would print them.
pub fn enable_escapes() -> bool {
    let Ok(console) = File::options().read(true).write(true).open(TERMINAL) else { return false };
    let (console, mut mode) = (console.as_raw_handle(), 0);
    // SAFETY: the file stays open, and the pointer is to a live local.
    unsafe {
        GetConsoleMode(console, &mut mode) != 0
            && SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0
    }
}

/// The stack that a program gets if we ask for `wanted` bytes. `is_ours` says whether we linked it.
pub fn main_stack(wanted: u64, is_ours: bool) -> Option<u64> {
    if is_ours { Some(wanted) } else { None }
}

/// The stack was settled by the linker, and files are measured while the program runs.
pub fn limit(_command: &mut Command, _stack: Option<u64>, _largest_file: Option<u64>) {}

/// Puts the program out of reach of the console's Ctrl-C, and of [`end_own_group`].
pub fn detach(command: &mut Command) {
    let leaves = Group::ours().is_some_and(|group| group.may_be_left);
    command.creation_flags(
        CREATE_NEW_PROCESS_GROUP | if leaves { CREATE_BREAKAWAY_FROM_JOB } else { 0 },
    );
}

/// Has the program, and all that it starts, killed when we end.
pub fn end_with_us(_command: &mut Command) -> io::Result<()> {
    Group::join(group::ENDS_WITH_US)
}

/// Ends us, and so the program that was started after [`end_with_us`], once our parent has ended.
pub fn follow_parent(parent: u32, _program: u32) {
    if let Some(parent) = ProcessHandle::open(parent) {
        parent.wait(Duration::MAX);
        end_own_group();
    }
}

/// Ctrl-C is for the program, or for its debugger. A handler, unlike ignoring, is not inherited.
pub fn outlive_interrupts() {
    extern "system" fn handle(_event: u32) -> i32 {
        1
    }
    // SAFETY: the handler does nothing but say that the event has been handled.
    unsafe { SetConsoleCtrlHandler(Some(handle), 1) };
}

/// Prepares for [`end_own_group`].
pub fn start_own_group() -> io::Result<()> {
    Group::join(group::MAY_BE_LEFT)
}

/// Kills this process with all that it has started.
pub fn end_own_group() {
    if let Some(group) = Group::ours() {
        group.end();
    }
}

/// Keeps the programs that we start from now on, such as a browser, out of [`end_own_group`].
pub fn spare_later_programs() {
    if let Some(group) = Group::ours() {
        group.set_rules(group::IS_ALWAYS_LEFT).ok();
    }
}

pub fn allow_reading_in_background() {}

pub fn grow_heap_in_large_steps() {}

/// Tries each ending in `PATHEXT`, so that `code` is `code.cmd`. What is not found is left for the
/// start of the program to report.
pub fn find_program(name: &str, folder: &Path) -> PathBuf {
    if name == "bash"
        && let Some(bash) = gits_bash()
    {
        return bash;
    }
    which::which_in(name, std::env::var_os("PATH"), folder).unwrap_or_else(|_| name.into())
}

/// Git puts `cmd\git.exe` on `PATH`, and not `bin\bash.exe`. The `bash` that is there is as a rule
/// that of WSL, which knows none of our paths.
fn gits_bash() -> Option<PathBuf> {
    let git = which::which("git").ok()?;
    git.ancestors().map(|up| up.join(r"bin\bash.exe")).find(|bash| bash.is_file())
}
