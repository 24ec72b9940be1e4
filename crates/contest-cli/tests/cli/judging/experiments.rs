//! Grids of parameters, and what `contest scores` makes of the stored runs.

use crate::support::{Package, run};
use serde_json::{Value, json};

/// The score is the input times `A`, plus `B`. Two folders each have a case `0000`.
const TASK: &str = r#"
== main.rs
fn main() {
    let number = |text: String| text.trim().parse::<u64>().unwrap();
    let param = |name| std::env::var(name).map_or(1, number);
    println!("{}", number(std::io::read_to_string(std::io::stdin()).unwrap()) * param("A") + param("B"));
}
== vis.sh
[ "$(cat "$2")" = 301 ] && exit 3
echo "Score = $(cat "$2")"
== one/0000.txt
10
== one/0100.txt
20
== two/0000.txt
30
== testcases/main.yml
type: Batch
score: max
checker: bash vis.sh
extend: [{type: Text, path: ../one, in: '*.txt'}, {type: Text, path: ../two, in: '*.txt'}]
== testcases/main.scores
contest-scores 1
run max 2026-01-31T09:30:00Z 5 3 3
"#;

#[test]
fn runs_are_kept_ranked_and_compared() {
    let package = Package::new(TASK);
    let json = |line: &str| -> Value {
        serde_json::from_str(&package.contest(line).expect(0, &[]).stdout).unwrap()
    };
    package.contest("test main --label <b>ase").expect(0, &["run 2", "no time limit is known"]);
    let source = package.read("main.rs");
    package.write("main.rs", &format!("// changed\n{source}"));

    let grid = package.contest("test main --param A=2,1 --param B=0,5");
    let grid = grid.expect(0, &["[1/4] A=2 B=0: 3/3 cases passed, total score 120; about"]).stdout;
    let first = grid.lines().skip_while(|line| !line.starts_with("rank")).nth(1).unwrap();
    assert!(first.contains("4 100.00%") && first.ends_with("A=2 B=5"), "{grid}");
    let outputs = "target/contest/outputs/solutions/main";
    for (file, output) in [("0000", "15\n"), ("0000-2", "35\n"), ("best/0000-2", "65\n")] {
        assert_eq!(package.read(&format!("{outputs}/{file}.txt")), output);
    }

    let runs = json("scores main --json")["runs"].take();
    assert_eq!((&runs[0]["total"], &runs[0]["percent"]), (&json!(5), &Value::Null));
    assert_eq!(runs[3]["params"], json!({"A": "2", "B": "5"}));
    let percent = 100.0 * (11.0 / 25.0 + 21.0 / 45.0 + 31.0 / 65.0) / 3.0;
    assert!((runs[1]["percent"].as_f64().unwrap() - percent).abs() < 1e-9);
    let comparison = json("scores main <b>ase 4 --json")["comparison"].take();
    assert_eq!([&comparison["wins"], &comparison["losses"]], [3, 0]);
    assert_eq!(comparison["score"]["mean"], 24.0);
    package.contest("scores main 4 <b>ase --html page.html").expect(0, &["3 losses", "2 is worse"]);
    let page = package.read("page.html");
    assert!(page.contains("&lt;b&gt;ase") && page.matches("<svg").count() == 2, "{page}");
    package.contest("scores main --html main.rs").expect(2, &["no web page"]);
    package.contest("scores main 1 2").expect(2, &["too old"]);
    assert_eq!(package.contest("scores main --source 2").stdout, source);

    package.contest("test main --case 00* --param B=2").expect(0, &["2/2 cases", "with B=2"]);
    package.contest("test main --case 9*").expect(2, &["no case is named `9*`"]);
    // The checker fails on the last case, after two new bests.
    package.contest("test main --param A=10 -j1").expect(2, &["101 100.0%*"]);
    assert_eq!(json("test main --json")["problems"][0]["cases"][0]["best"], 101);

    let git = |arguments: &[&str]| run(&mut package.program("git", arguments), "").stdout;
    git(&["init"]);
    assert!(git(&["check-attr", "merge", "testcases/main.scores"]).contains("union"));
}

#[test]
fn a_range_of_seeds_gives_files() {
    let package = Package::new(
        "== main.rs\nfn main() {}\n== testcases/main.yml\ntype: Batch\n\
         == testcases/main.input.txt\nversion 1\n[format]\nN\n[rules]\n1 <= N <= 100",
    );
    package.contest("gen main --seed 0..3 -o in").expect(0, &["wrote 3 inputs"]);
    assert_eq!(package.read("in/0002.txt"), package.contest("gen main --seed 2").stdout);
    assert!(!package.root.join("in/0003.txt").exists());
    package.write("in/0001.txt", "mine");
    package.contest("gen main --seed 0..=1 -o in").expect(2, &["0001.txt has another input"]);
    package.contest("gen main --seed 3..3").expect(2, &["empty"]);

    package.contest("gen main --seed 0..3").expect(2, &["-o DIR"]);
    package.write("testcases/main.yml", "type: Batch\nscore: max\n");
    package.contest("gen main --seed 0..3").expect(0, &["added"]);
    assert_eq!(package.read("testcases/main/in/0000.txt"), package.read("in/0000.txt"));
}
