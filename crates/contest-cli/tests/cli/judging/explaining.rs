//! What is said of a failed case beyond its verdict: the test that failed, and `debug!`.

use crate::support::{Package, run};

/// Each test is a list, and its answer is the list's sum. The solution is wrong from 100 on.
const PACKAGE: &str = r#"
== main.rs
fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_whitespace().map(|word| word.parse::<usize>().unwrap());
    let mut next = || words.next().unwrap_or_else(ended);
    for _ in 0..next() {
        let sum: usize = (0..next()).map(|_| next()).sum();
        helpers::debug!(sum);
        println!("{}", sum % 100);
    }
}
fn unused() { dbg!(); }
/// As if a backtrace took longer than all the time that there is for finding the test.
fn ended() -> usize {
    if std::env::var("RUST_BACKTRACE").as_deref() == Ok("1") { std::thread::sleep(std::time::Duration::from_secs(1)) }
    panic!("the input has ended")
}
"#;

#[test]
fn a_failure_shows_its_own_test_and_what_debug_prints() {
    let debug = include_str!("../../../../helpers/src/debug.rs");
    let package = Package::new(&format!("{PACKAGE}== helpers/lib.rs\n{debug}"));
    let write_case = |count: usize, wrong: usize, head: &str| {
        let first = |number| if number == wrong { 777 } else { number };
        let input: String = (1..=count).map(|it| format!("2\\n{} 0\\n", first(it))).collect();
        let answer: String = (1..=count).map(|it| format!("{}\\n", first(it))).collect();
        let case = format!("{{in: \"{head}\\n{input}\", out: \"{answer}\"}}");
        let suite = format!("type: Batch\ntimelimit: 60s\nmatch: Lines\ncases: [{case}]");
        package.write("testcases/main.yml", &suite);
    };
    write_case(12, 9, "12");
    let alone = "test 9 of 12\n    input:\n      2\n      777 0\n    first difference";
    run(package.command(&["test", "main"]).env("RUST_BACKTRACE", "1"), "")
        .expect(1, &[alone, "got      77\n", "[main.rs:7] sum = 777"]);
    let format = "version 1\n[format]\nT\nfor t = 1 .. T\n    N\n    (A[i] for i = 1 .. N)\n\
                  [rules]\n1 <= T <= 99\n1 <= N <= 9\n0 <= A[i] <= 999";
    package.write("testcases/main.input.txt", format);
    package.contest("test main").expect(1, &[alone]);

    // Where no test can be told, the texts are still cut around the difference.
    write_case(40, 30, "\\n40");
    let around = "output (clipped: from line 27, around the difference):\n      27\n      28";
    package.contest("test main").expect(1, &[around]);

    write_case(3, 0, "3");
    let bundled = package.contest("bundle main").expect(0, &["main.rs:11:15: a `dbg!` is left in"]);
    assert!(
        !bundled.stdout.contains("eprintln") && !bundled.stderr.contains("sum ="),
        "{bundled:?}"
    );
}
