//! The package that a new problem goes into, which may have to be made.

use super::Wanted;
use super::contest::Contest;
use super::entries::{self, Names};
use crate::init::starter::{self, DRIVER};
use anyhow::{Context, Result, ensure};
use contest_base::files;
use contest_workspace::catalog::packages_below;
use contest_workspace::compete::{Compete, PackageTemplate};
use contest_workspace::manifest::{Manifest, odd_form};
use contest_workspace::{Url, nearest};
use std::fs::File;
use std::path::{Path, PathBuf};
use toml_edit::{Item, value};

/// Nothing is written before [`Package::save`].
pub struct Package {
    pub manifest: Manifest,
    /// The top of the cargo-compete repository, if the problem is added from there.
    pub top: Option<PathBuf>,
    /// Files that the package needs, to be made unless they exist.
    files: Vec<starter::File>,
    is_new: bool,
    is_changed: bool,
    _locks: Vec<File>,
}

impl Package {
    /// `home` is a `Cargo.toml`, or the `compete.toml` of a folder that has none.
    pub fn choose(home: &Path, wanted: &Wanted, contest: &Contest) -> Result<Self> {
        let top = home.parent().unwrap_or(home);
        if !goes_below(top, wanted.url)? {
            let manifest = match home.ends_with("compete.toml") {
                true => nearest(top, "Cargo.toml").with_context(|| {
                    format!("{} has no `[new] path` to make a package at", files::shown(home))
                })?,
                false => home.to_owned(),
            };
            return Self::open(&manifest);
        }
        let lock = files::lock_folder(top)?;
        let compete = Compete::load(top, None)?;
        let folder = compete.package_folder(contest.id.as_deref(), &contest.package)?;
        ensure!(folder != top, "`[new] path` in compete.toml gives no folder for a package");
        let usual = folder.join("Cargo.toml");
        let mut package = match existing(top, &usual, wanted, contest) {
            Some(manifest) => Self::open(&manifest)?,
            None => Self::draft(&usual, &contest.package, compete.package_template()?)?,
        };
        package._locks.push(lock);
        Ok(Self { top: Some(top.to_owned()), ..package })
    }

    fn open(path: &Path) -> Result<Self> {
        let lock = files::lock_folder(path.parent().unwrap_or(path))?;
        let manifest = Manifest::read(path)?;
        ensure!(
            manifest.package_name().is_some(),
            "{} has no [package] to add a problem to",
            files::shown(path)
        );
        Ok(Self {
            manifest,
            top: None,
            files: Vec::new(),
            is_new: false,
            is_changed: false,
            _locks: vec![lock],
        })
    }

    fn draft(path: &Path, name: &str, template: PackageTemplate) -> Result<Self> {
        let mut manifest = Manifest::parse(path, String::new())?;
        let fields = [("name", name), ("version", "0.1.0"), ("edition", &template.edition)];
        for (key, text) in fields {
            manifest.table(&["package"])?.insert(key, value(text));
        }
        for (key, mut table) in [
            ("profile", template.profile),
            ("dependencies", template.dependencies),
            ("dev-dependencies", template.dev_dependencies),
        ] {
            table.set_implicit(key != "dependencies");
            manifest.document.insert(key, unplaced(table.into()));
        }
        let files = template
            .files
            .into_iter()
            .map(|(to, text)| starter::File { path: manifest.folder().join(to), text });
        Ok(Self {
            files: files.collect(),
            manifest,
            top: None,
            is_new: true,
            is_changed: true,
            _locks: Vec::new(),
        })
    }

    /// A contest's package is ours to set up, and gets the driver in the repository's `crates/`.
    pub fn need_driver(&mut self) -> Result<()> {
        if self.manifest.depends_on(DRIVER) {
            return Ok(());
        }
        let top = self.top.as_ref().with_context(|| {
            format!(
                "{}: LeetCode problems need `{DRIVER}` under [dependencies]; `contest init` there writes that crate",
                files::shown(&self.manifest.path)
            )
        })?;
        self.files.extend(starter::missing_crate(top, DRIVER, ""));
        let dependency = starter::dependency(self.manifest.folder(), top, DRIVER);
        self.is_changed = true;
        self.manifest.add_dependency(DRIVER, dependency)
    }

    pub fn add(&mut self, names: &Names, url: &Url) -> Result<()> {
        self.is_changed = true;
        let kind = if self.takes_examples() { "example" } else { "bin" };
        entries::add(&mut self.manifest, kind, names, url)
    }

