//! Nothing in the shell, and no accident to a cached file, changes the program that is judged.

use crate::support::{Package, run};
use std::fs;
use std::os::unix::fs::PermissionsExt;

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
fn a_file_that_is_saved_while_a_checker_builds_counts_the_next_time() {
    let package = Package::new(SAVED_MEANWHILE);
    let compiler = package.root.join("rustc.sh");
    fs::set_permissions(&compiler, PermissionsExt::from_mode(0o755)).unwrap();
    let test = || run(package.command(&["test", "main"]).env("RUSTC", &compiler), "");
    test().expect(1, &["WA"]);
    test().expect(0, &["AC main"]);
    // Now only the module is saved meanwhile.
    package.write("check/part.rs", "pub const MORE: u8 = 3;");
    package.write("check/part.next", "pub const MORE: u8 = 1 + 1;");
    test().expect(1, &["WA"]);
    test().expect(0, &["AC main"]);
}
