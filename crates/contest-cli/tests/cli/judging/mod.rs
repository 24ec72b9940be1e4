//! Each verdict, from a solution that is wrong on purpose.

mod experiments;
mod explaining;
mod fairness;
mod scores;
mod second_solutions;
mod skeletons;
mod tools;

use crate::support::{Background, Package, eventually, run};
use serde_json::Value;
use std::process::Stdio;

/// Does what the first word of its input says.
const ACTOR: &str = r#"
== main.rs
use std::{hint::black_box, io::Write, process::Command};
fn deep(n: u32) -> u32 { let pad = black_box([1u8; 256]); if n == 0 { 0 } else { black_box(deep(n - 1)) + pad[0] as u32 } }
fn main() {
    let mut word = String::new();
    std::io::stdin().read_line(&mut word).unwrap();
    match word.trim() {
        "wrong" => { eprintln!("a \x1b[2Jclue"); println!("no") }
        "long" => (0..1000).for_each(|n| println!("{}", if n == 700 { 0 } else { n })),
        "spin" => loop { black_box(0); },
        "once" => { if std::fs::create_dir("ran").is_ok() { loop { black_box(0); } } println!("ok") }
        "sleep" => std::thread::sleep(std::time::Duration::from_secs(1000)),
        "flood" => loop { println!("{:1000}", 0) },
        "drip" => loop { println!("{:60000}", 0); std::thread::sleep(std::time::Duration::from_millis(20)) },
        "hog" => { let mut all = Vec::new(); loop { all.push(black_box(vec![1u8; 1 << 20])) } }
        "absurd" => drop(black_box(Vec::<u8>::with_capacity(1 << 60))),
        "panic" => panic!("on purpose"),
        "ramble" => panic!("on purpose{}", "\nand on".repeat(2000)),
        "chatter" => { eprintln!("a remark"); println!("OK ") }
        "" => if let Ok(text) = std::fs::read_to_string("input.txt") {
            assert!(!std::path::Path::new("output.txt").exists());
            if text != "mute\n" { std::fs::write("output.txt", text).unwrap() }
        },
        "deep" => { black_box(deep(300_000)); println!("ok") }
        "big" => {
            let _memory = black_box(vec![1u8; 40 << 20]);
            // Wine does not tell the peak of a program that has ended.
            if cfg!(windows) { std::thread::sleep(std::time::Duration::from_millis(500)) }
            println!("ok")
        }
        "overflow" => { black_box(black_box(255u8) + 1); println!("ok") }
        "bytes" => std::io::stdout().write_all(b"\xff").unwrap(),
        "escape" | "linger" => {
            let child = Command::new("setsid").args(["sleep", "1000"]).spawn().unwrap();
            std::fs::write("pids.tmp", format!("{} {}", std::process::id(), child.id())).unwrap();
            std::fs::rename("pids.tmp", "pids").unwrap();
            while word.trim() == "linger" { std::thread::park() }
            println!("ok")
        }
        _ => println!("ok"),
    }
}
"#;

fn write_suite(package: &Package, head: &str, words: &[&str]) {
    let cases: String = words
        .iter()
        .map(|word| format!("  - {{name: {word}, in: \"{word}\\n\", out: \"ok\\n\"}}\n"))
        .collect();
    package.write("testcases/main.yml", &format!("type: Batch\n{head}\ncases:\n{cases}"));
}

fn cases(package: &Package, flags: &str, status: i32) -> Vec<Value> {
    let report: Value = serde_json::from_str(
        &package.contest(&format!("test main --json{flags}")).expect(status, &[]).stdout,
    )
    .unwrap();
    assert_eq!(report["passed"], status == 0);
    report["problems"][0]["cases"].as_array().unwrap().clone()
}

