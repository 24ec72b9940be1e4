//! When an impl is needed: once its trait and its types are.
//!
//! ```text
//! impl<T> Shape for Wrapper<T> { ... }           // once `Shape` and `Wrapper` are live
//! impl From<Meters> for f64 { ... }              // once `Meters` is
//! ```

use super::Pruner;
use super::header::{Generics, Header};
use super::logic::Fact;
use super::outline::Outline;
use crate::resolve::{Def, space};
use crate::tree::{ItemId, ModuleId};
use contest_base::syntax::item::{self, ItemKind};
use contest_base::syntax::{Token, Tokens, walk};
use rustc_hash::FxHashSet;
use smol_str::SmolStr;

/// The prelude's types and traits. A macro that is given one as an argument does not define it.
const PRELUDE: &[&str] = &[
    "AsMut",
    "AsRef",
    "Box",
    "Clone",
    "Copy",
    "Default",
    "DoubleEndedIterator",
    "Drop",
    "Eq",
    "ExactSizeIterator",
    "Extend",
    "Fn",
    "FnMut",
    "FnOnce",
    "From",
    "FromIterator",
    "Into",
    "IntoIterator",
    "Iterator",
    "Option",
    "Ord",
    "PartialEq",
    "PartialOrd",
    "Result",
    "Self",
    "Send",
    "Sized",
    "String",
    "Sync",
    "ToOwned",
    "ToString",
    "TryFrom",
    "TryInto",
    "Vec",
];

/// How many aliases in a row are seen through. A cycle of them does not compile, but may be read.
const MAX_ALIAS_DEPTH: usize = 16;

/// The items that one name may mean, of which one has to be live.
type Candidates = Vec<ItemId>;

/// Where the names in a type are looked up.
#[derive(Clone, Copy)]
struct Setting<'p> {
    module: ModuleId,
    /// The generic parameters, which hide the module's names.
    parameters: &'p FxHashSet<SmolStr>,
    /// How many aliases led here.
    alias_depth: usize,
}

