//! Crates as modules that hold items, for the passes that need to know what is where.

use super::graph::{ByCrate, CrateId};
use contest_base::syntax::item::{self, Head, ItemKind};
use contest_base::syntax::{Token, Tokens};

pub type ModuleId = usize;

/// The solution's root module, which becomes the root of the bundle.
pub const ROOT: ModuleId = 0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ItemId {
    pub module: ModuleId,
    /// Its index among the module's items.
    pub position: usize,
}

#[derive(Clone)]
pub struct Item {
    /// For a module, its braces are empty here.
    pub tokens: Vec<Token>,
    pub child: Option<ModuleId>,
}

#[derive(Clone, Default)]
pub struct Module {
    pub parent: Option<ModuleId>,
    /// The index of its `mod` item among its parent's.
    pub position: usize,
    pub krate: CrateId,
    /// The outermost module that its `macro_rules!` reach, through `#[macro_use]`.
    pub macro_reach: ModuleId,
    pub inner_attributes: Vec<Token>,
    pub items: Vec<Item>,
}

#[derive(Clone, Default)]
pub struct Tree {
    pub modules: Vec<Module>,
    pub roots: ByCrate<ModuleId>,
}

impl Item {
    pub fn new(tokens: Vec<Token>) -> Self {
        Self { tokens, child: None }
    }

    pub fn head(&self) -> Head {
        item::head(&self.tokens)
    }
}

impl std::ops::Index<ItemId> for Tree {
    type Output = Item;

    fn index(&self, id: ItemId) -> &Item {
        &self.modules[id.module].items[id.position]
    }
}

impl std::ops::IndexMut<ItemId> for Tree {
    fn index_mut(&mut self, id: ItemId) -> &mut Item {
        &mut self.modules[id.module].items[id.position]
    }
}

impl Tree {
    pub fn add_crate(&mut self, tokens: Vec<Token>) {
        let root = self.add_module(tokens, None, false);
        self.roots.push(root);
    }

    fn add_module(
        &mut self,
        tokens: Vec<Token>,
        parent: Option<ModuleId>,
        is_macro_use: bool,
    ) -> ModuleId {
        let id = self.modules.len();
        let (ranges, attributes) = (item::split(&tokens), item::inner_attributes(&tokens));
        let mut tokens = tokens.into_iter();
        let inner_attributes: Vec<_> = tokens.by_ref().take(attributes).collect();
        let is_macro_use = is_macro_use || inner_attributes.mentions("macro_use");
        let macro_reach = match parent {
            Some(parent) if is_macro_use => self.modules[parent].macro_reach,
            _ => id,
        };
        let position = parent.map_or(0, |parent| self.modules[parent].items.len());
        self.modules.push(Module {
            parent,
            position,
            krate: parent.map_or(self.roots.next_id(), |parent| self.crate_of(parent)),
            macro_reach,
            inner_attributes,
            items: Vec::new(),
        });
        for range in ranges {
            self.add_item(id, tokens.by_ref().take(range.len()).collect());
        }
        id
    }

    /// Puts an item at the end of a module.
    pub fn add_item(&mut self, module: ModuleId, tokens: Vec<Token>) {
        let mut item = Item::new(tokens);
        let is_macro_use = item::has_attribute(&item.tokens, "macro_use");
        if let (ItemKind::Module, Some(body)) = (item.head().kind, item.tokens.last_mut()) {
            item.child =
                Some(self.add_module(std::mem::take(&mut body.inner), Some(module), is_macro_use));
        }
        self.modules[module].items.push(item);
    }

    pub fn items(&self) -> impl Iterator<Item = (ItemId, &Item)> {
        (0..self.modules.len()).flat_map(|module| self.items_of(module))
    }

    pub fn items_of(&self, module: ModuleId) -> impl Iterator<Item = (ItemId, &Item)> {
        let items = self.modules[module].items.iter().enumerate();
        items.map(move |(position, item)| (ItemId { module, position }, item))
    }

    pub fn items_of_kind(&self, kind: ItemKind) -> impl Iterator<Item = (ItemId, &Item)> {
        self.items().filter(move |(_, item)| item.head().kind == kind)
    }

    /// The items of one kind in a crate's root module.
    pub fn root_items(&self, krate: CrateId, kind: ItemKind) -> impl Iterator<Item = &Item> {
        self.modules[self.roots[krate]].items.iter().filter(move |item| item.head().kind == kind)
    }

    pub fn crate_of(&self, module: ModuleId) -> CrateId {
        self.modules[module].krate
    }

    /// The module itself, then each one around it.
    pub fn ancestors(&self, module: ModuleId) -> impl Iterator<Item = ModuleId> {
        std::iter::successors(Some(module), |&module| self.modules[module].parent)
    }

    /// The `mod` item that holds a module.
    pub fn declaration(&self, module: ModuleId) -> Option<&Item> {
        let Module { parent, position, .. } = self.modules[module];
        Some(&self[ItemId { module: parent?, position }])
    }

    /// The module's tokens. `keep` gives an item's, or `None` to leave it out.
    pub fn flatten(
        &self,
        module: ModuleId,
        keep: &impl Fn(ItemId) -> Option<Vec<Token>>,
    ) -> Vec<Token> {
        let mut tokens = self.modules[module].inner_attributes.clone();
        for (id, item) in self.items_of(module) {
            let Some(mut kept) = keep(id) else { continue };
            if let (Some(child), Some(body)) = (item.child, kept.last_mut()) {
                body.inner = self.flatten(child, keep);
            }
            tokens.extend(kept);
        }
        tokens
    }
}

/// Whether the bundler wrote the item.
pub fn is_generated(item: &[Token]) -> bool {
    item.iter().all(|token| token.place.is_generated())
}
