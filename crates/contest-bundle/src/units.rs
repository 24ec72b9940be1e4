//! What the passes are told of a solution's crates. It is plain data, so they never need cargo.

use super::migration::finding::Finding;
use contest_base::package::Package;
use contest_base::package::{BuildScript, Target};
use smol_str::SmolStr;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

const STAND_IN_EDITION: u16 = 2021;

/// One of the [`Units`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct UnitId(usize);

impl UnitId {
    pub const SOLUTION: Self = Self(0);
}

/// A target of a package, as cargo builds it for this solution.
pub struct Unit<'a> {
    pub package: &'a Package,
    pub target: &'a Target,
    pub features: BTreeSet<String>,
    pub dependencies: Vec<Dependency<'a>>,
    pub script: Script,
    /// What the compiler's migration lints say about it, once they have been asked.
    pub findings: Option<Vec<Finding>>,
    /// A text of ours that takes the place of all its files.
    pub stand_in: Option<String>,
    /// Whether the top-level modules that cannot matter to the solution are left empty.
    pub may_skip_modules: bool,
    /// Whether `cfg(contest_bundle)` is false in it, for a bundle that is not to be sent.
    pub keeps_local_aids: bool,
}

pub struct Dependency<'a> {
    /// What the code calls it.
    pub name: SmolStr,
    pub supply: Supply<'a>,
}

/// Where a bundle gets a dependency from.
#[derive(Clone, Copy)]
pub enum Supply<'a> {
    Inlined(UnitId),
    /// The judge has it, in a version of its own.
    Judge(&'a Package),
}

/// What is known of a unit's build script.
pub enum Script {
    Absent,
    /// Running it is slow, so that waits until some code names the crate.
    NotRun,
    Ran(BuildScript),
}

impl<'a> Unit<'a> {
    /// A unit that has no dependencies yet.
    pub fn new(package: &'a Package, target: &'a Target, features: BTreeSet<String>) -> Self {
        let has_script = package.targets.iter().any(|target| target.is("custom-build"));
        let script =
            if has_script && !target.is("proc-macro") { Script::NotRun } else { Script::Absent };
        Self {
            package,
            target,
            features,
            dependencies: Vec::new(),
            script,
            findings: None,
            stand_in: None,
            may_skip_modules: false,
            keeps_local_aids: false,
        }
    }

    /// Puts `text` in the place of its files and its build script.
    pub fn replace_with(&mut self, text: String) {
        (self.stand_in, self.script) = (Some(text), Script::Absent);
    }

    pub fn edition(&self) -> u16 {
        if self.stand_in.is_some() { STAND_IN_EDITION } else { self.target.edition() }
    }

    pub fn is_procedural(&self) -> bool {
        self.target.is("proc-macro")
    }

    pub fn script_output(&self) -> Option<&BuildScript> {
        if let Script::Ran(output) = &self.script { Some(output) } else { None }
    }

    /// The variables that cargo and the build script set while it compiles.
    pub fn variables(&self) -> BTreeMap<String, String> {
        let (package, script) = (self.package, self.script_output());
        let version = package.version.split('+').next().unwrap_or_default();
        let (numbers, prerelease) = version.split_once('-').unwrap_or((version, ""));
        let number = |position| numbers.split('.').nth(position).map(String::from);
        let path = |path: &Path| path.to_string_lossy().into_owned();
        let known = [
            ("CARGO_MANIFEST_DIR", Some(path(package.folder()))),
            ("CARGO_MANIFEST_PATH", Some(path(&package.manifest_path))),
            ("OUT_DIR", script.map(|script| path(&script.out_dir))),
            ("CARGO_PKG_NAME", Some(package.name.clone())),
            ("CARGO_PKG_VERSION", Some(package.version.clone())),
            ("CARGO_PKG_VERSION_MAJOR", number(0)),
            ("CARGO_PKG_VERSION_MINOR", number(1)),
            ("CARGO_PKG_VERSION_PATCH", number(2)),
            ("CARGO_PKG_VERSION_PRE", Some(prerelease.into())),
            ("CARGO_PKG_AUTHORS", Some(package.authors.join(":"))),
            ("CARGO_PKG_LICENSE", Some(package.license.clone().unwrap_or_default())),
            ("CARGO_PKG_REPOSITORY", Some(package.repository.clone().unwrap_or_default())),
            ("CARGO_CRATE_NAME", Some(self.target.crate_name())),
            ("CARGO_BIN_NAME", self.target.is_program().then(|| self.target.name.clone())),
        ];
        let known = known.into_iter().filter_map(|(name, value)| Some((name.into(), value?)));
        known.chain(script.into_iter().flat_map(|script| script.env.clone())).collect()
    }
}

/// The solution, and every crate that may have to be inlined into it.
pub struct Units<'a>(Vec<Unit<'a>>);

impl<'a> Units<'a> {
    pub fn new(solution: Unit<'a>) -> Self {
        Self(vec![solution])
    }

    pub fn ids(&self) -> impl Iterator<Item = UnitId> + use<> {
        (0..self.0.len()).map(UnitId)
    }

    pub fn add(&mut self, unit: Unit<'a>) -> UnitId {
        self.0.push(unit);
        UnitId(self.0.len() - 1)
    }
}

impl<'a> std::ops::Index<UnitId> for Units<'a> {
    type Output = Unit<'a>;

    fn index(&self, id: UnitId) -> &Unit<'a> {
        &self.0[id.0]
    }
}

impl std::ops::IndexMut<UnitId> for Units<'_> {
    fn index_mut(&mut self, id: UnitId) -> &mut Self::Output {
        &mut self.0[id.0]
    }
}
