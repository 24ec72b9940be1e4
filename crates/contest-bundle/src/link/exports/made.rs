//! An exported macro that another macro makes cannot be renamed, or imported from the root. The
//! rewriter imports it where it is made, and this passes it up from there to its crate's root.
//!
//! ```text
//! mod a { export!(six); }             mod a { export!(six); }
//!                                     pub(crate) use self::a::six;
//! ```

use super::{Exports, NameIn};
use crate::tree::{Item, ItemId, Tree};
use contest_base::syntax::Tokens;
use contest_base::syntax::item::{self, ItemKind};
use contest_base::syntax::macros::{self, Mentions};
use rustc_hash::FxHashSet;

impl Exports {
    /// Returns the macros that may be made so.
    pub(super) fn reexport_made_macros(&mut self, tree: &Tree) -> Vec<NameIn> {
        let exports_inside =
            |item: &Item| item.tokens[item.head().keyword..].mentions("macro_export");
        let direct_makers: Vec<_> =
            tree.items().map(|(_, item)| item).filter(|item| exports_inside(item)).collect();
        if direct_makers.is_empty() {
            return Vec::new();
        }
        let (mut mentions, mut called) = (Mentions::default(), FxHashSet::default());
        for (_, item) in tree.items() {
            mentions.add(&item.tokens);
            macros::each_call(&item.tokens, |name, _| _ = called.insert(name.name()));
        }
        let makers = mentions.with_callers(FxHashSet::from_iter(["macro_export".into()]));

        let mut made = Vec::new();
        for (id, call) in tree.items_of_kind(ItemKind::MacroCall) {
            let (krate, names) = (tree.crate_of(id.module), call.tokens.names());
            if krate.is_solution() || names.is_disjoint(&makers) {
                continue;
            }
            // The new macro is named by an argument, or in the maker's rules.
            let arguments = call.tokens[call.tokens.seek(0, "!")..].names();
            let mut defined = FxHashSet::default();
            for maker in direct_makers.iter().filter(|maker| names.contains(&maker.head().name)) {
                macros::each_definition(&maker.tokens, |name, _| _ = defined.insert(name.name()));
            }
            for name in arguments.union(&defined).filter(|&name| called.contains(name)) {
                let key = NameIn::new(krate, name);
                // One system's version may be written out, and another's made. So a name that the
                // maker's rules define is known only if it is written out for every system.
                let is_exported = if defined.contains(name) {
                    self.is_always_exported(&key)
                } else {
                    self.bare.contains_key(&key)
                };
                let is_known = is_exported || self.private.contains(&key);
                if !is_known && !macros::is_standard(name) {
                    self.pass_up(name, id, tree);
                    made.push(key);
                }
            }
        }
        made
    }

    fn is_always_exported(&self, name: &NameIn) -> bool {
        let mut written = self.bare.get(name).into_iter().flatten();
        written.any(|export| self.by_item[&export.definition].conditions.is_empty())
    }

    /// Each import has the conditions of the call, and of the modules that it passes.
    fn pass_up(&mut self, name: &str, call: ItemId, tree: &Tree) {
        let mut conditions = item::conditions(&tree[call].tokens);
        for inner in tree.ancestors(call.module) {
            if let Some((parent, item)) = tree.modules[inner].parent.zip(tree.declaration(inner)) {
                conditions += &item::conditions(&item.tokens);
                let import =
                    format!("{conditions}pub(crate) use self::{}::{name};", item.head().name);
                self.additions.insert((parent, import));
            }
        }
    }
}
