//! Name resolution at the level of modules: what a path can mean, and which imports it goes through.
//!
//! Where a condition or a macro leaves the answer open, every candidate is returned.

use super::syntax::item::{self, ItemKind, Visibility};
use super::syntax::uses::{self, Leaf};
use super::syntax::{Token, Tokens};
use super::tree::{ItemId, ModuleId, Tree};
use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;

/// Sets of namespaces. Modules share the types' namespace, but only a path can mean one.
pub mod space {
    pub const MODULE: u8 = 1;
    pub const TYPE: u8 = 2;
    pub const VALUE: u8 = 4;
    pub const MACRO: u8 = 8;
    pub const PREFIX: u8 = MODULE | TYPE;
    pub const ALL: u8 = 15;
}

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

    /// The namespaces that it may be in, and those in which it surely hides a glob's names.
    fn spaces(self) -> (u8, u8) {
        match self {
            Self::Module(_) => (space::MODULE, space::PREFIX),
            Self::Item(_, ItemKind::Type) => (space::TYPE | space::VALUE, space::PREFIX),
            Self::Item(_, ItemKind::Alias | ItemKind::Trait) => (space::TYPE, space::PREFIX),
            Self::Item(_, ItemKind::Function | ItemKind::Constant) => (space::VALUE, space::VALUE),
            Self::Item(_, ItemKind::MacroRules) => (space::MACRO, space::MACRO),
            _ => (space::ALL, 0),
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
    krate: usize,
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
    preludes: Vec<Prelude>,
    /// Every name that is bound or is a variant's, with the modules that let others see it.
    holders: FxHashMap<SmolStr, FxHashSet<ModuleId>>,
    variants: FxHashSet<(ItemId, SmolStr)>,
    /// By the outermost module that they reach, and their name.
    textual: FxHashMap<(ModuleId, SmolStr), Vec<Def>>,
}

/// One search through a module and its globs.
struct Search<'a> {
    name: &'a SmolStr,
    holders: &'a FxHashSet<ModuleId>,
    /// An import cannot be resolved through itself.
    ignored: Option<ImportId>,
    open: Vec<ModuleId>,
    /// Whether each module that has been searched had it, so that no glob is followed twice.
    searched: FxHashMap<(ModuleId, u8, bool), bool>,
}

