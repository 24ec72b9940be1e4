//! Nothing that breaks a contest's rules is copied, opened or submitted.

use crate::support::{Package, run};
use crate::watching::{Watch, install_desktop};

const PACKAGE: &str = r#"
== Cargo.toml
[package.metadata.cargo-compete.bin]
main = { problem = "https://atcoder.jp/contests/abc1/tasks/abc1_a" }
== main.rs
fn main() { made::f(); mine::f(); }
== made/Cargo.toml
[package.metadata.contest]
model-written = true
== made/lib.rs
pub fn f() {}
== mine/lib.rs
pub fn f() {}
"#;

#[test]
fn model_written_code_is_sent_only_with_a_url_or_for_practice() {
    let package = Package::new(PACKAGE);
    let path = install_desktop(&package);
    let bundle = |flags: &[&str]| {
        let mut command = package.command(&["bundle", "main", "--no-verify"]);
        run(command.args(flags).env("PATH", &path).env("DISPLAY", ":0").env("BROWSER", "true"), "")
    };
    for flag in ["--copy", "--open", "--to-submit"] {
        let refused =
            bundle(&[flag]).expect(2, &["none for made (", "made/Cargo.toml", "--practice"]);
        assert_eq!(refused.stdout, "");
    }
    assert!(!package.root.join("clipboard").exists());
    let printed = bundle(&[]).expect(0, &["warning: a contest on atcoder", "fn main"]);
    assert_eq!(printed.stderr.lines().count(), 2, "{printed:?}");
    bundle(&["--copy", "--practice"]).expect(0, &["copied"]);
    bundle(&["--copy", "--judge", "luogu"]).expect(0, &["copied"]);

    let manifest = package.read("made/Cargo.toml");
    let published = "[package]\nrepository = \"https://example.com/made\"";
    package.write("made/Cargo.toml", &manifest.replace("[package]", published));
    bundle(&["--copy", "--minify"]).expect(0, &["copied", "bans obfuscation; see docs/rules.md"]);
    assert!(package.read("clipboard").contains("https://example.com/made"));
}

#[test]
fn watch_says_it_at_its_start_and_does_not_copy() {
    let package = Package::new(PACKAGE);
    let mut watch = Watch::start(&package, &[]);
    assert!(package.read("log").contains("a contest on atcoder or codeforces"));
    package.write("main.rs", "fn main() { made::f() }");
    assert!(watch.await_log("not copied").contains("made/Cargo.toml"));
    package.write("main.rs", "fn main() { mine::f() }");
    watch.await_log("copied with xclip");
}
