//! Brings a workspace's helpers and driver up to date, and loses nothing that the user wrote.

use super::lines::Lines;
use super::merge::{Merge, declared_module, merge, with_new_modules};
use super::origin::{Origins, RECORD};
use super::starter::{self, DRIVER, File, HELPERS};
use super::{ATTRIBUTES, add_to_list};
use anyhow::{Context, Result};
use contest_base::files;
use contest_workspace::manifest::Manifest;
use regex_lite::Regex;
use std::path::{Path, PathBuf};

/// Files, by their paths in the workspace.
#[derive(Debug, Default)]
pub struct Update {
    pub added: Vec<String>,
    pub replaced: Vec<String>,
    /// They had edits, and have them still.
    pub merged: Vec<String>,
    /// They had no edits, and are no longer part of their crate.
    pub removed: Vec<String>,
    /// The new version of each is beside it, with `.new` after its name.
    pub unmerged: Vec<String>,
    /// Crates that only have the name of one of ours.
    pub foreign: Vec<String>,
}

/// Updates the workspace that `folder` is in. `repository` is as for [`init`](super::init).
pub fn update(folder: &Path, repository: &str) -> Result<Update> {
    let start = dunce::canonicalize(folder)
        .with_context(|| format!("cannot open {}", files::with_slashes(folder)))?;
    let crates = [HELPERS, DRIVER].map(|name| format!("crates/{name}"));
    let has = |root: &Path, folder: &str| root.join(folder).join("Cargo.toml").exists();
    let root = start.ancestors().find(|root| crates.iter().any(|folder| has(root, folder)));
    let root = root.with_context(|| {
        format!(
            "{} has neither {} to update; `contest init` writes them",
            files::with_slashes(&start),
            crates.join(" nor ")
        )
    })?;
    let _lock = files::lock_folder(root)?;
    let mut update = Update::default();
    for folder in crates.iter().filter(|folder| has(root, folder)) {
        update.update_crate(root, folder, starter::files_from(root, folder, repository))?;
    }
    for file in starter::files(root, ATTRIBUTES) {
        let is_new = files::create(&file.path, &file.text)?;
        if is_new {
            update.added.push(file.name(root));
        }
    }
    update.update_members(root)?;
    Ok(update)
}

impl Update {
    fn update_crate(&mut self, root: &Path, folder: &str, mut new: Vec<File>) -> Result<()> {
        let origins = Origins::of(root, folder);
        let has_record = root.join(folder).join(RECORD).exists();
        if !has_record && !stems_from_ours(root, &origins) {
            self.foreign.push(folder.into());
            return Ok(());
        }
        self.remove_dropped(root, &origins, &Origins::of_files(root, &new))?;
        for file in take_blocked(root, &mut new, &origins)? {
            self.put_aside(root, &file)?;
        }
        let mut record = Origins::of_files(root, &new);
        for file in &new {
            let name = file.name(root);
            let is_merged = self.update_file(root, file, origins.versions(&name))?;
            if !is_merged {
                record.0.insert(name.clone(), origins.versions(&name).to_vec());
            }
        }
        let record = record.record(root, folder);
        if files::read_text(&record.path, files::CONFIG_LIMIT).ok().as_ref() != Some(&record.text) {
            files::write(&record.path, &record.text)?;
        }
        Ok(())
    }

    /// Returns whether the file now has all that is new.
    fn update_file(&mut self, root: &Path, new: &File, origins: &[Lines]) -> Result<bool> {
        let name = new.name(root);
        if !new.path.exists() {
            files::create(&new.path, &new.text)?;
            self.added.push(name);
            return Ok(true);
        }
        let saved = files::read_raw(&new.path, files::CONFIG_LIMIT)?;
        let mine = files::clean(&saved);
        let is_waiting = root.join(format!("{name}.new")).exists();
        let (text, list) = match merge(&name, &mine, &new.text, origins) {
            // Deleting the new version is how the user says that the merge is done.
            Merge::Merged(text) if is_waiting && text == mine => {
                return self.put_aside(root, new).map(|()| false);
            }
            Merge::Replaced(text) => (text, &mut self.replaced),
            Merge::Merged(text) => (text, &mut self.merged),
            Merge::Conflict | Merge::Unrelated => {
                // Whatever else is in the way, new modules can be used.
                let text = if name.ends_with("src/lib.rs") {
                    with_new_modules(&mine, &new.text)
                } else {
                    mine.clone()
                };
                if text != mine {
                    files::write(&new.path, &files::restyle(&text, &saved))?;
                }
                self.put_aside(root, new)?;
                return Ok(false);
            }
        };
        if text != mine {
            files::write(&new.path, &files::restyle(&text, &saved))?;
            list.push(name);
        }
        Ok(true)
    }

    fn put_aside(&mut self, root: &Path, new: &File) -> Result<()> {
        let name = new.name(root);
        files::write(&root.join(format!("{name}.new")), &new.text)?;
        self.unmerged.push(name);
        Ok(())
    }

