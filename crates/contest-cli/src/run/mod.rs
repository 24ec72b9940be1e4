//! Runs programs under limits, and judges what they print.

mod case;
mod check;
pub mod compare;
mod excerpt;
mod interactive;
mod job;
pub mod launcher;
mod outcome;
pub(crate) mod pool;
mod program;
mod relay;
mod schedule;
mod scores;
mod shell;
mod stage;
mod supervise;
mod tool;

pub use case::Runner;
pub(crate) use case::Setup;
pub use excerpt::Excerpt;
pub(crate) use excerpt::PANIC;
pub use outcome::{Details, Outcome, Verdict};
pub(crate) use outcome::{Judged, Standing};
pub(crate) use program::Program;
pub(crate) use schedule::Schedule;
pub use shell::command_line;
pub(crate) use shell::words as command_words;

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
