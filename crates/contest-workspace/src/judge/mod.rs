//! What a judge compiles and runs a submission with.

mod row;
mod size;
mod table;

pub use row::{Offer, Version};
pub use size::{Excess, Size};
pub use table::Judges;

use contest_base::units::Bytes;
use row::{Row, Stack, System};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::PathBuf;

/// The judge of a URL that no other judge claims.
const PLAIN: &str = "plain";

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(from = "Row")]
pub struct Judge {
    pub name: String,
    /// `None` is whatever is installed here.
    pub rustc: Option<Version>,
    /// Where this machine has that compiler.
    pub compiler: Option<PathBuf>,
    /// `None` is the package's own.
    pub edition: Option<u16>,
    /// On some judges this number counts characters.
    pub source_limit: Option<Bytes>,
    /// `None` allows the stack the whole memory limit.
    pub stack: Option<Bytes>,
    /// What the judge [`declares`](Self::declares), as code to compile a solution that has no
    /// driver against.
    pub wrapper: Option<String>,
    flags_without_lto: Vec<String>,
    has_users_hosts: bool,
    row: Row,
}

impl From<Row> for Judge {
    fn from(row: Row) -> Self {
        let flags = row.flags.iter().flatten().filter(|flag| !flag.starts_with("-Clto"));
        Self {
            name: String::new(),
            rustc: row.rustc,
            compiler: row.compiler.clone(),
            edition: row.edition,
            source_limit: row.source_limit.map(|limit| Bytes(limit.count())),
            stack: row.stack.and_then(|Stack(size)| size),
            wrapper: row.wrapper.clone(),
            flags_without_lto: flags.cloned().collect(),
            has_users_hosts: false,
            row,
        }
    }
}

impl Judge {
    /// The compiler's flags without `-Clto`, which takes seconds and changes nothing but speed.
    pub fn flags(&self) -> &[String] {
        &self.flags_without_lto
    }

    /// All of the compiler's flags. For `-Clto`, every library must have been built with
    /// `-Cembed-bitcode=yes`, which cargo turns off unless it is asked.
    pub fn exact_flags(&self) -> &[String] {
        self.row.flags.as_deref().unwrap_or_default()
    }

    /// The variables that a submission finds in its environment when it runs.
    pub fn env(&self) -> &BTreeMap<String, String> {
        &self.row.env
    }

    /// Whether the judge compiles on Windows, where `std::os::unix` does not exist.
    pub fn is_on_windows(&self) -> bool {
        self.row.system == Some(System::Windows)
    }

    /// Whether nothing says which compiler the judge has. `plain` has the user's by definition.
    pub fn has_unknown_version(&self) -> bool {
        self.name != PLAIN && self.rustc.is_none() && self.compiler.is_none()
    }

    /// The items that the judge writes around a submission. Most judges write none.
    pub fn declares(&self) -> &[String] {
        self.row.declares.as_deref().unwrap_or_default()
    }

    /// Whether the judge puts a submission inside a program of its own, as LeetCode does.
    pub fn wraps_submission(&self) -> bool {
        !self.declares().is_empty()
    }

    /// The version requirement and the features of the judge's copy of a package.
    pub fn offer(&self, package: &str) -> Option<(&str, &[String])> {
        match self.row.crates.get(package)? {
            Offer::Version(version) => Some((version, &[])),
            Offer::Detailed { version, features } => Some((version, features)),
            Offer::Withdrawn(is_offered) => is_offered.then_some(("*", &[])),
        }
    }

    /// The packages that have an [`offer`](Self::offer).
    pub fn offered(&self) -> impl Iterator<Item = &str> {
        self.row.crates.keys().map(String::as_str).filter(|package| self.offer(package).is_some())
    }

    /// The size of a pasted text as the judge counts it. A browser sends each line break as CRLF.
    pub fn size_of(&self, text: &str) -> Size {
        let returns = text.matches('\n').count();
        match self.row.source_limit {
            Some(Size::Characters(_)) => Size::Characters((text.chars().count() + returns) as u64),
            _ => Size::Bytes(Bytes((text.len() + returns) as u64)),
        }
    }

    /// How far a pasted text is over the source limit. `None` if it fits.
    pub fn excess(&self, text: &str) -> Option<Excess> {
        let (size, Bytes(limit)) = (self.size_of(text), self.source_limit?);
        (size.count() > limit).then(|| Excess {
            size,
            limit: size.in_same_unit(limit),
            over: size.in_same_unit(size.count() - limit),
        })
    }
}
