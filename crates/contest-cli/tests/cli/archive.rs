//! `list` and `repair`.

use crate::support::Package;

const PACKAGE: &str = r#"
== Cargo.toml
[package.metadata.cargo-compete.bin]
main = { problem = "https://codeforces.com/contest/118/problem/A" }
walk = { problem = "https://leetcode.com/problems/walk/" }
[[bin]]
name = "walk"
path = "leetcode/walk.rs"
== main.rs
// https://codeforces.com/contest/118/problem/A
// A. Tall Trees
use kit::{graph::{self, ONE}};
fn main() { println!("{}", ONE * graph::ONE) }
== leetcode/walk.rs
// https://leetcode.com/problems/walk/
fn main() {}
== kit/lib.rs
pub mod graph { pub const ONE: u8 = 1; }
== testcases/main.yml
type: Batch
cases: [{in: "", out: "1"}]
"#;

#[test]
fn list_shows_the_last_verdict_and_filters_by_words() {
    let package = Package::new(PACKAGE);
    package.contest("test https://codeforces.com/problemset/problem/118/a").expect(0, &["AC main"]);
    let rows = |line: &str| {
        let table = package.contest(line).expect(0, &[]).stdout;
        Vec::from_iter(table.lines().map(|row| Vec::from_iter(row.split_whitespace()).join(" ")))
    };
    assert_eq!(rows("list"), ["main codeforces AC A. Tall Trees", "walk leetcode -"]);
    assert_eq!(rows("list TREE graph"), ["main codeforces AC A. Tall Trees"]);
    assert!(rows("list tree walk").is_empty());

    package.write("main.rs", &package.read("main.rs").replace('*', "+"));
    let json: serde_json::Value =
        serde_json::from_str(&package.contest("list main --json").stdout).unwrap();
    let problem = &json["problems"][0];
    assert_eq!((&problem["verdict"], &problem["edited"]), (&"AC".into(), &true.into()));
    assert_eq!(problem["uses"], serde_json::json!(["kit::graph", "kit::graph::ONE"]));
    package.contest("bundle main").expect(1, &[]);
    assert_eq!(rows("list main"), ["main codeforces WA A. Tall Trees"]);
}

#[test]
fn the_error_for_a_moved_solution_names_repair() {
    let package = Package::new(PACKAGE);
    package.write("old/walk.rs", &package.read("leetcode/walk.rs"));
    std::fs::remove_file(package.root.join("leetcode/walk.rs")).unwrap();
    package.contest("bundle walk").expect(2, &["leetcode/walk.rs", "contest repair"]);
    package.contest("repair").expect(0, &["Cargo.toml: walk is now in old/walk.rs"]);
    let url = "https://leetcode.com/problems/walk/description/?envType=daily";
    package.contest(&format!("bundle {url} --no-verify")).expect(0, &["walk for leetcode"]);
}
