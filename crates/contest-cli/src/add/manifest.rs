//! Reads and extends the two lists of problems in `Cargo.toml`, keeping its comments and order.

use super::naming;
use crate::files;
use crate::workspace::Url;
use anyhow::{Context, Result, ensure};
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use toml_edit::{ArrayOfTables, DocumentMut, InlineTable, Item, Table, TableLike, value};

pub struct Manifest {
    path: PathBuf,
    original: String,
    document: DocumentMut,
}

/// A problem that the manifest has already.
pub struct Entry {
    pub name: String,
    pub alias: String,
}

impl Manifest {
    pub fn read(path: &Path) -> Result<Self> {
        let original = files::read_raw(path, files::CONFIG_LIMIT)?;
        let document: DocumentMut =
            files::clean(&original).parse().with_context(|| files::shown(path))?;
        ensure!(
            document.contains_key("package"),
            "{} has no [package] to add a problem to",
            files::shown(path)
        );
        Ok(Self { path: path.to_owned(), original, document })
    }

    fn get(&self, keys: &[&str]) -> Option<&Item> {
        keys.iter().try_fold(self.document.as_item(), |item, key| item.get(key))
    }

    pub fn compete_config(&self) -> Option<&str> {
        self.get(&["package", "metadata", "cargo-compete", "config"])?.as_str()
    }

    pub fn depends_on(&self, name: &str) -> bool {
        self.get(&["dependencies", name]).is_some()
    }

    fn problems(&self) -> impl Iterator<Item = (&str, &Item)> {
        self.get(&["package", "metadata", "cargo-compete", "bin"])
            .and_then(Item::as_table_like)
            .into_iter()
            .flat_map(TableLike::iter)
    }

    /// The problems with this URL, which is one that [`naming::identify`] gave.
    pub fn entries_for(&self, url: &Url) -> impl Iterator<Item = Entry> {
        let host = url.host.trim_start_matches("www.").to_owned();
        self.problems().filter_map(move |(key, entry)| {
            let problem = entry.get("problem")?;
            let stored = problem
                .as_str()
                .or_else(|| problem.get("url")?.as_str())
                .filter(|stored| stored.to_lowercase().contains(&host))?;
            let field = |name| entry.get(name).and_then(Item::as_str).unwrap_or(key).to_owned();
            (naming::identify(&stored.parse().ok()?).ok()?.0 == *url)
                .then(|| Entry { name: field("name"), alias: field("alias") })
        })
    }

    fn targets(&self, kind: &str) -> impl Iterator<Item = &dyn TableLike> {
        let tables = self
            .get(&[kind])
            .and_then(Item::as_array_of_tables)
            .into_iter()
            .flatten()
            .map(|table| table as &dyn TableLike);
        let inline = self.get(&[kind]).and_then(Item::as_array).into_iter().flatten();
        tables.chain(inline.filter_map(|table| Some(table.as_inline_table()? as &dyn TableLike)))
    }

    /// Relative to the package.
    pub fn source_of(&self, name: &str) -> String {
        let bin =
            self.targets("bin").find(|bin| bin.get("name").and_then(Item::as_str) == Some(name));
        bin.and_then(|bin| bin.get("path")?.as_str())
            .map_or_else(|| format!("src/bin/{name}.rs"), String::from)
    }

    /// The [`naming::key`] of every name, alias and source file in use.
    pub fn taken(&self) -> HashSet<String> {
        let listed = ["bin", "example"]
            .into_iter()
            .flat_map(|kind| self.targets(kind))
            .flat_map(|target| [target.get("name"), target.get("path")]);
        let aliases = self.problems().map(|(_, entry)| entry.get("alias"));
        let texts = listed
            .chain(aliases)
            .chain([self.get(&["package", "name"])])
            .filter_map(|item| item?.as_str());
        let folders =
            ["src/bin", "examples"].map(|folder| self.path.with_file_name(folder).read_dir());
        let discovered = folders
            .into_iter()
            .flatten()
            .flatten()
            .flatten()
            .filter_map(|entry| Some(naming::key(entry.path().file_stem()?.to_str()?)));
        texts
            .chain(self.problems().map(|(key, _)| key))
            .map(naming::key)
            .chain(discovered)
            .collect()
    }

    pub fn add(mut self, name: &str, source: &str, url: &Url) -> Result<()> {
        let odd = |key: &str| {
            format!(
                "{}: `{key}` does not have the form that cargo and cargo-compete expect",
                files::shown(&self.path)
            )
        };
        let mut item = &mut self.document["package"];
        for key in ["metadata", "cargo-compete", "bin"] {
            let mut table = Table::new();
            table.set_implicit(true);
            let new =
                if item.is_inline_table() { value(InlineTable::new()) } else { Item::Table(table) };
            item = item.as_table_like_mut().with_context(|| odd(key))?.entry(key).or_insert(new);
        }
        item.as_table_like_mut()
            .with_context(|| odd("bin"))?
            .insert(name, value(InlineTable::from_iter([("problem", url.to_string())])));

        let bin = Table::from_iter([("name", name), ("path", source)]);
        match self.document.entry("bin").or_insert(Item::ArrayOfTables(ArrayOfTables::new())) {
            Item::ArrayOfTables(bins) => bins.push(bin),
            other => {
                other.as_array_mut().with_context(|| odd("bin"))?.push(bin.into_inline_table())
            }
        }
        files::write(&self.path, &files::restyle(&self.document.to_string(), &self.original))
    }
}
