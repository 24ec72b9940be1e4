//! Nothing passes that the judge would refuse, and no fault of the jury is blamed on the solution.

use crate::support::{Package, run};

/// Prints `T0`, or first watches the clock beside enough threads of others to fill its one core.
const TUNED: &str = r#"
== main.rs
fn main() {
    let start = std::time::Instant::now();
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    while input == "late" && start.elapsed().as_millis() < 1060 {}
    println!("{}", std::env::var("T0").unwrap_or("unset".into()));
    eprintln!("Score = 999");
}
"#;

#[test]
fn variables_clocks_and_checkers() {
    let package = Package::new(TUNED);
    let suite = |text: &str| package.write("testcases/main.yml", &format!("type: Batch\n{text}"));
    let with_t0 = |arguments: &[&str]| run(package.command(arguments).env("T0", "shell"), "");

    suite("cases: [{in: a, out: unset}]");
    with_t0(&["test", "main"]).expect(0, &["AC main"]);
    assert_eq!(with_t0(&["run", "main"]).stdout, "unset\n");
    assert_eq!(with_t0(&["run", "main", "--param", "T0=7"]).stdout, "7\n");

    if cfg!(target_os = "linux") {
        suite("timelimit: 1s\ncases: [{in: late, out: unset}]");
        let busy = "core=$(taskset -pc $$ | grep -o '[0-9]*$'); taskset -pc $core $$ > /dev/null\n\
            while :; do :; done & trap \"kill $!\" EXIT; \"$0\" test main";
        let mut command = package.program("bash", &["-c", busy, env!("CARGO_BIN_EXE_contest")]);
        run(&mut command, "").expect(1, &["TLE", "only an idle machine can tell"]);
    }

    let scored = |script: &str, status, phrase| {
        package.write("vis.sh", &format!("[ $# = 2 ] || {{ echo usage; exit; }}\n{script}"));
        suite("score: max\nchecker: bash vis.sh\ncases: [{in: a, out: other}]");
        package.contest("test main").expect(status, &[phrase]);
    };
    scored(r"printf '\033[1mScore = 1,500\033[0m'", 0, "total score 1500");
    scored("echo 77", 0, "total score 77");
    scored("echo 'Score = 0'", 1, "the score is 0");
    scored("echo invalid", 2, "gave no line `Score = N`");
    scored("echo 'Score = NaN'", 2, "`NaN` is not a score");

    let checked = |head: &str, script: &str, status, phrase| {
        package.write("check.sh", script);
        suite(&format!("{head}\nchecker: bash check.sh\ncases: [{{in: a, out: right}}]"));
        package.contest("test main").expect(status, &[phrase]);
    };
    let partial = |credit| format!("echo 'partially correct ({credit}) meh' >&2; exit {credit}");
    checked("", &partial(0), 1, "partial credit");
    checked("", &partial(3), 1, "partial credit");
    checked("score: max", &partial(3), 0, "total score 3");
    let panic = "echo \"thread 'main' panicked at c.rs: index out of bounds\" >&2; exit 101";
    checked("", panic, 2, "the checker crashed");
    checked("", &format!("cmp -s \"$2\" \"$3\" && exit\n{panic}"), 1, "WA");
    checked("", "if then", 2, "the checker crashed");
}
