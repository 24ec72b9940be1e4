//! Removes what the solution cannot reach in its libraries, going by names alone.
//!
//! ```text
//! fn main() { kit::Stack::new(); }
//! pub mod kit {                                 pub mod kit {
//!     pub struct Stack;                             pub struct Stack;
//!     impl Stack {                                  impl Stack {
//!         pub fn new() -> Self { Stack }                pub fn new() -> Self { Stack }
//!         pub fn clear(&mut self) {}                }
//!     }
//!     impl Drop for Stack { ... }                   impl Drop for Stack { ... }
//!     pub struct Queue;                         }
//!     impl Drop for Queue { ... }
//! }
//! ```
//!
//! Code is *live* if it has to stay. A *root* is live from the start: the solution, an entry point,
//! or an item under a keep marker. A *fact* says that something is live or in use, and a *rule*
//! derives a fact from others. No macro is expanded: an *outline* says what a call may define.
//!
//! 1. [`outline`] each macro call, and resolve the imports with the names that those may define.
//! 2. Assert the roots, and set up the [`rules`] for what is live without being named, such as
//!    "this impl, once its trait and its types are".
//! 3. [`scan`] each item that becomes live. That asserts what it names, which may fire more rules.
//! 4. When nothing new follows, [`sweep`] away the rest.
//!
//! That the result compiles proves nothing: it would without a `Drop` impl or an override too. So
//! whatever is in doubt is live, and fields, variants and the members of a trait's impl are never
//! judged on their own.

mod header;
mod impls;
mod inner;
mod logic;
mod outline;
mod rules;
mod scan;
mod sweep;
#[cfg(test)]
mod tests;
mod traits;

pub use header::Header;
pub use outline::ENTRY_POINTS;

use super::graph::ByCrate;
use super::resolve::{Def, Found, Index};
use super::tree::{Item, ItemId, ROOT, Tree, is_generated};
use contest_base::syntax::item::{self, ItemKind};
use contest_base::syntax::{Token, Tokens};
use logic::{Fact, Logic, View};
use outline::Outline;
use rustc_hash::{FxHashMap, FxHashSet};
use scan::{Mode, Reading};
use smol_str::SmolStr;
use std::ops::Range;

/// A comment with this in it, before an item, keeps that item whole.
pub const KEEP_MARKER: &str = "contest: keep";

struct Pruner<'a> {
    tree: &'a Tree,
    index: &'a Index,
    /// The facts so far, and the rules that wait for more.
    logic: Logic,
    /// What each macro call at item level may define.
    outlines: &'a FxHashMap<ItemId, Outline<'a>>,
    /// The members of each inherent impl and trait, as ranges of its body.
    members: FxHashMap<ItemId, Vec<Range<usize>>>,
    /// How many impls have each shape: see [`Fact::Unrivalled`].
    shapes: FxHashMap<String, usize>,
    /// Every name that a macro of the bundle goes by, and so no standard macro does.
    macro_names: FxHashSet<SmolStr>,
    /// The modules whose traits in scope have their rules already.
    exposed: FxHashSet<View>,
    /// What scanning has done, and what it has put off.
    reading: Reading,
}

/// The root module's tokens, with only the live parts of the libraries.
pub fn prune(tree: &Tree) -> Vec<Token> {
    let mut index = Index::new(tree, ByCrate::default());
    let outlines = outline_calls(tree, &mut index);

    let mut pruner = Pruner::new(tree, &index, &outlines);
    let makers = inner::ImplMakers::new(tree);
    for (id, _) in tree.items() {
        pruner.prepare(id);
        pruner.prepare_inner_impls(id, &makers);
    }
    for (id, outline) in tree.items().filter_map(|(id, _)| Some((id, outlines.get(&id)?))) {
        pruner.prepare_call(id, outline);
    }
    pruner.note_unrivalled();
    loop {
        if let Some(fact) = pruner.logic.next_fact() {
            pruner.follow(fact);
        } else if !pruner.catch_up() {
            return tree.flatten(ROOT, &|id| pruner.kept(id));
        }
    }
}

