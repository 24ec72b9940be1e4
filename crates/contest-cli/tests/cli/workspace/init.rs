//! `contest init`. `.ci/installed` also builds in the workspace that it makes.

use super::folder;
use crate::support::Package;

#[test]
fn a_new_workspace_takes_problems_and_is_never_overwritten() {
    let top = folder("== my contests/old/Cargo.toml\n[package]\nname = \"old\"");
    let init = || crate::support::run(&mut top.command(&["init", "my contests"]), "");
    init()
        .expect(0, &["made in my contests: crates/helpers, crates/leetcode-driver, compete.toml"]);
    let manifest = top.read("my contests/Cargo.toml");
    for line in [
        "itertools = \"=0.14.0\"",
        "superslice = ",
        "rustc-hash = ",
        "exclude = [\"tools\", \"old\"]",
    ] {
        assert!(manifest.contains(line), "{manifest}");
    }
    let helpers = top.root.join("my contests/crates/helpers");
    assert!(["examples", "testcases", "checkers"].iter().all(|it| !helpers.join(it).exists()));
    assert!(!top.read("my contests/crates/helpers/Cargo.toml").contains("yosupo"));
    assert!(top.read("my contests/.gitattributes").contains("eol=lf\n"));
    let driver = top.read("my contests/crates/leetcode-driver/src/lib.rs");
    assert_eq!(driver, include_str!("../../../../leetcode-driver/src/lib.rs"));
    let tasks: serde_json::Value =
        serde_json::from_str(&top.read("my contests/.vscode/tasks.json")).unwrap();
    for (task, command) in tasks["tasks"].as_array().unwrap().iter().zip(["test", "run", "bundle"])
    {
        assert_eq!([&task["command"], &task["args"][0]], ["contest", command]);
    }

    let new = ["new", "https://leetcode.com/problems/two-sum", "--manifest-path", "my contests"];
    crate::support::run(&mut top.command(&new), "").expect(0, &["leetcode/two_sum.rs"]);
    let mine = ["Cargo.toml", "compete.toml", "crates/helpers/src/lib.rs", ".vscode/tasks.json"];
    let edited = mine.map(|path| top.read(&format!("my contests/{path}")) + "\n\n");
    mine.iter()
        .zip(&edited)
        .for_each(|(path, text)| top.write(&format!("my contests/{path}"), text));
    assert!(!init().expect(0, &["kept as it was: Cargo.toml"]).stdout.contains("made"));
    assert_eq!(mine.map(|path| top.read(&format!("my contests/{path}"))), edited);
}

#[test]
fn a_package_or_a_repository_gets_only_what_it_lacks() {
    let package = Package::new("== main.rs\nfn main() {}");
    let before = package.read("Cargo.toml");
    package.contest("init").expect(0, &["leetcode-driver = { path = \"crates/leetcode-driver\" }"]);
    assert_eq!(package.read("Cargo.toml"), before);
    assert!(!package.root.join("atcoder").exists());
    package.contest("init main.rs").expect(2, &["cannot make main.rs"]);

    let top = folder("== compete.toml\nnew.path = \"./{{ contest }}\"");
    top.contest("init").expect(0, &["helpers = { path = \"../crates/helpers\" }"]);
    assert!(!top.root.join("Cargo.toml").exists());
    top.contest("test").expect(2, &["no bin here"]);
}

#[test]
fn cargo_loads_it_in_a_folder_with_brackets_and_leaves_tools_alone() {
    let top = folder("== note.txt");
    crate::support::run(&mut top.command(&["init", "cp [2026]"]), "").expect(0, &[]);
    top.write("cp [2026]/tools/Cargo.toml", "[package]\nname = \"tools\"\nedition = \"2021\"\n");
    top.write("cp [2026]/tools/src/main.rs", "fn main() {}\n");
    for manifest in ["cp [2026]/Cargo.toml", "cp [2026]/tools/Cargo.toml"] {
        let metadata = ["metadata", "--no-deps", "--offline", "--manifest-path", manifest];
        crate::support::run(&mut top.program("cargo", &metadata), "").expect(0, &[]);
    }
}
