//! Calls to rustc and cargo whose results follow content. They know nothing of bundles.

pub mod crates;
mod environment;
pub mod fresh;
mod installed;
pub mod pin;
pub mod rustc;
pub mod stack;
pub mod toolchain;
