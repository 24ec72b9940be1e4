//! From a problem to a judged program.

pub mod stress;
pub mod submission;
pub mod trial;
