//! What a judge compiles and runs a submission with.

mod size;
mod table;
mod values;

pub use size::{Excess, Size};
pub use table::Judges;
pub use values::Version;

use anyhow::{Result, ensure};
use contest_base::units::Bytes;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::PathBuf;
use values::{Offer, Stack, System};

/// The judge of a URL that no other judge claims.
const PLAIN: &str = "plain";

/// One table of a `judges.toml`. A key that a user's table leaves out comes from the judge that the
/// table is laid over.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "kebab-case", deny_unknown_fields)]
pub struct Judge {
    #[serde(skip)]
    pub name: String,
    /// `None` is whatever is installed here.
    pub rustc: Option<Version>,
    /// Where this machine has that compiler.
    pub compiler: Option<PathBuf>,
    /// `None` is the package's own.
    #[serde(deserialize_with = "values::edition")]
    pub edition: Option<u16>,
    /// What the judge [`declares`](Self::declares), as code to compile a solution that has no
    /// driver against.
    pub wrapper: Option<String>,
    /// The number of Rust in the form that `submit` fills in.
    pub language_id: Option<u32>,
    /// The judge to lay this table over.
    like: Option<String>,
    hosts: Option<Vec<String>>,
    #[serde(skip)]
    has_users_hosts: bool,
    /// With any `-Clto` last.
    flags: Option<Vec<String>>,
    env: BTreeMap<String, String>,
    system: Option<System>,
    crates: BTreeMap<String, Offer>,
    source_limit: Option<Size>,
    stack: Option<Stack>,
    declares: Option<Vec<String>>,
    needs_url: Option<bool>,
    bans_obfuscation: Option<bool>,
}

impl Judge {
    fn check(&self) -> Result<()> {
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

    fn has_only_hosts(&self) -> bool {
        *self == Self { hosts: self.hosts.clone(), ..Self::default() }
    }

    /// This table, with the keys of `base` that it leaves out.
    fn over(self, mut base: Self) -> Self {
        for (name, offer) in self.crates {
            let has_version = matches!(base.crates.get(&name), Some(Offer::At { .. }));
            if offer != Offer::AnyVersion || !has_version {
                base.crates.insert(name, offer);
            }
        }
        base.env.extend(self.env);
        Self {
            name: self.name,
            rustc: self.rustc.or(base.rustc),
            compiler: self.compiler.or(base.compiler),
            edition: self.edition.or(base.edition),
            wrapper: self.wrapper.or(base.wrapper),
            language_id: self.language_id.or(base.language_id),
            like: None,
            has_users_hosts: self.hosts.is_some(),
            hosts: self.hosts.or(base.hosts),
            flags: self.flags.or(base.flags),
            env: base.env,
            system: self.system.or(base.system),
            crates: base.crates,
            source_limit: self.source_limit.or(base.source_limit),
            stack: self.stack.or(base.stack),
            declares: self.declares.or(base.declares),
            needs_url: self.needs_url.or(base.needs_url),
            bans_obfuscation: self.bans_obfuscation.or(base.bans_obfuscation),
        }
    }

    /// The compiler's flags without `-Clto`, which takes seconds and changes nothing but speed.
    pub fn flags(&self) -> &[String] {
        let all = self.exact_flags();
        &all[..all.partition_point(|flag| !is_lto(flag))]
    }

    /// All of the compiler's flags. For `-Clto`, every library must have been built with
    /// `-Cembed-bitcode=yes`, which cargo turns off unless it is asked.
    pub fn exact_flags(&self) -> &[String] {
        self.flags.as_deref().unwrap_or_default()
    }

    /// The variables that a submission finds in its environment when it runs.
    pub fn env(&self) -> &BTreeMap<String, String> {
        &self.env
    }

    /// `None` allows the stack the whole memory limit.
    pub fn stack(&self) -> Option<Bytes> {
        self.stack?.0
    }

    /// Whether the judge compiles on Windows, where `std::os::unix` does not exist.
    pub fn is_on_windows(&self) -> bool {
        self.system == Some(System::Windows)
    }

    /// Whether its contests allow model-written code only if that was public beforehand, which a URL
    /// in the submission shows.
    pub fn needs_url(&self) -> bool {
        self.needs_url == Some(true)
    }

    pub fn bans_obfuscation(&self) -> bool {
        self.bans_obfuscation == Some(true)
    }

    /// Whether nothing says which compiler the judge has. `plain` has the user's by definition.
    pub fn has_unknown_version(&self) -> bool {
        self.name != PLAIN && self.rustc.is_none() && self.compiler.is_none()
    }

    /// The items that the judge writes around a submission. Most judges write none.
    pub fn declares(&self) -> &[String] {
        self.declares.as_deref().unwrap_or_default()
    }

    /// Whether the judge puts a submission inside a program of its own, as LeetCode does.
    pub fn wraps_submission(&self) -> bool {
        !self.declares().is_empty()
    }

    /// The version requirement and the features of the judge's copy of a package.
    pub fn offer(&self, package: &str) -> Option<(&str, &[String])> {
        match self.crates.get(package)? {
            Offer::At { version, features } => Some((version, features)),
            Offer::AnyVersion => Some(("*", &[])),
            Offer::Withdrawn => None,
        }
    }

    /// The packages that have an [`offer`](Self::offer).
    pub fn offered(&self) -> impl Iterator<Item = &str> {
        self.crates.keys().map(String::as_str).filter(|package| self.offer(package).is_some())
    }

    /// The size of a pasted text as the judge counts it. A browser sends each line break as CRLF.
    pub fn size_of(&self, text: &str) -> Size {
        let returns = text.matches('\n').count();
        match self.source_limit {
            Some(Size::Characters(_)) => Size::Characters((text.chars().count() + returns) as u64),
            _ => Size::Bytes(Bytes((text.len() + returns) as u64)),
        }
    }

    /// How far a pasted text is over the source limit. `None` if it fits.
    pub fn excess(&self, text: &str) -> Option<Excess> {
        let (size, limit) = (self.size_of(text), self.source_limit?);
        if size.count() <= limit.count() {
            return None;
        }
        Some(Excess { size, limit, over: size.in_same_unit(size.count() - limit.count()) })
    }
}

fn is_lto(flag: &str) -> bool {
    flag.starts_with("-Clto")
}
