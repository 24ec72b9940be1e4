//! What the judge's compiler would refuse is refused here, whichever compiler stands in for it.

use crate::support::{Package, run};

/// No compiler of that version is installed, so the usual one stands in.
const OLD_JUDGE: &str = r#"
== main.rs
== judges.toml
[plain]
rustc = "1.66"
== testcases/main.yml
type: Batch
cases: [{name: only, in: "", out: "3"}]
"#;

const USES_ISQRT: &str =
    "#[cfg(test)]\nmod dropped {}\nfn main() {\n    println!(\"{}\", 10_u32.isqrt());\n}\n";

#[test]
fn an_item_that_is_newer_than_the_judge_is_a_compile_error() {
    let package = Package::new(OLD_JUDGE);
    package.write("main.rs", USES_ISQRT);
    let error = ["error: `isqrt` needs Rust 1.84.0, and plain has 1.66", "--> main.rs:4:27"];
    package.contest("test main").expect(1, &error);
    assert_eq!(package.contest("bundle main").expect(1, &error).stdout, "");

    package.write("main.rs", "fn main() {\n    match 1 { n if let 1 = n => {} _ => {} }\n}");
    package.contest("test main").expect(1, &["main.rs:2:17"]);

    let stand_in =
        "trait Root { fn isqrt(self) -> u32; }\nimpl Root for u32 { fn isqrt(self) -> u32 { 3 } }";
    package.write("main.rs", &format!("{USES_ISQRT}{stand_in}"));
    package.contest("test main").expect(0, &["your trait's method"]);
}

#[test]
#[cfg_attr(windows, ignore = "its compiler is a shell script")]
fn without_a_working_clippy_the_verdict_names_the_remedy() {
    let package = Package::new(OLD_JUDGE);
    package.write("main.rs", USES_ISQRT);
    package.install_script("rustc", "exec rustc \"$@\"");
    package.install_script("clippy-driver", "exit 0");
    for command in ["test", "bundle"] {
        let mut contest = package.command(&[command, "main"]);
        run(contest.env("RUSTC", package.root.join("bin/rustc")), "")
            .expect(0, &["not checked", "`rustup toolchain install 1.66 --profile minimal`"]);
    }
}

#[test]
#[cfg_attr(windows, ignore = "its compiler is a shell script")]
fn a_rust_that_is_too_old_gives_way_to_a_recent_one() {
    let package = Package::new(OLD_JUDGE);
    package.write("main.rs", "fn main() { println!(\"3\") }");
    package.write("rust-toolchain", "1.42.0\n");
    package
        .install_script("rustc", "[ \"$1\" = -vV ] && echo 'rustc 1.42.0 (b8cedc004 2020-03-09)'");
    for command in ["test", "bundle"] {
        let mut contest = package.command(&[command, "main"]);
        run(contest.env("RUSTC", package.root.join("bin/rustc")), "")
            .expect(0, &["rust-toolchain: rustc 1.42.0 is older than 1.63, so Rust 1."]);
    }
    assert!(!package.root.join("Cargo.lock").exists(), "the pinned cargo could not read it");
}
