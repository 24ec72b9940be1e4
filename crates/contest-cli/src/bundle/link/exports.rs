//! `#[macro_export]` puts a macro at the root of the bundle, where names from different crates
//! would clash. So each gets a name of its own there, and its old name in its crate's module.

use super::Namer;
use super::rewrite::escape;
use crate::bundle::load::{Extern, Graph};
use crate::bundle::resolve::{Def, Index, space};
use crate::bundle::syntax::item::{self, ItemKind};
use crate::bundle::syntax::macros::{self, Mentions};
use crate::bundle::syntax::{Token, Tokens, quote, walk};
use crate::bundle::tree::{Item, ItemId, ModuleId, Tree};
use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;
use std::collections::{BTreeMap, BTreeSet};

pub struct Export {
    pub unique: SmolStr,
    name: SmolStr,
    /// The `#[cfg]`s under which it exists.
    conditions: String,
    /// False if it is exported only because edition 2015 cannot import it otherwise.
    is_public: bool,
}

#[derive(Default)]
pub struct Exports {
    pub by_item: BTreeMap<ItemId, Export>,
    /// By crate and old name, the macros that a bare name reaches: the crate's own exports, and
    /// those of `#[macro_use] extern crate`.
    bare: FxHashMap<(usize, SmolStr), Vec<ItemId>>,
    /// By crate, the names that it also gives to macros that are not exported.
    private: FxHashSet<(usize, SmolStr)>,
    /// The imports to add once paths are rewritten.
    additions: BTreeSet<(ModuleId, String)>,
}

impl Exports {
    pub fn plan(
        graph: &Graph,
        tree: &Tree,
        index: &Index,
        modules: &[SmolStr],
        edition: u16,
        namer: &mut Namer,
    ) -> Self {
        let mut exports = Self::default();
        let mut imported = FxHashSet::default();
        if edition == 2015 {
            let by_name = index.imports.iter().filter(|import| import.leaf.segments.len() == 1);
            imported
                .extend(by_name.flat_map(|import| &import.found.defs).filter_map(|def| def.item()));
        }
        let mut uniques = FxHashMap::default();
        for (id, item) in tree.items() {
            let (head, krate) = (item.head(), tree.modules[id.0].krate);
            if head.kind != ItemKind::MacroRules {
                continue;
            }
            let is_marked = item::has_attribute(&item.tokens, "macro_export");
            let is_public = is_marked && krate != 0;
            if !is_public {
                exports.private.insert((krate, head.name.clone()));
            }
            if is_public || !is_marked && imported.contains(&id) {
                let around = tree.ancestors(id.0).filter_map(|module| tree.declaration(module));
                let conditions: String =
                    around.chain([item]).map(|item| item::conditions(&item.tokens)).collect();
                // Definitions under opposite conditions are one macro.
                let key = (
                    krate,
                    head.name.clone(),
                    (!is_public).then_some((id.0, conditions.is_empty().then_some(id.1))),
                );
                let unique = uniques
                    .entry(key)
                    .or_insert_with(|| namer.fresh(&format!("{}_{}", modules[krate], head.name)));
                exports.by_item.insert(
                    id,
                    Export {
                        unique: unique.clone(),
                        name: head.name.clone(),
                        conditions,
                        is_public,
                    },
                );
                if is_public {
                    exports.bare.entry((krate, head.name)).or_default().push(id);
                }
            }
        }
        for (id, export) in exports.by_item.iter().filter(|(_, export)| export.is_public) {
            exports.additions.insert((
                tree.roots[tree.modules[id.0].krate],
                export.import("pub ", &export.name),
            ));
        }
        let made = if edition > 2015 { exports.reexport_made_macros(tree) } else { Vec::new() };
        exports.import_bare_names(graph, tree, index, modules, &made);
        exports
    }

    /// The exported macro that `name!` means in a macro of this crate, wherever that is called.
    pub fn unique_for(&self, krate: usize, name: &SmolStr) -> Option<&SmolStr> {
        let key = (krate, name.clone());
        let id = self.bare.get(&key).filter(|_| !self.private.contains(&key))?.last()?;
        Some(&self.by_item[id].unique)
    }

