//! Name resolution at the level of modules: what a path can mean, and which imports it goes through.
//!
//! ```text
//! mod a { pub struct S; }
//! mod b { pub use super::a::*; }
//! use b::S as T;                    `T` means the struct `a::S`, through both imports
//! ```
//!
//! Where a condition or a macro leaves the answer open, every candidate is returned.

mod lookup;
pub mod space;
#[cfg(test)]
mod tests;

use super::graph::{ByCrate, CrateId};
use super::tree::{ItemId, ModuleId, Tree};
use contest_base::syntax::item::{self, ItemKind, Visibility};
use contest_base::syntax::uses::{self, Leaf};
use contest_base::syntax::{Token, Tokens};
use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;
use space::Spaces;

pub type ImportId = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Def {
    Module(ModuleId),
    Item(ItemId, ItemKind),
    /// Something within an item, such as a variant.
    Inside(ItemId),
    /// From a crate that is not inlined, or unknown.
    Foreign,
}

impl Def {
    /// The item that it is or is inside.
    pub fn item(self) -> Option<ItemId> {
        if let Self::Item(id, _) | Self::Inside(id) = self { Some(id) } else { None }
    }

    /// The namespaces that it may be in.
    fn spaces(self) -> Spaces {
        match self {
            Self::Module(_) => space::MODULE,
            Self::Item(_, ItemKind::Type) => space::TYPE | space::VALUE,
            Self::Item(_, ItemKind::Alias | ItemKind::Trait) => space::TYPE,
            Self::Item(_, ItemKind::Function | ItemKind::Constant) => space::VALUE,
            Self::Item(_, ItemKind::MacroRules) => space::MACRO,
            _ => space::ALL,
        }
    }

