//! The size of a submission, which judges count in bytes or in characters.

use contest_base::units::{self, Bytes};
use serde::Deserialize;
use std::fmt;

/// The size of a source file, in the unit that a judge counts in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub enum Size {
    Bytes(Bytes),
    Characters(u64),
}

impl Size {
    pub(super) fn count(self) -> u64 {
        match self {
            Self::Bytes(Bytes(count)) | Self::Characters(count) => count,
        }
    }

    pub(super) fn in_same_unit(self, count: u64) -> Self {
        match self {
            Self::Bytes(_) => Self::Bytes(Bytes(count)),
            Self::Characters(_) => Self::Characters(count),
        }
    }
}

impl TryFrom<String> for Size {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let size = match text.trim().to_lowercase().strip_suffix("characters") {
            Some(count) => count.trim().parse().ok().map(Self::Characters),
            None => text.parse().ok().map(Self::Bytes),
        };
        size.ok_or_else(|| format!("`{text}` is not a size such as `64 KiB` or `65536 characters`"))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Bytes(bytes) => bytes.fmt(formatter),
            Self::Characters(count) => formatter.pad(&units::count(count as usize, "character")),
        }
    }
}

/// A text that is too long for a judge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Excess {
    pub size: Size,
    pub limit: Size,
    pub over: Size,
}
