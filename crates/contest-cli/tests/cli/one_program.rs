//! What is tested is what is sent, and the caches follow content.

use crate::support::{Background, Package, eventually};
use std::fs::File;
use std::time::{Duration, SystemTime};

/// It passes only with the judge's flags, edition and variables. The judge's compiler keeps a log,
/// and waits while the file `hold` exists.
const PACKAGE: &str = r#"
== main.rs
fn main() { println!("{}", kit::answer(cfg!(judged) && std::env::var("JUDGED").is_ok())) }
== kit/lib.rs
/// The bundle drops this line.
pub fn answer(is_judged: bool) -> u8 { if is_judged { 42 } else { 1 } }
pub fn fail() {
    panic!("in the library")
}
== judges.toml
[plain]
flags = ["--cfg", "judged"]
env = { JUDGED = "1" }
compiler = "rustc.sh"
== rustc.sh
#!/bin/sh
here=$(dirname "$0")
[ "$1" = -vV ] && exec rustc -vV
echo start >> "$here/compiled"
if mv "$here/hold" "$here/held" 2>/dev/null; then
    while [ -e "$here/held" ]; do sleep 0.05; done
fi
rustc "$@"
status=$?
echo end >> "$here/compiled"
exit $status
== compiled
== testcases/main.yml
type: Batch
cases: [{name: only, in: "", out: "42"}]
"#;

fn package() -> Package {
    let package = Package::new(PACKAGE);
    package.make_executable("rustc.sh");
    package
}

fn compilations(package: &Package, stage: &str) -> usize {
    package.read("compiled").matches(stage).count()
}

/// As `mv` of an earlier draft does.
fn write_as_old(package: &Package, path: &str, text: &str) {
    package.write(path, text);
    let file = File::options().write(true).open(package.root.join(path)).unwrap();
    file.set_modified(SystemTime::now() - Duration::from_secs(3600)).unwrap();
}

#[test]
fn test_runs_the_bundle_and_bundle_compiles_nothing_more() {
    let package = package();
    package.contest("test main").expect(0, &["AC main"]);
    package.contest("bundle").expect(0, &["saved last", "1/1 case passed"]);
    assert_eq!(compilations(&package, "start"), 1);
    package.contest("test main --local").expect(1, &["got      1"]);

    write_as_old(&package, "kit/lib.rs", "pub fn answer(_: bool) -> u8 { 7 }");
    package.contest("test main --local").expect(1, &["got      7"]);
    package.contest("bundle main").expect(1, &["got      7", "--no-test"]);
    package.contest("bundle main --no-test").expect(0, &["only compiled", "{ 7 }"]);
    write_as_old(&package, "main.rs", "fn main() { println!(\"8\") }");
    package.contest("test main --local").expect(1, &["got      8"]);

    package
        .write("main.rs", "fn main() { let _ = env!(\"CARGO_MANIFEST_DIR\"); println!(\"42\") }");
    package.contest("test main").expect(0, &["cargo's build, not the bundle", "AC main"]);
}

#[test]
fn a_failure_of_the_tool_is_not_taken_for_code_that_cannot_be_bundled() {
    let package = package();
    package.write("target/contest/builds", "a file where a folder has to be");
    package.write("target/contest/work", "and another");
    let ran = package.contest("test main").expect(2, &["target/contest/"]);
    assert!(!ran.stdout.contains("cargo's build"), "{}", ran.stdout);
}

#[test]
fn messages_name_the_users_own_lines() {
    let package = package();
    let save = |main: &str| {
        package.write(
            "main.rs",
            &format!("#[cfg(test)]\nmod dropped {{\n}}\nfn main() {{\n    {main}\n}}\n"),
        );
        package.contest("test main")
    };
    save("let unused = dbg!(1); kit::fail()").expect(
        1,
        &["warning: unused variable", "--> main.rs:5:9", "[main.rs:5:18]", "at kit/lib.rs:4:5"],
    );
    package.contest("run main").expect(1, &["at kit/lib.rs:4:5", " ms ", "exit status 101"]);
    let before = compilations(&package, "start");
    save("let n: u8 = \"\";").expect(1, &["error[E0308]", "--> main.rs:5:17", "5 |     let n: u8"]);
    assert_eq!(compilations(&package, "start"), before + 1, "a plain mistake needs no second try");
    save("kit::answr(true);").expect(1, &["--> main.rs:5:10", "similar name"]);
    save("let a = 1 let b = 2;").expect(1, &["error: expected", "--> main.rs:5:1"]);
    package.write("kit/lib.rs", "pub const N: u8 = ;");
    save("kit::fail()").expect(1, &["error: expected", "--> kit/lib.rs:1:19"]);
}

#[test]
fn a_size_limit_only_warns_a_test_and_unix_only_code_fails_it() {
    let package = package();
    let judges = package.read("judges.toml") + "system = 'windows'\nsource-limit = '10 B'\n";
    package.write("judges.toml", &judges);
    package.contest("test main").expect(0, &["limit of 10 B"]);
    package.write("main.rs", "pub use std::os::unix;\nfn main() { println!(\"42\") }");
    package.contest("test main").expect(1, &["main.rs:1:14", "plain uses Windows"]);
}

#[test]
fn a_compiler_that_outlives_the_tool_replaces_no_program() {
    let package = package();
    package.write("hold", "");
    let killed = Background(package.command(&["bundle", "main"]).spawn().unwrap());
    eventually(|| package.root.join("held").exists());
    drop(killed);

    let right = package.read("main.rs");
    package.write("main.rs", "fn main() { println!(\"0\") }");
    package.contest("test main").expect(1, &["got      0"]);
    std::fs::remove_file(package.root.join("held")).unwrap();
    eventually(|| compilations(&package, "end") == 2);
    package.contest("test main").expect(1, &["got      0"]);
    package.write("main.rs", &right);
    package.contest("test main").expect(0, &["AC main"]);
}
