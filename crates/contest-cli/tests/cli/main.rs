//! The built `contest` binary, run as a user would on packages made for each test.

mod adding;
mod archive;
mod bundling;
mod caches;
mod codeforces;
#[cfg(unix)]
mod contest_day;
mod first_verdict;
mod judging;
mod leetcode;
mod listening;
#[cfg(unix)]
mod one_program;
#[cfg(unix)]
mod rules;
mod statements;
mod stressing;
#[cfg(unix)]
mod stressing_widely;
#[cfg(unix)]
mod submitting;
mod suites;
mod support;
mod toolchains;
#[cfg(unix)]
mod vetting;
mod walkthrough;
#[cfg(unix)]
mod watching;
mod workspace;
