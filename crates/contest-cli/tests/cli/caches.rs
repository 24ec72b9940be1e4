//! Nothing in the shell, and no accident to a cached file, changes the program that is judged.

use crate::support::{Package, run};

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