impl Pruner<'_> {
    /// The facts that must all hold before the impl can apply to anything. For an inherent impl,
    /// that is said of its `member`.
    pub(super) fn impl_conditions(
        &mut self,
        header: &Header,
        module: ModuleId,
        member: &str,
    ) -> Vec<Fact> {
        let setting = Setting { module, parameters: &header.parameters, alias_depth: 0 };
        let of_trait = self.types(header.trait_path(), setting);
        let mut of_self = self.required_types(header.self_type, setting);
        // The arguments of a library's trait may be inferred from this very impl, and never be named.
        let of_arguments = if of_trait.is_empty() {
            self.required_types(header.trait_, setting)
        } else {
            Vec::new()
        };
        // `Tally` of `Tally<Quiet>`.
        let has_outer = !self.types(header.outer_type(), setting).is_empty() && !of_self.is_empty();
        let mut required = of_trait;
        if has_outer {
            required.push(of_self.remove(0));
        }
        if required.is_empty() {
            // Nothing would make the compiler choose this impl among the standard library's.
            return of_self
                .into_iter()
                .chain(of_arguments)
                .map(|named| self.any_of(named))
                .collect();
        }
        let mut conditions: Vec<_> = required.into_iter().map(|named| self.any_of(named)).collect();
        if !of_self.is_empty() || !of_arguments.is_empty() {
            let shape = self.shape(header, setting, member);
            conditions.push(self.named_or_inferred(shape, header, of_self, of_arguments));
        }
        conditions
    }

    /// Whether one of the library's types is an argument of the self type.
    pub(super) fn has_type_arguments(&self, header: &Header, module: ModuleId) -> bool {
        let setting = Setting { module, parameters: &header.parameters, alias_depth: 0 };
        self.required_types(header.self_type, setting).len() > 1
    }

    fn any_of(&mut self, candidates: Candidates) -> Fact {
        self.logic.either(candidates.into_iter().map(Fact::Item))
    }

    /// A fact that holds once the program may have an impl's type arguments: those of its self type,
    /// and those of its standard trait.
    ///
    /// `Tally::new()` means `Tally::<Quiet>::new()` if no other impl has the same `shape`. Otherwise
    /// some argument has to be named. `table[Default::default()]` infers the key of the only `Index`
    /// likewise, if there is such a way to make one.
    fn named_or_inferred(
        &mut self,
        shape: String,
        header: &Header,
        of_self: Vec<Candidates>,
        of_arguments: Vec<Candidates>,
    ) -> Fact {
        *self.shapes.entry(shape.clone()).or_default() += 1;
        let named = of_self.iter().chain(&of_arguments).flatten().map(|&id| Fact::Item(id));
        let either = self.logic.either(Vec::from_iter(named));
        // The standard library converts every type from itself, which is a rival.
        let has_standard_rival = !of_arguments.is_empty()
            && header.trait_path().last_token().is_any(&["From", "TryFrom"]);
        if !has_standard_rival {
            let made = of_arguments
                .into_iter()
                .map(|ids| self.logic.either(ids.into_iter().map(Fact::Constructible)));
            let conditions = Vec::from_iter(made.chain([Fact::Unrivalled(shape)]));
            self.logic.rule(conditions, either.clone());
        }
        either
    }

    /// The impl's header without the library's types that are arguments: `Default for Tally<_>`.
    fn shape(&self, header: &Header, setting: Setting, member: &str) -> String {
        let mut shape = format!("{member} {:?}", self.types(header.outer_type(), setting));
        for tokens in [header.trait_, header.self_type] {
            walk(tokens, &mut |list, at| {
                let is_argument = at > 0 && !self.types(&list[at..=at], setting).is_empty();
                shape += if is_argument { "_" } else { &list[at].text };
            });
        }
        shape
    }

    /// Notes the types that this item lets code make a value of without naming them.
    pub(super) fn note_constructors(&mut self, id: ItemId) {
        let (item, head) = (&self.tree[id], self.tree[id].head());
        let derives_default =
            || item::attributes(&item.tokens).any(|derive| derive.mentions("Default"));
        match head.kind {
            ItemKind::MacroCall => self.logic.assert(Fact::Constructible(id)),
            ItemKind::Type if derives_default() => self.logic.assert(Fact::Constructible(id)),
            ItemKind::Impl => {
                let header = Header::of_item(&item.tokens, &head);
                let body = &item.tokens.last_token().inner;
                let is_constructor = |at: usize| {
                    body[at].is("fn") && !body.at(body.seek(at, "(")).inner.mentions("self")
                };
                if !header.is_inherent() && (0..body.len()).any(is_constructor) {
                    let setting = Setting {
                        module: id.module,
                        parameters: &header.parameters,
                        alias_depth: 0,
                    };
                    for made in self.types(header.outer_type(), setting).concat() {
                        self.logic.assert(Fact::Constructible(made));
                    }
                }
            }
            _ => {}
        }
    }

    /// Called once every impl has its rules.
    pub(super) fn note_unrivalled(&mut self) {
        for (shape, _) in
            std::mem::take(&mut self.shapes).into_iter().filter(|&(_, count)| count == 1)
        {
            self.logic.assert(Fact::Unrivalled(shape));
        }
    }

    /// Makes the macro call live whenever one of its impls could apply.
    pub(super) fn watch_impls(&mut self, outline: &Outline, id: ItemId) {
        let mut passed = None;
        for &tokens in &outline.impls {
            let header = Header::new(tokens);
            // An impl for a type that the call itself defines is needed only if that type is.
            let start = header
                .self_type
                .iter()
                .position(|token| token.is_ident() && !token.is_any(&["mut", "dyn"]))
                .unwrap_or(0);
            let own = if header.self_type.back(start, 1).is("$") {
                &outline.own_types
            } else {
                &outline.own_fixed_types
            };
            if own.contains(&header.self_type.at(start).text) {
                continue;
            }
            let mut conditions = self.impl_conditions(&header, id.module, "");
            let is_for_passed_type =
                header.self_type.back(start, 1).is("$") && self.are_only_types(outline, id.module);
            if conditions.is_empty() || is_for_passed_type {
                // By the orphan rule, the trait or a type has to be the library's own. Where the header
                // names none, it comes from the arguments.
                conditions.extend(
                    passed
                        .get_or_insert_with(|| self.any_type_in(&outline.arguments, id.module))
                        .clone(),
                );
            }
            conditions.push(self.crate_is_used(id.module));
            self.logic.rule(conditions, Fact::Item(id));
        }
    }

    /// Whether the arguments are nothing but lists of the library's own types, as in `impl_shape!(A, B)`.
    fn are_only_types(&self, outline: &Outline, module: ModuleId) -> bool {
        let is_type = |token: &Token| {
            matches!(
                self.index.path(module, &[token.name()], space::TYPE).defs[..],
                [Def::Item(_, ItemKind::Type)]
            )
        };
        outline
            .arguments
            .iter()
            .copied()
            .flatten()
            .all(|token| token.is_any(&[",", ";"]) || token.is_ident() && is_type(token))
    }

    /// Every impl involves a trait or a type of its own crate, so none matters in an unused crate.
    pub(super) fn crate_is_used(&self, module: ModuleId) -> Fact {
        Fact::Module(self.tree.roots[self.tree.crate_of(module)])
    }

    /// A fact that holds once any library type or trait in the `lists` is live.
    pub(super) fn any_type_in(&mut self, lists: &[&[Token]], module: ModuleId) -> Option<Fact> {
        let setting = Setting { module, parameters: &FxHashSet::default(), alias_depth: 0 };
        let passed = lists.iter().flat_map(|tokens| self.types(tokens, setting));
        let candidates: Vec<_> = passed.flatten().map(Fact::Item).collect();
        (!candidates.is_empty()).then(|| self.logic.either(candidates))
    }

    /// Like [`Self::types`], but gives up where a projection or a macro may turn one type into another.
    fn required_types(&self, tokens: &[Token], setting: Setting) -> Vec<Candidates> {
        let is_computed = ["as", "!", "{"].iter().any(|text| tokens.mentions(text));
        if is_computed { Vec::new() } else { self.types(tokens, setting) }
    }

    /// For each library type or trait that `tokens` name, its candidates. Aliases are seen through.
    fn types(&self, tokens: &[Token], setting: Setting) -> Vec<Candidates> {
        let mut found = Vec::new();
        walk(tokens, &mut |list, at| {
            if item::starts_path(list, at) && !setting.parameters.contains(&list[at].name()) {
                found.extend(self.types_of_path(&item::path(list, at).0, setting));
            }
        });
        found
    }

    fn types_of_path(&self, path: &[SmolStr], setting: Setting) -> Vec<Candidates> {
        let name = &path[path.len() - 1];
        let mut defs = self.index.path(setting.module, path, space::TYPE).defs;
        // Any argument of a call counts as a name that the call may define.
        let is_guess = |def: &Def| matches!(def, Def::Item(_, ItemKind::MacroCall));
        let is_unlikely = PRELUDE.contains(&&**name) || !name.starts_with(char::is_uppercase);
        if is_unlikely || !defs.iter().all(is_guess) {
            defs.retain(|def| !is_guess(def));
        }
        match defs[..] {
            [] => Vec::new(),
            [Def::Item(id, ItemKind::Alias)] if setting.alias_depth < MAX_ALIAS_DEPTH => {
                let item = &self.tree[id];
                let after_name = &item.tokens[item.head().keyword + ["type", "Name"].len()..];
                let Generics { parameters, end } = Generics::read(after_name);
                let alias_depth = setting.alias_depth + 1;
                let inner = Setting { module: id.module, parameters: &parameters, alias_depth };
                self.required_types(&after_name[end..], inner)
            }
            _ => {
                let candidates: Option<_> = defs.iter().map(|&def| self.nominal(def)).collect();
                Vec::from_iter(candidates)
            }
        }
    }

    /// The item, if it defines a type or a trait of its own, and no alias.
    fn nominal(&self, def: Def) -> Option<ItemId> {
        match def {
            Def::Item(id, ItemKind::Type | ItemKind::Trait) => Some(id),
            Def::Item(id, ItemKind::MacroCall) => {
                let may_alias = self.is_call_that(id, |call| call.has_alias || call.is_opaque);
                (!may_alias).then_some(id)
            }
            _ => None,
        }
    }
}
