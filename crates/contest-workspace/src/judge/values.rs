//! The values that the keys of `judges.toml` take.

use contest_base::units::Bytes;
use serde::de::Error;
use serde::{Deserialize, Deserializer};
use std::fmt;

/// A compiler version. Patch releases do not change what compiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(try_from = "String")]
pub struct Version(pub u32, pub u32);

impl TryFrom<String> for Version {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let mut parts = text.split('.').map(str::parse);
        match (parts.next(), parts.next()) {
            (Some(Ok(major)), Some(Ok(minor))) => Ok(Self(major, minor)),
            _ => Err(format!("`{text}` is not a version such as \"1.89.0\"")),
        }
    }
}

impl fmt::Display for Version {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}.{}", self.0, self.1)
    }
}

/// Reads `2021`, and `"2021"` as Cargo spells it.
pub(super) fn edition<'de, D: Deserializer<'de>>(from: D) -> Result<Option<u16>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "an edition such as 2021")]
    enum Written {
        Number(u16),
        Text(String),
    }
    match Written::deserialize(from)? {
        Written::Number(year) => Ok(Some(year)),
        Written::Text(text) => match text.trim().parse() {
            Ok(year) => Ok(Some(year)),
            Err(_) => Err(D::Error::custom(format!("`{text}` is not an edition such as 2021"))),
        },
    }
}

/// Whether a judge has a crate, and which version.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(from = "WrittenOffer")]
pub(super) enum Offer {
    At {
        version: String,
        features: Vec<String>,
    },
    /// At the version that the built-in table knows, or else at any.
    AnyVersion,
    Withdrawn,
}

/// An offer is written like a dependency in `Cargo.toml`, or as `true` or `false`.
#[derive(Deserialize)]
#[serde(untagged, expecting = "a version, a table with `version` and `features`, or false")]
enum WrittenOffer {
    Version(String),
    Table {
        version: String,
        #[serde(default)]
        features: Vec<String>,
    },
    Switch(bool),
}

impl From<WrittenOffer> for Offer {
    fn from(written: WrittenOffer) -> Self {
        match written {
            WrittenOffer::Version(version) => Self::At { version, features: Vec::new() },
            WrittenOffer::Table { version, features } => Self::At { version, features },
            WrittenOffer::Switch(true) => Self::AnyVersion,
            WrittenOffer::Switch(false) => Self::Withdrawn,
        }
    }
}

/// A stack of one size, or with `None` one that only the memory limit bounds.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct Stack(pub Option<Bytes>);

impl TryFrom<String> for Stack {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        match text.trim().to_lowercase().as_str() {
            "unlimited" | "memory limit" => Ok(Self(None)),
            size => size.parse().map(|size| Self(Some(size))).map_err(|_| {
                format!("`{text}` is not `unlimited`, `memory limit` or a size such as `256 MiB`")
            }),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum System {
    #[serde(alias = "Linux")]
    Linux,
    #[serde(alias = "Windows")]
    Windows,
}
