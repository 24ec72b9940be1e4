//! What identifies a case among the scores: its input, and not its name.

use crate::suite::Data;
use anyhow::{Context, Result};
use contest_base::files;
use std::fmt;
use std::fs::File;
use std::io::{BufRead, BufReader};

/// Stands for an input, on any system and in any release.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fingerprint(u64);

impl Fingerprint {
    pub fn of(input: &Data) -> Result<Self> {
        match input {
            Data::Text(text) => Ok(Self::read(text.as_bytes())?),
            Data::File(path) => File::open(path)
                .and_then(|file| Self::read(BufReader::new(file)))
                .with_context(|| format!("cannot read {}", files::shown(path))),
        }
    }

    pub(super) fn parse(word: &str) -> Option<Self> {
        u64::from_str_radix(word, 16).ok().map(Self)
    }

    /// FNV-1a over the lines, so that the way in which they were saved does not count.
    fn read(input: impl BufRead) -> std::io::Result<Self> {
        let mut hash = 0xcbf2_9ce4_8422_2325_u64;
        for line in input.split(b'\n') {
            let line = line?;
            let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line);
            for &byte in line.trim_ascii_end().iter().chain(b"\n") {
                hash = (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
            }
        }
        Ok(Self(hash))
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{:016x}", self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fingerprint_is_fixed_and_ignores_line_ends() {
        let input = |text: &str| Fingerprint::of(&Data::Text(text.into())).unwrap();
        assert_eq!(input("\u{feff}1\r\n2"), input("1\n2\n"));
        assert_ne!(input("1\n2\n"), input("12\n"));
        // FNV-1a of "a\n". Stored files depend on this value.
        assert_eq!(input("a"), Fingerprint(0x089b_dc07_b544_e7b2));
    }
}
