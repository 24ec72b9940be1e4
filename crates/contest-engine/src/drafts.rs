//! The earlier versions of a solution that passed its cases. A slow first draft is a ready brute.

use anyhow::Result;
use contest_base::files;
use contest_base::syntax::{NO_FILE, lex, walk};
use contest_workspace::Problem;
use std::path::{Path, PathBuf};

/// For each problem. The oldest go first.
const MOST_DRAFTS: usize = 100;

/// Keeps the text of a solution that has passed, unless it is the same as the latest draft.
pub fn keep(problem: &Problem, text: &str) -> Result<()> {
    keep_in(&problem.scratch("drafts"), text)
}

/// The file of the latest draft whose code is not the solution's present code.
pub fn latest_different(problem: &Problem) -> Result<Option<PathBuf>> {
    let present = files::read_text(&problem.target.src_path, files::CONFIG_LIMIT)?;
    latest_different_in(&problem.scratch("drafts"), &present)
}

fn keep_in(folder: &Path, text: &str) -> Result<()> {
    let numbers = numbers(folder);
    if let Some(&latest) = numbers.last()
        && read(folder, latest)? == files::clean(text)
    {
        return Ok(());
    }
    files::write(&path(folder, numbers.last().map_or(1, |latest| latest + 1)), text)?;
    for &old in &numbers[..(numbers.len() + 1).saturating_sub(MOST_DRAFTS)] {
        // Another `watch` may have removed it first.
        std::fs::remove_file(path(folder, old)).ok();
    }
    Ok(())
}

fn latest_different_in(folder: &Path, present: &str) -> Result<Option<PathBuf>> {
    let present = code(present);
    for number in numbers(folder).into_iter().rev() {
        if code(&read(folder, number)?) != present {
            return Ok(Some(path(folder, number)));
        }
    }
    Ok(None)
}

/// The text without its comments and its layout, which change nothing that a program does.
fn code(text: &str) -> Vec<(usize, String)> {
    let Ok(lexed) = lex::tokenize(text, NO_FILE) else { return vec![(0, text.into())] };
    let mut tokens = Vec::new();
    // Each token comes with its position in its brackets, which tells where those close.
    walk(&lexed.tokens, &mut |list, at| tokens.push((at, list[at].text.to_string())));
    tokens
}

/// Those of the drafts in a folder, oldest first.
fn numbers(folder: &Path) -> Vec<u64> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let number =
        |entry: std::fs::DirEntry| entry.file_name().to_str()?.strip_suffix(".rs")?.parse().ok();
    let mut numbers: Vec<u64> = entries.filter_map(number).collect();
    numbers.sort_unstable();
    numbers
}

fn path(folder: &Path, number: u64) -> PathBuf {
    folder.join(format!("{number}.rs"))
}

fn read(folder: &Path, number: u64) -> Result<String> {
    files::read_text(&path(folder, number), files::CONFIG_LIMIT)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_latest_draft_with_other_code_is_found() {
        let folder = tempfile::tempdir().unwrap();
        let folder = &folder.path().join("drafts");
        let latest = |present| latest_different_in(folder, present).unwrap();
        assert_eq!(latest("fast()"), None);
        for text in ["older()", "slow()", "slow()", "fast()", "// Now fast.\nfast( )"] {
            keep_in(folder, text).unwrap();
        }
        assert_eq!(numbers(folder), [1, 2, 3, 4]);
        assert_eq!(latest("fast()"), Some(path(folder, 2)));
        assert_eq!(latest("faster()"), Some(path(folder, 4)));

        for version in 0..MOST_DRAFTS {
            keep_in(folder, &format!("version({version})")).unwrap();
        }
        assert!(numbers(folder).into_iter().eq(5..105));
    }
}
