//! The keys and values of `judges.toml`.

use super::size::Size;
use anyhow::{Result, ensure};
use contest_base::units::Bytes;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;

/// A compiler version. Patch releases do not change what compiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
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

/// A crate that the judge offers, as a dependency in `Cargo.toml` is written.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(untagged, expecting = "a version, a table with `version` and `features`, or false")]
pub enum Offer {
    Version(String),
    Detailed {
        version: String,
        #[serde(default)]
        features: Vec<String>,
    },
    /// `false` withdraws the crate. `true` offers it, at the version that is known or else at any.
    Withdrawn(bool),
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

/// One table of a `judges.toml`. A key that it leaves out comes from the row below it.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "kebab-case", deny_unknown_fields)]
pub(super) struct Row {
    /// The judge whose row lies below this one.
    pub like: Option<String>,
    pub hosts: Option<Vec<String>>,
    pub rustc: Option<Version>,
    pub compiler: Option<PathBuf>,
    pub edition: Option<u16>,
    pub flags: Option<Vec<String>>,
    pub env: BTreeMap<String, String>,
    pub system: Option<System>,
    pub crates: BTreeMap<String, Offer>,
    pub source_limit: Option<Size>,
    pub stack: Option<Stack>,
    pub declares: Option<Vec<String>>,
    pub wrapper: Option<String>,
}

impl Row {
    pub fn check(&self) -> Result<()> {
        ensure!(
            self.edition.is_none_or(|year| [2015, 2018, 2021, 2024].contains(&year)),
            "the edition must be 2015, 2018, 2021 or 2024"
        );
        for (name, value) in &self.env {
            ensure!(
                !name.is_empty() && !name.contains(['=', '\0']) && !value.contains('\0'),
                "{name:?} = {value:?} cannot be an environment variable"
            );
        }
        Ok(())
    }

    pub fn has_only_hosts(&self) -> bool {
        *self == Self { hosts: self.hosts.clone(), ..Self::default() }
    }

    pub fn over(self, mut base: Self) -> Self {
        for (name, offer) in self.crates {
            let has_version =
                matches!(base.crates.get(&name), Some(Offer::Version(_) | Offer::Detailed { .. }));
            if !(has_version && matches!(offer, Offer::Withdrawn(true))) {
                base.crates.insert(name, offer);
            }
        }
        base.env.extend(self.env);
        Self {
            like: None,
            hosts: self.hosts.or(base.hosts),
            rustc: self.rustc.or(base.rustc),
            compiler: self.compiler.or(base.compiler),
            edition: self.edition.or(base.edition),
            flags: self.flags.or(base.flags),
            env: base.env,
            system: self.system.or(base.system),
            crates: base.crates,
            source_limit: self.source_limit.or(base.source_limit),
            stack: self.stack.or(base.stack),
            declares: self.declares.or(base.declares),
            wrapper: self.wrapper.or(base.wrapper),
        }
    }
}
