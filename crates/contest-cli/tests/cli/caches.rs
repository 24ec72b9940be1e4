//! Nothing in the shell, and no accident to a cached file, changes the program that is judged.

use crate::support::{Package, run};
use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::MAIN_SEPARATOR;
use std::path::{Path, PathBuf};

const SUITE: &str =
    "== testcases/main.yml\ntype: Batch\ncases: [{name: only, in: '', out: '42'}]\n";

#[test]
fn the_compiler_has_none_of_the_shells_variables() {
    let package = Package::new(&format!("== main.rs\n{SUITE}"));
    let test_with = |name: &str| run(package.command(&["test", "main"]).env(name, "1"), "");
    package.write(
        "main.rs",
        "fn main() { println!(\"{}\", option_env!(\"LOCAL\").map_or(7, |_| 42)) }",
    );
    test_with("LOCAL").expect(1, &["7"]);
    package.write("main.rs", "#![feature(never_type)]\nfn main() { println!(\"42\") }");
    if !run(&mut package.program("rustc", &["-V"]), "").stdout.contains("nightly") {
        test_with("RUSTC_BOOTSTRAP").expect(1, &["E0554"]);
    }
}

/// The compiler plays the user, who saves each `NAME.next` as `NAME.rs` just after it has been read.
const SAVED_MEANWHILE: &str = r#"
== main.rs
fn main() { println!("42") }
== kit/lib.rs
pub const WANTED: u8 = 1;
== kit/lib.next
pub const WANTED: u8 = 40;
== check/main.rs
mod part;
fn main() {
    let output = std::fs::read_to_string(std::env::args().nth(2).unwrap()).unwrap();
    std::process::exit(i32::from(output.trim().parse() != Ok(kit::WANTED + part::MORE)));
}
== check/part.rs
pub const MORE: u8 = 1;
== check/part.next
pub const MORE: u8 = 2;
== rustc.sh
#!/bin/sh
here=$(dirname "$0")
rustc "$@" || exit
save() { [ ! -e "$here/$1.next" ] || mv "$here/$1.next" "$here/$1.rs"; }
case "$*" in
    *"--crate-name kit "*) save kit/lib ;;
    *--crate-name=tool*) save check/part ;;
esac
== testcases/main.yml
type: Batch
checker: check/main.rs
cases: [{name: only, in: ''}]
"#;

#[test]
#[cfg_attr(windows, ignore = "its compiler is a shell script")]
fn a_file_that_is_saved_while_a_checker_builds_counts_the_next_time() {
    let package = Package::new(SAVED_MEANWHILE);
    let compiler = package.root.join("rustc.sh");
    package.make_executable("rustc.sh");
    let test = || run(package.command(&["test", "main"]).env("RUSTC", &compiler), "");
    test().expect(1, &["WA"]);
    test().expect(0, &["AC main"]);
    // Now only the module is saved meanwhile.
    package.write("check/part.rs", "pub const MORE: u8 = 3;");
    package.write("check/part.next", "pub const MORE: u8 = 1 + 1;");
    test().expect(1, &["WA"]);
    test().expect(0, &["AC main"]);
}

/// The judge wraps the submission, so the driver is built as a library and is not inlined.
const WITH_A_DRIVER: &str = r#"
== main.rs
fn answer() -> u8 { 42 }
driver::main!(answer);
== driver/Cargo.toml
[package.metadata.contest]
driver = true
== driver/lib.rs
pub fn show(answer: u8) { println!("{answer}") }
#[macro_export]
macro_rules! main { ($f:ident) => { fn main() { $crate::show($f()) } } }
== judges.toml
[plain]
declares = ["main"]
"#;

fn files_below(folder: &Path) -> Vec<PathBuf> {
    let Ok(entries) = folder.read_dir() else { return vec![folder.to_owned()] };
    entries.flat_map(|entry| files_below(&entry.unwrap().path())).collect()
}

#[test]
fn a_damaged_program_or_library_is_built_again() {
    let package = Package::new(&format!("{WITH_A_DRIVER}{SUITE}"));
    let test = |flags: &[&str]| {
        let mut command = package.command(&["test", "main"]);
        run(command.args(flags).env_remove("CONTEST_CRATE_CACHE"), "").expect(0, &["AC main"])
    };
    let damage = |ending: &str, change: fn(&mut Vec<u8>)| {
        let mut files = files_below(&package.root.join("target"));
        files.retain(|file| file.to_string_lossy().ends_with(ending));
        assert!(!files.is_empty(), "nothing ends with {ending}");
        for file in files {
            let mut bytes = fs::read(&file).unwrap();
            change(&mut bytes);
            fs::write(file, bytes).unwrap();
        }
    };
    test(&[]);
    test(&["--local"]);
    damage(&format!("{MAIN_SEPARATOR}main{EXE_SUFFIX}"), Vec::clear);
    test(&[]);
    test(&["--local"]);

    let cut: fn(&mut Vec<u8>) = |bytes| bytes.truncate(bytes.len() / 2);
    for change in [cut, |bytes| bytes.fill(0)] {
        damage(".rlib", change);
        package.write(
            "main.rs",
            &format!(
                "fn _edit{}() {{}}\n{}",
                package.read("main.rs").len(),
                package.read("main.rs")
            ),
        );
        assert!(!test(&[]).stdout.contains("cargo's build"));
    }
}

/// The library is of an older edition than the judge, so its generated file is read for the lints too.
const WITH_A_SCRIPT: &str = r#"
== main.rs
fn main() { println!("{}", kit::answer()) }
== kit/lib.rs
pub fn answer() -> u8 { include!(concat!(env!("OUT_DIR"), "/answer")) }
== kit/build.rs
fn main() {
    println!("cargo:rerun-if-changed=../answer");
    std::fs::copy("../answer", std::env::var("OUT_DIR").unwrap() + "/answer").unwrap();
}
== answer
42
== judges.toml
[plain]
edition = 2024
"#;

#[test]
fn a_bundle_follows_a_file_that_a_build_script_names() {
    let package = Package::new(WITH_A_SCRIPT);
    package.contest("bundle main --no-verify").expect(0, &["(42)"]);
    package.write("answer", "7");
    package.contest("bundle main --no-verify").expect(0, &["(7)"]);
}
