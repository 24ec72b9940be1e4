//! Checkers that start from the problem's input code, and those that an earlier release started.

use crate::support::Package;

const PACKAGE: &str = r#"
== Cargo.toml
[dependencies]
proconio = "0.5"
== main.rs
fn main() { println!("5") }
== testcases/main.yml
type: Batch
timelimit: 60s
match: Lines
cases: [{in: "2\n5 6\n"}, {in: "1\n7\n"}]
== testcases/main.input.txt
version 1
[format]
N
(A[i] for i = 1 .. N)
[rules]
1 <= N <= 9
1 <= A[i] <= 9
"#;

#[test]
fn a_checker_reads_the_stored_format_and_an_old_one_still_builds() {
    let package = Package::new(PACKAGE);
    let test_with = |skeleton: &str, rule: &str| {
        package.write("checkers/main.rs", &skeleton.replace("todo!(\"the rule\")", rule));
        package.contest("test main").expect(1, &["1/2 cases passed", "not in the list"]);
    };
    let rule = r#"assert!(a.contains(&output.read()), "not in the list")"#;
    package.contest("checker main").expect(0, &[]);
    let skeleton = package.read("checkers/main.rs");
    assert!(skeleton.lines().count() < 25, "{skeleton}");
    test_with(&skeleton, rule);

    let reading = "let n = input.read(); let a: Vec<usize> = input.read_many(n);";
    test_with(include_str!("checker_of_e802725.txt"), &format!("{reading} {rule}"));
}
