//! A bare name that meant an exported macro needs an import, now that the macro is renamed.
//!
//! ```text
//! #[macro_use] extern crate kit;      use crate::kit_max as max;
//! mod inner { .. max!(1, 2) .. }      mod inner { use crate::kit_max as max; .. max!(1, 2) .. }
//! ```

use super::{Exports, NameIn, Reached};
use crate::graph::{CrateId, Extern, Graph};
use crate::link::names::{self, Names};
use crate::resolve::{Def, Index, space};
use crate::tree::{ItemId, ModuleId, Tree};
use contest_base::syntax::item::{self, ItemKind};
use contest_base::syntax::{Tokens, walk};
use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;

/// A `#[macro_use] extern crate` of an inlined crate.
struct MacroUse {
    user: CrateId,
    used: CrateId,
    /// The names in `#[macro_use(a, b)]`. Without any, it brings every macro.
    listed: FxHashSet<SmolStr>,
    /// The predicates of its `#[cfg]`s, which the judge decides.
    predicates: Vec<String>,
}

impl Exports {
    /// `made` are the exported macros that other macros make, which have no unique name.
    pub(super) fn import_bare_names(
        &mut self,
        graph: &Graph,
        tree: &Tree,
        index: &Index,
        names: &Names,
        made: &[NameIn],
    ) {
        let called_by_macros = called_by_macros(tree);
        let mut imports_of_made = FxHashMap::default();
        for MacroUse { user, used, listed, predicates } in macro_uses(graph, tree) {
            let wanted = if listed.is_empty() {
                &graph.crates[user].names | &called_by_macros
            } else {
                listed
            };
            for name in wanted {
                let defs = index.bound(tree.roots[used], &name, space::MACRO).defs;
                let definitions = defs.iter().filter_map(|def| def.item());
                let exported: Vec<_> =
                    definitions.filter(|id| self.by_item.contains_key(id)).collect();
                if !exported.is_empty() {
                    self.bring_in(NameIn::new(user, &name), exported, &predicates, tree);
                } else if made.contains(&NameIn::new(used, &name)) {
                    let path = names.root_path(used);
                    let import = format!("#[allow(unused_imports)] use {path}::{name};");
                    imports_of_made.insert(NameIn::new(user, &name), import);
                }
            }
        }

        // A name that some macro calls may be needed in modules that never spell it.
        let mut anywhere = FxHashMap::<_, Vec<_>>::default();
        for (NameIn { krate, name }, definitions) in &self.bare {
            if called_by_macros.contains(name)
                && tree.crate_of(definitions[0].definition.module) != *krate
            {
                anywhere.entry(*krate).or_default().push(name.clone());
            }
        }
        for (id, module) in tree.modules.iter().enumerate() {
            let mut used: FxHashSet<_> =
                module.items.iter().flat_map(|item| item.tokens.names()).collect();
            used.extend(anywhere.get(&module.krate).into_iter().flatten().cloned());
            for name in used {
                let name = NameIn { krate: module.krate, name };
                let mut imports = self.imports_for(&name, id, tree, index);
                imports.extend(imports_of_made.get(&name).cloned());
                self.additions.extend(imports.into_iter().map(|import| (id, import)));
            }
        }
    }

    /// A later `#[macro_use]` takes a name from an earlier one, but not from the crate's own export.
    fn bring_in(
        &mut self,
        name: NameIn,
        definitions: Vec<ItemId>,
        predicates: &[String],
        tree: &Tree,
    ) {
        let krate = name.krate;
        let reached = self.bare.entry(name).or_default();
        if reached.iter().any(|earlier| tree.crate_of(earlier.definition.module) == krate) {
            return;
        }
        let mut conditions = String::new();
        if predicates.is_empty() {
            reached.clear();
        } else {
            let predicate = format!("all({})", predicates.join(", "));
            for earlier in reached.iter_mut() {
                earlier.conditions += &format!("#[cfg(not({predicate}))] ");
            }
            conditions = format!("#[cfg({predicate})] ");
        }
        let new = |definition| Reached { definition, conditions: conditions.clone() };
        reached.extend(definitions.into_iter().map(new));
    }

    /// The imports that keep a bare name meaning an exported macro in `module`.
    fn imports_for(
        &self,
        key: &NameIn,
        module: ModuleId,
        tree: &Tree,
        index: &Index,
    ) -> Vec<String> {
        let NameIn { krate, name } = key;
        let Some(definitions) = self.bare.get(key) else { return Vec::new() };
        let is_macro = |def: &Def| matches!(def, Def::Item(_, ItemKind::MacroRules));
        let is_bound = index.bound(module, name, space::MACRO).defs.iter().any(is_macro);
        let textual: Vec<_> = index.textual(module, name).filter_map(Def::item).collect();
        let is_hidden = textual.iter().any(|other| !self.by_item.contains_key(other));
        if is_bound || is_hidden {
            return Vec::new();
        }
        let reaches = |id: ItemId| tree.crate_of(id.module) != *krate || textual.contains(&id);
        let import = |Reached { definition, conditions }: &Reached| {
            let prefix = format!("{conditions}{}", names::quiet_import(*krate));
            self.by_item[definition].import(&prefix, name)
        };
        definitions.iter().filter(|reached| reaches(reached.definition)).map(import).collect()
    }
}

/// The macros that the rules of any macro call by a bare name.
fn called_by_macros(tree: &Tree) -> FxHashSet<SmolStr> {
    let mut called = FxHashSet::default();
    for (_, definition) in tree.items_of_kind(ItemKind::MacroRules) {
        walk(&definition.tokens, &mut |list, at| {
            if item::starts_path(list, at) && list.calls_macro(at) {
                called.insert(list[at].name());
            }
        });
    }
    called
}

/// In the order of each crate's text.
fn macro_uses(graph: &Graph, tree: &Tree) -> Vec<MacroUse> {
    let mut found = Vec::new();
    for (user, krate) in graph.crates.iter() {
        for item in tree.root_items(user, ItemKind::ExternCrate) {
            let mut attributes = item::attributes(&item.tokens);
            if let Some(attribute) = attributes.find(|attribute| attribute.at(0).is("macro_use"))
                && let Some(&Extern::Inlined(used)) = krate.externs.get(&item.head().name)
            {
                let conditions =
                    item::attributes(&item.tokens).filter(|other| other.at(0).is("cfg"));
                let predicates = conditions.map(|condition| condition.at(1).inner.text()).collect();
                found.push(MacroUse {
                    user,
                    used,
                    listed: attribute.at(1).inner.names(),
                    predicates,
                });
            }
        }
    }
    found
}
