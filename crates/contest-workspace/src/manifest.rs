//! A `Cargo.toml`, read without cargo and saved with its comments, order and line ends.

use super::entry::{Entry, KINDS};
use anyhow::{Context, Result, anyhow};
use contest_base::files;
use rustc_hash::{FxHashMap, FxHashSet};
use std::path::{Path, PathBuf};
use toml_edit::{DocumentMut, InlineTable, Item, Table, TableLike, Value, value};

pub struct Manifest {
    pub path: PathBuf,
    pub document: DocumentMut,
    /// The text as it was read.
    original: String,
}

/// A bin or an example.
pub struct Program {
    /// One of the [`KINDS`].
    pub kind: &'static str,
    pub name: String,
    pub source: PathBuf,
    /// False if cargo finds it by itself.
    pub is_listed: bool,
}

/// Where cargo finds programs of each of the [`KINDS`] by itself, unless a key turns that off.
pub struct Discovery {
    pub folder: &'static str,
    switch: &'static str,
}

pub const DISCOVERY: [Discovery; 2] = [
    Discovery { folder: "src/bin", switch: "autobins" },
    Discovery { folder: "examples", switch: "autoexamples" },
];

fn follow<'a>(item: &'a Item, keys: &[&str]) -> Option<&'a Item> {
    keys.iter().try_fold(item, |item, key| item.get(key))
}

/// The error for a key whose value is of the wrong type.
pub fn odd_form(manifest: &Path, key: &str) -> String {
    let manifest = files::shown(manifest);
    format!("{manifest}: `{key}` does not have the form that cargo and cargo-compete expect")
}

