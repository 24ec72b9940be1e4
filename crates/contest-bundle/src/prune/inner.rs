//! An impl inside a function applies everywhere, whether or not the function is ever called.
//!
//! ```text
//! fn install() { impl Drop for Guard { ... } }    // live once `Guard` is
//! fn install() { on_drop!(Guard); }               // the same, if `on_drop!` makes an impl
//! ```

use super::Pruner;
use super::header::Header;
use super::logic::Fact;
use crate::tree::{ItemId, Tree};
use contest_base::syntax::item::{self, ItemKind};
use contest_base::syntax::macros::{self, Mentions};
use contest_base::syntax::{Token, Tokens};
use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;

const TYPE_KEYWORDS: &[&str] = &["struct", "enum", "union", "trait"];

/// The macros that may lead to an impl. Going by names alone, it covers those defined in blocks too.
pub struct ImplMakers<'a> {
    mentions: Mentions,
    names: FxHashSet<SmolStr>,
    /// The rules of every macro, by name. A renamed import has none.
    rules: FxHashMap<SmolStr, Vec<&'a [Token]>>,
}

impl<'a> ImplMakers<'a> {
    pub fn new(tree: &'a Tree) -> Self {
        let mut mentions = Mentions::default();
        let mut rules = FxHashMap::<_, Vec<_>>::default();
        for (_, item) in tree.items() {
            mentions.add(&item.tokens);
            macros::each_definition(&item.tokens, |name, own| {
                rules.entry(name.name()).or_default().push(own)
            });
        }
        let mut names = mentions.with_callers(FxHashSet::from_iter(["impl".into()]));
        names.remove("impl");
        Self { mentions, names, rules }
    }

    /// `tokens`, and the rules of every macro that they may lead to.
    fn with_rules(&self, tokens: &'a [Token]) -> Vec<&'a [Token]> {
        let reached = self.mentions.with_callees(tokens.names());
        let rules = reached.iter().filter_map(|name| self.rules.get(name)).flatten();
        rules.copied().chain([tokens]).collect()
    }
}

/// What is found in the bodies of one item, and in the macros that it calls.
#[derive(Default)]
struct Inner<'a> {
    /// The tokens between each `impl` and its body.
    headers: Vec<&'a [Token]>,
    /// The types and traits that are defined there.
    local_names: FxHashSet<SmolStr>,
    /// The macros that have been read as being called in a body, and those read as being outside one.
    read: [FxHashSet<SmolStr>; 2],
}

impl<'a> Inner<'a> {
    fn search(&mut self, tokens: &'a [Token], is_in_body: bool, makers: &ImplMakers<'a>) {
        let mut opens_body = false;
        for (at, token) in tokens.iter().enumerate() {
            if token.is_group() {
                self.search(&token.inner, is_in_body || opens_body && token.is("{"), makers);
                opens_body &= !token.is("{");
            } else if token.is_any(&["fn", "impl", "trait"]) {
                opens_body = true;
            } else if token.is_ident()
                && makers.names.contains(&token.text)
                && !tokens.back(at, 1).is_any(&["fn", "."])
            {
                // A macro may also be named as the argument of one that calls it, but not as a method.
                self.search_macro(token.name(), is_in_body, makers);
            }
            if !is_in_body {
                continue;
            }
            if token.is("impl") && tokens.back(at, 1).is_any(&["", ";", "{", "[", "*", "unsafe"]) {
                let body = item::body(tokens, at);
                let header = &tokens[at + 1..body];
                if tokens.at(body).is("{") && !is_for_type_made_beside(header, tokens) {
                    self.headers.push(header);
                }
            } else if token.is_any(TYPE_KEYWORDS) {
                self.local_names.insert(tokens.at(at + 1).name());
            }
        }
    }

    fn search_macro(&mut self, name: SmolStr, is_in_body: bool, makers: &ImplMakers<'a>) {
        let is_new = self.read[usize::from(is_in_body)].insert(name.clone());
        if !is_new {
            return;
        }
        let rules = makers.rules.get(&name).map_or(&[][..], Vec::as_slice);
        rules.iter().for_each(|rules| self.search(rules, is_in_body, makers));
        if rules.is_empty() {
            for original in makers.mentions.with_callees(FxHashSet::from_iter([name])) {
                self.search_macro(original, is_in_body, makers);
            }
        }
    }
}

/// Whether the header has a `$name` that the `list` around it defines, as `enum $name` does.
fn is_for_type_made_beside(header: &[Token], list: &[Token]) -> bool {
    let made = list.windows(3).filter(|words| words[0].is_any(TYPE_KEYWORDS) && words[1].is("$"));
    made.map(|words| &words[2].text)
        .any(|name| header.windows(2).any(|pair| pair.spells(0, &["$", name])))
}

impl<'a> Pruner<'a> {
    /// Makes the item live, with all its members, whenever an impl in one of its bodies could apply.
    pub(super) fn prepare_inner_impls(&mut self, id: ItemId, makers: &ImplMakers<'a>) {
        let (item, mut inner) = (&self.tree[id], Inner::default());
        let head = item.head();
        match head.kind {
            ItemKind::Use | ItemKind::ExternCrate | ItemKind::Module | ItemKind::MacroRules => {
                return;
            }
            // The impls outside a call's functions are in its outline.
            _ => inner.search(&item.tokens, !self.outlines.contains_key(&id), makers),
        }
        let own = item.tokens.at(head.keyword + 1);
        inner.headers.retain(|header| !std::ptr::eq(header.at(0), own));
        if head.kind == ItemKind::Trait {
            inner.local_names.remove(&head.name);
        }
        for tokens in
            inner.headers.iter().filter(|header| header.names().is_disjoint(&inner.local_names))
        {
            let mut conditions = self.impl_conditions(&Header::new(tokens), id.module, "");
            if conditions.is_empty() {
                // The impl's types come from a macro's arguments, or from an import or an alias beside it.
                conditions.extend(self.any_type_in(&makers.with_rules(&item.tokens), id.module));
            }
            if conditions.is_empty() {
                continue;
            }
            let members = 0..self.members.get(&id).map_or(0, Vec::len);
            for fact in members.map(|number| Fact::Member(id, number)).chain([Fact::Item(id)]) {
                self.logic.rule(conditions.clone(), fact);
            }
        }
    }
}