    /// Some crate's export of this name.
    pub fn any_named(&self, name: &str) -> Option<&SmolStr> {
        self.by_item.values().find(|export| export.name == name).map(|export| &export.unique)
    }

    pub fn is_private(&self, krate: usize, name: &SmolStr) -> bool {
        self.private.contains(&(krate, name.clone()))
    }

    /// An exported macro that another macro makes is imported where it is made (see `Rewriter`).
    /// This passes it up to its crate's root. Returns each such macro with its crate.
    fn reexport_made_macros(&mut self, tree: &Tree) -> Vec<(usize, SmolStr)> {
        let makes = |item: &Item| item.tokens[item.head().keyword..].mentions("macro_export");
        if !tree.items().any(|(_, item)| makes(item)) {
            return Vec::new();
        }
        let mut mentions = Mentions::default();
        let mut called = FxHashSet::default();
        for (_, item) in tree.items() {
            mentions.add(&item.tokens);
            walk(&item.tokens, &mut |list, at| {
                called.extend(list.calls_macro(at).then(|| list[at].name()))
            });
        }
        let makers = mentions.with_callers(FxHashSet::from_iter(["macro_export".into()]));
        let mut made = Vec::new();
        for ((module, _), item) in
            tree.items().filter(|(_, item)| item.head().kind == ItemKind::MacroCall)
        {
            let (krate, names) = (tree.modules[module].krate, item.tokens.names());
            if krate == 0 || names.is_disjoint(&makers) {
                continue;
            }
            let mut candidates = item.tokens[item.tokens.seek(0, "!")..].names();
            for (_, maker) in
                tree.items().filter(|(_, maker)| makes(maker) && names.contains(&maker.head().name))
            {
                walk(&maker.tokens, &mut |list, at| {
                    candidates.extend(macros::rules_at(list, at).map(|_| list[at + 2].name()))
                });
            }
            for name in candidates.intersection(&called) {
                if macros::is_standard(name)
                    || self.is_private(krate, name)
                    || self.bare.contains_key(&(krate, name.clone()))
                {
                    continue;
                }
                for inner in tree.ancestors(module) {
                    if let (Some(parent), Some(declaration)) =
                        (tree.modules[inner].parent, tree.declaration(inner))
                    {
                        self.additions.insert((
                            parent,
                            format!("pub(crate) use self::{}::{name};", declaration.head().name),
                        ));
                    }
                }
                made.push((krate, name.clone()));
            }
        }
        made
    }

    /// A bare name that meant an exported macro needs an import now.
    fn import_bare_names(
        &mut self,
        graph: &Graph,
        tree: &Tree,
        index: &Index,
        modules: &[SmolStr],
        made: &[(usize, SmolStr)],
    ) {
        let mut in_macros = FxHashSet::default();
        for (_, item) in tree.items().filter(|(_, item)| item.head().kind == ItemKind::MacroRules) {
            walk(&item.tokens, &mut |list, at| {
                in_macros.extend(
                    (item::starts_path(list, at) && list.calls_macro(at)).then(|| list[at].name()),
                )
            });
        }
        let mut made_for = FxHashMap::default();
        for (krate, &root) in tree.roots.iter().enumerate() {
            for item in tree.modules[root]
                .items
                .iter()
                .filter(|item| item.head().kind == ItemKind::ExternCrate)
            {
                let Some(attribute) =
                    item::attributes(&item.tokens).find(|attribute| attribute[0].is("macro_use"))
                else {
                    continue;
                };
                let Some(&Extern::Inlined(used)) =
                    graph.crates[krate].externs.get(&item.head().name)
                else {
                    continue;
                };
                let listed = attribute.at(1).inner.names();
                let wanted: FxHashSet<_> = if listed.is_empty() {
                    &graph.crates[krate].names | &in_macros
                } else {
                    listed
                };
                for name in wanted {
                    let defs = index
                        .path(tree.roots[used], &["self".into(), name.clone()], space::MACRO)
                        .defs;
                    let ids: Vec<_> = defs
                        .iter()
                        .filter_map(|def| def.item())
                        .filter(|id| self.by_item.contains_key(id))
                        .collect();
                    if !ids.is_empty() {
                        self.bare.entry((krate, name)).or_insert(ids);
                    } else if made.contains(&(used, name.clone())) {
                        made_for.insert(
                            (krate, name.clone()),
                            format!(
                                "#[allow(unused_imports)] use crate::{}::{name};",
                                modules[used]
                            ),
                        );
                    }
                }
            }
        }

        let mut anywhere = vec![Vec::new(); tree.roots.len()];
        for ((krate, name), ids) in &self.bare {
            if in_macros.contains(name) && tree.modules[ids[0].0].krate != *krate {
                anywhere[*krate].push(name.clone());
            }
        }
        for (id, module) in tree.modules.iter().enumerate() {
            let mut names: FxHashSet<_> =
                module.items.iter().flat_map(|item| item.tokens.names()).collect();
            names.extend(anywhere[module.krate].iter().cloned());
            for name in names {
                let key = (module.krate, name.clone());
                self.additions.extend(made_for.get(&key).map(|text| (id, text.clone())));
                let Some(ids) = self.bare.get(&key) else { continue };
                let is_macro = |def: &Def| matches!(def, Def::Item(_, ItemKind::MacroRules));
                let is_bound = index
                    .path(id, &["self".into(), name.clone()], space::MACRO)
                    .defs
                    .iter()
                    .any(is_macro);
                let textual: Vec<_> = index.textual(id, &name).filter_map(Def::item).collect();
                let is_hidden = textual.iter().any(|other| !self.by_item.contains_key(other));
                let reaches = |def: &&ItemId| {
                    tree.modules[def.0].krate != module.krate || textual.contains(def)
                };
                for def in ids.iter().filter(reaches).filter(|_| !is_bound && !is_hidden) {
                    let prefix = if module.krate == 0 { "#[allow(unused_imports)] " } else { "" };
                    self.additions.insert((id, self.by_item[def].import(prefix, &name)));
                }
            }
        }
    }

