//! Finds, adds and removes problems in the two lists of them in `Cargo.toml`.

use crate::naming;
use anyhow::{Context, Result};
use contest_workspace::Url;
use contest_workspace::entry::{Entry, KINDS};
use contest_workspace::manifest::{Manifest, odd_form};
use std::collections::HashSet;
use toml_edit::{ArrayOfTables, InlineTable, Item, Table, Value, value};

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
            let source = naming::key(&manifest.relative(&program.source));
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

/// Adds the problem's entry and its program, whose `kind` is `bin` or `example`.
pub fn add(manifest: &mut Manifest, kind: &str, names: &Names, url: &Url) -> Result<()> {
    add_entry(manifest, kind, &names.name, &names.alias, url)?;
    let finds_examples = manifest.get(&["package", "autoexamples"]).and_then(Item::as_bool);
    if kind == "example" && finds_examples != Some(false) {
        return Ok(()); // Cargo finds it by itself.
    }
    add_program(manifest, kind, &names.name, &names.source)
}

pub fn add_entry(
    manifest: &mut Manifest,
    kind: &str,
    name: &str,
    alias: &str,
    url: &Url,
) -> Result<()> {
    let mut entry = InlineTable::new();
    if alias != name {
        entry.insert("alias", alias.into());
    }
    entry.insert("problem", url.to_string().into());
    manifest.table(&["package", "metadata", "cargo-compete", kind])?.insert(name, value(entry));
    Ok(())
}

pub fn add_program(manifest: &mut Manifest, kind: &str, name: &str, path: &str) -> Result<()> {
    let mut program = Table::from_iter([("name", name), ("path", path)]);
    match manifest.document.entry(kind).or_insert(Item::ArrayOfTables(ArrayOfTables::new())) {
        Item::ArrayOfTables(programs) => {
            label(&mut program, name);
            programs.push(program);
        }
        other => other
            .as_array_mut()
            .with_context(|| odd_form(&manifest.path, kind))?
            .push(program.into_inline_table()),
    }
    Ok(())
}

/// Writes `[[bin]] # NAME`. Where two branches each add a program, git keeps a line that both have
/// added only once, so a bare `[[bin]]` would leave two programs in one table.
fn label(program: &mut Table, name: &str) {
    program.decor_mut().set_suffix(format!(" # {}", name.escape_debug()));
}

pub fn remove_entry(manifest: &mut Manifest, name: &str) {
    for kind in KINDS {
        let keys = ["package", "metadata", "cargo-compete", kind];
        let Some(table) = manifest.get(&keys).and_then(Item::as_table_like) else { continue };
        // Old tables are keyed by the alias.
        let has_name = |(key, entry): &(&str, &Item)| {
            entry.get("name").and_then(Item::as_str).unwrap_or(key) == name
        };
        let key = table.iter().find(has_name).map(|(key, _)| key.to_owned());
        if let (Some(key), Ok(table)) = (key, manifest.table(&keys)) {
            table.remove(&key);
        }
    }
}

/// The place of the last program with this name in its list.
fn position(manifest: &Manifest, kind: &str, name: &str) -> Option<usize> {
    let list = manifest.get(&[kind])?;
    let programs = (0..).map_while(|index| list.get(index));
    let names: Vec<_> = programs.map(|program| program.get("name")?.as_str()).collect();
    names.iter().rposition(|own| *own == Some(name))
}

pub fn remove_program(manifest: &mut Manifest, kind: &str, name: &str) {
    let Some(index) = position(manifest, kind, name) else { return };
    match &mut manifest.document[kind] {
        Item::ArrayOfTables(programs) => drop(programs.remove(index)),
        Item::Value(Value::Array(programs)) => drop(programs.remove(index)),
        _ => {}
    }
}

pub fn move_program(manifest: &mut Manifest, kind: &str, name: &str, new_name: &str, path: &str) {
    let Some(index) = position(manifest, kind, name) else { return };
    let program = &mut manifest.document[kind][index];
    program["path"] = value(path);
    if new_name != name {
        program["name"] = value(new_name);
        if let Some(table) = program.as_table_mut() {
            label(table, new_name);
        }
    }
}
