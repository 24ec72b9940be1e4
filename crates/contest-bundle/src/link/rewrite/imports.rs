//! The rewriting of `use` and `extern crate`.

use super::paths::Role;
use super::{Context, Rewriter};
use crate::graph::{Blocker, Extern, STANDARD_CRATES};
use crate::link::names;
use crate::load::procedural;
use crate::resolve::{Def, space};
use crate::tree::ROOT;
use contest_base::syntax::uses::{self, Leaf};
use contest_base::syntax::{Token, Tokens, item, remove, replace};
use smol_str::SmolStr;

enum Change {
    Keep,
    Remove,
    /// The text from the keyword up to the `;`.
    Replace(String),
}

impl Rewriter<'_> {
    /// Rewrites the import whose keyword is at `at`. `None` if there is none, or if a macro's
    /// variables are in it, so that it has to be treated token by token.
    pub(super) fn import(
        &mut self,
        tokens: &mut Vec<Token>,
        at: usize,
        after: &mut SmolStr,
        context: Context,
    ) -> Option<usize> {
        let change = if tokens.spells(at, &["extern", "crate"]) {
            self.extern_crate(tokens, at, context)?
        } else {
            let leaves = leaves_at(tokens, at)?;
            self.refuse_block_imports(&leaves, &tokens[at], context);
            self.use_tree(leaves, context)
        };
        let (start, semicolon) = (item::start(tokens, at), tokens.seek(at, ";"));
        Some(match change {
            Change::Keep => semicolon,
            Change::Remove => {
                remove(tokens, start..semicolon + 1, after);
                start
            }
            Change::Replace(text) => {
                let semicolon = replace(tokens, at..semicolon, &text);
                if !tokens[at..semicolon].mentions("extern") {
                    drop_crate_attributes(tokens, start);
                }
                tokens.seek(start, ";")
            }
        })
    }

    /// In edition 2015 no path of an import leads into a function.
    fn refuse_block_imports(&mut self, leaves: &[Leaf], keyword: &Token, context: Context) {
        let is_newer = self.decided.edition == 2015
            && self.decided.graph.crates[context.krate].edition() > 2015;
        let is_in_block = |leaf: &&Leaf| self.block_items.contains(&leaf.segments[0]);
        if is_newer && let Some(leaf) = leaves.iter().find(is_in_block) {
            let cause = format!(
                "the judge's edition 2015 cannot import from something that is declared in a function\nTo mean the same in every edition, move `{}` out of the function.",
                leaf.segments[0]
            );
            self.rewritten.blockers.push(Blocker { place: keyword.place, cause });
        }
    }

    fn use_tree(&self, old: Vec<Leaf>, context: Context) -> Change {
        let mut new = old.clone();
        new.retain(|leaf| context.krate.is_library() || !self.is_written_out(leaf, context));
        for leaf in &mut new {
            let path = leaf.path();
            if let [name] = &leaf.segments[..]
                && let Some(unique) =
                    self.textual_named(name).and_then(|known| known.unique.as_ref())
            {
                leaf.replace_start(1, &format!("crate::{unique}"));
            } else if let Some(start) = self.new_start(&path, Role::Import, context) {
                leaf.replace_start(start.segments, &start.text);
            }
        }
        // `use kit;` at the root would clash with the module that the crate has become.
        let is_module = |leaf: &Leaf| {
            leaf.path() == [leaf.name()] && self.decided.names.is_library(&leaf.name())
        };
        new.retain(|leaf| !(context.module == ROOT && is_module(leaf)));
        match &new[..] {
            _ if new == old => Change::Keep,
            [] => Change::Remove,
            _ => Change::Replace(format!("use {}", uses::render(&Vec::from_iter(&new)))),
        }
    }

    fn extern_crate(&mut self, tokens: &[Token], at: usize, context: Context) -> Option<Change> {
        let (name, alias) = match &tokens[at..] {
            [_extern, _crate, name, end, ..] if end.is(";") => (name, name),
            [_extern, _crate, name, _as, alias, end, ..] if end.is(";") => (name, alias),
            _ => return None,
        };
        let meaning = if name.is("self") {
            Extern::Inlined(context.krate)
        } else {
            self.extern_named(&name.name(), context)?
        };
        let start = item::start(tokens, at);
        let path = match meaning {
            Extern::Inlined(krate) => {
                let is_the_module = context.module == ROOT
                    && krate.is_library()
                    && self.decided.names.modules[krate] == alias.name();
                if is_the_module || alias.is("_") {
                    return Some(Change::Remove);
                }
                self.decided.names.root_path(krate)
            }
            Extern::Provided(real) if context.krate.is_solution() => {
                let renamed =
                    || Change::Replace(format!("extern crate {}", bound_as(&real, alias)));
                return Some(if real == name.name() { Change::Keep } else { renamed() });
            }
            Extern::Provided(real) => {
                if item::has_attribute(&tokens[start..], "macro_use")
                    && !STANDARD_CRATES.contains(&&*real)
                {
                    self.rewritten
                        .hoisted
                        .entry(context.krate)
                        .or_default()
                        .macro_crates
                        .insert(real.clone());
                }
                format!("::{real}")
            }
        };
        // It may be there for its macros alone, which are imported by name.
        let is_private = item::head(&tokens[start..]).visibility == item::Visibility::Private;
        let allowance = if is_private { names::quiet_import(context.krate) } else { "" };
        Some(Change::Replace(format!("{allowance}use {}", bound_as(&path, alias))))
    }

    /// Whether a leaf imports nothing but an attribute that has been written out as plain Rust.
    fn is_written_out(&self, leaf: &Leaf, context: Context) -> bool {
        let mut crates = self.decided.graph.crates.iter();
        let supported = crates.find(|(_, krate)| krate.package.name == procedural::SUPPORTED);
        supported.is_some_and(|(krate, _)| {
            let found =
                self.decided.index.import_path(context.module, &leaf.path(), space::ALL, None);
            found.defs.iter().all(|def| def.item().is_some_and(|id| id.module == self.roots[krate]))
        })
    }

    /// Notes the modules, types and imports of a block that are named like a crate.
    pub(super) fn note_shadowing(&mut self, block: &[Token], context: Context) {
        // The braces of a macro or of an inner module may hold a module's items.
        let is_block = !context.in_rules && !context.is_nested;
        for (at, token) in block.iter().enumerate() {
            if token.is_any(&["mod", "struct", "enum", "trait"]) {
                self.shadowed.push(block.at(at + 1).name());
                if is_block {
                    self.block_items.push(block.at(at + 1).name());
                }
            }
            for leaf in leaves_at(block, at).into_iter().flatten() {
                if self.shadows_crate(&leaf, context) {
                    self.shadowed.push(leaf.name());
                }
            }
        }
    }

    /// Whether a leaf gives a crate's name to a module or a type from elsewhere, as `use std::io;`
    /// does beside a crate `io`.
    fn shadows_crate(&self, leaf: &Leaf, context: Context) -> bool {
        let (name, path) = (leaf.name(), leaf.path());
        let Some(head) = path.first().filter(|&head| *head != name) else { return false };
        let defs =
            || self.decided.index.import_path(context.module, &path, space::PREFIX, None).defs;
        self.extern_named(&name, context).is_some()
            && (matches!(self.extern_named(head, context), Some(Extern::Provided(_)))
                || defs() != [Def::Foreign])
    }
}

/// `path`, with `as alias` unless it ends in that name.
fn bound_as(path: &str, alias: &Token) -> String {
    let is_same = path.rsplit("::").next() == Some(&alias.text);
    if is_same { path.into() } else { format!("{path} as {}", alias.text) }
}

/// What the `use` at `at` imports, if there is one that can be read.
fn leaves_at(tokens: &[Token], at: usize) -> Option<Vec<Leaf>> {
    let end =
        tokens[at].is("use").then(|| tokens.seek(at, ";")).filter(|&end| end < tokens.len())?;
    uses::parse(&tokens[at + 1..end])
}

/// Removes `#[macro_use]` and `#[no_link]` from the item at `start`, which has become a `use`.
fn drop_crate_attributes(tokens: &mut Vec<Token>, start: usize) {
    let is_for_crates = |attribute: &[Token]| attribute.at(0).is_any(&["macro_use", "no_link"]);
    while let Some(attribute) = item::find_attribute(tokens, start, is_for_crates) {
        attribute.remove(tokens);
    }
}
