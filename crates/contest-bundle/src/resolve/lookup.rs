//! Follows a path through modules, imports and globs.

use super::space::{self, Spaces};
use super::{Def, Found, ImportId, Index, Meaning};
use crate::graph::CrateId;
use crate::tree::{ItemId, ModuleId};
use contest_base::syntax::item::{ItemKind, Visibility};
use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;

/// One search through a module and its globs.
struct Search<'a> {
    name: &'a SmolStr,
    holders: &'a FxHashSet<ModuleId>,
    /// An import cannot be resolved through itself.
    ignored: Option<ImportId>,
    open: Vec<ModuleId>,
    /// Whether each module that has been searched had it, so that no glob is followed twice.
    searched: FxHashMap<Visit, bool>,
}

/// A look into one module, with all that its answer depends on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Visit {
    module: ModuleId,
    spaces: Spaces,
    /// From inside, the module's private names are visible too.
    is_inside: bool,
}

impl Index {
    /// The `macro_rules!` of this name that are in textual scope somewhere in the module.
    pub fn textual(&self, module: ModuleId, name: &SmolStr) -> impl Iterator<Item = Def> {
        let scope = &self.scopes[module];
        let own = scope.ancestors.iter().filter(|&&outer| self.scopes[outer].krate == scope.krate);
        own.filter_map(|&outer| self.textual.get(&(outer, name.clone()))).flatten().copied()
    }

    /// The `macro_rules!` that any module of a crate binds `name` to, by an import or an export.
    pub fn macros_named_in(&self, krate: CrateId, name: &SmolStr) -> Vec<ItemId> {
        let modules = (0..self.scopes.len()).filter(|&module| self.scopes[module].krate == krate);
        let defs = modules.flat_map(|module| self.bound(module, name, space::MACRO).defs);
        defs.filter(|def| matches!(def, Def::Item(_, ItemKind::MacroRules)))
            .filter_map(Def::item)
            .collect()
    }

    /// Resolves the path of an import in `module`. The result is never empty.
    pub fn import_path(
        &self,
        module: ModuleId,
        path: &[SmolStr],
        spaces: Spaces,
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
    pub fn path(&self, module: ModuleId, path: &[SmolStr], spaces: Spaces) -> Found {
        self.walk(module, path, spaces, None)
    }

    fn walk(
        &self,
        module: ModuleId,
        path: &[SmolStr],
        spaces: Spaces,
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
                        if position > 0 {
                            found.modules.push(inner);
                        }
                        self.lookup(inner, name, spaces, module, ignored, &mut found);
                    }
                    (Def::Item(id, _) | Def::Inside(id), _) => found.add(Def::Inside(id)),
                    (Def::Foreign, _) => found.add(def),
                }
            }
            if position == skipped {
                if !found.defs.iter().any(|def| def.hides().overlaps(space::MODULE))
                    && spaces.overlaps(space::MODULE)
                {
                    found.defs.extend(prelude.and_then(|prelude| prelude.externs.get(name)));
                }
                if path.len() == 1 && spaces.overlaps(space::MACRO) {
                    self.textual(module, name).for_each(|def| found.add(def));
                }
            }
        }
        found
    }

    /// What the module's own items, imports and globs bind `name` to.
    pub fn bound(&self, module: ModuleId, name: &SmolStr, spaces: Spaces) -> Found {
        let mut found = Found::default();
        self.lookup(module, name, spaces, module, None, &mut found);
        found
    }

    /// Adds what `name` means in `module`, as seen from the module `from`.
    fn lookup(
        &self,
        module: ModuleId,
        name: &SmolStr,
        spaces: Spaces,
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
        mut spaces: Spaces,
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
        let key = Visit { module, spaces, is_inside };
        if let Some(&known) = search.searched.get(&key) {
            return known;
        }
        let is_visible = |visibility| match visibility {
            Visibility::Public => true,
            Visibility::Restricted => self.scopes[from].root == scope.root,
            Visibility::Private => is_inside,
        };
        let (mut has_it, mut hidden) = (false, space::NONE);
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
            for &def in defs.iter().filter(|def| def.spaces().overlaps(spaces)) {
                has_it = true;
                found.add(def);
                found.imports.extend(import);
                if !binding.is_conditional && (import.is_none() || defs.len() == 1) {
                    hidden = hidden | def.hides();
                }
            }
        }
        spaces = spaces.without(hidden);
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
            if spaces == space::NONE || search.ignored == Some(id) || !is_visible(import.visibility)
            {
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
                if leads_to_it {
                    found.imports.push(id);
                }
                has_it |= leads_to_it;
            }
        }
        search.open.pop();
        search.searched.insert(key, has_it);
        has_it
    }
}