    /// Removes the files that only earlier releases had, unless they were edited.
    fn remove_dropped(&mut self, root: &Path, origins: &Origins, new: &Origins) -> Result<()> {
        for (name, versions) in origins.0.iter().filter(|(name, _)| !new.0.contains_key(*name)) {
            let path = root.join(name);
            if lines_at(&path).is_some_and(|lines| versions.contains(&lines)) {
                std::fs::remove_file(path).with_context(|| format!("cannot remove {name}"))?;
                self.removed.push(name.clone());
            }
        }
        Ok(())
    }

    /// Earlier releases wrote `members = ["crates/*"]`, which cargo cannot follow in a folder such
    /// as `cp [2026]`, and did not exclude `tools`.
    fn update_members(&mut self, root: &Path) -> Result<()> {
        let Ok(mut manifest) = Manifest::read(&root.join("Cargo.toml")) else { return Ok(()) };
        let before = manifest.document.to_string();
        let members = manifest.get(&["workspace", "members"]).and_then(|it| it.as_array());
        let pattern =
            members.and_then(|it| it.iter().position(|it| it.as_str() == Some("crates/*")));
        let Some(pattern) = pattern else { return Ok(()) };
        add_to_list(&mut manifest, "exclude", "tools")?;
        if root.to_string_lossy().contains(['[', ']', '*', '?']) {
            if let Some(members) = manifest.document["workspace"]["members"].as_array_mut() {
                members.remove(pattern);
            }
            let folders = std::fs::read_dir(root.join("crates"))?.flatten();
            let folders = folders.filter(|folder| folder.path().join("Cargo.toml").exists());
            let mut names: Vec<_> = folders.map(|folder| folder.file_name()).collect();
            names.sort();
            for name in names {
                add_to_list(&mut manifest, "members", &format!("crates/{}", name.display()))?;
            }
        }
        if manifest.document.to_string() != before {
            manifest.save()?;
            self.merged.push("Cargo.toml".into());
        }
        Ok(())
    }
}

fn lines_at(path: &Path) -> Option<Lines> {
    files::read_text(path, files::CONFIG_LIMIT).ok().map(|text| Lines::of(&text))
}

/// Whether any source file of a crate is recognisably one of a release's.
fn stems_from_ours(root: &Path, origins: &Origins) -> bool {
    origins.0.iter().filter(|(name, _)| name.ends_with(".rs")).any(|(name, versions)| {
        lines_at(&root.join(name))
            .is_some_and(|mine| versions.iter().any(|it| it.survive_in(&mine)))
    })
}

/// Takes out the new files that would break the crate: those whose module's name a file of the
/// user's has, and those that need such a module. The `mod` lines of the missing ones go too.
fn take_blocked(root: &Path, new: &mut Vec<File>, origins: &Origins) -> Result<Vec<File>> {
    let mut blocked: Vec<File> = Vec::new();
    loop {
        let names: Vec<_> = blocked.iter().filter_map(|file| module_of(&file.path)).collect();
        let import =
            Regex::new(&format!(r"\b(crate|helpers)::(\{{[^;]*\b)?({})\b", names.join("|")))?;
        let needs_blocked = |file: &File| {
            !names.is_empty()
                && !file.path.exists()
                && module_of(&file.path).is_some()
                && import.is_match(&file.text)
        };
        let more = Vec::from_iter(new.extract_if(.., |file| {
            needs_blocked(file) || blocked.is_empty() && is_name_taken(root, file, origins)
        }));
        if more.is_empty() {
            break;
        }
        blocked.extend(more);
    }
    for file in new {
        let is_missing = |line: &str| {
            let Some(module) = declared_module(line) else { return false };
            let path = file.path.with_file_name(format!("{module}.rs"));
            !path.exists() && blocked.iter().any(|it| it.path == path)
        };
        file.text = file.text.split_inclusive('\n').filter(|line| !is_missing(line)).collect();
    }
    Ok(blocked)
}

/// `tree` for `src/tree.rs` and for `src/tree/mod.rs`.
fn module_of(path: &Path) -> Option<&str> {
    let stem = path.file_name()?.to_str()?.strip_suffix(".rs")?;
    match stem {
        "lib" => None,
        "mod" | "main" => path.parent()?.file_name()?.to_str(),
        _ => Some(stem),
    }
}

/// Whether the user has a module of their own by this file's name, as a file or as a folder.
fn is_name_taken(root: &Path, new: &File, origins: &Origins) -> bool {
    if module_of(&new.path).is_none() {
        return false;
    }
    let other_form: PathBuf = match new.path.parent() {
        Some(folder) if new.path.ends_with("mod.rs") || new.path.ends_with("main.rs") => {
            folder.with_extension("rs")
        }
        _ => new.path.with_extension("").join("mod.rs"),
    };
    let name = new.name(root);
    let is_unrelated = |mine: String| {
        matches!(merge(&name, &mine, &new.text, origins.versions(&name)), Merge::Unrelated)
    };
    other_form.exists() || files::read_text(&new.path, files::CONFIG_LIMIT).is_ok_and(is_unrelated)
}

#[cfg(test)]
mod tests;
