//! From a problem to a judged program, and to the decision whether that may be handed over.
//!
//! | Module | Owns |
//! |---|---|
//! | [`submission`] | The one way from a solution to a bundle and its builds. `bundling` asks cargo and rustc for the bundler |
//! | [`trial`] | A *trial*: one program on the stored cases. [`history`] keeps those of scored suites |
//! | [`vet`] | The search for faults that need no answer. What it is sure of is a *finding* |
//! | [`stress`] | The search for wrong answers, against a *brute*: a slow solution that is trusted |
//! | [`gate`] | Whether a program may be handed over. Every command asks it |
//!
//! This crate must never print, read a judge's page, or touch the clipboard or the browser.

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
