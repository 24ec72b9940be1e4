//! Sizes as people write them.

use anyhow::{Context, Error, Result, bail};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Bytes(pub u64);

impl Bytes {
    pub const fn mebi(count: u64) -> Self {
        Self(count << 20)
    }
}

impl FromStr for Bytes {
    type Err = Error;

    /// `MB` means the same as `MiB`, as it does on judges' pages.
    fn from_str(text: &str) -> Result<Self> {
        let advice = || format!("`{text}` is not a size such as `256 MiB`");
        let (number, unit) = text.split_at(text.find(char::is_alphabetic).with_context(advice)?);
        let shift = match unit.trim().to_lowercase().as_str() {
            "b" => 0,
            "k" | "kb" | "kib" => 10,
            "m" | "mb" | "mib" => 20,
            "g" | "gb" | "gib" => 30,
            _ => bail!(advice()),
        };
        let bytes = number.trim().parse::<f64>().ok().with_context(advice)? * f64::from(1 << shift);
        (1.0..1e15).contains(&bytes).then_some(Self(bytes as u64)).with_context(advice)
    }
}

impl TryFrom<String> for Bytes {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}

impl fmt::Display for Bytes {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (shift, unit) = match self.0 {
            0..1024 => (0, "B"),
            1024..0x10_0000 => (10, "KiB"),
            _ => (20, "MiB"),
        };
        let number = format!("{:.1}", self.0 as f64 / f64::from(1 << shift));
        formatter.pad(&format!("{} {unit}", number.trim_end_matches(".0")))
    }
}

/// `1 case`, `2 cases`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_read_and_shown() {
        for (text, shown) in [
            ("64 MiB", "64 MiB"),
            ("64mb", "64 MiB"),
            ("1.5 GB", "1536 MiB"),
            ("1536 B", "1.5 KiB"),
        ] {
            assert_eq!(text.parse::<Bytes>().unwrap().to_string(), shown);
        }
        for text in ["64", "MiB", "-1 MiB", "0 B", "3 parsecs"] {
            assert!(text.parse::<Bytes>().is_err(), "{text}");
        }
    }
}
