//! Verification, limits, and where the bundle goes.

use crate::support::{Package, run};

const DOUBLE: &str = r#"
== Cargo.toml
[package.metadata.cargo-compete.bin]
main = { alias = "a", problem = "https://codeforces.com/contest/1/problem/A" }
== main.rs
fn main() {
    println!("{}", kit::double(if cfg!(ONLINE_JUDGE) { 21 } else { 1 }));
}
== kit/lib.rs
pub fn double(n: u8) -> u8 {
    n * 2
}
== kit/spare.rs
// Not yet a module.
== testcases/a.yml
type: Batch
cases: [{name: only, in: "", out: "42"}]
"#;

#[test]
fn the_bundle_is_run_as_its_judge_builds_it() {
    let package = Package::new(DOUBLE);
    let first = package
        .contest("bundle main")
        .expect(0, &["main for codeforces", "compiled with rustc", "1/1 case passed"]);
    assert!(
        first.stdout.starts_with(&package.read("main.rs")) && first.stderr.lines().count() == 1
    );
    for name in ["a", "main.rs", "MAIN"] {
        assert_eq!(package.contest(&format!("bundle {name}")).expect(0, &[]).stdout, first.stdout);
    }
    assert_eq!(
        package
            .contest("bundle main --judge plain")
            .expect(1, &["WA", "only", "expected 42", "got      2"])
            .stdout,
        ""
    );
    package.contest("bundle mian").expect(2, &["did you mean: main"]);
    package.contest("bundle main --judge atcodr").expect(2, &["did you mean: atcoder"]);

    package.write(
        "kit/lib.rs",
        "// A comment that the bundle drops.\n\npub fn double(n: u8) -> u8 {\n    n * 2.0\n}",
    );
    assert_eq!(
        package.contest("bundle main --judge plain").expect(1, &["lib.rs:4:7", "n * 2.0"]).stdout,
        ""
    );
    package.write("kit/lib.rs", "pub fn double(_: u8) -> u8 { 0 }");
    package.write("testcases/a.yml", "type: Batch\ncases: []");
    package.contest("bundle main").expect(0, &["only compiled"]);
}

#[test]
fn judges_toml_overrides_and_extends() {
    let package = Package::new(DOUBLE);
    let tidy = package.contest("bundle main --no-verify").expect(0, &["not verified"]).stdout;
    package.write(
        "judges.toml",
        &format!(
            "\u{feff}[codeforces]\r\nsource-limit = \"{} B\"\r\nrustc = \"1.7\"",
            tidy.len() - 1
        ),
    );
    package
        .contest("bundle main")
        .expect(0, &["minified", "standing in for 1.7", "1/1 case passed"]);
    package.write(
        "judges.toml",
        "[tiny]\nsource-limit = \"10 B\"\n[elsewhere]\ncompiler = \"no-such-rustc\"",
    );
    assert_eq!(
        package.contest("bundle main --judge tiny").expect(1, &["tiny's limit of 10 B"]).stdout,
        ""
    );
    package.contest("bundle main --judge elsewhere").expect(2, &["no-such-rustc"]);
    package.write("judges.toml", "[tiny]\nsource_limt = 1");
    package.contest("bundle main").expect(2, &["judges.toml", "line 2", "source_limt"]);
}

#[test]
fn a_changed_manifest_is_noticed() {
    let package = Package::new(DOUBLE);
    package.contest("bundle main --no-verify").expect(0, &["codeforces"]);
    package
        .write("Cargo.toml", &package.read("Cargo.toml").replace("codeforces.com", "example.com"));
    package.contest("bundle main --no-verify").expect(0, &["plain"]);
    package.write("src/bin/fresh.rs", "fn main() {}");
    package.contest("bundle fresh --no-verify").expect(0, &["fresh for plain"]);
}

#[test]
fn output_never_replaces_a_source() {
    let package = Package::new(DOUBLE);
    let others = ["README.md", "brute.rs", "checkers/main.rs"];
    others.iter().for_each(|path| package.write(path, "mine"));
    let sources = [
        "main.rs",
        "kit/../main.rs",
        "kit/lib.rs",
        "kit/spare.rs",
        "Cargo.toml",
        "testcases/a.yml",
    ];
    for path in sources.into_iter().chain(others) {
        let before = package.read(path);
        package
            .contest(&format!("bundle main --no-verify -o {path}"))
            .expect(2, &["not overwritten"]);
        assert_eq!(package.read(path), before);
    }
    for path in ["submit.rs", "submit.rs", "kit/submit.rs", "kit/submit.rs"] {
        assert_eq!(
            package
                .contest(&format!("bundle main --no-verify -o {path}"))
                .expect(0, &["written to"])
                .stdout,
            ""
        );
        assert!(package.read(path).contains("fn double"));
    }
    package.write("main.rs", "fn main() { oops }");
    package.contest("bundle main --judge plain -o submit.rs").expect(1, &["main.rs:1:13"]);
    assert!(package.read("submit.rs").contains("fn double"));
}

#[cfg(target_os = "linux")]
#[test]
fn copy_uses_the_desktop_or_the_terminal_or_says_why_not() {
    use base64::Engine;
    use std::os::unix::fs::PermissionsExt;
    let package = Package::new(DOUBLE);
    package.write("bin/xclip", "#!/bin/sh\ncat > clipboard.txt\n");
    std::fs::set_permissions(
        package.root.join("bin/xclip"),
        std::fs::Permissions::from_mode(0o755),
    )
    .unwrap();
    let copy = |wrapper: &str, arguments: &[&str], variable: &str| {
        let mut command = package.program(wrapper, arguments);
        for name in ["DISPLAY", "WAYLAND_DISPLAY", "TMUX", "STY", "SSH_TTY", "SSH_CONNECTION"] {
            command.env_remove(name);
        }
        command
            .env(variable, "set")
            .env("TERM", "xterm")
            .env("CONTEST", env!("CARGO_BIN_EXE_contest"));
        run(
            command.env(
                "PATH",
                format!("{}/bin:{}", package.root.display(), std::env::var("PATH").unwrap()),
            ),
            "",
        )
    };
    let line = "\"$CONTEST\" bundle main --no-verify --copy";
    let bundle = copy("setsid", &["--wait", "sh", "-c", line], "DISPLAY")
        .expect(0, &["copied with xclip"])
        .stdout;
    assert_eq!(package.read("clipboard.txt"), bundle);
    let sequence =
        format!("\x1b]52;c;{}\x07", base64::engine::general_purpose::STANDARD.encode(&bundle));
    copy("script", &["-qec", line, "/dev/null"], "SSH_TTY").expect(0, &[&sequence]);
    let in_screen = copy("script", &["-qec", line, "/dev/null"], "STY").expect(0, &["GNU screen"]);
    assert!(
        in_screen.stdout.replace("\x1b\\\x1bP", "").contains(&format!("\x1bP{sequence}\x1b\\"))
    );
    copy("setsid", &["--wait", "sh", "-c", line], "SSH_TTY")
        .expect(2, &["not copied", "no terminal"]);
}

#[test]
fn a_librarys_macro_raises_no_warning_in_the_solution() {
    let package = Package::new(
        "== main.rs\nfn main() { kit::bind!(x); println!(\"{x}\"); }\n== kit/lib.rs\n#[macro_export] macro_rules! bind { ($x:ident) => { let mut spare = (1); let $x = spare; } }",
    );
    for _ in 0..2 {
        package.contest("bundle main -o submit.rs").expect(0, &[]);
        run(&mut package.program("rustc", &["--edition=2021", "--deny=warnings", "submit.rs"]), "")
            .expect(0, &[]);
    }
}
