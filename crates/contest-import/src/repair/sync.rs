//! Makes a manifest list the solutions that are in its folder, each known by the URL on its first line.

use crate::layout::entries::{self, Names, Taken};
use crate::naming;
use anyhow::Result;
use contest_workspace::Url;
use contest_workspace::compete::Compete;
use contest_workspace::heading::Heading;
use contest_workspace::manifest::{Manifest, Program};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// The top-level folders whose Rust files are no solutions, even with a problem's URL.
const OTHER_FOLDERS: &[&str] =
    &["checkers", "interactors", "stress", "templates", "testcases", "tests"];

/// A Rust file that is no program of the package.
struct Stray {
    path: PathBuf,
    stem: String,
    url: Option<Url>,
}

pub fn with_files(manifest: &mut Manifest, changes: &mut Vec<String>) -> Result<()> {
    let mut names = HashSet::new();
    for program in manifest.programs() {
        if !names.insert((program.kind, program.name.clone())) {
            entries::remove_program(manifest, program.kind, &program.name);
            changes.push(format!("{} was listed twice", program.name));
        }
    }
    let mut strays = strays(manifest);
    for program in manifest.programs() {
        if !program.source.is_file() {
            changes.push(follow(manifest, &program, &mut strays)?);
        }
    }

    let programs = manifest.programs();
    let names: HashSet<_> = programs.iter().map(|program| &*program.name).collect();
    let entered: HashSet<_> = manifest.entries().map(|entry| entry.name.to_owned()).collect();
    let mut orphans: Vec<_> =
        entered.iter().filter(|name| !names.contains(name.as_str())).collect();
    orphans.sort();
    for name in orphans {
        entries::remove_entry(manifest, name);
        changes.push(format!("removed the entry of {name}, which is no program"));
    }
    for program in programs.iter().filter(|program| !entered.contains(&program.name)) {
        if let Some(url) = stored_url(&program.source)
            && entries::with_url(manifest, &url).next().is_none()
        {
            entries::add_entry(manifest, program.kind, &program.name, &program.name, &url)?;
            changes.push(format!("gave {} its URL, {url}", program.name));
        }
    }

    for stray in strays {
        changes.extend(adopt(manifest, &stray)?);
    }
    Ok(())
}

fn stored_url(source: &Path) -> Option<Url> {
    Some(naming::identify(&Heading::read(source).url?).ok()?.0)
}

/// With the shortest names first, so that `a.rs` becomes the solution and `a_v2.rs` another one of it.
fn strays(manifest: &Manifest) -> Vec<Stray> {
    let is_ours = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        if entry.depth() == 0 || !entry.file_type().is_dir() {
            return entry.depth() == 0 || !name.starts_with('.');
        }
        let is_other = entry.depth() == 1 && OTHER_FOLDERS.contains(&&*name);
        !is_other
            && !name.starts_with('.')
            && name != "target"
            && !entry.path().join("Cargo.toml").exists()
    };
    let sources: HashSet<_> =
        manifest.programs().into_iter().map(|program| program.source).collect();
    let mut strays = Vec::new();
    let walk = walkdir::WalkDir::new(manifest.folder()).sort_by_file_name();
    for entry in walk.into_iter().filter_entry(is_ours).flatten() {
        let stem = entry.file_name().to_str().and_then(|name| name.strip_suffix(".rs"));
        if let Some(stem) = stem
            && !sources.contains(entry.path())
        {
            let url = stored_url(entry.path());
            strays.push(Stray { stem: stem.to_owned(), url, path: entry.into_path() });
        }
    }
    strays.sort_by_key(|stray| stray.stem.len());
    strays
}

/// For a program whose file is gone. Returns what was done about it.
fn follow(manifest: &mut Manifest, program: &Program, strays: &mut Vec<Stray>) -> Result<String> {
    let (name, old_path) = (&program.name, manifest.relative(&program.source));
    let entry = manifest.entries().find(|entry| entry.name == name);
    let alias = entry.map_or(&**name, |entry| entry.alias).to_owned();
    let url: Option<Url> = entry.and_then(|entry| entry.url?.parse().ok());

    let old_stem = program.source.file_stem().unwrap_or_default();
    let has_url =
        |stray: &Stray| matches!((&stray.url, &url), (Some(a), Some(b)) if naming::is_same(a, b));
    let is_moved =
        |stray: &Stray| *stray.stem == *old_stem && (has_url(stray) || stray.url.is_none());
    // A file at the top with another name is more likely a bundle than the solution.
    let is_renamed =
        |stray: &Stray| has_url(stray) && stray.path.parent() != Some(manifest.folder());
    let found = strays.iter().position(is_moved).or_else(|| strays.iter().position(is_renamed));
    let Some(stray) = found.map(|index| strays.remove(index)) else {
        entries::remove_program(manifest, program.kind, name);
        entries::remove_entry(manifest, name);
        return Ok(format!("removed {name}, since {old_path} is gone"));
    };

    let path = manifest.relative(&stray.path);
    let names = Names { name: stray.stem.clone(), alias: stray.stem.clone(), source: path.clone() };
    // The name follows the file's, unless that would cut the problem off from its stress file.
    let takes_new_name = *old_stem == **name
        && naming::check(&stray.stem).is_ok()
        && !Taken::of(manifest).rules_out(&names)
        && !manifest.folder().join(format!("stress/{name}.rs")).exists();
    let (true, Some(url)) = (takes_new_name, url) else {
        entries::move_program(manifest, program.kind, name, name, &path);
        return Ok(format!("{name} is now in {path}"));
    };
    // The suite is named after the alias, so the old one stays while the suite has it.
    let compete = Compete::load(manifest.folder(), manifest.compete_config())?;
    let has_old_suite =
        manifest.folder().join(compete.suite_path(name, &alias, Some(&url))?).exists();
    let alias = if has_old_suite { &alias } else { &stray.stem };
    entries::move_program(manifest, program.kind, name, &stray.stem, &path);
    entries::remove_entry(manifest, name);
    entries::add_entry(manifest, program.kind, &stray.stem, alias, &url)?;
    Ok(format!("{name} is now {}, in {path}", stray.stem))
}

/// Lists a file whose problem the manifest lacks. Any other file with a URL is a second solution.
fn adopt(manifest: &mut Manifest, stray: &Stray) -> Result<Option<String>> {
    let Some(url) = &stray.url else { return Ok(None) };
    let is_at_top = stray.path.parent() == Some(manifest.folder());
    if is_at_top || manifest.is_library() || entries::with_url(manifest, url).next().is_some() {
        return Ok(None);
    }
    let source = manifest.relative(&stray.path);
    let suggested = match naming::check(&stray.stem) {
        Ok(()) => stray.stem.clone(),
        Err(_) => naming::identify(url)?.1,
    };
    let names =
        |name: &str| Names { name: name.into(), alias: name.into(), source: source.clone() };
    let (taken, folder) = (Taken::of(manifest), source.split('/').next().unwrap_or_default());
    let name = naming::first_free(&suggested, folder, |name| taken.rules_out(&names(name)));
    entries::add(manifest, "bin", &names(&name), url)?;
    Ok(Some(format!("added {name}, in {source}")))
}
