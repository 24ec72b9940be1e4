//! The built `contest` binary, run as a user would on packages made for each test.

mod adding;
mod archive;
mod bundling;
mod caches;
mod codeforces;
mod contest_day;
mod first_verdict;
mod judging;
mod leetcode;
mod listening;
// Its compiler is a shell script.
#[cfg(unix)]
mod one_program;
mod rules;
mod statements;
mod stressing;
mod stressing_widely;
mod submitting;
mod suites;
mod support;
mod systems;
mod toolchains;
mod vetting;
mod walkthrough;
mod watching;
mod workspace;
