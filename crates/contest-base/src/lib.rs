//! What every other crate of the tool needs: files, units, caches, progress and Rust syntax.

pub mod cache;
pub mod diagnostic;
pub mod files;
pub mod log;
pub mod package;
pub mod progress;
mod remark;
pub mod syntax;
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