    /// The namespaces in which it surely hides what a glob brings under the same name.
    fn hides(self) -> Spaces {
        match self {
            Self::Module(_) | Self::Item(_, ItemKind::Type | ItemKind::Alias | ItemKind::Trait) => {
                space::PREFIX
            }
            Self::Item(_, ItemKind::Function | ItemKind::Constant) => space::VALUE,
            Self::Item(_, ItemKind::MacroRules) => space::MACRO,
            _ => space::NONE,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Found {
    pub defs: Vec<Def>,
    pub imports: Vec<ImportId>,
    /// The modules that the path passes through.
    pub modules: Vec<ModuleId>,
}

impl Found {
    fn add(&mut self, def: Def) {
        if !self.defs.contains(&def) {
            self.defs.push(def);
        }
    }
}

pub struct Import {
    pub item: ItemId,
    pub leaf: Leaf,
    pub visibility: Visibility,
    pub found: Found,
}

#[derive(Clone, Copy)]
enum Meaning {
    Def(Def),
    Import(ImportId),
}

#[derive(Clone, Copy)]
struct Binding {
    meaning: Meaning,
    visibility: Visibility,
    is_conditional: bool,
}

#[derive(Default)]
struct Scope {
    names: FxHashMap<SmolStr, Vec<Binding>>,
    globs: Vec<ImportId>,
    /// The globs by their target, where that passes on no glob or private name. They can be skipped
    /// unless the target binds the name, which keeps a root with thousands of them cheap to search.
    shallow_globs: FxHashMap<ModuleId, Vec<ImportId>>,
    deep_globs: Vec<ImportId>,
    imports: Vec<ImportId>,
    /// Where `crate` leads from here.
    root: ModuleId,
    krate: CrateId,
    /// This module and those around it.
    ancestors: Vec<ModuleId>,
}

/// How one crate names things outside itself.
#[derive(Default)]
pub struct Prelude {
    pub externs: FxHashMap<SmolStr, Def>,
    /// Edition 2015, where imports start at the crate's root.
    pub is_rooted: bool,
}

pub struct Index {
    scopes: Vec<Scope>,
    pub imports: Vec<Import>,
    preludes: ByCrate<Prelude>,
    /// Every name that is bound or is a variant's, with the modules that let others see it.
    holders: FxHashMap<SmolStr, FxHashSet<ModuleId>>,
    variants: FxHashSet<(ItemId, SmolStr)>,
    /// By the outermost module that they reach, and their name.
    textual: FxHashMap<(ModuleId, SmolStr), Vec<Def>>,
}

impl Index {
    /// `preludes` has an entry for each crate, or none once the crates are merged into one.
    pub fn new(tree: &Tree, preludes: ByCrate<Prelude>) -> Self {
        let scope = |id| {
            let ancestors: Vec<_> = tree.ancestors(id).collect();
            Scope {
                root: ancestors[ancestors.len() - 1],
                krate: tree.modules[id].krate,
                ancestors,
                ..Scope::default()
            }
        };
        let scopes = (0..tree.modules.len()).map(scope).collect();
        let (holders, variants, textual) = Default::default();
        let mut index = Self { scopes, imports: Vec::new(), preludes, holders, variants, textual };
        for (id, _) in tree.items() {
            index.add(tree, id);
        }
        index.resolve_imports();
        index
    }

    fn add(&mut self, tree: &Tree, id: ItemId) {
        let (module, tokens, head) = (id.module, &tree[id].tokens, tree[id].head());
        let is_conditional = item::has_attribute(tokens, "cfg");
        let binding = |meaning| Binding { meaning, visibility: head.visibility, is_conditional };
        let def = tree[id].child.map_or(Def::Item(id, head.kind), Def::Module);
        match head.kind {
            ItemKind::Use | ItemKind::ExternCrate => {
                for leaf in leaves(tokens) {
                    let import = self.imports.len();
                    self.scopes[module].imports.push(import);
                    match leaf.is_glob() {
                        true => self.scopes[module].globs.push(import),
                        false => self.bind(module, leaf.name(), binding(Meaning::Import(import))),
                    }
                    self.imports.push(Import {
                        item: id,
                        leaf,
                        visibility: head.visibility,
                        found: Found::default(),
                    });
                }
            }
            ItemKind::MacroRules => {
                if item::has_attribute(tokens, "macro_export") {
                    let exported =
                        Binding { visibility: Visibility::Public, ..binding(Meaning::Def(def)) };
                    self.bind(self.scopes[module].root, head.name.clone(), exported);
                }
                self.declare_macro(tree, head.name, id, head.kind);
            }
            _ if head.name.is_empty() => {}
            _ => {
                if tokens[head.keyword].is("enum") {
                    for variant in tokens.last_token().inner.iter().filter(|token| token.is_ident())
                    {
                        self.holders.entry(variant.name()).or_default();
                        self.variants.insert((id, variant.name()));
                    }
                }
                self.bind(module, head.name.clone(), binding(Meaning::Def(def)));
            }
        }
    }

    fn bind(&mut self, module: ModuleId, name: SmolStr, binding: Binding) {
        self.holders
            .entry(name.clone())
            .or_default()
            .extend((binding.visibility != Visibility::Private).then_some(module));
        self.scopes[module].names.entry(name).or_default().push(binding);
    }

    /// Notes that a macro call may define `name`. [`Self::resolve_imports`] has to follow.
    pub fn declare(&mut self, name: SmolStr, call: ItemId) {
        let meaning = Meaning::Def(Def::Item(call, ItemKind::MacroCall));
        self.bind(
            call.module,
            name,
            Binding { meaning, visibility: Visibility::Public, is_conditional: true },
        );
    }

    pub fn declare_macro(&mut self, tree: &Tree, name: SmolStr, id: ItemId, kind: ItemKind) {
        self.textual
            .entry((tree.modules[id.module].macro_reach, name))
            .or_default()
            .push(Def::Item(id, kind));
    }

    /// Imports depend on each other in any order, so they are resolved until nothing changes.
    pub fn resolve_imports(&mut self) {
        for round in 0..self.imports.len().min(256) + 2 {
            let mut changed = false;
            for step in 0..self.imports.len() {
                // Alternating the direction lets a long chain of re-exports settle in few rounds.
                let id = if round % 2 == 0 { self.imports.len() - 1 - step } else { step };
                let import = &self.imports[id];
                let spaces = if import.leaf.is_glob() || import.leaf.is_self() {
                    space::PREFIX
                } else {
                    space::ALL
                };
                let found =
                    self.import_path(import.item.module, &import.leaf.path(), spaces, Some(id));
                changed |= found != import.found;
                self.imports[id].found = found;
            }
            self.sort_globs();
            if !changed {
                return;
            }
        }
    }

    fn sort_globs(&mut self) {
        for module in 0..self.scopes.len() {
            let (mut shallow, mut deep) = (FxHashMap::<_, Vec<_>>::default(), Vec::new());
            for &id in &self.scopes[module].globs {
                let passes_on = |target: ModuleId| {
                    self.is_within(module, target)
                        || self.scopes[target]
                            .globs
                            .iter()
                            .any(|&glob| self.imports[glob].visibility != Visibility::Private)
                };
                match self.imports[id].found.defs[..] {
                    [Def::Module(target)] if !passes_on(target) => {
                        shallow.entry(target).or_default().push(id)
                    }
                    _ => deep.push(id),
                }
            }
            (self.scopes[module].shallow_globs, self.scopes[module].deep_globs) = (shallow, deep);
        }
    }

    pub fn imports_of(&self, module: ModuleId) -> &[ImportId] {
        &self.scopes[module].imports
    }

    /// The leaves of one item. A module's imports are in the order of its items.
    pub fn imports_in(&self, item: ItemId) -> &[ImportId] {
        let all = self.imports_of(item.module);
        let start = all.partition_point(|&import| self.imports[import].item < item);
        &all[start..all.partition_point(|&import| self.imports[import].item <= item)]
    }

    pub fn parent(&self, module: ModuleId) -> Option<ModuleId> {
        self.scopes[module].ancestors.get(1).copied()
    }

    pub fn is_within(&self, module: ModuleId, outer: ModuleId) -> bool {
        self.scopes[module].ancestors.contains(&outer)
    }
}

/// What a `use` or an `extern crate` item imports.
pub fn leaves(tokens: &[Token]) -> Vec<Leaf> {
    let head = item::head(tokens);
    if head.kind == ItemKind::Use {
        return uses::parse(&tokens[head.keyword + 1..tokens.seek(head.keyword, ";")])
            .unwrap_or_default();
    }
    let alias =
        tokens.at(head.keyword + 3).is("as").then(|| tokens.at(head.keyword + 4).text.clone());
    let segments =
        if head.name == "self" { vec!["crate".into()] } else { vec!["::".into(), head.name] };
    vec![Leaf { segments, alias }]
}
