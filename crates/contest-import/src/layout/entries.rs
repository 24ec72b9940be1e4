//! Finds and adds problems in the two lists of them in `Cargo.toml`.

use crate::naming;
use anyhow::{Context, Result};
use contest_workspace::Url;
use contest_workspace::entry::Entry;
use contest_workspace::manifest::{Manifest, odd_form};
use std::collections::HashSet;
use toml_edit::{ArrayOfTables, InlineTable, Item, Table, value};

/// How a problem is known in its package.
pub struct Names {
    pub name: String,
    pub alias: String,
    /// Relative to the package.
    pub source: String,
}

/// The problems with this URL, in any spelling.
pub fn with_url<'a>(manifest: &'a Manifest, url: &Url) -> impl Iterator<Item = Entry<'a>> {
    manifest.entries().filter(move |entry| {
        let stored = entry.url.and_then(|stored| stored.parse().ok());
        stored.is_some_and(|stored| naming::is_same(&stored, url))
    })
}

/// The names and the files that a new problem cannot have, each as its [`naming::key`].
pub struct Taken {
    listed: HashSet<String>,
    /// The names of the programs that cargo finds by itself, by their sources.
    discovered: Vec<(String, String)>,
}

impl Taken {
    pub fn of(manifest: &Manifest) -> Self {
        let entries = manifest.entries().flat_map(|entry| [entry.name, entry.alias]);
        let listed = entries.chain(manifest.package_name()).map(naming::key).collect();
        let mut taken = Self { listed, discovered: Vec::new() };
        for program in manifest.programs() {
            let source = program.source.strip_prefix(manifest.folder()).unwrap_or(&program.source);
            let source = naming::key(&source.to_string_lossy().replace('\\', "/"));
            if program.is_listed {
                taken.listed.extend([source, naming::key(&program.name)]);
            } else {
                taken.discovered.push((source, naming::key(&program.name)));
            }
        }
        taken
    }

    /// A file that no list names is no obstacle: it becomes the problem's solution.
    pub fn rules_out(&self, names: &Names) -> bool {
        let keys = [&names.name, &names.alias, &names.source].map(|text| naming::key(text));
        let [name, _, source] = &keys;
        keys.iter().any(|key| self.listed.contains(key))
            || self.discovered.iter().any(|(file, program)| program == name && file != source)
    }
}

/// Adds the problem's entry and its bin.
pub fn add(manifest: &mut Manifest, names: &Names, url: &Url) -> Result<()> {
    let alias = (names.alias != names.name).then(|| ("alias", names.alias.clone()));
    let entry = InlineTable::from_iter(alias.into_iter().chain([("problem", url.to_string())]));
    let table = manifest.table(&["package", "metadata", "cargo-compete", "bin"])?;
    table.insert(&names.name, value(entry));

    let bin = Table::from_iter([("name", &names.name), ("path", &names.source)]);
    match manifest.document.entry("bin").or_insert(Item::ArrayOfTables(ArrayOfTables::new())) {
        Item::ArrayOfTables(bins) => bins.push(bin),
        other => other
            .as_array_mut()
            .with_context(|| odd_form(&manifest.path, "bin"))?
            .push(bin.into_inline_table()),
    }
    Ok(())
}
