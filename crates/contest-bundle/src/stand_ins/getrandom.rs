//! Entropy from the keys that the standard library draws from the system for its hash maps.

use std::collections::hash_map::RandomState;
use std::fmt;
use std::hash::{BuildHasher, Hasher};
use std::num::NonZeroU32;

/// It never happens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Error(NonZeroU32);

impl Error {
    pub const INTERNAL_START: u32 = 1 << 31;
    pub const CUSTOM_START: u32 = 3 << 30;

    pub const fn code(self) -> NonZeroU32 {
        self.0
    }

    pub fn raw_os_error(self) -> Option<i32> {
        None
    }
}

impl From<NonZeroU32> for Error {
    fn from(code: NonZeroU32) -> Self {
        Self(code)
    }
}

impl From<Error> for std::io::Error {
    fn from(_: Error) -> Self {
        std::io::ErrorKind::Other.into()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("no entropy")
    }
}

impl std::error::Error for Error {}

/// Each `RandomState` has other keys than the one before.
pub fn u64() -> Result<u64, Error> {
    Ok(RandomState::new().build_hasher().finish())
}

pub fn u32() -> Result<u32, Error> {
    u64().map(|word| word as u32)
}

pub fn fill(buffer: &mut [u8]) -> Result<(), Error> {
    for chunk in buffer.chunks_mut(8) {
        let length = chunk.len();
        chunk.copy_from_slice(&u64()?.to_le_bytes()[..length]);
    }
    Ok(())
}

/// The name of [`fill`] before version 0.3.
pub fn getrandom(buffer: &mut [u8]) -> Result<(), Error> {
    fill(buffer)
}
