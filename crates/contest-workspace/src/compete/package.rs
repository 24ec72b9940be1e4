//! What a new package starts with: `[template.new]`, or the older `[new.template]`.

use super::Compete;
use anyhow::{Context, Result};
use contest_base::files;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use toml_edit::{DocumentMut, Item, Table};

pub struct PackageTemplate {
    pub edition: String,
    pub profile: Table,
    pub dependencies: Table,
    pub dev_dependencies: Table,
    /// The text of each file to copy, by its path in the package.
    pub files: BTreeMap<PathBuf, String>,
}

/// `[template.new]`. The tables are TOML inside strings.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
struct Current {
    edition: Option<String>,
    profile: String,
    dependencies: String,
    dev_dependencies: String,
    copy_files: BTreeMap<PathBuf, PathBuf>,
}

/// `[new.template]`.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Older {
    lockfile: Option<PathBuf>,
    profile: String,
    dependencies: Option<Text>,
    src: Option<Text>,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
enum Text {
    Inline {
        content: String,
    },
    File {
        path: PathBuf,
    },
    /// The `[dependencies]` of that manifest.
    ManifestFile {
        path: PathBuf,
    },
}

impl Compete {
    /// What a new solution starts from, in either form.
    pub fn source_template(&self) -> Result<Option<String>> {
        match self.template() {
            Some(source) => Ok(Some(source.to_owned())),
            None => self.older()?.src.map(|source| self.text(source)).transpose(),
        }
    }

    pub fn package_template(&self) -> Result<PackageTemplate> {
        let current = self.template.as_ref().map(|template| &template.new);
        let current = match current.filter(|table| !table.is_null()) {
            Some(table) => self.section("template.new", table)?,
            None => self.converted(self.older()?)?,
        };
        let table = |key: &str, text: &str| -> Result<Table> {
            let document = text.parse::<DocumentMut>().with_context(|| self.fault_in(key))?;
            Ok(document.into_table())
        };
        let copies = current.copy_files.into_iter().map(|(from, to)| {
            Ok((to, files::read_raw(&self.folder().join(from), files::CONFIG_LIMIT)?))
        });
        Ok(PackageTemplate {
            // cargo-compete's default.
            edition: current.edition.unwrap_or("2018".into()),
            profile: table("profile", &current.profile)?,
            dependencies: table("dependencies", &current.dependencies)?,
            dev_dependencies: table("dev-dependencies", &current.dev_dependencies)?,
            files: copies.collect::<Result<_>>()?,
        })
    }

    fn older(&self) -> Result<Older> {
        match &self.new["template"] {
            serde_json::Value::Null => Ok(Older::default()),
            table => self.section("new.template", table),
        }
    }

    fn converted(&self, older: Older) -> Result<Current> {
        let dependencies = older.dependencies.map(|text| self.text(text)).transpose()?;
        Ok(Current {
            profile: older.profile,
            dependencies: dependencies.unwrap_or_default(),
            copy_files: older
                .lockfile
                .map(|path| (path, "Cargo.lock".into()))
                .into_iter()
                .collect(),
            ..Current::default()
        })
    }

    fn text(&self, text: Text) -> Result<String> {
        let read = |path: &Path| files::read_text(&self.folder().join(path), files::CONFIG_LIMIT);
        match text {
            Text::Inline { content } => Ok(content),
            Text::File { path } => read(&path),
            Text::ManifestFile { path } => {
                let manifest: DocumentMut =
                    read(&path)?.parse().with_context(|| files::shown(&path))?;
                let dependencies = manifest.get("dependencies").and_then(Item::as_table).cloned();
                Ok(DocumentMut::from(dependencies.unwrap_or_default()).to_string())
            }
        }
    }

    fn section<T: DeserializeOwned>(&self, key: &str, table: &serde_json::Value) -> Result<T> {
        T::deserialize(table).with_context(|| self.fault_in(key))
    }

    fn fault_in(&self, key: &str) -> String {
        format!("{}: cannot understand `{key}`", files::shown(&self.path))
    }
}
