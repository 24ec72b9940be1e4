//! Rust source as token trees that remember their spacing and where they came from.
//!
//! Every pass edits tokens, so it treats code inside macros like any other, and text that no pass
//! touches comes out as it was written.

mod extents;
pub mod item;
pub mod lex;
pub mod macros;
pub mod matcher;
mod token;
pub mod uses;

pub use token::{
    FileId, Kind, NO_FILE, Place, Token, Tokens, fill, find, quote, quote_at, remove, replace, walk,
};
