//! The `contest` tool. Data flows one way: [`workspace`] and [`suite`] describe a problem,
//! [`bundle`] makes one file of it, [`run`] compiles and judges, and [`report`] prints.

mod add;
mod bundle;
mod cache;
pub mod cli;
mod compile;
mod files;
mod init;
mod progress;
mod report;
mod run;
mod statement;
mod stress;
mod submission;
mod suite;
mod trial;
mod units;
mod workspace;

/// An error that is the solution's fault (exit status 1) and not the tool's or its input's (2).
#[derive(Debug)]
pub struct SolutionFailed(pub String);

impl std::fmt::Display for SolutionFailed {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for SolutionFailed {}
