//! Crates as modules that hold items, for the passes that need to know what is where.

use super::syntax::item::{self, Head, ItemKind};
use super::syntax::{Token, Tokens};

pub type ModuleId = usize;

/// A module, and an index among its items.
pub type ItemId = (ModuleId, usize);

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
    /// Its crate's index; 0 is the solution.
    pub krate: usize,
    /// The outermost module that its `macro_rules!` reach, through `#[macro_use]`.
    pub macro_reach: ModuleId,
    pub inner_attributes: Vec<Token>,
    pub items: Vec<Item>,
}

#[derive(Clone, Default)]
pub struct Tree {
    pub modules: Vec<Module>,
    /// By crate. The solution's root is module 0.
    pub roots: Vec<ModuleId>,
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

    fn index(&self, (module, index): ItemId) -> &Item {
        &self.modules[module].items[index]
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
        let macro_reach =
            parent.filter(|_| is_macro_use).map_or(id, |parent| self.modules[parent].macro_reach);
        let position = parent.map_or(0, |parent| self.modules[parent].items.len());
        self.modules.push(Module {
            parent,
            position,
            krate: self.roots.len(),
            macro_reach,
            inner_attributes,
            items: Vec::new(),
        });
        for range in ranges {
            let mut item = Item::new(tokens.by_ref().take(range.len()).collect());
            let is_macro_use = item::has_attribute(&item.tokens, "macro_use");
            if let (ItemKind::Module, Some(body)) = (item.head().kind, item.tokens.last_mut()) {
                item.child =
                    Some(self.add_module(std::mem::take(&mut body.inner), Some(id), is_macro_use));
            }
            self.modules[id].items.push(item);
        }
        id
    }

    pub fn items(&self) -> impl Iterator<Item = (ItemId, &Item)> {
        let modules = self.modules.iter().enumerate();
        modules.flat_map(|(id, module)| {
            module.items.iter().enumerate().map(move |(index, item)| ((id, index), item))
        })
    }

    /// The module itself, then each one around it.
    pub fn ancestors(&self, module: ModuleId) -> impl Iterator<Item = ModuleId> {
        std::iter::successors(Some(module), |&module| self.modules[module].parent)
    }

    /// The `mod` item that holds a module.
    pub fn declaration(&self, module: ModuleId) -> Option<&Item> {
        Some(&self[(self.modules[module].parent?, self.modules[module].position)])
    }

    /// The module's tokens. `keep` gives an item's, or `None` to leave it out.
    pub fn flatten(
        &self,
        module: ModuleId,
        keep: &impl Fn(ItemId) -> Option<Vec<Token>>,
    ) -> Vec<Token> {
        let mut tokens = self.modules[module].inner_attributes.clone();
        for (index, item) in self.modules[module].items.iter().enumerate() {
            let Some(mut kept) = keep((module, index)) else { continue };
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
    item.iter().all(|token| token.place.file == 0)
}
