//! What each judge compiles with: the built-in table, with a workspace's `judges.toml` laid over it.

use super::{Url, suggest};
use crate::files;
use crate::units::Bytes;
use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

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

impl std::fmt::Display for Version {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{}.{}", self.0, self.1)
    }
}

/// A crate that the judge offers, as a dependency in `Cargo.toml` is written.
#[derive(Clone, Debug, Deserialize)]
#[serde(untagged, expecting = "a version, a table with `version` and `features`, or false")]
pub enum Offer {
    Version(String),
    Detailed {
        version: String,
        #[serde(default)]
        features: Vec<String>,
    },
    Withdrawn(bool),
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "kebab-case", deny_unknown_fields)]
pub struct Judge {
    #[serde(skip)]
    pub name: String,
    hosts: Option<Vec<String>>,
    /// `None` is whatever is installed here.
    pub rustc: Option<Version>,
    /// Where this machine has that compiler.
    pub compiler: Option<PathBuf>,
    /// `None` is the package's own.
    pub edition: Option<u16>,
    flags: Option<Vec<String>>,
    crates: BTreeMap<String, Offer>,
    pub source_limit: Option<Bytes>,
    /// `None` allows the stack the whole memory limit.
    pub stack: Option<Bytes>,
    declares: Option<Vec<String>>,
    /// Those declarations as code, to compile a solution that has no driver against.
    pub wrapper: Option<String>,
}

impl Judge {
    pub fn flags(&self) -> &[String] {
        self.flags.as_deref().unwrap_or_default()
    }

    /// The items that the judge writes around a submission. Most judges write none.
    pub fn declares(&self) -> &[String] {
        self.declares.as_deref().unwrap_or_default()
    }

    /// The version requirement and the features of the judge's copy of a package.
    pub fn offer(&self, package: &str) -> Option<(&str, &[String])> {
        match self.crates.get(package)? {
            Offer::Version(version) => Some((version, &[])),
            Offer::Detailed { version, features } => Some((version, features)),
            Offer::Withdrawn(_) => None,
        }
    }

    fn over(self, mut base: Self) -> Self {
        base.crates.extend(self.crates);
        Self {
            name: self.name,
            hosts: self.hosts.or(base.hosts),
            rustc: self.rustc.or(base.rustc),
            compiler: self.compiler.or(base.compiler),
            edition: self.edition.or(base.edition),
            flags: self.flags.or(base.flags),
            crates: base.crates,
            source_limit: self.source_limit.or(base.source_limit),
            stack: self.stack.or(base.stack),
            declares: self.declares.or(base.declares),
            wrapper: self.wrapper.or(base.wrapper),
        }
    }
}

#[derive(Default)]
pub struct Judges(BTreeMap<String, Judge>);

impl Judges {
    /// Applies the nearest `judges.toml` in or above `folder`.
    pub fn load(folder: &Path) -> Result<Self> {
        let mut judges = Self::default();
        judges.apply(include_str!("judges.toml"), folder)?;
        if let Some(path) = super::nearest(folder, "judges.toml") {
            let text = files::read_text(&path, files::CONFIG_LIMIT)?;
            judges
                .apply(&text, path.parent().unwrap_or(folder))
                .with_context(|| files::shown(&path))?;
        }
        Ok(judges)
    }

    fn apply(&mut self, text: &str, folder: &Path) -> Result<()> {
        for (name, mut judge) in toml_edit::de::from_str::<BTreeMap<String, Judge>>(text)? {
            let simple = |c: char| c.is_ascii_alphanumeric() || "-_".contains(c);
            ensure!(
                !name.is_empty() && name.chars().all(simple),
                "`{name}`: a judge's name is letters, digits, - and _"
            );
            ensure!(
                judge.edition.is_none_or(|year| [2015, 2018, 2021, 2024].contains(&year)),
                "`{name}`: the edition must be 2015, 2018, 2021 or 2024"
            );
            judge.name = name.to_lowercase();
            judge.compiler = judge.compiler.map(|path| folder.join(path));
            let base = self.0.remove(&judge.name).or_else(|| self.0.get("plain").cloned());
            self.0.insert(judge.name.clone(), judge.over(base.unwrap_or_default()));
        }
        Ok(())
    }

    pub fn named(&self, name: &str) -> Result<&Judge> {
        self.0.get(&name.to_lowercase()).with_context(|| {
            format!(
                "no judge is named `{name}`; {}",
                suggest(name, self.0.keys().map(String::as_str))
            )
        })
    }

    /// The judge with the longest host that matches, or `plain`.
    pub fn for_url(&self, url: Option<&Url>) -> &Judge {
        let hosts = self
            .0
            .values()
            .flat_map(|judge| judge.hosts.iter().flatten().map(move |host| (host, judge)));
        let best = hosts
            .filter(|(host, _)| url.is_some_and(|url| url.is_on(host)))
            .max_by_key(|(host, _)| host.len());
        best.map_or(&self.0["plain"], |(_, judge)| judge)
    }
}
