//! The crates of one bundle, once they are loaded.

use super::units::UnitId;
use contest_base::package::Package;
use contest_base::package::Target;
use contest_base::syntax::{FileId, Place, Token, Tokens};
use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;
use std::collections::{BTreeMap, BTreeSet};

/// The crates that every compiler brings.
pub const STANDARD_CRATES: [&str; 3] = ["std", "core", "alloc"];

/// One of a bundle's crates. They are numbered in the order in which code first names them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CrateId(usize);

impl CrateId {
    pub const SOLUTION: Self = Self(0);

    pub fn is_solution(self) -> bool {
        self == Self::SOLUTION
    }

    pub fn is_library(self) -> bool {
        !self.is_solution()
    }
}

/// One value for each crate: the solution's first, then the libraries'.
#[derive(Clone, Debug)]
pub struct ByCrate<T>(Vec<T>);

impl<T> ByCrate<T> {
    /// The crate that the next [`Self::push`] is for.
    pub fn next_id(&self) -> CrateId {
        CrateId(self.0.len())
    }

    pub fn push(&mut self, value: T) -> CrateId {
        self.0.push(value);
        CrateId(self.0.len() - 1)
    }

    pub fn get(&self, id: CrateId) -> Option<&T> {
        self.0.get(id.0)
    }

    pub fn solution(&self) -> &T {
        &self[CrateId::SOLUTION]
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = CrateId> + use<T> {
        (0..self.0.len()).map(CrateId)
    }

    pub fn iter(&self) -> impl Iterator<Item = (CrateId, &T)> {
        self.ids().zip(&self.0)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (CrateId, &mut T)> {
        self.ids().zip(&mut self.0)
    }

    pub fn libraries(&self) -> impl Iterator<Item = (CrateId, &T)> {
        self.iter().filter(|(id, _)| id.is_library())
    }

    pub fn values(&self) -> std::slice::Iter<'_, T> {
        self.0.iter()
    }

    pub fn values_mut(&mut self) -> std::slice::IterMut<'_, T> {
        self.0.iter_mut()
    }
}

impl<T> Default for ByCrate<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> FromIterator<T> for ByCrate<T> {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        Self(Vec::from_iter(values))
    }
}

impl<T> std::ops::Index<CrateId> for ByCrate<T> {
    type Output = T;

    fn index(&self, id: CrateId) -> &T {
        &self.0[id.0]
    }
}

impl<T> std::ops::IndexMut<CrateId> for ByCrate<T> {
    fn index_mut(&mut self, id: CrateId) -> &mut T {
        &mut self.0[id.0]
    }
}

/// What the name of another crate stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Extern {
    Inlined(CrateId),
    /// A crate of the judge or of the standard library, by its own name.
    Provided(SmolStr),
}

pub struct Crate<'a> {
    /// What it was loaded from.
    pub unit: UnitId,
    pub package: &'a Package,
    pub target: &'a Target,
    pub features: BTreeSet<String>,
    /// Its whole text, with the modules inlined. Linking takes it.
    pub tokens: Vec<Token>,
    /// The spacing after the last token.
    pub tail: SmolStr,
    /// Every identifier in it.
    pub names: FxHashSet<SmolStr>,
    /// The crates that it names.
    pub externs: BTreeMap<SmolStr, Extern>,
    /// Its root file, then the others.
    pub files: Vec<FileId>,
    /// For a procedural-macro crate, the macros that its stubs stand for.
    pub procedural: Vec<SmolStr>,
    /// What its build script links to.
    pub native_libraries: Vec<String>,
    /// The parser refused a file of an old edition, which the compiler may still accept.
    pub has_odd_syntax: bool,
    /// Its text is ours, and not the package's.
    pub is_stand_in: bool,
    pub(super) edition: u16,
}

impl Crate<'_> {
    pub fn edition(&self) -> u16 {
        self.edition
    }

    /// The inlined crates that it names.
    pub fn dependencies(&self) -> impl Iterator<Item = CrateId> {
        self.externs.values().filter_map(|meaning| match meaning {
            Extern::Inlined(used) => Some(*used),
            Extern::Provided(_) => None,
        })
    }
}

/// Code that cannot be bundled. It is an error only if the bundle turns out to use it.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Blocker {
    pub place: Place,
    pub cause: String,
}

/// For which crate the rules of each exported macro have been resolved.
#[derive(Default)]
pub struct Callers {
    /// By macro, the first crate that expands it. The rules without a marker are for that one.
    pub first: FxHashMap<SmolStr, CrateId>,
    /// A rule that starts with `@` and a crate's marker is a copy for that crate.
    pub markers: ByCrate<SmolStr>,
    /// The names that each crate gives to macros which are its own affair, in whatever block.
    pub private: ByCrate<FxHashSet<SmolStr>>,
    /// The names that may mean different macros in different crates.
    pub contested: FxHashSet<SmolStr>,
}

impl Callers {
    /// The crate that expands the rule with this matcher, if any is known to.
    pub fn of_rule(&self, name: &str, matcher: &[Token]) -> Option<CrateId> {
        let marked = self.markers.iter().find(|(_, marker)| matcher.spells(0, &["@", marker]));
        marked.map(|(krate, _)| krate).or(self.first.get(name).copied())
    }
}

#[derive(Default)]
pub struct Graph<'a> {
    pub crates: ByCrate<Crate<'a>>,
    /// The packages that stay imports, by their crate's name.
    pub provided: BTreeMap<SmolStr, &'a Package>,
    pub blockers: Vec<Blocker>,
    pub callers: Callers,
}

impl<'a> Graph<'a> {
    pub fn solution(&self) -> &Crate<'a> {
        self.crates.solution()
    }

    /// The crate, and every inlined crate that it uses, directly or not.
    pub fn with_dependencies(&self, id: CrateId) -> BTreeSet<CrateId> {
        let (mut reached, mut pending) = (BTreeSet::from([id]), vec![id]);
        while let Some(user) = pending.pop() {
            for used in self.crates[user].dependencies() {
                let is_new = reached.insert(used);
                if is_new {
                    pending.push(used);
                }
            }
        }
        reached
    }
}
