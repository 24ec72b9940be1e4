//! `contest vet`, on a solution with many planted faults.

use crate::support::Package;

/// The problem is the sum of a list, modulo 1000. The file `bug` picks the solution's fault, so
/// that one build serves all.
const PACKAGE: &str = r#"
== main.rs
fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let a: Vec<i64> = text.split_whitespace().skip(1).map(|word| word.parse().unwrap()).collect();
    let mut sum = a.iter().sum::<i64>() % 1000;
    match std::fs::read_to_string("bug").unwrap().trim() {
        "second" => sum += a[1] - a[1],
        "power" => sum += std::hint::black_box(a[0].pow(3)) * 0,
        "sample" => sum += (a.len() - 3).wrapping_add(1) as i64,
        "unreduced" => sum = a.iter().map(|x| x % 1000).sum(),
        "twice" if a.len() > 3 => println!("0"),
        "hog" if a.len() > 40 => sum += std::hint::black_box(vec![1_u8; 200 << 20])[9] as i64,
        bug if bug.starts_with("hash") => {
            let hash = a.iter().fold(i64::MAX, |hash, x| hash * 31 + x); // wraps
            std::hint::black_box(hash);
            if bug != "hash" && a.len() > 2 {
                std::hint::black_box(a.iter().product::<i64>());
            }
        }
        _ => {}
    }
    println!("{sum}");
}
== testcases/main.yml
type: Batch
timelimit: 60s
memorylimit: 100 MiB
match: Lines
cases:
  - name: sample
    in: "2\n3 4\n"
    out: "7\n"
"#;

const FACTS: &str = "version 2\n[format]\nN\n(A[i] for i = 1 .. N)\n\
                     [rules]\n1 <= N <= 50\n1 <= A[i] <= 10^9\n\
                     [output]\nlines 1\nmodulo 1000\n[unmet]\n";

#[test]
fn faults_are_found_without_answers() {
    let package = Package::new(PACKAGE);
    let vet = |bug: &str| {
        package.write("bug", bug);
        package.contest("vet main")
    };
    vet("none").expect(0, &["nothing found in 1 stored input", "no constraints in"]);
    vet("sample").expect(1, &["overflow at main.rs:8:", "a.len() - 3", "`// wraps`"]);

    package.write("testcases/main.input.txt", FACTS);
    vet("none").expect(0, &["OK main", " small and ", " largest inputs"]);
    assert!(!vet("hash").expect(0, &[]).stdout.contains("note"));
    vet("hash, then a product").expect(1, &["overflow at main.rs:16:", "product"]);
    vet("power")
        .expect(1, &["overflow at main.rs:7:", "a[0].pow(3)", "\n      1\n      2097152\n"]);
    vet("second").expect(1, &["panic at main.rs:6:", "input:\n      1\n      1\n"]);
    vet("unreduced").expect(1, &["a remainder in 0..1000"]);
    vet("twice").expect(1, &["printed 2 lines", "input:\n      4\n      1 1 1 1\n"]);
    vet("hog").expect(1, &["MLE", "too much memory"]);

    // An input that may be invalid neither fails nor is stored.
    package.write("bug", "second");
    package.write("testcases/main.input.txt", &format!("{FACTS}- N is even."));
    let suite = package.read("testcases/main.yml");
    let doubted = ["note: panic at main.rs:6:", "may be invalid", "unmet: N is even."];
    package.contest("vet main --store").expect(0, &doubted);
    assert_eq!(package.read("testcases/main.yml"), suite);

    package.write("testcases/main.input.txt", FACTS);
    package.contest("vet main --store").expect(1, &["stored as vet"]);
    package.contest("test main").expect(1, &["RE", "1/2 cases"]);

    // A rule that the right answer breaks is not held against the solution.
    package.write("testcases/main.input.txt", &FACTS.replace("modulo 1000", "modulo 5"));
    vet("none").expect(0, &["a rule for the output is not used"]);

    // This checker wants a small number, and its answers are of another kind than outputs.
    let checker =
        "grep -q best \"$3\" || exit 3\n[ $(cat \"$2\") -lt 50 ] || { echo too large; exit 1; }";
    package.write("check.sh", checker);
    package.write("testcases/main.input.txt", FACTS);
    package.write(
        "testcases/main.yml",
        &format!("{}checker: bash check.sh\n", suite.replace('7', "best")),
    );
    vet("none").expect(0, &["the checker needs answers"]);
    package.write("check.sh", &checker.replace("best", "."));
    vet("none").expect(1, &["WA", "too large"]);
    package.contest("test main --largest").expect(1, &["too large"]);

    // An interactor judges generated secrets, here those of a stress file with no constraints.
    std::fs::remove_file(package.root.join("testcases/main.input.txt")).unwrap();
    let generate =
        r#"pub fn generate(g: &mut crate::Gen) -> String { format!("1 {}", g.int(1..=90)) }"#;
    package.write("stress/main.rs", generate);
    package.write("talk.sh", "cat \"$1\"; exec >&-; read -r sum; [ $sum -lt 50 ]");
    let head = "type: Interactive\ntimelimit: 60s\ninteractor: bash talk.sh";
    package.write("testcases/main.yml", &format!("{head}\ncases: [{{in: 1 7}}]"));
    vet("none").expect(1, &["the stress file's", "input:\n      1 50\n"]);
    package.write("talk.sh", "cat \"$1\"; exec >&-; read -r sum");
    vet("none").expect(0, &["with the interactor", "starting with `1 90`"]);
}
