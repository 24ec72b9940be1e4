//! Other programs against a problem: copies with its URL, and `--solution`.

use crate::support::{Background, Package, eventually};
use std::fs::File;

const PACKAGE: &str = r#"
== Cargo.toml
[package.metadata.cargo-compete.bin]
double = { problem = "https://example.com/double" }
[[bin]]
name = "double"
path = "plain/double.rs"
== testcases/double.yml
type: Batch
timelimit: 60s
match: Lines
cases: [{in: "2\n", out: "4\n"}]
== testcases/double.input.txt
version 1
[format]
N
[rules]
1 <= N <= 100
"#;

fn solution(answer: &str) -> String {
    let reading = "std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap()";
    let main = format!("fn main() {{\nlet n: u8 = {reading};\nprintln!(\"{{}}\", {answer});\n}}");
    format!("// https://example.com/double\n{main}\n")
}

#[test]
fn a_copy_with_the_url_is_another_solution() {
    let package = Package::new(PACKAGE);
    package.write("plain/double.rs", &solution("n + n"));
    package.write("plain/v2.rs", &solution("n * n"));
    for name in ["plain/v2.rs", "v2.rs", "v2"] {
        package.contest(&format!("test {name}")).expect(0, &["AC v2.rs: 1/1"]);
    }
    assert!(!package.contest("test").expect(0, &["AC double:"]).stdout.contains("v2"));
    assert_eq!(package.contest_with("run", "3").expect(0, &["plain/v2.rs"]).stdout, "9\n");
    package.contest_with("run v2 --debug", "99").expect(1, &["with overflow"]);
    assert!(package.contest("bundle v2").expect(0, &["v2.rs for"]).stdout.contains("n * n"));
    package.contest("vet v2").expect(1, &["FOUND v2.rs: overflow at plain/v2.rs:4:"]);

    package.contest("vet double --solution plain/v2.rs").expect(1, &["\n      16\n"]);
    package.contest("test double --solution cat").expect(1, &["FAILED double (cat)"]);
    package.contest("vet double --solution cat").expect(1, &["no overflow checks", "WA"]);
    package.contest("test double --solution gone.rs").expect(2, &["cannot read gone.rs"]);

    let log = File::create(package.root.join("log")).unwrap();
    let mut watch = package.command(&["watch", "--port", "0"]);
    let _watch = Background(watch.stdout(log.try_clone().unwrap()).stderr(log).spawn().unwrap());
    eventually(|| package.read("log").contains("each solution that you save"));
    package.contest("bundle double -o submit.rs").expect(0, &[]);
    package.write("tries/v3.rs", &solution("n + 1"));
    eventually(|| package.read("log").contains("FAILED v3.rs"));
    assert!(!package.read("log").contains("submit.rs"));
}
