//! What each operating system does in its own way: stacks, families of processes, pipes and commands.

use crate::support::{Background, Package, eventually, run};
use std::fs::{self, File};
use std::process::Stdio;

/// About 100 MiB deep, which neither Windows nor macOS gives a program unasked.
const DEEP: &str = "fn deep(n: u32) -> u32 {
    let pad = std::hint::black_box([1u8; 512]);
    if n == 0 { 0 } else { std::hint::black_box(deep(n - 1)) + std::hint::black_box(&pad)[0] as u32 }
}";

#[test]
fn every_program_has_a_large_stack() {
    let package = Package::new(&format!(
        r#"
== main.rs
{DEEP}
fn main() {{ println!("{{}}", deep(100_000)) }}
== check.rs
{DEEP}
fn main() {{ eprintln!("points {{}} deep", deep(100_000)); std::process::exit(7) }}
== stress/main.rs
{DEEP}
pub fn generate(_: &mut crate::Gen) -> String {{ String::new() }}
pub fn brute(_: &str) -> String {{ deep(100_000).to_string() }}
== testcases/main.yml
type: Batch
timelimit: 60s
cases: [{{name: only, in: '', out: '100000'}}]
"#
    ));
    for line in ["test main", "test main --local", "test main --debug", "stress main --rounds 2"] {
        package.contest(line).expect(0, &["AC main"]);
    }
    package.contest("run main").expect(0, &["100000\n", " MiB"]);
    let suite = package.read("testcases/main.yml") + "score: max\nchecker: check.rs";
    package.write("testcases/main.yml", &suite);
    package.contest("test main").expect(0, &["total score 100000"]);
}

/// Starts a copy of itself, which does what the input says and never ends. The file `lock` is locked
/// for as long as that copy lives.
const PARENT: &str = r#"
== main.rs
fn main() {
    let Some(task) = std::env::args().nth(1) else {
        let task = std::io::read_to_string(std::io::stdin()).unwrap();
        let mut copy = std::process::Command::new(std::env::current_exe().unwrap());
        return drop(copy.arg(task.trim()).status());
    };
    let file = std::fs::File::create("lock").unwrap();
    file.lock().unwrap();
    std::fs::write("running", "").unwrap();
    let _memory = std::hint::black_box(vec![1u8; if task == "hog" { 600 << 20 } else { 0 }]);
    let line = "x".repeat(1 << 20);
    while task == "ramble" { eprintln!("{line}") }
    loop { std::thread::park() }
}
"#;

fn set_case(package: &Package, limits: &str, input: &str) {
    fs::remove_file(package.root.join("running")).ok();
    let suite = format!("type: Batch\n{limits}\ncases: [{{name: only, in: {input}, out: ''}}]");
    package.write("testcases/main.yml", &suite);
}

fn has_ended(package: &Package) -> bool {
    assert!(package.root.join("running").exists(), "it never ran");
    File::open(package.root.join("lock")).unwrap().try_lock().is_ok()
}

#[test]
fn a_solutions_children_share_its_limits_and_its_end() {
    let package = Package::new(PARENT);
    for (limits, input, verdict) in [
        ("timelimit: 60s\nmemorylimit: 256 MiB", "hog", "MLE"),
        ("timelimit: 60s", "ramble", "OLE"),
        ("timelimit: 2s", "wait", "TLE"),
    ] {
        set_case(&package, limits, input);
        package.contest("test main").expect(1, &[verdict]);
        eventually(|| has_ended(&package));
    }
}

#[test]
fn a_killed_command_leaves_no_program_and_no_folder() {
    let package = Package::new(PARENT);
    let temporary = package.root.join("temporary");
    fs::create_dir(&temporary).unwrap();
    let kill_while_running = |arguments: &[&str]| {
        let mut command = package.command(arguments);
        command.env("TMPDIR", &temporary).env("TMP", &temporary).stdin(Stdio::null());
        let contest = Background(command.spawn().unwrap());
        eventually(|| package.root.join("running").exists());
        drop(contest);
        eventually(|| has_ended(&package));
    };
    set_case(&package, "timelimit: 1h", "wait");
    kill_while_running(&["test", "main"]);
    eventually(|| temporary.read_dir().unwrap().flatten().all(|entry| entry.path().is_file()));

    set_case(&package, "", "wait");
    package.write("main.rs", crate::watching::ENDLESS);
    kill_while_running(&["run", "main"]);
}

const DOUBLING: &str = r#"
== main.rs
fn main() {
    let n: u32 = std::io::stdin().lines().next().unwrap().unwrap().trim().parse().unwrap();
    println!("{}", 2 * n);
}
"#;