impl Manifest {
    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(path, files::read_raw(path, files::CONFIG_LIMIT)?)
    }

    pub fn parse(path: &Path, original: String) -> Result<Self> {
        let document = files::clean(&original).parse().map_err(|error: toml_edit::TomlError| {
            let is_from_merge =
                original.contains("\n<<<<<<<") || error.message().contains("duplicate key");
            let remedy =
                if is_from_merge { "If a merge left this, `contest repair` mends it." } else { "" };
            anyhow!("{}: {error}{remedy}", files::shown(path))
        })?;
        Ok(Self { path: path.to_owned(), document, original })
    }

    pub fn save(&self) -> Result<()> {
        files::write(&self.path, &files::restyle(&self.document.to_string(), &self.original))
    }

    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    /// A path in the package, as the manifest spells it.
    pub fn relative(&self, path: &Path) -> String {
        files::with_slashes(path.strip_prefix(self.folder()).unwrap_or(path))
    }

    pub fn get(&self, keys: &[&str]) -> Option<&Item> {
        follow(self.document.as_item(), keys)
    }

    /// `None` for the manifest of a workspace that is no package itself.
    pub fn package_name(&self) -> Option<&str> {
        self.get(&["package", "name"])?.as_str()
    }

    /// Whether it has a library and no bin.
    pub fn is_library(&self) -> bool {
        let has_library =
            self.get(&["lib"]).is_some() || self.folder().join("src/lib.rs").is_file();
        has_library
            && self.targets("bin").next().is_none()
            && self.discover("bin", &DISCOVERY[0]).is_empty()
    }

    /// Itself without what adding a problem changes: the programs and cargo-compete's entries.
    pub fn without_problems(&self) -> DocumentMut {
        let mut document = self.document.clone();
        for kind in KINDS {
            document.remove(kind);
        }
        let mut entries = document.get_mut("package").and_then(Item::as_table_like_mut);
        for key in ["metadata", "cargo-compete"] {
            entries = entries.and_then(|table| table.get_mut(key)?.as_table_like_mut());
        }
        if let Some(entries) = entries {
            for kind in KINDS {
                entries.remove(kind);
            }
        }
        document
    }

    pub fn compete_config(&self) -> Option<&str> {
        self.get(&["package", "metadata", "cargo-compete", "config"])?.as_str()
    }

    /// Whether `[dependencies]` has this key.
    pub fn depends_on(&self, name: &str) -> bool {
        self.get(&["dependencies", name]).is_some()
    }

    /// Adds a line to `[dependencies]`: in its place if they are in order, and otherwise last.
    pub fn add_dependency(&mut self, name: &str, requirement: Value) -> Result<()> {
        let table = self.table(&["dependencies"])?;
        let was_sorted = table.iter().map(|(key, _)| key).is_sorted();
        table.insert(name, Item::Value(requirement));
        if was_sorted {
            table.sort_values();
        }
        Ok(())
    }

    /// The table at these keys, which is made if it is missing.
    pub fn table(&mut self, keys: &[&str]) -> Result<&mut dyn TableLike> {
        let path = &self.path;
        let mut item = self.document.as_item_mut();
        let mut holder = "";
        for key in keys {
            let mut table = Table::new();
            table.set_implicit(true);
            let new = if item.is_inline_table() { value(InlineTable::new()) } else { table.into() };
            let table = item.as_table_like_mut().with_context(|| odd_form(path, holder))?;
            (item, holder) = (table.entry(key).or_insert(new), key);
        }
        item.as_table_like_mut().with_context(|| odd_form(path, holder))
    }

    /// cargo-compete's entries, in the order in which they were added.
    pub fn entries(&self) -> impl Iterator<Item = Entry<'_>> {
        KINDS
            .into_iter()
            .filter_map(|kind| self.get(&["package", "metadata", "cargo-compete", kind]))
            .filter_map(Item::as_table_like)
            .flat_map(TableLike::iter)
            .map(|(key, value)| Entry::new(key, |keys| follow(value, keys)?.as_str()))
    }

    /// The programs that the manifest lists, and those that cargo finds by itself.
    pub fn programs(&self) -> Vec<Program> {
        let mut programs = Vec::new();
        for (kind, discovery) in KINDS.into_iter().zip(&DISCOVERY) {
            let found = self.discover(kind, discovery);
            let by_name: FxHashMap<_, _> =
                found.iter().map(|program| (&*program.name, &program.source)).collect();
            let listed = self.targets(kind).filter_map(|target| {
                let name = target.get("name")?.as_str()?;
                let source = match (target.get("path").and_then(Item::as_str), by_name.get(name)) {
                    (Some(path), _) => self.folder().join(path),
                    (None, Some(&source)) => source.clone(),
                    (None, None) => self.folder().join(format!("{}/{name}.rs", discovery.folder)),
                };
                Some(Program { kind, name: name.to_owned(), source, is_listed: true })
            });
            let listed: Vec<_> = listed.collect();
            let names: FxHashSet<_> = listed.iter().map(|program| &program.name).collect();
            let sources: FxHashSet<_> = listed.iter().map(|program| &program.source).collect();
            if self.get(&["package", discovery.switch]).and_then(Item::as_bool) != Some(false) {
                programs.extend(found.into_iter().filter(|program| {
                    !names.contains(&program.name) && !sources.contains(&program.source)
                }));
            }
            programs.extend(listed);
        }
        programs
    }

    /// The tables `[[bin]]` or `[[example]]`, which may also be written inline.
    fn targets(&self, kind: &str) -> impl Iterator<Item = &dyn TableLike> {
        let list = self.get(&[kind]);
        let tables = list.and_then(Item::as_array_of_tables).into_iter().flatten();
        let inline = list.and_then(Item::as_array).into_iter().flatten();
        tables
            .map(|table| table as &dyn TableLike)
            .chain(inline.filter_map(|table| Some(table.as_inline_table()? as &dyn TableLike)))
    }

    /// `NAME.rs` and `NAME/main.rs` in cargo's folder for that kind, and the bin `src/main.rs`.
    fn discover(&self, kind: &'static str, discovery: &Discovery) -> Vec<Program> {
        let Some(package) = self.package_name() else { return Vec::new() };
        let paths = self.folder().join(discovery.folder).read_dir().into_iter().flatten().flatten();
        let mut found: Vec<_> = paths
            .filter_map(|entry| {
                let file = entry.file_name().into_string().ok()?;
                let (name, source) = match file.strip_suffix(".rs") {
                    _ if file.starts_with('.') => return None,
                    Some(name) => (name, entry.path()),
                    None => (&*file, Some(entry.path().join("main.rs")).filter(|p| p.is_file())?),
                };
                Some(Program { kind, name: name.to_owned(), source, is_listed: false })
            })
            .collect();
        let main = self.folder().join("src/main.rs");
        if kind == "bin" && main.is_file() {
            found.push(Program { kind, name: package.to_owned(), source: main, is_listed: false });
        }
        found.sort_by(|a, b| a.name.cmp(&b.name));
        found
    }
}
