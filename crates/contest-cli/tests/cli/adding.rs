//! `contest new`.

use crate::support::{Package, Ran, run};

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

pub const TEMPLATE: &str = r#"
== compete.toml
template.src = """
// {{ title }}, begun on {{ date }}
fn main() {
    proconio::input! { n: usize }
    println!("{n}");
}
"""
"#;

/// A made-up task, as a logged-in user gets it.
pub fn page(task: &str) -> String {
    format!(
        r#"<!DOCTYPE html><html><head>
<meta property="og:url" content="https://atcoder.jp/contests/abc1/tasks/{task}">
<script>var csrfToken = "hush";</script></head><body>
<span class="h2">A - Half</span><p>Time Limit: 2.5 sec / Memory Limit: 64 MiB</p>
<div id="task-statement">
<h3>Constraints</h3><ul><li><var>1 \le K \le 9</var></li><li><var>K</var> is an integer.</li></ul>
<h3>Input</h3><pre><var>K</var>
</pre>
<h3>Output</h3><p>Print half of it, with an absolute or relative error up to <var>10^{{-6}}</var>.</p>
<h3>Sample Input 1</h3><pre>3
</pre>
<h3>Sample Output 1</h3><pre>1.5
</pre></div></body></html>
"#
    )
}

#[test]
fn a_page_fills_in_a_task_and_is_not_kept() {
    let package = Package::new(TEMPLATE);
    let (new, page) = ("new https://atcoder.jp/contests/abc1/tasks/abc1_a", page("abc1_a"));
    package.write("cut.html", &page[..page.find("1.5").unwrap()]);
    package.contest(&format!("{new} --from cut.html")).expect(2, &["cut.html", "cut off"]);
    assert!(!package.root.join("atcoder").exists());

    let opened = |ran: Ran| {
        let mut paths = ran.stdout.lines().filter_map(|line| line.strip_prefix("open "));
        paths.any(|path| std::path::Path::new(path).is_absolute())
    };
    let with_editor = |line: &str, stdin: &str| {
        let mut command = package.command(&Vec::from_iter(line.split(' ')));
        run(command.env("CONTEST_EDITOR", "echo open"), stdin)
    };
    assert!(opened(with_editor(new, "").expect(0, &["(0 cases)"])));
    let (from, saved) =
        (format!("{new} --from -"), format!("\u{feff}{}", page.replace('\n', "\r\n")));
    package.contest_with(&from, &saved).expect(0, &["(1 case)", "float 1e-6"]);
    let solution = package.read("atcoder/abc1_a.rs");
    assert!(solution.contains("// A - Half, begun on 2") && solution.contains("k: "), "{solution}");
    let suite = package.read("testcases/abc1_a.yml");
    assert!(suite.contains("timelimit: 2s 500ms\nmemorylimit: 64 MiB\n") && !suite.contains('\r'));
    assert!(!(solution + &suite + &package.read("testcases/abc1_a.input.txt")).contains("hush"));
    assert!(!opened(with_editor(&from, &page).expect(0, &["kept as it was"])));
}