impl Index {
    /// `preludes` has an entry for each crate, or none once the crates are merged into one.
    pub fn new(tree: &Tree, preludes: Vec<Prelude>) -> Self {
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
        let (module, tokens, head) = (id.0, &tree[id].tokens, tree[id].head());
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
                    for variant in
                        tokens.back(tokens.len(), 1).inner.iter().filter(|token| token.is_ident())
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
            call.0,
            name,
            Binding { meaning, visibility: Visibility::Public, is_conditional: true },
        );
    }

    pub fn declare_macro(&mut self, tree: &Tree, name: SmolStr, id: ItemId, kind: ItemKind) {
        self.textual
            .entry((tree.modules[id.0].macro_reach, name))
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
                let found = self.import_path(import.item.0, &import.leaf.path(), spaces, Some(id));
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

    pub fn parent(&self, module: ModuleId) -> Option<ModuleId> {
        self.scopes[module].ancestors.get(1).copied()
    }

    pub fn is_within(&self, module: ModuleId, outer: ModuleId) -> bool {
        self.scopes[module].ancestors.contains(&outer)
    }

    /// The `macro_rules!` of this name that are in textual scope somewhere in the module.
    pub fn textual(&self, module: ModuleId, name: &SmolStr) -> impl Iterator<Item = Def> {
        let scope = &self.scopes[module];
        let own = scope.ancestors.iter().filter(|&&outer| self.scopes[outer].krate == scope.krate);
        own.filter_map(|&outer| self.textual.get(&(outer, name.clone()))).flatten().copied()
    }

    /// Resolves the path of an import in `module`. The result is never empty.
    pub fn import_path(
        &self,
        module: ModuleId,
        path: &[SmolStr],
        spaces: u8,
        ignored: Option<ImportId>,
    ) -> Found {
        let scope = &self.scopes[module];
        let is_relative = path
            .first()
            .is_some_and(|head| ["", "::", "self", "super", "crate"].contains(&&**head));
        let is_rooted = self.preludes.get(scope.krate).is_some_and(|prelude| prelude.is_rooted);
        let mut found = self.walk(
            if is_rooted && !is_relative { scope.root } else { module },
            path,
            spaces,
            ignored,
        );
        if found.defs.is_empty() {
            found.add(Def::Foreign);
        }
        found
    }

    /// Resolves a path in code. Its last segment is looked for in `spaces`.
    pub fn path(&self, module: ModuleId, path: &[SmolStr], spaces: u8) -> Found {
        self.walk(module, path, spaces, None)
    }

    fn walk(
        &self,
        module: ModuleId,
        path: &[SmolStr],
        spaces: u8,
        ignored: Option<ImportId>,
    ) -> Found {
        let scope = &self.scopes[module];
        let prelude = self.preludes.get(scope.krate);
        let mut found = Found { defs: vec![Def::Module(module)], ..Found::default() };
        // `::` stands for the crates themselves, in the leaf of an `extern crate`.
        let skipped = usize::from(path.len() > 1 && ["", "::"].contains(&&*path[0]));
        if skipped == 1 {
            let is_rooted = path[0].is_empty() && prelude.is_some_and(|prelude| prelude.is_rooted);
            found.defs = Vec::from_iter(is_rooted.then_some(Def::Module(scope.root)));
        }
        for (position, name) in path.iter().enumerate().skip(skipped) {
            let spaces = if position + 1 == path.len() { spaces } else { space::PREFIX };
            for def in std::mem::take(&mut found.defs) {
                match (def, &**name) {
                    (Def::Module(_), "crate") => found.add(Def::Module(scope.root)),
                    (Def::Module(_), "self") => found.add(def),
                    (Def::Module(inner), "super") => {
                        found.defs.extend(self.parent(inner).map(Def::Module))
                    }
                    (Def::Module(inner), _) => {
                        found.modules.extend((position > 0).then_some(inner));
                        self.lookup(inner, name, spaces, module, ignored, &mut found);
                    }
                    (Def::Item(id, _) | Def::Inside(id), _) => found.add(Def::Inside(id)),
                    (Def::Foreign, _) => found.add(def),
                }
            }
            if position == skipped {
                if !found.defs.iter().any(|def| def.spaces().1 & space::MODULE != 0)
                    && spaces & space::MODULE != 0
                {
                    found.defs.extend(prelude.and_then(|prelude| prelude.externs.get(name)));
                }
                if path.len() == 1 && spaces & space::MACRO != 0 {
                    self.textual(module, name).for_each(|def| found.add(def));
                }
            }
        }
        found
    }

    /// Adds what `name` means in `module`, as seen from the module `from`.
    pub fn lookup(
        &self,
        module: ModuleId,
        name: &SmolStr,
        spaces: u8,
        from: ModuleId,
        ignored: Option<ImportId>,
        found: &mut Found,
    ) {
        if let Some(holders) = self.holders.get(name) {
            let mut search =
                Search { name, holders, ignored, open: Vec::new(), searched: FxHashMap::default() };
            self.search(module, spaces, from, &mut search, found);
        }
    }

    fn search(
        &self,
        module: ModuleId,
        mut spaces: u8,
        from: ModuleId,
        search: &mut Search,
        found: &mut Found,
    ) -> bool {
        let scope = &self.scopes[module];
        if search.open.contains(&module)
            || scope.globs.is_empty() && !scope.names.contains_key(search.name)
        {
            return false;
        }
        let is_inside = self.is_within(from, module);
        let key = (module, spaces, is_inside);
        if let Some(&known) = search.searched.get(&key) {
            return known;
        }
        let is_visible = |visibility| match visibility {
            Visibility::Public => true,
            Visibility::Restricted => self.scopes[from].root == scope.root,
            Visibility::Private => is_inside,
        };
        let (mut has_it, mut hidden) = (false, 0);
        for binding in scope
            .names
            .get(search.name)
            .into_iter()
            .flatten()
            .filter(|binding| is_visible(binding.visibility))
        {
            let (defs, import) = match &binding.meaning {
                Meaning::Def(def) => (std::slice::from_ref(def), None),
                Meaning::Import(id) if search.ignored == Some(*id) => continue,
                Meaning::Import(id) => (&self.imports[*id].found.defs[..], Some(*id)),
            };
            for &def in defs.iter().filter(|def| def.spaces().0 & spaces != 0) {
                has_it = true;
                found.add(def);
                found.imports.extend(import);
                if !binding.is_conditional && (import.is_none() || defs.len() == 1) {
                    hidden |= def.spaces().1;
                }
            }
        }
        spaces &= !hidden;
        search.open.push(module);
        let mut globs = scope.deep_globs.clone();
        if scope.shallow_globs.len() < search.holders.len() {
            globs.extend(scope.shallow_globs.values().flatten());
        } else {
            globs.extend(
                search
                    .holders
                    .iter()
                    .filter_map(|holder| scope.shallow_globs.get(holder))
                    .flatten(),
            );
        }
        for id in globs {
            let import = &self.imports[id];
            if spaces == 0 || search.ignored == Some(id) || !is_visible(import.visibility) {
                continue;
            }
            for &def in &import.found.defs {
                let leads_to_it = match def {
                    Def::Module(target) => self.search(target, spaces, module, search, found),
                    Def::Item(owner, _)
                        if self.variants.contains(&(owner, search.name.clone())) =>
                    {
                        found.add(Def::Inside(owner));
                        true
                    }
                    _ => false,
                };
                found.imports.extend(leads_to_it.then_some(id));
                has_it |= leads_to_it;
            }
        }
        search.open.pop();
        search.searched.insert(key, has_it);
        has_it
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
