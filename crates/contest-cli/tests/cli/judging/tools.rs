//! Checkers and interactors, each with a right and a wrong solution.

use super::{ACTOR, write_suite};
use crate::support::Package;

fn fill_in(package: &Package, path: &str, rule: &str) {
    package.write(path, &package.read(path).replace("todo!(\"the rule\")", rule));
}

#[test]
fn checkers_in_every_form() {
    let package = Package::new(&format!(
        "{ACTOR}== kit/lib.rs\npub const FORBIDDEN: &str = \"no\";\n== check.sh\ngrep -q panic \"$1\" && exit 3\ncmp -s \"$2\" \"$3\" || {{ echo \"wrong answer to $(cat \"$1\")\" >&2; exit 1; }}"
    ));
    let competes = r#"match: {Checker: {cmd: 'bash check.sh "$INPUT" "$ACTUAL_OUTPUT" "$EXPECTED_OUTPUT"', shell: Bash}}"#;
    for head in [competes, "checker: bash check.sh"] {
        write_suite(&package, head, &["fine", "wrong"]);
        package.contest("test main").expect(1, &["1/2 cases passed", "wrong answer to wrong"]);
    }
    write_suite(&package, "checker: bash check.sh", &["no-panic"]);
    package.contest("test main").expect(2, &["the checker ended with exit status 3"]);
    write_suite(&package, "checker: ./missing", &["fine"]);
    package.contest("test main").expect(2, &["./missing"]);
    write_suite(&package, "checker: awk -f gone.awk", &["fine"]);
    package.contest("test main").expect(2, &["script gone.awk is missing"]);
    write_suite(&package, "checker: gone.rs", &["fine"]);
    package.contest("test main").expect(2, &["gone.rs is missing"]);
    write_suite(
        &package,
        "timelimit: 500ms\nmatch: {Checker: {cmd: sleep 1000, shell: Bash}}",
        &["fine"],
    );
    package.contest("test main").expect(2, &["the checker did not finish in time"]);

    write_suite(&package, "", &["fine", "wrong", "long"]);
    package.contest("checker main").expect(0, &["checkers/main.rs"]);
    package.contest("test main").expect(2, &["checkers/main.rs is not filled in"]);
    let rule = r#"assert!(output.read::<String>() != kit::FORBIDDEN, "forbidden")"#;
    fill_in(&package, "checkers/main.rs", rule);
    package.contest("checker main").expect(0, &["kept as it was"]);
    package.contest("test main").expect(1, &["1/3 cases passed", "forbidden", "after its end"]);
}

/// Says the mode, and gives three guesses at the secret. The right one goes to its output file.
const INTERACTOR: &str = r#"fn main() {
    let paths = Vec::from_iter(std::env::args());
    let input = std::fs::read_to_string(&paths[1]).unwrap();
    let (mode, secret) = input.trim().split_once(' ').unwrap();
    match mode {
        "slow" => std::thread::sleep(std::time::Duration::from_millis(1300)),
        "faulty" => std::process::exit(3),
        _ => {}
    }
    println!("{mode}");
    for guess in std::io::stdin().lines().take(3) {
        if guess.unwrap() == secret {
            println!("yes");
            return std::fs::write(&paths[2], secret).unwrap();
        }
        println!("no");
    }
    eprintln!("out of guesses");
    std::process::exit(1);
}"#;

/// A checker that takes the right output as its first argument.
const WANTS: &str = r#"fn main() {
    let words = Vec::from_iter(std::env::args());
    assert_eq!(std::fs::read_to_string(&words[3]).unwrap(), words[1]);
}"#;

#[test]
fn interactive_tasks() {
    let package = Package::new(
        r#"
== main.rs
use std::io::{BufWriter, Write, stdin, stdout};
fn main() {
    let mut lines = stdin().lines().map(Result::unwrap);
    let (mode, mut out) = (lines.next().unwrap(), BufWriter::new(stdout()));
    for guess in 1.. {
        writeln!(out, "{}", if mode == "stubborn" { 1 } else { guess }).unwrap();
        if mode != "mute" { out.flush().unwrap() }
        assert!(mode != "crash");
        if lines.next().unwrap() == "yes" { return }
    }
}
"#,
    );
    package.install_program("interactor", INTERACTOR);
    package.install_program("wants", WANTS);
    let test = |interactor: &str, mode: &str| {
        package.write(
            "testcases/main.yml",
            &format!(
                "type: Interactive\ntimelimit: 1s\n{interactor}\ncases: [{{in: \"{mode} 3\\n\"}}]"
            ),
        );
        package.contest("test main")
    };
    let interactor = "interactor: bin/interactor";
    test(interactor, "fair").expect(0, &["1/1 case passed,"]);
    package.contest("bundle main").expect(0, &["1/1 case passed"]);
    test(interactor, "stubborn")
        .expect(1, &["WA", "out of guesses", "solution:   1\n      interactor: no"]);
    test(interactor, "crash").expect(1, &["RE"]);
    test(interactor, "mute").expect(1, &["TLE", "flush"]);
    test("interactor: ./missing", "fair").expect(2, &["./missing"]);
    test(interactor, "slow").expect(0, &[]);
    test(interactor, "faulty").expect(2, &["the interactor ended with exit status 3"]);
    for (number, status) in [(3, 0), (999, 1)] {
        let checker = format!("{interactor}\nchecker: bin/wants {number}");
        test(&checker, "fair").expect(status, &[]);
        let case = format!("cases: [{{in: fair 3, out: '{number}'}}]");
        package.write("testcases/main.yml", &format!("type: Interactive\n{interactor}\n{case}"));
        package.contest("test main").expect(status, &[]);
    }

    test("", "fair").expect(2, &["no `interactor`"]);
    package.contest("interactor main").expect(0, &["interactors/main.rs"]);
    package.contest("test main").expect(2, &["interactors/main.rs is not filled in"]);
    let rule = r#"println!("{}", input.read::<String>());
        let secret: u32 = input.read();
        for _ in 0..3 {
            if solution.read::<u32>() == secret { return println!("yes") }
            println!("no");
        }
        panic!("out of guesses")"#;
    fill_in(&package, "interactors/main.rs", rule);
    test("interactor: interactors/main.rs", "fair").expect(0, &[]);
    test("interactor: interactors/main.rs", "stubborn").expect(1, &["WA", "out of guesses"]);
}
