//! Planted bugs must be found, and shrunk to the smallest input that shows them.

use crate::support::Package;

const SUITE: &str = "# Mine.\ntype: Batch\nmatch: Lines\ncases:\n  - {in: \"1\\n5\\n\", out: \"5\\n\"} # Also mine.\n";

/// The problem is to add up a list, which the solution does with `sum`.
fn planted(sum: &str) -> Package {
    Package::new(&format!(
        r#"
== main.rs
fn main() {{
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut a: Vec<i64> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    assert_eq!(a.remove(0), a.len() as i64);
    println!("{{}}", {sum});
}}
== stress/main.rs
use crate::{{Gen, join}};
pub fn generate(g: &mut Gen) -> String {{
    let n = g.int(1..=200);
    format!("{{n}}\n{{}}", join(g.vec(n, |g| g.int(-2_000_000_000..=2_000_000_000))))
}}
pub fn brute(input: &str) -> String {{ kit::numbers(input)[1..].iter().sum::<i64>().to_string() }}
== kit/lib.rs
pub fn numbers(text: &str) -> Vec<i64> {{ text.split_whitespace().map(|word| word.parse().unwrap()).collect() }}
== testcases/main.yml
{SUITE}"#
    ))
}

fn assert_shrinks(sum: &str, verdict: &str, input: [&str; 2], answer: &str) {
    let package = planted(sum);
    package.contest("stress main --rounds 5000").expect(1, &[verdict, "seed", "stored as stress-"]);
    let suite = package.read("testcases/main.yml");
    let case =
        format!("    in: |\n      {}\n      {}\n    out: |\n      {answer}\n", input[0], input[1]);
    assert!(suite.starts_with(SUITE) && suite.ends_with(&case), "{suite}");
    package.contest("test main").expect(1, &["1/2 cases passed"]);
}

#[test]
fn an_overflow() {
    assert_shrinks(
        "a.iter().map(|x| x.abs()).sum::<i64>() as i32 as i64 - a.iter().map(|x| x.abs() - x).sum::<i64>()",
        "WA",
        ["2", "147483648 2000000000"],
        "2147483648",
    );
}

#[test]
fn a_forgotten_negative() {
    assert_shrinks("a.iter().map(|x| x.abs()).sum::<i64>()", "WA", ["1", "-1"], "-1");
}

#[test]
fn a_forgotten_repeat() {
    assert_shrinks(
        "std::collections::BTreeSet::from_iter(a).iter().sum::<i64>()",
        "WA",
        ["2", "1 1"],
        "2",
    );
}

#[test]
fn a_crash_on_a_long_list() {
    assert_shrinks(
        "{ assert!(a.len() < 5 || a[3] < 77); a.iter().sum::<i64>() }",
        "RE",
        ["5", "0 0 0 77 0"],
        "77",
    );
}

#[test]
fn a_right_solution_passes_and_a_faulty_stress_file_is_not_its_fault() {
    let package = planted("a.iter().sum::<i64>()");
    package.contest("stress main --rounds 100").expect(0, &["100 rounds passed"]);
    package.write("stress/main.rs", &package.read("stress/main.rs").replace("[1..]", "[3..]"));
    package
        .contest("stress main --rounds 5000")
        .expect(2, &["`brute` failed on seed", "out of range"]);
    package.write("stress/main.rs", "pub fn generate(");
    package.contest("stress main").expect(2, &["main.rs does not compile"]);
    std::fs::remove_file(package.root.join("stress/main.rs")).unwrap();
    package.contest("stress main").expect(2, &["skeleton"]);
    package.contest("stress main").expect(2, &["`brute` failed", "not yet implemented"]);
    assert_eq!(package.read("testcases/main.yml"), SUITE);
}

#[cfg(unix)]
#[test]
fn commands_in_any_language() {
    let package = planted("a.iter().take(2).sum::<i64>()");
    std::fs::remove_file(package.root.join("stress/main.rs")).unwrap();
    package.write("gen.sh", "n=$(( ($1 * 37) % SIZE + 1 )); echo $n; seq $n");
    let stress = || {
        crate::support::run(
            &mut package.command(&[
                "stress",
                "main",
                "--gen",
                "sh gen.sh",
                "--brute",
                "awk 'NR > 1 { s += $1 } END { print s }'",
            ]),
            "",
        )
    };
    stress().expect(1, &["seed 1,", "stored as stress-1"]);
    assert!(
        package
            .read("testcases/main.yml")
            .ends_with("in: |\n      3\n      1\n      2\n      3\n    out: |\n      6\n")
    );
    stress().expect(1, &["already stored"]);
    package.contest("stress main --gen false --brute cat").expect(2, &["the generator failed"]);
}
