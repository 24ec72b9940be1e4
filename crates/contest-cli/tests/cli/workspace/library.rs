//! Proving a helper of one's own on a problem of Library Checker.

use super::folder;

#[test]
fn a_problem_of_the_helpers_is_an_example_whose_large_tests_stay_where_they_are() {
    let top = folder("== problem/info.toml\n== problem/sol/correct.cpp\n== problem/gen/example.in");
    top.write("problem/in/large.in", &format!("7 {}\n", "1 ".repeat(40_000)));
    top.write("problem/out/large.out", "7\n");
    top.contest("init ours").expect(0, &[]);
    let contest = |line: &str| top.contest(&format!("{line} --manifest-path ours/crates/helpers"));

    for _ in 0..2 {
        contest("new https://judge.yosupo.jp/problem/aplusb").expect(0, &["examples/aplusb.rs"]);
    }
    let manifest = top.read("ours/crates/helpers/Cargo.toml");
    assert!(
        manifest.contains("cargo-compete.example]\naplusb = ") && !manifest.contains("[[bin]]")
    );

    contest("case aplusb problem").expect(0, &["added 1 case", "stay in problem"]);
    assert_eq!(top.root.join("ours/crates/helpers/testcases").read_dir().unwrap().count(), 1);
    contest("test aplusb").expect(0, &["1/1"]);

    // Without a template of its own, a library does not get one that needs the solutions' crates.
    std::fs::remove_dir_all(top.root.join("ours/crates/helpers/templates")).unwrap();
    contest("new https://judge.yosupo.jp/problem/lca").expect(0, &["examples/lca.rs"]);
    assert!(!top.read("ours/crates/helpers/examples/lca.rs").contains("proconio"));
}
