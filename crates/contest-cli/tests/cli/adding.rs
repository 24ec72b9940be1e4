//! `contest new`.

use crate::support::Package;

const WORKSPACE: &str = r#"
== Cargo.toml
# About the package.

[package.metadata.cargo-compete.bin]
main = { problem = "https://example.com/main" } # The first.

# About the dependencies.
[dependencies]
== main.rs
fn main() { unfinished }
== compete.toml
test-suite = "{{ manifest_dir }}/testcases/{{ bin_alias }}.yml"
[template]
src = "fn main() { println!(\"mine\"); }\n"
"#;

#[test]
fn a_new_problem_builds_and_nothing_of_the_users_changes() {
    let package = Package::new(WORKSPACE);
    let before = package.read("Cargo.toml");
    let url = "https://codeforces.com/problemset/problem/118/A?locale=en";
    package.contest(&format!("new {url}")).expect(0, &["cf118_a for codeforces"]);
    let manifest = package.read("Cargo.toml");
    let mut lines = manifest.lines();
    assert!(before.lines().all(|old| lines.any(|line| line == old)), "{manifest}");
    assert!(
        manifest
            .contains("cf118_a = { problem = \"https://codeforces.com/contest/118/problem/A\" }")
    );
    package
        .contest("bundle cf118_a")
        .expect(0, &["// https://codeforces.com/contest/118/problem/A\n", "mine"]);
    package.contest("test cf118_a").expect(2, &["no cases"]);
    package.contest_with("case cf118_a", "x\n---\nmine\n").expect(0, &[]);
    package.contest("test codeforces/cf118_a.rs").expect(0, &[]);

    package.write("codeforces/cf118_a.rs", "// My work.");
    let suite = package.read("testcases/cf118_a.yml");
    package
        .contest("new https://codeforces.com/contest/118/problem/A")
        .expect(0, &["kept as it was"]);
    assert_eq!(
        [
            package.read("codeforces/cf118_a.rs"),
            package.read("testcases/cf118_a.yml"),
            package.read("Cargo.toml")
        ],
        ["// My work.".into(), suite, manifest]
    );
}

#[test]
fn names_templates_and_clashes() {
    let package =
        Package::new(&format!("{WORKSPACE}== templates/luogu.rs\nfn main() {{ /* luogu */ }}"));
    let table = [
        ("https://vijos.org/p/1001", "p1001 for vijos"),
        ("https://www.luogu.com.cn/problem/P1001", "luogu_p1001 for luogu"),
        ("https://www.luogu.com.cn/problem/P1001", "luogu_p1001 for luogu"),
        ("https://vijos.org/p/1001 --name second", "second for vijos"),
        ("https://example.org/a --name MAIN", "plain_MAIN for plain"),
        ("https://example.org/a --name MAIN", "plain_MAIN for plain"),
        ("https://example.org/build", "plain_build for plain"),
    ];
    for (arguments, phrase) in table {
        assert!(
            package.contest(&format!("new {arguments}")).expect(0, &[]).stdout.starts_with(phrase)
        );
    }
    assert!(package.read("luogu/luogu_p1001.rs").contains("/* luogu */"));
    let manifest = package.read("Cargo.toml");
    assert_eq!(manifest.matches("[[bin]]").count(), 6);
    for arguments in [
        "https://example.org/a --name ../up",
        "ftp://example.org/a",
        "https://atcoder.jp/contests/abc1",
        "https://leetcode.com/problems/a",
    ] {
        package.contest(&format!("new {arguments}")).expect(2, &["error"]);
    }
    assert_eq!(package.read("Cargo.toml"), manifest);
}

#[test]
fn many_at_once_and_some_interrupted_leave_a_valid_manifest() {
    let package = Package::new(WORKSPACE);
    package.write("Cargo.toml", &package.read("Cargo.toml").replace('\n', "\r\n"));
    let start = |n| {
        package
            .command(&["new", &format!("https://vijos.org/p/{n}")])
            .stdout(std::process::Stdio::null())
            .spawn()
            .unwrap()
    };
    for (n, mut child) in (0..24).map(start).collect::<Vec<_>>().into_iter().enumerate().rev() {
        if n % 3 == 2 {
            child.kill().unwrap();
        }
        child.wait().unwrap();
    }
    package.contest("bundle p0 --no-verify --judge plain").expect(0, &[]);
    assert!((0..24).filter(|n| n % 3 == 2).all(|n| start(n).wait().unwrap().success()));
    let manifest = package.read("Cargo.toml");
    assert_eq!(
        (manifest.matches("[[bin]]").count(), manifest.matches("vijos.org").count()),
        (25, 24)
    );
    assert_eq!(manifest.matches('\n').count(), manifest.matches("\r\n").count());
}
