//! A small copy of `contest` that starts one program on our own streams, and tells what it used.
//!
//! A child's peak memory starts at its parent's, and the process that has bundled is large.

pub use super::system::outlive_interrupts;

use super::job::Usage;
use super::shell;
use super::system::{self, Process};
use anyhow::{Context, Result, bail};
use contest_base::units::Bytes;
use std::process::Command;

/// The first argument that makes `contest` a stopwatch. Its parent's number, the stack's size and a
/// command follow.
pub const ARGUMENT: &str = "--serve-as-stopwatch";

pub fn command(stack: Bytes, words: &[String]) -> Result<Command> {
    let mut command = Command::new(std::env::current_exe()?);
    command.arg(ARGUMENT).args([std::process::id().to_string(), stack.0.to_string()]).args(words);
    Ok(command)
}

/// The stopwatch's side: runs the command in our arguments.
pub fn serve() -> Result<Usage> {
    let arguments = Vec::from_iter(std::env::args().skip(2));
    let [parent, stack, words @ ..] = &arguments[..] else { bail!("arguments are missing") };
    let parent = parent.parse()?;
    let mut command = shell::command(words, &std::env::current_dir()?)?;
    system::limit(&mut command, Some(stack.parse()?), None);
    // It has no time limit, so nothing else would end it.
    system::end_with_us(&mut command)?;
    outlive_interrupts();
    let child = command.spawn().with_context(|| format!("cannot run `{}`", words[0]))?;
    let id = child.id();
    std::thread::spawn(move || system::follow_parent(parent, id));
    Ok(Process::of(child).wait_for_end()?)
}