    /// Whether it is a library that problems only prove. A package that has a `lib.rs` and no
    /// solutions yet looks the same, so it must also have such problems, or be part of a workspace.
    pub fn takes_examples(&self) -> bool {
        let has_problems = self.manifest.entries().next().is_some();
        self.top.is_none()
            && self.manifest.is_library()
            && (has_problems || self.workspace().is_some())
    }

    /// The manifest that has `[workspace]` and takes the package in, if it is not the package's own.
    fn workspace(&self) -> Option<Manifest> {
        let folder = self.manifest.folder();
        let manifests = folder.ancestors().map(|up| Manifest::read(&up.join("Cargo.toml")));
        let root = manifests.flatten().find(|manifest| manifest.get(&["workspace"]).is_some())?;
        let below = folder.strip_prefix(root.folder()).ok()?;
        let is_excluded = listed(&root, "exclude").any(|path| below.starts_with(path));
        (root.path != self.manifest.path && !is_excluded).then_some(root)
    }

    /// What a relative `test-suite` starts from.
    pub fn workspace_root(&self) -> PathBuf {
        self.workspace().as_ref().unwrap_or(&self.manifest).folder().to_owned()
    }

    pub fn save(self) -> Result<()> {
        for file in &self.files {
            files::create(&file.path, &file.text)?;
        }
        if self.is_changed {
            self.manifest.save()?;
        }
        match self.workspace() {
            Some(root) if self.is_new => join(root, self.manifest.folder()),
            _ => Ok(()),
        }
    }
}

/// Whether the problem goes into a package below `folder`. A package in the folder itself keeps
/// its problems, and takes new ones unless it is a library or a tool beside contests' packages.
fn goes_below(folder: &Path, url: &Url) -> Result<bool> {
    if !Compete::makes_packages_in(folder)? {
        return Ok(false);
    }
    let own = folder.join("Cargo.toml");
    if !own.exists() {
        return Ok(true);
    }
    let own = Manifest::read(&own)?;
    if own.package_name().is_none() {
        return Ok(true);
    }
    let has_solutions =
        |package: &Manifest| package.entries().next().is_some() && !package.is_library();
    if has_solutions(&own) || entries::with_url(&own, url).next().is_some() {
        return Ok(false);
    }
    let mut below = packages_below(folder).into_iter().flat_map(|path| Manifest::read(&path));
    Ok(below.any(|package| has_solutions(&package)))
}

/// The package that has the problem, or else its contest's, even if that has been moved.
fn existing(top: &Path, usual: &Path, wanted: &Wanted, contest: &Contest) -> Option<PathBuf> {
    let mut moved = None;
    for manifest in packages_below(top).iter().flat_map(|path| Manifest::read(path)) {
        if entries::with_url(&manifest, wanted.url).next().is_some() {
            return Some(manifest.path);
        }
        if manifest.package_name() == Some(&contest.package) && manifest.entries().next().is_some()
        {
            moved = Some(manifest.path);
        }
    }
    usual.is_file().then(|| usual.to_owned()).or(moved)
}

/// A table from another document, made to stand where it is put and not where it stood there.
fn unplaced(mut item: Item) -> Item {
    if let Item::Table(table) = &mut item {
        table.set_position(None);
        // The first table of a document has no blank line before it.
        if table.decor().prefix().and_then(|text| text.as_str()) == Some("") {
            table.decor_mut().set_prefix("\n");
        }
        table.iter_mut().for_each(|(_, inner)| *inner = unplaced(std::mem::take(inner)));
    }
    item
}

/// The paths in a workspace's `members` or `exclude`.
fn listed<'a>(root: &'a Manifest, key: &str) -> impl Iterator<Item = &'a str> {
    let paths = root.get(&["workspace", key]).and_then(Item::as_array).into_iter().flatten();
    paths.filter_map(|path| Some(path.as_str()?.trim_start_matches("./").trim_end_matches('/')))
}

/// Cargo refuses a package that lies in a workspace and is none of its members.
fn join(mut root: Manifest, package: &Path) -> Result<()> {
    let below = files::with_slashes(package.strip_prefix(root.folder())?);
    if listed(&root, "members").any(|pattern| fast_glob::glob_match(pattern, &below)) {
        return Ok(());
    }
    let fault = odd_form(&root.path, "members");
    let members = root.table(&["workspace"])?.entry("members");
    let members =
        members.or_insert(value(toml_edit::Array::new())).as_array_mut().context(fault)?;
    // In a list with one member on each line, the new one gets a line too.
    let before_last = members.iter().last().and_then(|last| last.decor().prefix()?.as_str());
    match before_last.and_then(|text| Some(text[text.rfind('\n')?..].to_owned())) {
        Some(indent) => members.push_formatted(toml_edit::Value::from(below).decorated(indent, "")),
        None => members.push(below),
    }
    root.save()
}
