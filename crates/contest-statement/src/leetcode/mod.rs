//! What LeetCode has in place of an input format: a signature in Rust, and values for its arguments.

pub(crate) mod arguments;
pub mod code;
pub mod driven;
pub mod signature;
pub(crate) mod trees;
pub mod values;
