//! What users of earlier releases have stored keeps working.

mod e802725;

use crate::support::Package;

/// A workspace as that version wrote it, with the solutions and the stress file filled in and a
/// `judges.toml` as its manual had it. It must never be brought up to date.
const STORED: &str = include_str!("stored.txt");

#[test]
fn stored_files_open_with_the_same_meaning() {
    let driver = concat!(env!("CARGO_MANIFEST_DIR"), "/../leetcode-driver").replace('\\', "/");
    let package = Package::new(&STORED.replace("DRIVER", &driver));
    let paths = ["Cargo.toml", "testcases/spring_a.yml", "plain/spring_a.rs", "stress/spring_a.rs"];
    let before = paths.map(|path| package.read(path));

    let report = package.contest("test --json").expect(0, &[]).stdout;
    let report: serde_json::Value = serde_json::from_str(&report).unwrap();
    let mut verdicts = Vec::new();
    for problem in report["problems"].as_array().unwrap() {
        for case in problem["cases"].as_array().unwrap() {
            let [problem, name] = [problem, case].map(|named| named["name"].as_str().unwrap());
            verdicts.push(format!("{problem} {name} {}", case["checked"]));
        }
    }
    verdicts.sort();
    let expected = [
        "counter sample1 true",
        "halves sample1 true",
        "spring_a 1 false",
        "spring_a case true",
        "spring_a sample1 true",
    ];
    assert_eq!(verdicts, expected);

    package.contest("bundle plain/spring_a.rs").expect(0, &["for school", "// A - Twice"]);
    package.contest("stress spring_a --rounds 5").expect(0, &["5 rounds passed"]);
    package.contest("new https://judge.example.com/contest/spring/problem/A").expect(0, &["kept"]);
    assert_eq!(paths.map(|path| package.read(path)), before);
}
