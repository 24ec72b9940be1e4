//! Sets up the rules under which code is live though no path names it.
//!
//! ```text
//! impl Display for Grid { ... }       // once `Grid` is live
//! impl Grid { fn flip(&self) {} }     // once `Grid` is live, and something calls a `flip`
//! trait Shape { fn area(&self) {} }   // wherever it is in scope, once something calls an `area`
//! ```

use super::header::Header;
use super::logic::Fact;
use super::outline::Outline;
use super::{Pruner, is_marked};
use crate::tree::ItemId;
use contest_base::syntax::item::{self, ItemKind};
use contest_base::syntax::{Token, Tokens};

impl Pruner<'_> {
    /// Sets up the rules under which an item is live though no path names it.
    pub(super) fn prepare(&mut self, id: ItemId) {
        let tree = self.tree;
        let (tokens, head) = (&tree[id].tokens, tree[id].head());
        let body = &tokens.last_token().inner;
        self.note_constructors(id);
        if head.kind == ItemKind::Trait {
            for member in item::split(body).into_iter().map(|range| &body[range]) {
                let name = item::head(member).name;
                let condition = (!name.is_empty()).then_some(Fact::Called(name));
                self.logic.rule(condition, Fact::Wanted(id));
            }
        }
        if self.is_root(id) {
            return self.keep_whole(id);
        }
        match head.kind {
            ItemKind::Impl => {
                let header = Header::of_item(tokens, &head);
                let conditions = |pruner: &mut Self, member: &str| {
                    let mut conditions = pruner.impl_conditions(&header, id.module, member);
                    conditions.push(pruner.crate_is_used(id.module));
                    conditions
                };
                if header.is_inherent() && self.has_type_arguments(&header, id.module) {
                    return self.prepare_members(id, body, conditions, |_| true);
                }
                let shared = conditions(self, "");
                if header.is_inherent() {
                    self.prepare_members(id, body, |_, _| shared.clone(), |_| true);
                } else {
                    self.logic.rule(shared, Fact::Item(id));
                }
            }
            ItemKind::Trait => {
                self.prepare_members(
                    id,
                    body,
                    |_, _| vec![Fact::Item(id)],
                    |member| member.last_token().is("{"),
                );
            }
            ItemKind::Unknown => self.logic.rule([Fact::Module(id.module)], Fact::Item(id)),
            _ => {}
        }
    }

    /// A member that `is_optional` is live only if its name is in use.
    fn prepare_members(
        &mut self,
        id: ItemId,
        body: &[Token],
        conditions_of: impl Fn(&mut Self, &str) -> Vec<Fact>,
        is_optional: impl Fn(&[Token]) -> bool,
    ) {
        let ranges = item::split(body);
        for (number, member) in ranges.iter().map(|range| &body[range.clone()]).enumerate() {
            let (name, fact) = (item::head(member).name, Fact::Member(id, number));
            let conditions = conditions_of(self, &name);
            // `write!` calls `write_fmt` by name.
            if name.is_empty() || name == "write_fmt" || !is_optional(member) || is_marked(member) {
                self.logic.rule(conditions, fact);
                continue;
            }
            // A trait's impls are kept whole, so it has to keep each member that they define.
            if self.tree[id].head().kind == ItemKind::Trait {
                self.logic.rule(
                    conditions.iter().cloned().chain([Fact::Defined(name.clone())]),
                    fact.clone(),
                );
            }
            self.logic.rule(conditions.iter().cloned().chain([Fact::Called(name)]), fact);
        }
        self.members.insert(id, ranges);
    }

    /// The same for a macro call.
    pub(super) fn prepare_call(&mut self, id: ItemId, outline: &Outline) {
        if outline.has_entry_point {
            self.logic.assert(Fact::Item(id));
        }
        if outline.is_opaque {
            let passed = self.any_type_in(&outline.arguments, id.module);
            passed
                .into_iter()
                .chain([Fact::Module(id.module)])
                .for_each(|fact| self.logic.rule([fact], Fact::Item(id)));
        }
        outline
            .members
            .iter()
            .for_each(|name| self.logic.rule([Fact::Called(name.clone())], Fact::Wanted(id)));
        self.watch_impls(outline, id);
    }

    fn keep_whole(&mut self, id: ItemId) {
        self.logic.assert(Fact::Item(id));
        for &import in self.index.imports_in(id) {
            self.logic.assert(Fact::Import(import));
        }
    }
}
