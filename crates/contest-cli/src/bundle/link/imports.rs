//! The rewriting of `use` and `extern crate`.

use super::rewrite::{Context, Rewriter};
use crate::bundle::load::{Extern, procedural};
use crate::bundle::resolve::{Def, space};
use crate::bundle::syntax::uses::{self, Leaf};
use crate::bundle::syntax::{Token, Tokens, item};

pub enum Change {
    None,
    Remove,
    /// The text from the keyword up to the `;`.
    Replace(String),
}

impl Rewriter<'_> {
    /// What to do with the import whose keyword is at `index`. `None` if there is none, or if a
    /// macro's variables are in it, so that it has to be treated token by token.
    pub(super) fn import(
        &mut self,
        tokens: &[Token],
        index: usize,
        context: Context,
    ) -> Option<Change> {
        if tokens.spells(index, &["extern", "crate"]) {
            return self.extern_crate(tokens, index, context);
        }
        let old = leaves_at(tokens, index)?;
        let mut new = old.clone();
        new.retain(|leaf| context.krate != 0 || !self.is_written_out(leaf, context));
        for leaf in &mut new {
            let renamed = self
                .textual
                .iter()
                .rfind(|(name, _)| leaf.segments.len() == 1 && leaf.path()[..] == [name.clone()]);
            if let Some((_, Some(unique))) = renamed {
                leaf.replace_start(1, &format!("crate::{unique}"));
            } else if let Some((count, start)) = self.new_start(&leaf.path(), true, context) {
                leaf.replace_start(count, &start);
            }
        }
        // The crate's module stands at the root under this very name.
        let is_module = |leaf: &Leaf| {
            leaf.path()[..] == [leaf.name()] && self.modules[1..].contains(&leaf.name())
        };
        new.retain(|leaf| !(context.module == 0 && is_module(leaf)));
        Some(match &new[..] {
            _ if new == old => Change::None,
            [] => Change::Remove,
            _ => Change::Replace(format!("use {}", uses::render(&Vec::from_iter(&new)))),
        })
    }

    fn extern_crate(&mut self, tokens: &[Token], index: usize, context: Context) -> Option<Change> {
        let name = tokens.at(index + 2);
        let alias = if tokens.at(index + 3).is("as") { tokens.at(index + 4) } else { name };
        (tokens.seek(index, ";") < tokens.len()).then_some(())?;
        let meaning = if name.is("self") {
            Extern::Inlined(context.krate)
        } else {
            self.extern_named(&name.name(), context)?
        };
        let is_macro_use = item::has_attribute(&tokens[item::start(tokens, index)..], "macro_use");
        let (keyword, path) = match meaning {
            Extern::Inlined(krate)
                if context.module == 0 && krate != 0 && self.modules[krate] == alias.name() =>
            {
                return Some(Change::Remove);
            }
            Extern::Inlined(_) if alias.is("_") => return Some(Change::Remove),
            Extern::Inlined(krate) => ("use", self.root_path(krate)),
            Extern::Provided(real) if context.krate == 0 && real == name.name() => {
                return Some(Change::None);
            }
            Extern::Provided(real) if context.krate == 0 => ("extern crate", real.into()),
            Extern::Provided(real) => {
                if is_macro_use && !["std", "core", "alloc"].contains(&&*real) {
                    self.hoisted.macro_crates.insert((context.krate, real.clone()));
                }
                ("use", format!("::{real}"))
            }
        };
        let rename = if path.rsplit("::").next() == Some(&alias.text) {
            String::new()
        } else {
            format!(" as {}", alias.text)
        };
        // It may be there for its macros alone, which are imported by name.
        let allowance = if keyword == "use"
            && context.krate == 0
            && !tokens.back(index, 1).is_any(&["pub", "("])
        {
            "#[allow(unused_imports)] "
        } else {
            ""
        };
        Some(Change::Replace(format!("{allowance}{keyword} {path}{rename}")))
    }

    /// Whether a leaf imports nothing but an attribute that has been written out as plain Rust.
    fn is_written_out(&self, leaf: &Leaf, context: Context) -> bool {
        let supported =
            self.graph.crates.iter().position(|krate| krate.package.name == procedural::SUPPORTED);
        supported.is_some_and(|krate| {
            let defs = self.index.import_path(context.module, &leaf.path(), space::ALL, None).defs;
            defs.iter().all(|def| def.item().is_some_and(|(module, _)| module == self.roots[krate]))
        })
    }

    /// Notes the modules, types and imports of a block that are named like a crate.
    pub(super) fn note_shadowing(&mut self, block: &[Token], context: Context) {
        for (index, token) in block.iter().enumerate() {
            let mut names = Vec::new();
            if token.is_any(&["mod", "struct", "enum", "trait"]) {
                names.push(block.at(index + 1).name());
            }
            for leaf in leaves_at(block, index).into_iter().flatten() {
                let (name, path) = (leaf.name(), leaf.path());
                let defs =
                    || self.index.import_path(context.module, &path, space::PREFIX, None).defs;
                let is_foreign = || {
                    path.first().is_some_and(|head| {
                        matches!(self.extern_named(head, context), Some(Extern::Provided(_)))
                    })
                };
                if path.first() != Some(&name)
                    && self.extern_named(&name, context).is_some()
                    && (defs() != [Def::Foreign] || is_foreign())
                {
                    names.push(name);
                }
            }
            self.shadowed.extend(names);
        }
    }
}

fn leaves_at(tokens: &[Token], index: usize) -> Option<Vec<Leaf>> {
    let end = tokens[index]
        .is("use")
        .then(|| tokens.seek(index, ";"))
        .filter(|&end| end < tokens.len())?;
    uses::parse(&tokens[index + 1..end])
}

/// Removes `#[macro_use]` and `#[no_link]` from what has become a `use` in `start..end`, and
/// returns its new end.
pub fn drop_crate_attributes(tokens: &mut Vec<Token>, start: usize, end: usize) -> usize {
    let found = item::find_attribute(tokens, start, |attribute| {
        attribute.at(0).is_any(&["macro_use", "no_link"])
    });
    let Some(at) = found.filter(|_| !tokens[start..end].mentions("extern")) else { return end };
    item::remove_attribute(tokens, at);
    drop_crate_attributes(tokens, start, end - 2)
}
