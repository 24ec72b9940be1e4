//! From a problem to a judged program.

pub mod archive;
mod bundling;
pub mod drafts;
pub mod gate;
pub mod history;
pub mod other_program;
pub mod stress;
pub mod submission;
pub mod trial;
pub mod vet;
