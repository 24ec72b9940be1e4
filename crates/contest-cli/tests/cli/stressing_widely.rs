//! `stress` on inputs from stored constraints, with whole programs as the brute and as the solution.

use crate::support::{Package, Ran, run};

const SUITE: &str = "type: Batch\nmatch: Lines\ncases: []\n";
const FACTS: &str = "version 1\n[format]\nT\nfor i = 1 .. T\n  N\n  (A[j] for j = 1 .. N)\n\
                     [rules]\n1 <= T <= 5\n1 <= N <= 40\n1 <= A[j] <= 10^12\n";

/// Each test is a list to add up. `SUM` is replaced by the way in which a program does that.
const PROGRAM: &str = r#"fn main() {
    for line in std::io::stdin().lines().step_by(2).skip(1) {
        let a: Vec<i64> = line.unwrap().split_whitespace().map(|it| it.parse().unwrap()).collect();
        println!("{}", SUM);
    }
}"#;

fn package() -> Package {
    let program = |sum| PROGRAM.replace("SUM", sum);
    let package = Package::new(&format!("== main.rs\n{}", program("a.iter().sum::<i64>()")));
    package.write("testcases/main.yml", SUITE);
    package.write("testcases/main.input.txt", FACTS);
    package.write("narrow.rs", &program("a.iter().sum::<i64>() * 100_000_000 / 100_000_000"));
    package
        .write("capped.rs", &program("a.iter().map(|it| *it.min(&999_999_999_998)).sum::<i64>()"));
    package
}

fn stress(package: &Package, flags: &[&str]) -> Ran {
    run(&mut package.command(&[&["stress", "main", "--rounds", "300"], flags].concat()), "")
}

#[test]
fn a_brute_that_overflows_is_skipped_and_an_unsure_input_is_not_stored() {
    let package = package();
    let covered = ["AC", "N up to its limit of 40", "of 1000000000000", "that the brute failed on"];
    stress(&package, &["--brute", "narrow.rs"]).expect(0, &covered);
    stress(&package, &["--brute", "missing.rs"]).expect(2, &["missing.rs"]);
    stress(&package, &["--brute", "draft"]).expect(2, &["no earlier draft"]);
    stress(&package, &["--brute", "false"]).expect(2, &["the slow solution failed"]);

    package.write("testcases/main.input.txt", &format!("{FACTS}[unmet]\n- A is nice.\n"));
    stress(&package, &["--brute", "capped.rs"]).expect(1, &["not stored", "A is nice."]);
    assert_eq!(package.read("testcases/main.yml"), SUITE);

    package.write("testcases/main.input.txt", FACTS);
    package.write("target/contest/drafts/solutions/main/1.rs", &package.read("capped.rs"));
    stress(&package, &["--brute", "draft"]).expect(1, &["1.rs", "stored as stress-"]);
    let suite = package.read("testcases/main.yml");
    assert!(suite.contains("in: |\n      1\n      1\n      999999999999\n    out"), "{suite}");
}

#[test]
fn another_program_is_tried_against_the_solution_and_nothing_is_stored() {
    let package = package();
    let hack = ["WA", "1\n1\n999999999999\n", "it obeys the stored rules", "not stored"];
    stress(&package, &["--solution", "capped.rs"]).expect(1, &hack);
    package.write("gen.sh", "printf '3\\n1\\n%s\\n3\\n0 0 0\\n1\\n1\\n' $1");
    package.write("victim.sh", "awk 'NR > 1 && NR % 2 { if (NF > 2) exit 3; print $1 }'");
    let broken = ["RE", "input:\n1\n3\n0 0 0\n", "breaks the stored rules: 1 <= A[j]"];
    stress(&package, &["--solution", "sh victim.sh", "--gen", "sh gen.sh"]).expect(1, &broken);
    assert_eq!(package.read("testcases/main.yml"), SUITE);

    std::fs::remove_file(package.root.join("testcases/main.input.txt")).unwrap();
    let unchecked = ["RE", "input:\n1\n3\n0 0 0\n", "no rules are stored"];
    stress(&package, &["--solution", "sh victim.sh", "--gen", "sh gen.sh"]).expect(1, &unchecked);
    package.write("testcases/main.input.txt", FACTS);

    package.write("testcases/main.yml", "type: Batch\nchecker: grep -qv wrong \"$2\"\ncases: []\n");
    stress(&package, &["--brute", "echo wrong"]).expect(2, &["does not pass the checker"]);
}
