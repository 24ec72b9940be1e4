//! The suite format, through `contest test` and `contest case`.

use crate::support::{Package, run};

const ECHO: &str = "== main.rs\nfn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }\n";

#[test]
fn faults_name_the_file_the_line_and_the_cause() {
    let package = Package::new(ECHO);
    let table = [
        ("", "main.yml:1: the file is empty"),
        ("type: Batch\nmatch: Lines\ncases: []", "no cases"),
        ("type: Unsubmittable", "Unsubmittable"),
        ("match: Lines", "main.yml:1: `type` is missing"),
        (
            "type: Batch\ncases:\n  - in: a\n    output: a",
            "main.yml:4: unknown key `output`; did you mean `out`?",
        ),
        ("type: Batch\ncases:\n  - in: a\n    result: a", "main.yml:4: unknown key `result`"),
        ("type: Batch\ncases:\n  - in: a\nout: a", "main.yml:4: `out` has no meaning here"),
        (
            "type: Batch\ntime_limit: 1s",
            "main.yml:2: unknown key `time_limit`; did you mean `timelimit`?",
        ),
        (
            "type: Batch\ncases:\n  - in: a\n    out: a\n    out: b",
            "main.yml:5: `out` appears twice",
        ),
        ("type: Batch\ncases:\n  - out: a", "main.yml:3: `in` is missing"),
        ("type: Batch\ncases:\n  - in: [1, 2]", "main.yml:3: expected text"),
        ("type: Batch\ntimelimit: soon", "main.yml:2: `soon` is not a time limit"),
        ("type: Batch\nmemorylimit: 64", "main.yml:2: `64` is not a size"),
        ("type: Batch\nmatch: Line", "main.yml:2: `Line` is not one of"),
        ("type: Batch\nmatch:\n  Float:\n    relative_eror: 1", "main.yml:4: unknown key"),
        ("type: Batch\ncases:\n  - in: \"a\n", "main.yml:3:"),
    ];
    for (text, phrase) in table {
        package.write("testcases/main.yml", text);
        package.contest("test main").expect(2, &[phrase]);
    }
}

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
        &["7/7 cases passed (1 with no answer to compare)", "system test cases are skipped"],
    );
    package.write("testcases/main/out/orphan.txt", "");
    package.contest("test main").expect(2, &["orphan.txt has no input file"]);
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
fn case_adds_a_paste_or_two_files() {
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
    assert_eq!(package.read("testcases/main.yml"), after);
}
