//! `#[macro_export]` puts a macro at the root of the bundle, where names from different crates
//! would clash. So each gets a name of its own there, and its old name in its crate's module, which
//! is the one form that works in every edition.
//!
//! ```text
//! #[macro_export]                     pub mod kit {
//! macro_rules! max { .. }                 #[macro_export] macro_rules! kit_max { .. }
//!                                         pub use crate::kit_max as max;
//!                                     }
//! ```

mod bare;
mod lift;
mod made;

pub use lift::lift_out_of_blocks;

use super::names::{Names, escape};
use crate::graph::{CrateId, Graph};
use crate::resolve::Index;
use crate::tree::{Item, ItemId, ModuleId, Tree};
use contest_base::syntax::item::{self, ItemKind};
use contest_base::syntax::{Token, Tokens, macros, quote};
use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;
use std::collections::{BTreeMap, BTreeSet};

struct Export {
    /// Its name at the root of the bundle.
    unique: SmolStr,
    name: SmolStr,
    /// The `#[cfg]`s under which it exists.
    conditions: String,
    /// False if it is exported only because edition 2015 cannot import it otherwise.
    is_public: bool,
}

/// A macro's name, as one crate sees it.
#[derive(Clone, PartialEq, Eq, Hash)]
struct NameIn {
    krate: CrateId,
    name: SmolStr,
}

impl NameIn {
    fn new(krate: CrateId, name: &SmolStr) -> Self {
        Self { krate, name: name.clone() }
    }
}

/// An exported macro that a bare name means.
struct Reached {
    definition: ItemId,
    /// The `#[cfg]`s under which it does, besides the macro's own.
    conditions: String,
}

impl Reached {
    fn always(definition: ItemId) -> Self {
        Self { definition, conditions: String::new() }
    }
}

/// Which definitions are one macro, and so share a unique name: those under opposite conditions.
#[derive(PartialEq, Eq, Hash)]
enum Identity {
    Public(NameIn),
    Conditional(ModuleId, SmolStr),
    Alone(ItemId),
}

#[derive(Default)]
pub struct Exports {
    by_item: BTreeMap<ItemId, Export>,
    /// The macros that a bare name reaches: the crate's own exports, and those of
    /// `#[macro_use] extern crate`.
    bare: FxHashMap<NameIn, Vec<Reached>>,
    /// The names that crates give to macros that are not exported.
    private: FxHashSet<NameIn>,
    /// The imports to add once paths are rewritten, each with its module.
    additions: BTreeSet<(ModuleId, String)>,
}

impl Exports {
    pub fn plan(
        graph: &Graph,
        tree: &Tree,
        index: &Index,
        names: &mut Names,
        edition: u16,
    ) -> Self {
        let mut exports = Self::default();
        // Edition 2015 has no `use` of a macro by its bare name.
        let by_bare_name = index.imports.iter().filter(|import| import.leaf.segments.len() == 1);
        let imported = by_bare_name.flat_map(|import| &import.found.defs);
        let needs_export = if edition == 2015 {
            imported.filter_map(|def| def.item()).collect()
        } else {
            Default::default()
        };
        exports.name_macros(tree, &needs_export, names);

        for (id, export) in exports.by_item.iter().filter(|(_, export)| export.is_public) {
            let root = tree.roots[tree.crate_of(id.module)];
            exports.additions.insert((root, export.import("pub ", &export.name)));
        }
        let made = if edition > 2015 { exports.reexport_made_macros(tree) } else { Vec::new() };
        exports.import_bare_names(graph, tree, index, names, &made);
        exports
    }

    /// Gives a unique name to each macro that a library exports, and to those in `needs_export`.
    fn name_macros(&mut self, tree: &Tree, needs_export: &FxHashSet<ItemId>, names: &mut Names) {
        let mut uniques = FxHashMap::default();
        for (id, item) in tree.items_of_kind(ItemKind::MacroRules) {
            let (name, krate) = (item.head().name, tree.crate_of(id.module));
            let is_marked = item::has_attribute(&item.tokens, "macro_export");
            let is_public = is_marked && krate.is_library();
            if is_public {
                self.bare.entry(NameIn::new(krate, &name)).or_default().push(Reached::always(id));
            } else {
                self.private.insert(NameIn::new(krate, &name));
                if is_marked || !needs_export.contains(&id) {
                    continue;
                }
            }
            let around = tree.ancestors(id.module).filter_map(|module| tree.declaration(module));
            let conditions: String =
                around.chain([item]).map(|item| item::conditions(&item.tokens)).collect();
            let identity = if is_public {
                Identity::Public(NameIn::new(krate, &name))
            } else if conditions.is_empty() {
                Identity::Alone(id)
            } else {
                Identity::Conditional(id.module, name.clone())
            };
            let wanted = format!("{}_{name}", names.modules[krate]);
            let unique = uniques.entry(identity).or_insert_with(|| names.fresh(&wanted)).clone();
            self.by_item.insert(id, Export { unique, name, conditions, is_public });
        }
    }

    /// The new name of the macro that an item defines, if it gets one.
    pub fn unique_of(&self, definition: ItemId) -> Option<&SmolStr> {
        self.by_item.get(&definition).map(|export| &export.unique)
    }

    /// The exported macro that `name!` means in a macro of this crate, wherever that is called.
    pub fn unique_for(&self, krate: CrateId, name: &SmolStr) -> Option<&SmolStr> {
        let reached = self.bare.get(&NameIn::new(krate, name))?;
        let is_certain = reached.iter().all(|reached| reached.conditions.is_empty());
        if !is_certain || self.is_private(krate, name) {
            return None;
        }
        self.unique_of(reached.last()?.definition)
    }

    /// Some crate's export of this name.
    pub fn any_named(&self, name: &str) -> Option<&SmolStr> {
        self.by_item.values().find(|export| export.name == name).map(|export| &export.unique)
    }

    /// Whether the crate gives this name to a macro that it does not export.
    pub fn is_private(&self, krate: CrateId, name: &SmolStr) -> bool {
        self.private.contains(&NameIn::new(krate, name))
    }

    /// Renames the definitions and adds the imports.
    pub fn apply(self, tree: &mut Tree) {
        for (&id, export) in &self.by_item {
            export.rename(&mut tree[id].tokens);
        }
        for (module, text) in self.additions {
            tree.modules[module].items.push(Item::new(quote(&format!("\n{text}"))));
        }
    }
}

impl Export {
    /// The item that imports it as `name`. `prefix` holds any attribute and visibility.
    fn import(&self, prefix: &str, name: &str) -> String {
        format!("{}{prefix}use crate::{} as {};", self.conditions, self.unique, escape(name))
    }

    /// Makes the item a plain `#[macro_export]` definition under the unique name.
    fn rename(&self, item: &mut Vec<Token>) {
        let keyword = item::head(item).keyword;
        let Some(definition) = macros::definition_at(item, keyword) else { return };
        item[definition.name].text = self.unique.clone();
        match item::find_attribute(item, 0, |attribute| attribute.at(0).is("macro_export")) {
            // `local_inner_macros` has been applied already.
            Some(mark) => item[mark.brackets()].inner.truncate(1),
            None => {
                let mut attribute = quote("#[macro_export]");
                attribute[0].before = std::mem::replace(&mut item[keyword].before, " ".into());
                item.splice(keyword..keyword, attribute);
            }
        }
    }
}
