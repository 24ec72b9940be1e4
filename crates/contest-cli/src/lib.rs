//! The command line of `contest`: flags, exit statuses, the terminal, the clipboard and the loop of `watch`.
//!
//! - `cli` has one file or folder for each command. `report` turns results into text and JSON.
//! - A *job* is another copy of `contest` that `watch` starts, so that a save can cancel it.
//!
//! No other crate prints. This one must never decide a verdict, or whether something may be handed over.

mod cli;
mod report;

pub use cli::main;
