//! Rust's namespaces: one name may mean a type, a value and a macro at once.

/// A set of namespaces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Spaces(u8);

pub const NONE: Spaces = Spaces(0);
/// Modules share the types' namespace, but only a longer path can mean one.
pub const MODULE: Spaces = Spaces(1);
pub const TYPE: Spaces = Spaces(2);
pub const VALUE: Spaces = Spaces(4);
pub const MACRO: Spaces = Spaces(8);
/// What may stand before `::`.
pub const PREFIX: Spaces = Spaces(MODULE.0 | TYPE.0);
pub const ALL: Spaces = Spaces(PREFIX.0 | VALUE.0 | MACRO.0);

impl Spaces {
    pub fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl std::ops::BitOr for Spaces {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
