//! What every other crate of the tool needs: files, units, caches, progress, the log, and Rust syntax.
//!
//! - A *digest* is a short key for some content, and an *entry* is what a cache holds under one.
//! - A *token* is a piece of Rust source that remembers its spacing and its *place*. All walking over
//!   Rust code goes through [`syntax`].
//! - A [`Remark`] is something to tell the user that stops nothing. A [`SolutionFailed`] is the one error
//!   that is the solution's fault.
//!
//! This crate must never know what a problem or a judge is, and prints nothing but the log.

pub mod cache;
pub mod diagnostic;
pub mod files;
pub mod log;
pub mod package;
pub mod progress;
mod remark;
pub mod syntax;
pub mod system;
pub mod units;

pub use remark::Remark;

/// An error that is the solution's fault (exit status 1) and not the tool's or its input's (2).
#[derive(Debug)]
pub struct SolutionFailed(pub String);

impl std::fmt::Display for SolutionFailed {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for SolutionFailed {}
