//! Decides what becomes of one file that a user has, when the tool has another version of it.

use super::lines::Lines;
use super::starter::take_examples;
use contest_base::syntax::lex::parse_file;
use std::collections::HashSet;
use toml_edit::DocumentMut;

pub enum Merge {
    /// The user had not changed it, so it becomes this.
    Replaced(String),
    /// With the user's edits and ours.
    Merged(String),
    /// Both changed the same lines.
    Conflict,
    /// It stems from no version of ours, and only has the same name.
    Unrelated,
}

/// `origins` are the versions of ours that `mine` may stem from.
pub fn merge(name: &str, mine: &str, new: &str, origins: &[Lines]) -> Merge {
    if !name.ends_with("Cargo.toml") {
        return merge_lines(name, mine, new, origins);
    }
    // An earlier release wrote examples, and users add their own. They all stay.
    let Ok(mut manifest) = mine.parse::<DocumentMut>() else { return Merge::Conflict };
    let examples = take_examples(&mut manifest);
    match merge_lines(name, &manifest.to_string(), new, origins) {
        Merge::Replaced(text) => Merge::Replaced(text + &examples),
        Merge::Merged(text) => Merge::Merged(text + &examples),
        other => other,
    }
}

fn merge_lines(name: &str, mine: &str, new: &str, origins: &[Lines]) -> Merge {
    let (my_lines, new_lines) = (Lines::of(mine), Lines::of(new));
    if my_lines == new_lines || origins.contains(&my_lines) {
        return Merge::Replaced(new.into());
    }
    // The new version is the nearest once the user has merged it by hand.
    let versions = origins.iter().chain([&new_lines]).filter(|it| it.survive_in(&my_lines));
    let Some(ancestor) = versions.min_by_key(|version| version.distance(&my_lines)) else {
        // Whatever the user made of it, there is nothing new to bring.
        return if origins == [new_lines] { Merge::Merged(mine.into()) } else { Merge::Unrelated };
    };
    if *ancestor == new_lines {
        return Merge::Merged(mine.into());
    }
    let Some(merged) = ancestor.merge(mine, new) else { return Merge::Conflict };
    let merged = without_repeated_modules(&merged);
    let is_sound = match name.rsplit('.').next() {
        Some("rs") => parse_file(&merged).is_ok(),
        Some("toml") => merged.parse::<DocumentMut>().is_ok(),
        _ => true,
    };
    if is_sound { Merge::Merged(merged) } else { Merge::Conflict }
}

/// `tree` for the line `pub mod tree;`.
pub fn declared_module(line: &str) -> Option<&str> {
    line.strip_prefix("pub ").unwrap_or(line).strip_prefix("mod ")?.trim_end().strip_suffix(';')
}

/// The user and the tool may each have added a module of one name.
fn without_repeated_modules(text: &str) -> String {
    let mut seen = HashSet::new();
    let mut result = String::new();
    for line in text.split_inclusive('\n') {
        let is_first = declared_module(line).is_none_or(|module| seen.insert(module));
        if is_first {
            result += line;
        }
    }
    result
}

/// `mine`, with the modules that only `new` declares at its end.
pub fn with_new_modules(mine: &str, new: &str) -> String {
    let declared: HashSet<_> = mine.lines().map(str::trim).filter_map(declared_module).collect();
    let is_new = |line: &&str| declared_module(line).is_some_and(|it| !declared.contains(it));
    let added: String = new.split_inclusive('\n').filter(is_new).collect();
    if added.is_empty() { mine.into() } else { format!("{}\n{added}", mine.trim_end()) }
}
