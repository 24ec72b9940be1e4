//! Runs programs under limits, and judges what they print.

mod case;
mod check;
pub mod compare;
mod excerpt;
mod interactive;
mod job;
pub mod launcher;
mod outcome;
pub mod pool;
mod program;
mod relay;
mod schedule;
mod scores;
mod shell;
mod stage;
mod supervise;
mod tool;

pub use case::{Runner, Setup};
pub use excerpt::{Excerpt, PANIC};
pub use outcome::{Details, Outcome, Standing, Verdict};
pub use program::Program;
pub use schedule::Schedule;
pub use shell::command_line;
pub use shell::words as command_words;

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
