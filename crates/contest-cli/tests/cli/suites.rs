//! The suite format, through `contest test` and `contest case`.

use crate::support::{Package, run};

const ECHO: &str = "== main.rs\nfn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }\n";

#[test]
fn the_whole_format_as_people_save_it() {
    let package = Package::new(ECHO);
    let suite = "---\nType: batch\ntimelimit: 1s 500ms\nmatch: exact\nauthor: ignored\ncases:\n  - in: &text |\n      a\n    out: *text\n  - in: 4\n    out: 4\n  \
        - in: ''\n    out: >\n  - in: '1.0'\n    out: '1.05'\n    match:\n      Float: {relative_error: ~, absolute_error: 1e-1}\n  - in: anything\n\
        extend:\n  - {type: Text, path: ./main, in: /in/*.txt, out: /out/*.txt}\n  - {type: Text, path: ./absent, in: '*', out: '*'}\n  - type: SystemTestCases";
    package.write("testcases/main.yml", &format!("\u{feff}{}", suite.replace('\n', "\r\n")));
    package.write("testcases/main/in/windows.TXT", "\u{feff}a\r\nb\r\n");
    package.write("testcases/main/out/windows.txt", "a\nb\n");
    package.write("testcases/main/in/unix.txt", "a\rb\n");
    package.write("testcases/main/out/unix.txt", "\u{feff}a\rb\r\n");
    package.write("testcases/main/in/deeper/ignored.txt", "");
    package.contest("test main").expect(
        0,
        &[
            "6/7 cases passed, and 1 only ran, with no answer to compare",
            "system test cases are skipped",
            "`*` matches no file in testcases/absent",
        ],
    );
    package.write("testcases/main/out/orphan.txt", "");
    package.contest("test main").expect(2, &["orphan.txt has no input file"]);
    for (text, phrase) in [
        ("type: Batch\ncases: []", "no cases"),
        ("type: Unsubmittable", "Unsubmittable"),
        ("match: Lines", "main.yml:1: `type` is missing"),
    ] {
        package.write("testcases/main.yml", text);
        package.contest("test main").expect(2, &[phrase]);
    }
}

#[test]
fn a_directory_made_by_cargo_compete() {
    let package = Package::new(&format!(
        "{ECHO}== Cargo.toml\n[package.metadata.cargo-compete.bin]\na = {{ name = \"main\", problem = {{ url = \"https://atcoder.jp/contests/abc1/tasks/abc1_a\" }} }}\n\
         == ../compete.toml\ntest-suite = \"../suites/{{{{ contest }}}}/{{{{ bin_alias | kebabcase }}}}.yml\"\n\
         == ../suites/abc1/a.yml\ntype: Batch\ncases: [{{in: a, out: a}}]"
    ));
    let mut command = package.command(&["test", "a", "--manifest-path", "package/Cargo.toml"]);
    run(command.current_dir(package.root.join("..")), "").expect(0, &["1/1 case passed"]);
}

#[test]
fn case_adds_a_paste_two_files_or_a_folder() {
    let package = Package::new(&format!("{ECHO}== in.txt\n---\n== out.txt\n---"));
    let before = "\u{feff}# Mine.\r\ntype: Batch\r\nmatch: Lines\r\ncases: []\r\nextend: []\r\n";
    package.write("testcases/main.yml", before);
    package.contest_with("case main", "1 2\r\n---\r\n1 2").expect(0, &["added case to"]);
    package.contest_with("case main", "1 2\n---\n1 2 \n\n").expect(0, &["already"]);
    package.contest("case main in.txt out.txt --name dashes").expect(0, &["added dashes"]);
    let after = package.read("testcases/main.yml");
    assert!(
        after.starts_with(&before[..before.find(" []").unwrap()])
            && after.ends_with("---\r\nextend: []\r\n"),
        "{after}"
    );
    package.contest("test main").expect(0, &["2/2 cases passed,"]);

    package.contest_with("case main", "a\n---\nb\n---\nc\n").expect(2, &["two files"]);
    package.contest("case main missing.txt").expect(2, &["missing.txt"]);
    package.write("data/1.in", "one");
    package.write("data/1.ans", "one\r\n");
    package.write("data/out/large.txt", &"7\n".repeat(100_000));
    package.contest("case main data").expect(2, &["large.txt has no input file"]);
    assert_eq!(package.read("testcases/main.yml"), after);

    package.write("data/in/large.txt", &"7\n".repeat(100_000));
    package.contest("case main data").expect(0, &["added 2 cases"]);
    package.contest("case main data").expect(0, &["it had 2 already"]);
    assert!(package.read("testcases/main.yml").len() < 500);
    package.contest("test main").expect(0, &["4/4 cases passed,"]);

    package.contest("case main --remove large").expect(0, &["deleted testcases/main/in/large.txt"]);
    package.contest("case main --remove 1").expect(0, &["removed 1 from"]);
    package.contest("case main --remove dash").expect(2, &["dashes"]);
    package.contest("test main").expect(0, &["2/2 cases passed,"]);
}

#[test]
fn case_names_the_rule_that_an_input_breaks() {
    let package = Package::new(&format!(
        "{ECHO}== testcases/main.input.txt\nversion 1\n\n[format]\nN\n\n[rules]\n1 <= N <= 9\n"
    ));
    let added = |input| package.contest_with("case main", input).expect(0, &["added"]).stderr;
    assert_eq!(added("9"), "");
    assert!(added("10").contains("N <= 9` in testcases/main.input.txt"));
    assert!(added("1 2").contains("does not fit the format"));
}
