//! The top of a cargo-compete repository, with one package for each contest.

use super::{folder, save_last};
use crate::support::Package;

const TASKS: &str = "https://atcoder.jp/contests";

const REPOSITORY: &str = r#"
== compete.toml
test-suite = "{{ manifest_dir }}/testcases/{{ bin_alias }}.yml"

[template]
src = 'fn main() { println!("{}", env!("CARGO_PKG_NAME")); }'

[template.new]
edition = "2021"
profile = '''
[dev]
opt-level = 1
'''
dependencies = '''
# Nothing yet.
'''

[template.new.copy-files]
"./notes.txt" = "docs/notes.txt"

[new]
kind = "cargo-compete"
platform = "atcoder"
path = "./src/{{ contest | default: 'problems' }}"
== notes.txt
Mine.
"#;

#[test]
fn every_command_works_at_the_top() {
    let top = folder(REPOSITORY);
    for task in ["abc498/tasks/abc498_a", "abc499/tasks/abc499_a", "abc499/tasks/abc499_b"] {
        top.contest(&format!("new {TASKS}/{task}")).expect(0, &[]);
    }
    let expected = r#"[package]
name = "abc499"
version = "0.1.0"
edition = "2021"

[package.metadata.cargo-compete.bin]
abc499-a = { alias = "a", problem = "https://atcoder.jp/contests/abc499/tasks/abc499_a" }
abc499-b = { alias = "b", problem = "https://atcoder.jp/contests/abc499/tasks/abc499_b" }

[profile.dev]
opt-level = 1

[dependencies]

[[bin]] # abc499-a
name = "abc499-a"
path = "src/bin/a.rs"

[[bin]] # abc499-b
name = "abc499-b"
path = "src/bin/b.rs"
"#;
    assert_eq!(top.read("src/abc499/Cargo.toml"), expected);
    assert_eq!(top.read("src/abc499/docs/notes.txt"), "Mine.\n");

    let case = |name: &str, answer: &str, suite: &str| {
        top.contest_with(&format!("case {name}"), &format!("\n---\n{answer}")).expect(0, &[suite]);
    };
    case("a", "abc499", "abc499/testcases/a.yml");
    case("abc499_b", "another", "abc499/testcases/b.yml");
    case("src/abc498/src/bin/a.rs", "abc498", "abc498/testcases/a.yml");
    // A solution that is still its template would be skipped.
    for source in ["src/abc499/src/bin/a.rs", "src/abc499/src/bin/b.rs"] {
        top.write(source, &top.read(source).replace("println!", "let _begun = 1; println!"));
    }
    let tested = top.contest("test abc499").expect(1, &["abc499-a", "abc499-b"]);
    assert!(!tested.stdout.contains("abc498"), "{}", tested.stdout);
    top.contest("bundle abc499").expect(2, &["2 problems", "abc499-a, abc499-b"]);
    save_last(&top, "src/abc498/src/bin/a.rs");
    top.contest("bundle").expect(0, &["abc498-a, the solution saved last", "abc498_a"]);
    top.contest("completions --names").expect(0, &["abc498\nabc498-a\nabc499\n"]);

    top.write("src/abc499/Cargo.toml", "[package");
    top.contest("test").expect(2, &["abc498-a", "abc499/Cargo.toml"]);
}

#[test]
fn problems_get_cargo_competes_names() {
    let top = folder(REPOSITORY);
    for (url, source) in [
        ("https://codeforces.com/problemset/problem/118/C1", "src/118/src/bin/c1.rs"),
        ("https://yukicoder.me/problems/no/9001", "src/problems/src/bin/9001.rs"),
        ("https://atcoder.jp/contests/abc042/tasks/arc058_a", "src/abc042/src/bin/arc058_a.rs"),
        ("https://atcoder.jp/contests/abc042/tasks/abc042_a", "src/abc042/src/bin/a.rs"),
        (
            "https://atcoder.jp/contests/abc042/tasks/abc042_a --name fast",
            "src/abc042/src/bin/fast.rs",
        ),
        ("https://example.com/contest/../problem/A", "src/plain/src/bin/"),
        ("https://leetcode.com/problems/two-sum", "src/leetcode/src/bin/two_sum.rs"),
    ] {
        top.contest(&format!("new {url}")).expect(0, &[source]);
    }
    assert!(top.read("src/118/Cargo.toml").contains("contest118-c1 = { alias = \"c1\","));
    let driver = "leetcode-driver = { path = \"../../crates/leetcode-driver\" }";
    assert!(top.read("src/leetcode/Cargo.toml").contains(driver));
    assert!(top.read("crates/leetcode-driver/src/lib.rs").contains("macro_rules!"));

    std::fs::rename(top.root.join("src/abc042"), top.root.join("done")).unwrap();
    top.contest(&format!("new {TASKS}/abc042/tasks/abc042_a"))
        .expect(0, &["done/src/bin/a.rs", "kept"]);
    top.contest(&format!("new {TASKS}/abc042/tasks/abc042_b")).expect(0, &["done/src/bin/b.rs"]);
}

