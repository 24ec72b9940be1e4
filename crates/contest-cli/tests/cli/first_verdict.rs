//! An unoptimised build can pass a case, and only the optimised one can fail it.

use crate::support::{Package, Ran, run};

const PACKAGE: &str =
    "== main.rs\n== testcases/main.yml\ntype: Batch\ncases: [{name: only, in: '', out: '42'}]\n";

/// An answer that only the optimised build gives in time.
const SLOW: &str =
    "{ let mut n = big as u64; for _ in 0..20_000_000_000_u64 { n += 1 } n - 20_000_000_158 }";

/// Tests a solution that prints `answer`, in which `big` is a `u8` of 200.
fn test(package: &Package, items: &str, answer: &str) -> Ran {
    let main = "fn main() {\n    let big = std::hint::black_box(200_u8);\n    let answer =";
    package.write(
        "main.rs",
        &format!("{main} {answer}\n    ;println!(\"{{answer}}\");\n}}\n{items}\n"),
    );
    run(package.command(&["test", "main"]).env("CONTEST_LOG", "1"), "")
}

fn was_optimised(ran: &Ran) -> bool {
    ran.stderr.contains(&format!("rustc{} -O ", std::env::consts::EXE_SUFFIX))
}

#[test]
fn the_optimised_build_is_made_only_when_the_first_one_cannot_pass_the_cases() {
    let package = Package::new(PACKAGE);
    assert!(!was_optimised(&test(&package, "", "big - 158").expect(0, &["AC main"])));
    assert!(was_optimised(&test(&package, "", "big - 1").expect(1, &["WA"])));
    assert!(was_optimised(&test(&package, "", "unsafe { big.unchecked_sub(158) }").expect(0, &[])));

    let constant = "const fn wrap(n: u8) -> u8 { n + 98 }\nconst WRAPPED: u8 = wrap(200);";
    for (items, answer) in [("", SLOW), (constant, "big - 200 + WRAPPED")] {
        let ran = test(&package, items, answer).expect(0, &["AC main"]);
        assert!(!format!("{}{}", ran.stdout, ran.stderr).contains("warning"), "{ran:?}");
    }
}

#[test]
fn a_first_build_that_is_too_slow_is_waited_for_once() {
    let package = Package::new(PACKAGE);
    package.write(
        "testcases/main.yml",
        "type: Batch\ncases: [{in: a, out: '42'}, {in: b, out: '42'}]",
    );
    let runs = || {
        let ran = test(&package, "", SLOW).expect(0, &["2/2"]);
        let program = format!("main{}", std::env::consts::EXE_SUFFIX);
        ran.stderr
            .lines()
            .filter(|line| {
                line.starts_with("log: ran") && line.ends_with(&program) && !line.contains(" -o ")
            })
            .count()
    };
    // Each build runs each case at most once.
    assert!((3..=4).contains(&runs()));
    assert_eq!(runs(), 2);
}

#[test]
fn what_only_the_first_build_saw_is_a_warning() {
    let package = Package::new(PACKAGE);
    test(&package, "", "big + 98").expect(0, &["main.rs:3:18: overflow on case only", "// wraps"]);
    package.contest("bundle main").expect(0, &["main.rs:3:18: overflow on case only"]);
    test(&package, "", "big.pow(3) + 42").expect(0, &["main.rs:3:22: overflow on case only"]);
    for answer in ["big + 98 // wraps", "big.pow(3) + 42 // wraps"] {
        let ran = test(&package, "", answer).expect(0, &["AC main"]);
        assert!(!format!("{}{}", ran.stdout, ran.stderr).contains("overflow on"), "{ran:?}");
    }
    let by_chance = "if std::fs::create_dir(\"tried\").is_ok() { big } else { 42 }";
    test(&package, "", by_chance).expect(0, &["passed only at the second try"]);
}

#[test]
fn a_judge_that_does_not_optimise_keeps_its_debug_assertions() {
    let package = Package::new(&format!("{PACKAGE}== judges.toml\n[plain]\nflags = []"));
    test(&package, "", "{ debug_assert!(big < 100); 42 }").expect(1, &["RE"]);
}
