//! Planted bugs must be found, and shrunk to the smallest input that shows them.

use crate::support::Package;

const SUITE: &str = "# Mine.\ntype: Batch\nmatch: Lines\ncases:\n  - {in: \"1\\n5\\n\", out: \"5\\n\"} # Also mine.\n";

/// The problem is to add up a list. The file `bug` picks the solution's, so that one build serves all.
const PACKAGE: &str = r#"
== main.rs
fn main() {
    let lines = std::io::stdin().lines().take(2).map(Result::unwrap).collect::<Vec<_>>();
    let mut a = kit::numbers(&lines.join(" "));
    assert_eq!(a.remove(0), a.len() as i64);
    let (sum, sizes) = (a.iter().sum::<i64>(), a.iter().map(|x| x.abs()).sum::<i64>());
    let bug = std::fs::read_to_string("bug").unwrap();
    println!("{}", match bug.trim() {
        "overflow" => sizes as i32 as i64 - (sizes - sum),
        "negative" => sizes,
        "repeat" => std::collections::BTreeSet::from_iter(a).iter().sum(),
        "crash" if a.len() > 4 && a[3] > 76 => panic!("too long"),
        "third" => a.iter().take(2).sum(),
        "late once" if std::fs::create_dir("was late").is_ok() => loop { std::thread::park() },
        _ => sum,
    });
}
== bug
none
== stress/main.rs
use crate::{Gen, join};
pub fn generate(g: &mut Gen) -> String {
    let n = g.int(1..=30);
    format!("{n}\n{}", join(g.vec(n, |g| g.int(-2_000_000_000..=2_000_000_000))))
}
pub fn brute(input: &str) -> String {
    assert!(std::fs::read_to_string("bug").unwrap() != "brute", "a slip");
    kit::numbers(input)[1..].iter().sum::<i64>().to_string()
}
== kit/Cargo.toml
[lib]
path = "lib.rs"
crate-type = ["cdylib", "rlib"]
== kit/lib.rs
pub fn numbers(text: &str) -> Vec<i64> { text.split_whitespace().map(|word| word.parse().unwrap()).collect() }
"#;

fn package() -> Package {
    Package::new(&format!("{PACKAGE}== testcases/main.yml\n{SUITE}"))
}

#[test]
fn a_stress_file_finds_and_shrinks_each_bug() {
    let package = package();
    package.contest("stress --rounds 100").expect(0, &["main", "100 rounds passed", "slowest"]);
    assert!(package.contest("gen main --largest").expect(0, &[]).stdout.starts_with("30\n"));
    let table = [
        ("overflow", "WA", ["2", "147483648 2000000000"], "2147483648"),
        ("negative", "WA", ["1", "-1"], "-1"),
        ("repeat", "WA", ["2", "1 1"], "2"),
        ("crash", "main.rs:11", ["5", "0 0 0 77 0"], "77"),
    ];
    for (bug, shown, [length, list], answer) in table {
        package.write("bug", bug);
        package.write("testcases/main.yml", SUITE);
        package.contest("stress main --rounds 5000").expect(1, &[shown, "stored as stress-"]);
        let suite = package.read("testcases/main.yml");
        let case = format!("    in: |\n      {length}\n      {list}\n    out: |\n      {answer}\n");
        assert!(suite.starts_with(SUITE) && suite.ends_with(&case), "{suite}");
        package.contest("test main").expect(1, &["1/2 cases passed"]);
    }

    package.write("bug", "late once");
    package.write("testcases/main.yml", &format!("{SUITE}timelimit: 500ms\n"));
    package.contest("stress main --rounds 2").expect(0, &["2 rounds passed"]);
    assert!(package.root.join("was late").exists());

    package.write("testcases/main.yml", SUITE);
    package.write("bug", "brute");
    package.contest("stress main").expect(2, &["`brute` failed on seed", "a slip"]);
    package.write("stress/main.rs", "pub fn generate(");
    package.contest("stress main").expect(2, &["main.rs does not compile"]);
    std::fs::remove_file(package.root.join("stress/main.rs")).unwrap();
    package.contest("stress main").expect(2, &["skeleton", "`generate` and `brute`"]);
    package.contest("stress main").expect(2, &["`brute` failed", "not yet implemented"]);
    assert_eq!(package.read("testcases/main.yml"), SUITE);
    assert!(package.read("tests/stress.rs").contains("../stress/main.rs"));
    package.contest("match main unchecked").expect(0, &[]);
    let ran =
        package.contest("stress main --rounds 9").expect(0, &["only a crash", "9 rounds ran"]);
    assert!(!ran.stdout.contains("AC"));
}

