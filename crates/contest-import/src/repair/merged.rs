//! Reads a manifest in which a merge has left a conflict, or both of its sides.

use crate::layout::entries;
use anyhow::{Result, bail, ensure};
use contest_base::files;
use contest_workspace::entry::KINDS;
use contest_workspace::manifest::Manifest;
use std::collections::HashSet;
use std::path::Path;
use toml_edit::Item;

/// The manifest with the problems and the dependencies of both sides.
pub fn read(path: &Path, changes: &mut Vec<String>) -> Result<Manifest> {
    let text = files::read_raw(path, files::CONFIG_LIMIT)?;
    let Some(Sides { ours, theirs }) = Sides::of(&text, path)? else {
        if let Ok(manifest) = Manifest::parse(path, text.clone()) {
            return Ok(manifest);
        }
        let manifest = Manifest::parse(path, pulled_apart(&text))?;
        changes.push("separated the entries that a merge had run together".into());
        return Ok(manifest);
    };
    let (mut ours, theirs) = (Manifest::parse(path, ours)?, Manifest::parse(path, theirs)?);
    ensure!(
        settings(&ours) == settings(&theirs),
        "{}: the conflict is not only about problems and new dependencies; settle the rest by hand, and run `contest repair` again",
        files::shown(path)
    );
    changes.push("settled the conflict, keeping both sides".into());
    take_in(&mut ours, &theirs)?;
    Ok(ours)
}

/// The whole file as each side of its conflicts has it.
struct Sides {
    ours: String,
    theirs: String,
}

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Common,
    Ours,
    /// What both started from, which git shows under `conflictStyle = diff3`.
    Base,
    Theirs,
}

impl Sides {
    /// `None` if there is no conflict.
    fn of(text: &str, path: &Path) -> Result<Option<Self>> {
        let mut sides = Self { ours: String::new(), theirs: String::new() };
        let (mut part, mut has_conflict) = (Part::Common, false);
        for line in text.split_inclusive('\n') {
            match (part, line.get(..7).unwrap_or_default()) {
                (Part::Common, "<<<<<<<") => (part, has_conflict) = (Part::Ours, true),
                (Part::Ours, "|||||||") => part = Part::Base,
                (Part::Ours | Part::Base, "=======") => part = Part::Theirs,
                (Part::Theirs, ">>>>>>>") => part = Part::Common,
                (Part::Common, _) => {
                    sides.ours += line;
                    sides.theirs += line;
                }
                (Part::Ours, _) => sides.ours += line,
                (Part::Base, _) => {}
                (Part::Theirs, _) => sides.theirs += line,
            }
        }
        ensure!(
            part == Part::Common,
            "{}: a conflict lacks one of its markers",
            files::shown(path)
        );
        Ok(if has_conflict { Some(sides) } else { None })
    }
}

/// The words of all that the sides have to agree on.
fn settings(manifest: &Manifest) -> Vec<String> {
    let mut rest = manifest.without_problems();
    rest.remove("dependencies");
    rest.to_string().split_whitespace().map(String::from).collect()
}

/// Adds what only `theirs` has. Where a problem is in both, the files will tell which is right.
fn take_in(ours: &mut Manifest, theirs: &Manifest) -> Result<()> {
    let mut tables = vec![vec!["dependencies"]];
    tables.extend(KINDS.map(|kind| vec!["package", "metadata", "cargo-compete", kind]));
    for keys in tables {
        let Some(table) = theirs.get(&keys).and_then(Item::as_table_like) else { continue };
        for (key, item) in table.iter() {
            let own = ours.table(&keys)?;
            let Some(own_item) = own.get(key) else {
                own.insert(key, item.clone());
                continue;
            };
            if own_item.to_string().trim() != item.to_string().trim() {
                bail!(
                    "{}: the sides of the conflict disagree on `{key}`; settle that by hand",
                    files::shown(&ours.path)
                );
            }
        }
    }
    let known: HashSet<_> = ours.programs().into_iter().map(|program| program.name).collect();
    for program in theirs.programs() {
        if !known.contains(&program.name) {
            entries::add_program(
                ours,
                program.kind,
                &program.name,
                &theirs.relative(&program.source),
            )?;
        }
    }
    Ok(())
}

/// Mends a text from which only the markers were taken out. Git shows the `[[bin]]` that both sides
/// added just once, so two programs end up in one table. And an entry that both added is there twice.
fn pulled_apart(text: &str) -> String {
    let mut mended = String::new();
    let mut header = "";
    // The lines of the table that we are in.
    let mut lines: Vec<&str> = Vec::new();
    let key = |line: &str| line.split('=').next().unwrap_or_default().trim().to_owned();
    for line in text.split_inclusive('\n') {
        if line.starts_with('[') {
            header = line.split('#').next().unwrap_or(line).trim();
            lines.clear();
        } else if line.contains('=') {
            let is_program = KINDS.iter().any(|kind| header == format!("[[{kind}]]"));
            if is_program && key(line) == "name" && lines.iter().any(|old| key(old) == "name") {
                let end = if line.ends_with("\r\n") { "\r\n" } else { "\n" };
                mended += &format!("{end}{header}{end}");
                lines.clear();
            } else if lines.contains(&line) {
                continue;
            }
            lines.push(line);
        }
        mended += line;
    }
    mended
}
