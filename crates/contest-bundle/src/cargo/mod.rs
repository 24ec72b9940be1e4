//! What only cargo and the compiler can tell about a solution's crates. No other part of the bundler
//! runs a program.
//!
//! Every answer is stored under the content that it is about, so bundling again after an edit asks
//! nothing, unless the edited crate is of an older edition than the judge's.

mod answers;
mod check;
mod rustc;
pub mod scripts;
mod units;

pub use check::Checker;
pub use units::units;
