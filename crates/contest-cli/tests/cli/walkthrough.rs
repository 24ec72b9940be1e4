//! Follows docs/walkthrough.md, and compares what it shows with what is printed.
//!
//! `CONTEST_UPDATE=1 cargo test -p contest-cli walkthrough` writes the real output into the page.

use crate::support::run;
use std::path::Path;
use std::process::Command;

const FENCE: &str = "```";
/// Said unless the judge's own compiler is installed.
const STAND_IN: &str = " standing in for 1.75";
const PROMPT: &str = "$ ";

/// Runs each command of a `console` block, and returns the block with its real output.
fn replay(block: &str, folder: &Path) -> String {
    let tool_folder = Path::new(env!("CARGO_BIN_EXE_contest")).parent().unwrap();
    let path = format!("{}:{}", tool_folder.display(), std::env::var("PATH").unwrap());
    let mut replayed = String::new();
    for line in block.lines().filter_map(|line| line.strip_prefix(PROMPT)) {
        let mut command = Command::new("sh");
        command.args(["-c", &format!("exec 2>&1; {line}")]).current_dir(folder).env("PATH", &path);
        let crates = std::env::var_os("CONTEST_CRATE_CACHE");
        command.env("CONTEST_CRATE_CACHE", crates.unwrap_or(env!("CARGO_TARGET_TMPDIR").into()));
        for name in ["CARGO_TARGET_DIR", "CONTEST_MANIFEST_PATH", "CONTEST_EDITOR"] {
            command.env_remove(name);
        }
        replayed += &format!("{PROMPT}{line}\n{}", run(&mut command, "").stdout);
    }
    replayed
}

/// The words of a page, without those that depend on the machine or the compiler.
fn stable_words(page: &str) -> Vec<&str> {
    let words: Vec<_> =
        page.split(STAND_IN).flat_map(str::split_whitespace).filter(|&word| word != ";").collect();
    let is_unit = |word: &&str| ["ms", "MiB", "KiB"].contains(&word.trim_end_matches([',', ';']));
    let varies =
        |at: usize| words.get(at + 1).is_some_and(is_unit) || at > 0 && words[at - 1] == "rustc";
    (0..words.len()).filter(|&at| !varies(at)).map(|at| words[at]).collect()
}

#[test]
#[cfg_attr(windows, ignore = "its commands are for sh")]
fn the_walkthrough_shows_real_output() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/walkthrough.md");
    let page = std::fs::read_to_string(&path).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let mut pieces: Vec<String> = Vec::new();
    for piece in page.split(FENCE) {
        if let Some(code) = piece.strip_prefix("rust\n") {
            // The last thing in backticks before a block of code is its file.
            let file = pieces.last().unwrap().rsplit('`').nth(1).unwrap();
            std::fs::create_dir_all(folder.path().join(file).parent().unwrap()).unwrap();
            std::fs::write(folder.path().join(file), code).unwrap();
        }
        pieces.push(match piece.strip_prefix("console\n") {
            Some(block) => format!("console\n{}", replay(block, folder.path())),
            None => piece.to_owned(),
        });
    }
    let real = pieces.join(FENCE);
    if std::env::var_os("CONTEST_UPDATE").is_some() {
        return std::fs::write(path, real).unwrap();
    }
    assert!(stable_words(&real) == stable_words(&page), "the page should read:\n{real}");
}
