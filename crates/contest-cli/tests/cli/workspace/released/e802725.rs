//! A workspace from the `init` of release e802725, with a task from its page and a scored one.

use crate::workspace::folder;

/// As that release wrote it, but with only a few files of the two crates. It must never be brought
/// up to date.
const STORED: &str = include_str!("e802725.txt");

#[test]
fn it_updates_and_its_files_keep_their_meaning() {
    let workspace = folder("");
    let files = STORED.strip_prefix("== ").unwrap().split("\n== ");
    let files: Vec<_> = files.map(|file| file.split_once('\n').unwrap()).collect();
    for (path, text) in &files {
        workspace.write(path, &format!("{}\n", text.trim_end_matches('\n')));
    }
    let own_module = workspace.read("crates/helpers/src/lib.rs") + "pub mod mine;\n";
    workspace.write("crates/helpers/src/lib.rs", &own_module);
    workspace.write("crates/helpers/src/mine.rs", "pub const SCORE: u8 = 40;\n");

    let update = workspace.contest("init --update").expect(0, &["added"]).stdout;
    assert!(!update.contains("could not merge"), "{update}");
    workspace.contest("init --update").expect(0, &["already up to date"]);
    assert!(workspace.read("Cargo.toml").contains("exclude = [\"tools\"]"));
    assert!(workspace.read("crates/helpers/Cargo.toml").contains("judge.yosupo.jp/problem/lca"));
    for (path, text) in &files {
        if path.starts_with("testcases/") || path.starts_with("atcoder/") {
            assert_eq!(workspace.read(path).trim_end(), text.trim_end());
        }
    }

    // In version 1, "a-z" is three letters.
    let input = workspace.contest("gen old1_a --largest").expect(0, &["S is a good string"]).stdout;
    let lines: Vec<_> = input.lines().collect();
    assert_eq!((lines[0], lines[1].split(' ').count(), lines[2].len()), ("9", 9, 9));
    assert!(lines[2].chars().all(|letter| "a-z".contains(letter)), "{input}");

    // The best score so far is 50.
    let worse = "fn main() { eprintln!(\"Score = {}\", helpers::mine::SCORE); }\n";
    workspace.write("atcoder/old1_b.rs", worse);
    workspace.contest("test old1_b practice_1").expect(0, &["80.0%"]);
    assert!(workspace.read("testcases/old1_b.scores").contains(" 50 small\n"));
}