    /// Renames the definitions and adds the imports.
    pub fn apply(self, tree: &mut Tree) {
        for (&(module, index), export) in &self.by_item {
            let tokens = &mut tree.modules[module].items[index].tokens;
            let keyword = item::head(tokens).keyword;
            tokens[keyword + 2].text = export.unique.clone();
            let marked =
                item::find_attribute(tokens, 0, |attribute| attribute.at(0).is("macro_export"));
            match marked {
                // `local_inner_macros` has been applied already.
                Some(at) => tokens[at + 1].inner.truncate(1),
                None => {
                    let mut attribute = quote("#[macro_export]");
                    attribute[0].before =
                        std::mem::replace(&mut tokens[keyword].before, " ".into());
                    tokens.splice(keyword..keyword, attribute);
                }
            }
        }
        for (module, text) in self.additions {
            tree.modules[module].items.push(Item::new(quote(&format!("\n{text}"))));
        }
    }
}

impl Export {
    fn import(&self, prefix: &str, name: &str) -> String {
        format!("{}{prefix}use crate::{} as {};", self.conditions, self.unique, escape(name))
    }
}

/// Moves each exported macro that a module's functions and consts define to just before them.
pub fn lift_out_of_blocks(module: &mut Vec<Token>) {
    fn take(block: &mut Vec<Token>, taken: &mut Vec<Token>) {
        let mut at = 0;
        while at < block.len() {
            let start = item::start(block, at);
            match macros::rules_at(block, at) {
                Some(rules) if item::has_attribute(&block[start..], "macro_export") => {
                    let end = rules + 1 + usize::from(!block[rules].is("{"));
                    taken.extend(block.drain(start..end.min(block.len())));
                    at = start;
                }
                Some(rules) => at = rules + 1,
                None if block.calls_macro(at) => at += 3,
                None => {
                    take(&mut block[at].inner, taken);
                    at += 1;
                }
            }
        }
    }
    for range in item::split(module).into_iter().rev() {
        let mut taken = Vec::new();
        match item::head(&module[range.clone()]).kind {
            ItemKind::Module => lift_out_of_blocks(&mut module[range.end - 1].inner),
            ItemKind::MacroRules | ItemKind::MacroCall => {}
            _ => module[range.clone()]
                .iter_mut()
                .for_each(|token| take(&mut token.inner, &mut taken)),
        }
        if !taken.is_empty() {
            let lifted = item::under_conditions(&taken, &module[range.clone()]);
            module.splice(range.start..range.start, lifted);
        }
    }
}
