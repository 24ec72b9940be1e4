//! Finds the pieces of a bundle that trimming can take out, inside macros' rules too.
//!
//! ```text
//! macro_rules! doubles {
//!     ($t:ty) => { impl Twice for $t { fn twice(self) -> $t { self * 2 } } };
//! //  an arm       an impl             a function
//! }
//! doubles!(u32);    // a call
//! ```

mod walk;

use super::Names;
use super::macros::Macros;
use crate::prune::Header;
use contest_base::syntax::{Place, Token, Tokens};
use rustc_hash::FxHashMap;
use smol_str::SmolStr;
use std::ops::{Range, RangeInclusive};

/// An index among a survey's sites, which are in the order of the text.
pub type SiteId = usize;

/// Where some tokens are in a tree of them.
#[derive(Clone)]
pub struct Address {
    /// The index of each group around them, from the outermost in.
    groups: Vec<usize>,
    pub range: Range<usize>,
}

impl Address {
    /// The list that `range` is a range of. Edits later in the text do not move it.
    pub fn list<'t>(&self, root: &'t mut Vec<Token>) -> &'t mut Vec<Token> {
        self.groups.iter().fold(root, |list, &at| &mut list[at].inner)
    }
}

pub struct Site<'t> {
    pub kind: Kind<'t>,
    pub address: Address,
    /// With its attributes.
    pub tokens: &'t [Token],
    /// Not so in the solution, under a keep marker, and in a macro's arguments, where what looks
    /// like an item may be anything.
    pub is_editable: bool,
    /// The macro whose rules it is in.
    pub in_macro: Option<InMacro>,
}

#[derive(Clone)]
pub struct InMacro {
    pub name: SmolStr,
    /// From the first token of the definition to the last.
    pub places: RangeInclusive<Place>,
}

pub enum Kind<'t> {
    Function(Function),
    Impl(Impl<'t>),
    /// A macro call where an item can be.
    Call {
        name: SmolStr,
        arguments: &'t [Token],
    },
    /// A statement such as `debug_assert!(..);`, outside any macro's rules.
    DebugAssertion,
    /// One rule of the `macro_rules!` whose name is at `name` in the list around the rules.
    Arm {
        name: Address,
    },
}

pub struct Function {
    /// `None` for `fn $name`.
    pub name: Option<SmolStr>,
    pub owner: Owner,
    /// Nothing depends on it but the calls of it, and no macro variable before it may be a part of it.
    pub can_be_removed: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    /// A module, a block or a trait.
    Known,
    Impl(SiteId),
    /// It is at the top of a macro's expansion, so it is wherever the macro is called.
    Caller,
}

pub struct Impl<'t> {
    pub header: Header<'t>,
    pub body: &'t [Token],
    /// The functions directly in it.
    pub functions: Vec<SiteId>,
}

pub struct Survey<'t> {
    pub sites: Vec<Site<'t>>,
    pub macros: Macros<'t>,
    /// The names in the bundle's traits, by the trait's name.
    trait_members: FxHashMap<SmolStr, Names>,
}

impl<'t> Survey<'t> {
    /// The site's name, if it is a function that can go once no code has that name.
    pub fn name_that_calls<'s>(&self, site: &'s Site) -> Option<&'s str> {
        let Kind::Function(function) = &site.kind else { return None };
        let name = function.name.as_deref()?;
        let is_called_unnamed = match function.owner {
            Owner::Known => false,
            Owner::Impl(owner) => matches!(&self.sites[owner].kind,
                Kind::Impl(found) if self.is_of_foreign_trait(found)),
            Owner::Caller => true,
        };
        // `write!` calls `write_fmt` without the name being in the bundle.
        if !site.is_editable || !function.can_be_removed || is_called_unnamed || name == "write_fmt"
        {
            return None;
        }
        Some(name)
    }

    pub fn impls(&self) -> impl Iterator<Item = (SiteId, &Impl<'t>)> {
        self.sites.iter().enumerate().filter_map(|(id, site)| match &site.kind {
            Kind::Impl(found) => Some((id, found)),
            _ => None,
        })
    }

    /// The arms of the macro that `arm` is in.
    pub fn arms_beside(&self, arm: SiteId) -> impl Iterator<Item = SiteId> {
        let groups = &self.sites[arm].address.groups;
        let is_inside = move |id: &SiteId| self.sites[*id].address.groups.starts_with(groups);
        let first = (0..=arm).rev().take_while(is_inside).last().unwrap_or(arm);
        let inside = (first..self.sites.len()).take_while(is_inside);
        inside.filter(move |&id| self.sites[id].address.groups == *groups)
    }

    /// The names of the impl's functions, where they are written out.
    pub fn function_names(&self, found: &Impl) -> impl Iterator<Item = &SmolStr> {
        found.functions.iter().filter_map(|&id| match &self.sites[id].kind {
            Kind::Function(function) => function.name.as_ref(),
            _ => None,
        })
    }

    /// Whether the impl may be of a trait from outside the bundle, whose methods are called by code
    /// that is not in it.
    fn is_of_foreign_trait(&self, found: &Impl) -> bool {
        let members = found.header.trait_name().and_then(|name| self.trait_members.get(&name));
        !found.header.is_inherent()
            && !members.is_some_and(|own| self.function_names(found).all(|name| own.contains(name)))
    }

    /// What the variables in `tokens`, a part of the site, may stand for.
    pub fn passed_to(&self, site: &Site, tokens: &[Token]) -> Names {
        match &site.in_macro {
            Some(around) if tokens.mentions("$") => self.macros.passed(&around.name).collect(),
            _ => Names::default(),
        }
    }

    /// What the variables in an impl's trait and self type may stand for.
    pub fn passed_to_header(&self, site: &Site, header: &Header) -> Names {
        &self.passed_to(site, header.trait_) | &self.passed_to(site, header.self_type)
    }
}