fn verdicts(package: &Package, flags: &str, status: i32) -> String {
    cases(package, flags, status)
        .iter()
        .map(|case| case["verdict"].as_str().unwrap())
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn every_verdict() {
    let package = Package::new(ACTOR);
    write_suite(
        &package,
        "memorylimit: 64 MiB",
        &["fine", "wrong", "bytes", "flood", "hog", "absurd", "panic", "overflow"],
    );
    assert_eq!(verdicts(&package, "", 1), "AC WA WA OLE MLE MLE RE AC");
    assert_eq!(verdicts(&package, " --debug --case overflow", 1), "RE");
    // Under Wine, the start of a program alone can take most of the shorter limit.
    let short = if cfg!(windows) { "timelimit: 1s" } else { "timelimit: 300ms" };
    write_suite(&package, short, &["spin", "fine", "sleep"]);
    assert_eq!(verdicts(&package, "", 1), "TLE AC TLE");
    // Nothing ran beside this case, so only the judge's exact build can be its second chance.
    write_suite(&package, short, &["once"]);
    assert_eq!(verdicts(&package, "", 0), "AC");
    write_suite(&package, "timelimit: 1s", &["drip"]);
    assert_eq!(verdicts(&package, "", 1), "OLE");

    write_suite(&package, "", &["fine", "big", "deep"]);
    let megabytes: Vec<_> = cases(&package, "", 0)
        .iter()
        .map(|case| case["memory_bytes"].as_u64().unwrap() >> 20)
        .collect();
    // A program that does nothing has the system's libraries in its memory.
    let idle = if cfg!(windows) { 24 } else { 8 };
    assert!(megabytes[0] < idle && (40..40 + idle).contains(&megabytes[1]), "{megabytes:?}");

    // An input is never held in memory, and a solution need not read it.
    package.write("testcases/main/huge.in", &"fine\n".repeat(8 << 20));
    package
        .write("testcases/main.yml", "type: Batch\nextend: [{type: Text, path: main, in: '*.in'}]");
    assert!(cases(&package, "", 0)[0]["memory_bytes"].as_u64().unwrap() < idle << 20);
}

#[test]
fn a_stack_overflow_names_the_judges_stack() {
    let package = Package::new(ACTOR);
    write_suite(&package, "", &["deep"]);
    package.write("judges.toml", "[plain]\nstack = \"8 MiB\"");
    package.contest("test main").expect(1, &["RE", "stack overflow", "8 MiB"]);
}

#[test]
fn a_pass_is_short_and_a_failure_is_explained() {
    let package = Package::new(ACTOR);
    write_suite(&package, "", &["fine"; 100]);
    assert_eq!(
        package.contest("test").expect(0, &["100/100 cases passed"]).stdout.lines().count(),
        1
    );
    let verbose = package.contest("test main -v").expect(0, &[]).stdout;
    assert_eq!(verbose.matches("fine\n    output:\n      ok\n").count(), 100);

    write_suite(&package, "", &["wrong"]);
    let plain = package
        .contest("test main")
        .expect(1, &["input:\n      wrong", "expected ok", "got      no", "clue"]);
    assert!(!plain.stdout.contains('\x1b'));
    let coloured = |variable| {
        run(
            package
                .command(&["test"])
                .env_remove("NO_COLOR")
                .env("CLICOLOR_FORCE", "1")
                .env(variable, "1"),
            "",
        )
        .stdout
    };
    assert!(coloured("TERM").contains("\x1b[") && !coloured("NO_COLOR").contains('\x1b'));

    let answer: String = (0..1000).map(|n| format!("{n}\\n")).collect();
    package.write(
        "testcases/main.yml",
        &format!("type: Batch\ncases: [{{in: long, out: \"{answer}\"}}]"),
    );
    assert!(
        package
            .contest("test main")
            .expect(1, &["line 701", "expected 700", "clipped"])
            .stdout
            .lines()
            .count()
            < 40
    );

    package.write("testcases/main.yml", "type: Batch\ncases: [{in: chatter}]");
    package.contest("test main").expect(0, &["output:\n      OK", "a remark", "no answer"]);

    write_suite(&package, "", &["ramble"]);
    let place =
        format!("main.rs:{}:", ACTOR.lines().position(|line| line.contains("ramble")).unwrap() - 1);
    for (backtrace, is_shown) in [("0", false), ("1", true)] {
        let ran = run(package.command(&["test", "main"]).env("RUST_BACKTRACE", backtrace), "");
        let stdout = ran.expect(1, &[&place, "on purpose"]).stdout;
        assert_eq!(stdout.contains("stack backtrace:"), is_shown, "{stdout}");
    }
}

#[test]
fn another_rule_is_suggested_and_named_files_are_used() {
    let package = Package::new(ACTOR);
    write_suite(&package, "match: Lines", &["chatter"]);
    package.contest("test main").expect(1, &["contest match main ignore-case\n"]);
    package.contest("match main ignore-case").expect(0, &[]);
    package.contest("test main").expect(0, &["AC main"]);
    package.contest("match main float 1e6").expect(2, &["minus sign"]);

    write_suite(&package, "", &["wrong", "fine"]);
    package.contest("match main unchecked").expect(0, &[]);
    let ran = package.contest("test main").expect(0, &["sample:\n      ok\n    output:\n      no"]);
    assert!(!ran.stdout.contains("AC"), "{}", ran.stdout);
    assert_eq!(verdicts(&package, "", 0), "RAN RAN");
    package.contest("bundle main").expect(0, &["unchecked"]);

    write_suite(&package, "files: {in: input.txt, out: output.txt}", &["ok", "mute", "no", "ok"]);
    assert_eq!(verdicts(&package, " -j1", 1), "AC WA WA AC");
    package.contest("test main --case mute").expect(1, &["did not write output.txt"]);
    assert!(!package.root.join("output.txt").exists());
}

#[test]
fn one_broken_solution_does_not_stop_the_others() {
    let package = Package::new(&format!(
        "{ACTOR}== src/bin/broken.rs\nfn main() {{ oops }}\n== src/bin/tool.rs\nfn main() {{}}\n== testcases/broken.yml\ntype: Batch\n\
         == src/bin/guess.rs\nfn main() {{}}\n== testcases/guess.yml\ntype: Interactive"
    ));
    write_suite(&package, "", &["fine"]);
    package.contest("test main").expect(0, &[]);
    package.contest("bundle main").expect(0, &[]);
    package.contest("test").expect(
        1,
        &[
            "broken: does not compile",
            "broken.rs:1:13",
            "AC main",
            "skipped guess",
            "3 problems: 1 passed, 1 failed (broken), 1 skipped\n",
        ],
    );
    package.contest("test tool").expect(2, &["no suite", "tool.yml"]);
}

#[cfg(target_os = "linux")]
#[test]
fn no_process_is_left_behind() {
    let package = Package::new(ACTOR);
    let all_gone = || {
        package.read("pids").split(' ').all(|pid| !std::path::Path::new("/proc").join(pid).exists())
    };
    write_suite(&package, "timelimit: 1h", &["escape"]);
    package.contest("test main").expect(0, &[]);
    assert!(all_gone());

    write_suite(&package, "timelimit: 1h", &["linger"]);
    for signal in ["-INT", "-KILL"] {
        std::fs::remove_file(package.root.join("pids")).unwrap();
        // A shell that started the tests in the background would have made them ignore Ctrl-C.
        let mut command = package
            .program("env", &["--default-signal=INT", env!("CARGO_BIN_EXE_contest"), "test"]);
        let mut contest = Background(command.spawn().unwrap());
        eventually(|| package.root.join("pids").exists());
        run(&mut package.program("sh", &["-c", &format!("kill {signal} {}", contest.0.id())]), "")
            .expect(0, &[]);
        assert!(!contest.0.wait().unwrap().success());
        eventually(all_gone);
    }
}

#[test]
fn watch_tests_again_on_each_save() {
    let package = Package::new(
        "== main.rs\nmod part;\nfn main() { println!(\"{}\", part::N + kit::N) }\n== part.rs\npub const N: u8 = 1;\n== kit/lib.rs\npub const N: u8 = 1;",
    );
    package.write("testcases/main.yml", "type: Batch\ncases: [{in: '', out: '2'}]");
    let log = std::fs::File::create(package.root.join("log")).unwrap();
    let _watcher = Background(
        package
            .command(&["test", "main", "--watch"])
            .stdout(log.try_clone().unwrap())
            .stderr(log)
            .stdin(Stdio::null())
            .spawn()
            .unwrap(),
    );
    let with_folder =
        "type: Batch\ncases: [{in: '', out: '7'}]\nextend: [{type: Text, path: more, in: '*.in'}]";
    let saves = [
        ("part.rs", "pub const N: u8 = 2;", "AC main"),
        ("kit/lib.rs", "pub const N: u8 = ;", "got      3"),
        ("kit/lib.rs", "pub const N: u8 = 5;", "kit/lib.rs:1:19"),
        ("testcases/main.yml", with_folder, "got      7"),
        ("testcases/more/1.in", "", "1/1 case passed"),
        ("unrelated.txt", "", "1/2 cases passed, and 1 only ran"),
    ];
    for (round, (path, text, before)) in saves.into_iter().enumerate() {
        eventually(|| package.read("log").matches("watching").count() > round);
        assert!(
            package.read("log").split("watching").nth(round).unwrap().contains(before),
            "{}",
            package.read("log")
        );
        package.write(path, text);
    }
}