/// Step 1. An `extern` block and a `const _` count as calls, as what they define is inside them.
fn outline_calls<'a>(tree: &'a Tree, index: &mut Index) -> FxHashMap<ItemId, Outline<'a>> {
    let is_call = |&(_, item): &(ItemId, &Item)| {
        let head = item.head();
        matches!(head.kind, ItemKind::MacroCall | ItemKind::ExternBlock) || head.name == "_"
    };
    let calls = tree.items().filter(is_call);
    let outlines: Vec<_> =
        calls.map(|(id, item)| (id, Outline::of(tree, index, id.module, &item.tokens))).collect();
    for (id, outline) in &outlines {
        for name in &outline.names {
            index.declare(name.clone(), *id);
        }
        for name in &outline.macro_names {
            index.declare_macro(tree, name.clone(), *id, ItemKind::MacroCall);
        }
    }
    index.resolve_imports();
    outlines.into_iter().collect()
}

impl<'a> Pruner<'a> {
    fn new(tree: &'a Tree, index: &'a Index, outlines: &'a FxHashMap<ItemId, Outline<'a>>) -> Self {
        let is_macro = |def: &Def| matches!(def, Def::Item(_, ItemKind::MacroRules));
        let imports = index.imports.iter().filter(|import| import.found.defs.iter().any(is_macro));
        let imported = imports.map(|import| import.leaf.name());
        let defined = tree.items_of_kind(ItemKind::MacroRules).map(|(_, item)| item.head().name);
        Self {
            tree,
            index,
            logic: Logic::default(),
            outlines,
            members: FxHashMap::default(),
            shapes: FxHashMap::default(),
            macro_names: imported.chain(defined).collect(),
            exposed: FxHashSet::default(),
            reading: Reading::new(tree),
        }
    }

    /// Whether the item is a macro call whose outline passes `test`.
    fn is_call_that(&self, id: ItemId, test: impl Fn(&Outline) -> bool) -> bool {
        self.outlines.get(&id).is_some_and(test)
    }

    /// Whether an item is kept as it is: the solution's own, or under a keep marker on it or on a
    /// module around it.
    fn is_root(&self, id: ItemId) -> bool {
        let item = &self.tree[id];
        let around =
            self.tree.ancestors(id.module).filter_map(|module| self.tree.declaration(module));
        self.tree.crate_of(id.module).is_solution() && !is_generated(&item.tokens)
            || around.chain([item]).any(|item| is_marked(&item.tokens))
    }

    /// Asserts everything that a path leads to, and passes through.
    fn mark(&mut self, found: &Found) {
        found.imports.iter().for_each(|&import| self.logic.assert(Fact::Import(import)));
        found.modules.iter().for_each(|&module| self.logic.assert(Fact::Module(module)));
        for &def in &found.defs {
            match def {
                Def::Module(module) => self.logic.assert(Fact::Module(module)),
                Def::Item(id, _) | Def::Inside(id) => self.logic.assert(Fact::Item(id)),
                Def::Foreign => {}
            }
        }
    }

    /// Draws the consequences of a fact that rules cannot express.
    fn follow(&mut self, fact: Fact) {
        let (tree, index) = (self.tree, self.index);
        match fact {
            Fact::Module(module) => tree.modules[module]
                .parent
                .into_iter()
                .for_each(|parent| self.logic.assert(Fact::Module(parent))),
            Fact::Import(import) => {
                self.logic.assert(Fact::Module(index.imports[import].item.module));
                self.mark(&index.imports[import].found);
            }
            Fact::Item(id) => {
                let (tokens, kind) = (&tree[id].tokens, tree[id].head().kind);
                self.logic.assert(Fact::Module(tree[id].child.unwrap_or(id.module)));
                if !matches!(
                    kind,
                    ItemKind::Use | ItemKind::ExternCrate | ItemKind::Module | ItemKind::MacroRules
                ) {
                    self.expose(View::inside(id.module));
                    if self.is_call_that(id, |call| call.has_glob) {
                        self.reading.share(id.module);
                    }
                    // Members are scanned as each becomes live.
                    let without_body = &tokens[..tokens.len().saturating_sub(1)];
                    let own = if self.members.contains_key(&id) { without_body } else { tokens };
                    self.scan(own, id.module, Mode::Code);
                }
            }
            Fact::Member(id, number) => {
                self.logic.assert(Fact::Item(id));
                let body = &tree[id].tokens.last_token().inner;
                self.scan(&body[self.members[&id][number].clone()], id.module, Mode::Code);
            }
            _ => {}
        }
    }
}

/// Whether the item has a keep marker, or is one that the linker uses.
pub fn is_marked(item: &[Token]) -> bool {
    let is_entry_point =
        |attribute: &[Token]| ENTRY_POINTS.iter().any(|name| attribute.mentions(name));
    item.iter().take(item::head(item).start + 1).any(|token| token.before.contains(KEEP_MARKER))
        || item::attributes(item).any(is_entry_point)
}
