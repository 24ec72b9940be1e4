//! The command line of `contest`: flags, exit statuses, text and JSON. No other crate prints.

mod cli;
mod report;

pub use cli::main;