#[test]
fn a_command_may_be_spelled_for_any_system() {
    let package = Package::new(DOUBLING);
    package.install_program(
        "check",
        r#"fn main() {
            match &*std::env::args().nth(1).unwrap() {
                "crash" => unsafe { std::ptr::write_volatile(8 as *mut u8, 1) },
                "abort" => std::process::abort(),
                word => assert_eq!(word, "two words"),
            }
        }"#,
    );
    let test_with = |checker: &str| {
        let suite = format!("type: Batch\nchecker: {checker}\ncases: [{{in: '1'}}]");
        package.write("testcases/main.yml", &suite);
        // The path is from the workspace's root, wherever the user is.
        run(package.command(&["test", "main"]).current_dir(package.root.join("testcases")), "")
    };
    for checker in [r"bin\check.exe 'two words'", r#"./bin/check "two words""#] {
        test_with(checker).expect(0, &["AC main"]);
    }
    for checker in ["bin/check crash", "bin/check abort"] {
        test_with(checker).expect(2, &["the checker"]);
    }

    package.write("testcases/main.yml", "type: Batch");
    package.install_program(
        "gen",
        r#"fn main() { println!("21\n{}", std::env::args().nth(1).unwrap()) }"#,
    );
    package.install_program("brute", r#"fn main() { println!("42") }"#);
    package
        .contest(r"stress main --rounds 2 --gen .\bin\gen.exe --brute bin\brute")
        .expect(0, &["2 rounds passed"]);
}

#[test]
fn an_editor_may_be_a_script() {
    let package = Package::new(DOUBLING);
    let path = if cfg!(windows) {
        package.write("bin/code.cmd", "@echo opened %1\r\n");
        package.search_path()
    } else {
        package.install_script("code", "echo opened $1")
    };
    let mut new = package.command(&["new", "https://example.com/sum", "--editor", "code -r"]);
    run(new.env("PATH", path), "").expect(0, &["opened -r", "plain/sum.rs, testcases/sum.yml"]);
}

#[test]
fn a_tester_starts_the_solution_and_a_slow_interactor_is_not_charged_to_it() {
    let package = Package::new(DOUBLING);
    package.install_program(
        "tester",
        r#"fn main() {
            let output = std::process::Command::new(std::env::args().nth(1).unwrap())
                .stdin(std::process::Stdio::inherit()).output().unwrap();
            eprint!("Score = {}", String::from_utf8(output.stdout).unwrap());
        }"#,
    );
    let suite = |keys: &str| {
        package.write(
            "testcases/main.yml",
            &format!("type: Interactive\n{keys}\ncases: [{{in: '21'}}]"),
        )
    };
    for tester in [r"bin\tester.exe", r#"bin/tester "$SOLUTION" "$INPUT""#] {
        suite(&format!("score: max\ninteractor: {tester}"));
        package.contest("test main").expect(0, &["total score 42"]);
    }

    package
        .write("main.rs", r#"fn main() { println!("first"); std::io::stdin().lines().next(); }"#);
    package.install_program(
        "slow",
        r#"fn main() {
            std::thread::sleep(std::time::Duration::from_millis(1500));
            assert_eq!(std::io::stdin().lines().next().unwrap().unwrap(), "first");
        }"#,
    );
    suite("timelimit: 1s\ninteractor: bin/slow");
    package.contest("test main").expect(0, &["AC main"]);
}

#[test]
fn cases_may_be_as_powershell_writes_them() {
    let package = Package::new(DOUBLING);
    fs::create_dir_all(package.root.join("testcases/more")).unwrap();
    for (path, text) in
        [("1.in", "1"), ("1.out", "2"), ("testcases/more/2.in", "2"), ("testcases/more/2.out", "4")]
    {
        let marked = format!("\u{feff}{text}\r\n");
        let bytes = Vec::from_iter(marked.encode_utf16().flat_map(u16::to_le_bytes));
        fs::write(package.root.join(path), bytes).unwrap();
    }
    package.write(
        "testcases/main.yml",
        "type: Batch\nextend: [{type: Text, path: more, in: '*.in', out: '*.out'}]\n",
    );
    package.contest("case main 1.in 1.out").expect(0, &[]);
    package.contest("test main").expect(0, &["2/2 cases passed"]);
}

#[test]
fn a_file_is_replaced_once_another_program_has_closed_it() {
    let package = Package::new(DOUBLING);
    package.contest_with("case main", "1\n---\n2\n").expect(0, &[]);
    let suites = package.root.join("testcases");
    let held = File::open(suites.join("main.yml")).unwrap();
    let command = package.command(&["match", "main", "unchecked"]).spawn();
    let mut contest = Background(command.unwrap());
    // The new text waits in a file beside the old one, where it cannot replace that at once.
    eventually(|| {
        suites.read_dir().unwrap().count() > 1 || contest.0.try_wait().unwrap().is_some()
    });
    std::thread::sleep(std::time::Duration::from_millis(200));
    drop(held);
    assert!(contest.0.wait().unwrap().success());
    package.contest("test main").expect(0, &["RAN"]);
}
