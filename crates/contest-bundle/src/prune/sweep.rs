//! Writes out what is live.
//!
//! ```text
//! use std::collections::{BTreeMap, VecDeque};     use std::collections::VecDeque;
//! impl Queue { fn push() {} fn clear() {} }       impl Queue { fn push() {} }
//! ```

use super::Pruner;
use super::logic::Fact;
use crate::tree::ItemId;
use contest_base::syntax::item::ItemKind;
use contest_base::syntax::{Token, quote_at, uses};

impl Pruner<'_> {
    /// What is left of an item.
    pub(super) fn kept(&self, id: ItemId) -> Option<Vec<Token>> {
        let item = &self.tree[id];
        if item.head().kind == ItemKind::Use {
            return self.kept_imports(id);
        }
        let is_live = self.logic.holds(&item.child.map_or(Fact::Item(id), Fact::Module));
        let mut kept = is_live.then(|| item.tokens.clone())?;
        if let (Some(ranges), Some(body)) = (self.members.get(&id), kept.last_mut()) {
            let members = ranges.iter().enumerate();
            let live = members.filter(|&(number, _)| self.logic.holds(&Fact::Member(id, number)));
            body.inner = live.flat_map(|(_, range)| body.inner[range.clone()].to_vec()).collect();
        }
        Some(kept)
    }

    fn kept_imports(&self, id: ItemId) -> Option<Vec<Token>> {
        let (item, all) = (&self.tree[id], self.index.imports_in(id));
        let live = all.iter().filter(|&&import| self.logic.holds(&Fact::Import(import)));
        let leaves: Vec<_> = live.map(|&import| &self.index.imports[import].leaf).collect();
        if leaves.is_empty() && !self.is_root(id) {
            return None;
        }
        if leaves.len() == all.len() {
            return Some(item.tokens.clone());
        }
        let (up_to_keyword, tree) = item.tokens.split_at(item.head().keyword + 1);
        Some([up_to_keyword, &quote_at(&format!("{};", uses::render(&leaves)), &tree[0])].concat())
    }
}