#[test]
fn the_older_template_makes_a_member_of_the_workspace() {
    let top = folder(
        r#"
== compete.toml
test-suite = "./testcases/{{ contest }}/{{ problem | kebabcase }}.yml"
[new]
platform = "atcoder"
path = "./{{ package_name }}"
[new.template]
lockfile = "./template.lock"
dependencies = { kind = "manifest-file", path = "./template.toml" }
src = { kind = "file", path = "./template.rs" }
== template.toml
[dependencies]
proconio = "=0.5.0" # Mine.
[dependencies.rand]
version = "0.8"
== template.rs
fn main() { /* mine */ }
== template.lock
# Locked.
"#,
    );
    top.write("Cargo.toml", "[workspace]\r\nmembers = [\r\n    \"abc1\",\r\n]\r\n");
    top.contest(&format!("new {TASKS}/abc2/tasks/abc2_a")).expect(0, &[" testcases/abc2/a.yml"]);
    let members = "[workspace]\r\nmembers = [\r\n    \"abc1\",\r\n    \"abc2\",\r\n]\r\n";
    assert_eq!(top.read("Cargo.toml"), members);
    let manifest = top.read("abc2/Cargo.toml");
    let dependencies = "[dependencies]\nproconio = \"=0.5.0\" # Mine.\n\n[dependencies.rand]\n";
    assert!(
        manifest.contains("edition = \"2018\"") && manifest.contains(dependencies),
        "{manifest}"
    );
    assert!(top.read("abc2/src/bin/a.rs").contains("/* mine */"));
    assert_eq!(top.read("abc2/Cargo.lock"), "# Locked.\n");
}

#[test]
fn a_faulty_compete_toml_makes_nothing() {
    for (old, new, cause) in [
        ("./src/", "{% if contest %}x{% endif %}/", "`new.path` has a `{% ... %}` tag"),
        ("default: 'problems'", "split: 'c'", "unsupported filter"),
        ("{{ bin_alias }}", "{% raw %}", "`test-suite` has"),
        ("./notes.txt", "./missing.txt", "missing.txt"),
        ("[dev]", "[dev", "cannot understand `profile`"),
        ("path = ", "other = ", "no `[new] path`"),
    ] {
        let top = folder(&REPOSITORY.replace(old, new));
        top.contest(&format!("new {TASKS}/abc1/tasks/abc1_a")).expect(2, &[cause]);
        assert_eq!(top.root.read_dir().unwrap().count(), 2, "{cause}");
    }
}

#[test]
fn a_library_at_the_top_keeps_its_examples_and_takes_no_contest() {
    let package = Package::new(
        r#"
== Cargo.toml
[package.metadata.cargo-compete.example]
sum = { name = "verify-sum", problem = { url = "https://judge.yosupo.jp/problem/aplusb" } }
[lib]
path = "library.rs"
== examples/verify-sum.rs
fn main() {}
== compete.toml
new.path = "{{ contest }}"
== abc1/Cargo.toml
[package]
name = "abc1"
metadata.cargo-compete.bin.abc1-a.problem = "https://atcoder.jp/contests/abc1/tasks/abc1_a"
"#,
    );
    let before = package.read("Cargo.toml");
    let added = package.contest("new https://judge.yosupo.jp/problem/aplusb");
    added.expect(0, &["examples/verify-sum.rs", "testcases/sum.yml"]);
    assert_eq!(package.read("Cargo.toml"), before);
    package.contest(&format!("new {TASKS}/abc2/tasks/abc2_a")).expect(0, &["abc2/src/bin/a.rs"]);
    package.contest("completions --names").expect(0, &["abc2-a\n", "verify-sum\n"]);
}
