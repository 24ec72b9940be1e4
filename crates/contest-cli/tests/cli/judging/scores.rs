//! A small heuristic task: name a divisor of N other than N. The larger it is, the more it scores.

use super::{cases, verdicts};
use crate::support::Package;
use serde_json::{Value, json};

/// The solution tries divisors up to the number in the file `effort`. `vis` and `tester` behave as
/// AtCoder's do: they take no further argument, and end with 0 even for an invalid output.
const TASK: &str = r#"
== main.rs
fn main() {
    let number = |text: String| text.trim().parse::<u64>().unwrap();
    let n = number(std::io::stdin().lines().next().unwrap().unwrap());
    let effort = number(std::fs::read_to_string("effort").unwrap());
    let divisor = (1..n.min(effort + 1)).filter(|d| n % d == 0).max().unwrap_or(n);
    println!("{divisor}");
    eprintln!("Score = {}", 1000 + divisor);
}
== vis.sh
[ $# = 2 ] || { echo "usage: vis INPUT OUTPUT"; exit; }
read -r n < "$1"; read -r d < "$2"
if ((d < n && n % d == 0)); then echo "Score = $d"; else echo "not a proper divisor"; echo "Score = 0"; fi
== tester.sh
read -r n
d=$(echo "$n" | "$@")
echo "$d"
echo "Score = $((d < n ? 10 * d : 0))" >&2
== points.sh
echo "points $(cat "$2").5 well done" >&2; exit 7
"#;

fn column(cases: &[Value], key: &str) -> Value {
    cases.iter().map(|case| case[key].clone()).collect()
}

#[test]
fn scores_from_every_source_are_measured_against_the_best() {
    let package = Package::new(TASK);
    let set = |head: &str, effort: u32| {
        let cases = "cases: [{in: '8'}, {in: '12'}, {in: '16'}, {in: '20'}]";
        package.write("testcases/main.yml", &format!("{head}\n{cases}"));
        package.write("effort", &effort.to_string());
    };
    let by_vis = "type: Batch\nscore: max\nchecker: bash vis.sh";
    set(by_vis, 100);
    package.contest("test main").expect(0, &["10 100.0%* #4", "total score 28,", "4 new bests"]);

    set(by_vis, 2);
    let report = package.contest("test main --json").expect(0, &[]).stdout;
    let problem = &serde_json::from_str::<Value>(&report).unwrap()["problems"][0];
    let judged = problem["cases"].as_array().unwrap();
    assert_eq!(column(judged, "best"), json!([4, 6, 8, 10]));
    assert_eq!((&judged[0]["score"], &judged[0]["percent"]), (&json!(2), &json!(50.0)));
    assert_eq!(package.read(judged[3]["output_file"].as_str().unwrap()), "2\n");
    assert_eq!(problem["score"]["total"], 8);
    assert_eq!(problem["score"]["history"][0]["total"], 28);
    package.contest("test main").expect(0, &["(last time 8), on average 32.1% of the best"]);

    let records = package.read("testcases/main.scores");
    package.contest("bundle main").expect(0, &["3/3 cases passed (only the first of the 4"]);
    assert_eq!(package.read("testcases/main.scores"), records);

    set(by_vis, 0);
    package.contest("test main").expect(1, &["0/4", "the score is 0", "not a proper divisor"]);

    let by_tester = "type: Interactive\nscore: max\ninteractor: bash tester.sh";
    for (head, score) in [
        ("type: Batch\nscore: min", json!(1004)),
        ("type: Batch\nscore: min\nchecker: bash points.sh", json!(4.5)),
        (by_tester, json!(40)),
    ] {
        set(head, 100);
        let judged = cases(&package, "", 0);
        assert_eq!((&judged[0]["score"], &judged[0]["best"]), (&score, &score), "{head}");
    }
    set(by_tester, 0);
    assert_eq!(verdicts(&package, "", 1), "WA WA WA WA");
    set("type: Interactive\nscore: max\ninteractor: '\"$SOLUTION\" 2> /dev/null'", 100);
    package.contest("test main").expect(1, &["there is no score"]);

    package.write("testcases/main.scores", "contest-scores 3\n");
    package.contest("test main").expect(2, &["main.scores:1:", "newer"]);
    assert_eq!(package.read("testcases/main.scores"), "contest-scores 3\n");
}
