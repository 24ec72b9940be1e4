//! Runs programs under limits, and judges what they print. It never builds one, and prints nothing.
//!
//! - A *job* is one run of one program. A *launcher*, which is a small process of ours, does it.
//! - A *tool* is a checker or an interactor.
//! - A [`Runner`] turns a case into an [`Outcome`], and a [`Schedule`] does that for a whole suite.

mod case;
mod check;
pub mod compare;
mod crash;
mod environment;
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
pub mod stopwatch;
mod supervise;
pub mod system;
mod tool;

pub use case::{Runner, Setup};
pub use environment::{Inherited, Param};
pub use excerpt::{Excerpt, PANIC};
pub use outcome::{Details, FailedTest, Outcome, Remedy, Standing, Verdict};
pub use program::Program;
pub use schedule::Schedule;
pub use shell::{command, command_line, quoted, words as command_words};

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