#[test]
fn commands_checkers_and_interactors() {
    let package = package();
    std::fs::remove_file(package.root.join("stress/main.rs")).unwrap();
    package.write("gen.sh", "n=$(( ($1 * 37) % SIZE + 1 )); echo $n; seq -s ' ' $n");
    package.write("sum.sh", "tr ' ' '\\n' | awk 'NR > 1 { s += $1 } END { print s }'");
    let stress = |flags: &[&str]| {
        let arguments = [&["stress", "main", "--rounds", "9"], flags].concat();
        crate::support::run(&mut package.command(&arguments), "")
    };
    let commands = ["--gen", "sh gen.sh", "--brute", "sh sum.sh"];
    stress(&["--gen", "false", "--brute", "cat"]).expect(2, &["the generator failed"]);
    stress(&["--gen", "echo 1; echo 5", "--brute", "sh sum.sh"]).expect(2, &["the same input"]);
    package.write("bug", "third");
    stress(&commands).expect(1, &["seed 1,", "stored as stress-1"]);
    let smallest = "in: |\n      3\n      1 2 3\n";
    let stored = || package.read("testcases/main.yml");
    assert!(stored().ends_with(&format!("{smallest}    out: |\n      6\n")));

    // Where a program decides, a generator is enough.
    package.write("check.sh", r#"[ "$(sh sum.sh < "$1")" = "$(cat "$2")" ]"#);
    package.write("talk.sh", r#"cat "$1"; read said; [ "$(sh sum.sh < "$1")" = "$said" ]"#);
    for keys in ["type: Batch\nchecker: sh check.sh", "type: Interactive\ninteractor: sh talk.sh"] {
        package.write("testcases/main.yml", &format!("{keys}\ncases: []\n"));
        package.write("bug", "none");
        stress(&commands[..2]).expect(0, &["9 rounds passed"]);
        package.write("bug", "third");
        stress(&commands[..2]).expect(1, &["WA"]);
        assert!(stored().ends_with(smallest), "{}", stored());
    }
    stress(&[]).expect(2, &["fill in `generate`,"]);
    stress(&[]).expect(1, &["WA", "shrunk"]);

    package.write("testcases/main.yml", SUITE);
    stress(&[]).expect(2, &["has no `pub fn brute"]);
}

const PAGE: &str = r#"<html><head><meta property="og:url" content="https://atcoder.jp/contests/own1/tasks/own1_a" /></head>
<body><span class="h2">A - Tallest</span><p>Time Limit: 2 sec / Memory Limit: 1024 MiB</p>
<div id="task-statement"><span class="lang"><span class="lang-en">
<section><h3>Problem Statement</h3><p>Print the height of the tallest of <var>N</var> trees.</p></section>
<section><h3>Constraints</h3><ul><li><var>2 \leq N \leq 10^5</var></li><li><var>5 \leq H_i \leq 10^9</var></li>
<li>All input values are integers.</li></ul></section>
<section><h3>Input</h3><p>The input has this format:</p><pre><var>N</var>
<var>H_1</var> <var>H_2</var> <var>\ldots</var> <var>H_N</var>
</pre></section>
<section><h3>Output</h3><p>Print the answer.</p></section>
<section><h3>Sample Input 1</h3><pre>2
9 7
</pre></section><section><h3>Sample Output 1</h3><pre>9
</pre></section></span></span></div></body></html>"#;

#[test]
fn a_statements_constraints_leave_only_the_slow_solution_to_write() {
    let package = Package::new(
        "== Cargo.toml\n[dependencies]\nproconio = \"=0.5.0\"\n== main.rs\nfn main() {}",
    );
    package
        .contest_with("new https://atcoder.jp/contests/own1/tasks/own1_a --from -", PAGE)
        .expect(0, &[]);
    let first = "fn main() { proconio::input!(h: [u32]); println!(\"{}\", h[0]); }";
    package.write("atcoder/own1_a.rs", first);
    package.contest("stress own1_a").expect(2, &["fill in `brute`,"]);
    let path = "stress/own1_a.rs";
    package
        .write(path, &package.read(path).replace("todo!()", "h.iter().max().unwrap().to_string()"));
    package.contest("stress own1_a --rounds 500").expect(1, &["WA"]);
    let smallest = "    in: |\n      2\n      5 6\n    out: |\n      6\n";
    let suite = package.read("testcases/own1_a.yml");
    assert!(suite.ends_with(smallest), "{suite}");
}
