use super::*;

const CODE: &str = "input! {\n    s: Chars,\n}\n";

fn made(template: &str, title: &str, code: Option<&str>) -> String {
    let imports = code.map(|_| vec!["use proconio::input;", "use proconio::marker::Chars;"]);
    let url = &"https://example.com/a".parse().unwrap();
    let variables = Variables { url, title: Some(title), date: "2020-02-29" };
    body(template, variables, &Reading { imports: imports.unwrap_or_default(), code })
}

#[test]
fn the_code_finds_its_place_in_any_template() {
    let imports = "use proconio::input;\nuse proconio::marker::Chars;\n";
    let code = "    input! {\n        s: Chars,\n    }\n";
    let table = [
        (
            "use proconio::input;\n\nfn main() {\n    input! {\n        n: usize,\n    }\n    println!(\"{n}\");\n}\n",
            format!("{imports}\nfn main() {{\n{code}}}\n"),
        ),
        ("fn main() {\n    todo!();\n}\n", format!("{imports}\nfn main() {{\n{code}}}\n")),
        (
            "#![allow(unused)]\n#[fastout]\nfn main() {}",
            format!("#![allow(unused)]\n{imports}\n#[fastout]\nfn main() {{\n{code}}}"),
        ),
        (
            "use proconio::{input, marker::Chars};\nfn go() {\n    // é\n    // {{ input }}\n    end();\n}\n",
            format!(
                "use proconio::{{input, marker::Chars}};\nfn go() {{\n    // é\n{code}    end();\n}}\n"
            ),
        ),
        (
            "fn main() {\n    input!(mut n: u8, (a, b): (u8, u8));\n    let mut out = \"\\n\";\n    let sum = a + b;\n    show(sum);\n    fn f(n: u8) {}\n}\n",
            format!(
                "{imports}\nfn main() {{\n{code}    let mut out = \"\\n\";\n    fn f(n: u8) {{}}\n}}\n"
            ),
        ),
        (
            "fn solve() { input!(n: u8); }\nfn main() {\n    input!(t: u8);\n    for _ in 0..t { solve() }\n}\n",
            format!("{imports}\nfn solve() {{ input!(n: u8); }}\nfn main() {{\n{code}}}\n"),
        ),
        (
            "macro_rules! input { () => {} }\nfn main() {\n    {{input}}\n    input!();\n}\n",
            format!(
                "use proconio::marker::Chars;\n\nmacro_rules! input {{ () => {{}} }}\nfn main() {{\n{}}}\n",
                code.replace("input", "proconio::input")
            ),
        ),
        (
            "fn main() {\n    // {{ input }}\n    let answer = ;\n}\n",
            format!("{imports}\nfn main() {{\n{code}    let answer = ;\n}}\n"),
        ),
    ];
    for (template, expected) in table {
        let solution = made(template, "", Some(CODE));
        assert_eq!(solution.replace(&format!("{ALLOW_UNUSED}\n"), ""), expected);
        assert!(Reading::fits(template));
    }
    assert!(!Reading::fits("fn main() { let answer = ; }"));
}

#[test]
fn without_code_only_the_mark_goes() {
    let template =
        "fn main() {\n    // {{ input }}\n    input!(n: u8);\n    print!(\"{{n}} {{}}\");\n}\n";
    assert_eq!(made(template, "", None), template.replace("    // {{ input }}\n", ""));
}

#[test]
fn the_function_that_reads_may_have_unused_variables() {
    let solution = made("#[fastout]\nfn main() {}\n", "", Some(CODE));
    assert!(
        solution.contains("Chars;\n\n#[allow(unused_variables)]\n#[fastout]\nfn main"),
        "{solution}"
    );
    assert!(!made("#![allow(unused)]\nfn main() {}\n", "", Some(CODE)).contains(ALLOW_UNUSED));
    assert!(!made("fn main() {}\n", "", None).contains(ALLOW_UNUSED));
}

#[test]
fn the_mark_can_turn_usize1_off() {
    let template = "fn main() {\n    // {{ input no-usize1 }}\n}\n";
    assert!(Reading::forbids_usize1(template) && !Reading::forbids_usize1("// {{ input }}"));
    assert_eq!(
        made(template, "", Some(CODE)),
        made(&template.replace(" no-usize1", ""), "", Some(CODE))
    );
}

#[test]
fn a_title_stays_text_wherever_it_is_put() {
    let template = "//! {{ title }} {{url}} {{ date }}\n/* {{ title }} */\nfn main() { print!(\"{{ title }}\") }\n";
    assert!(
        made(template, "A - \"B\"", None)
            .starts_with("//! A - \"B\" https://example.com/a 2020-02-29\n")
    );
    for title in ["*/ x /*/", "\"); oops(\"{", "a\nb\\", "{{ input }}", "\u{202e}"] {
        let file = syn::parse_file(&made(template, title, None)).unwrap();
        let [syn::Item::Fn(main)] = &file.items[..] else { panic!("{title}") };
        assert_eq!(main.block.stmts.len(), 1);
    }
}

#[test]
fn a_template_is_used_or_mentioned_whatever_its_name() {
    let home = tempfile::tempdir().unwrap();
    for name in ["AtCoder.rs", "default.rs", "cf.rs", "notes.md"] {
        contest_base::files::write(&home.path().join("templates").join(name), name).unwrap();
    }
    let judges = contest_workspace::judge::Judges::load(home.path()).unwrap();
    let [atcoder, codeforces, leetcode] =
        ["atcoder", "codeforces", "leetcode"].map(|name| judges.named(name).unwrap());
    let templates = Templates::in_folder(home.path());
    let text = |judge| templates.text_for(judge, Some("configured")).unwrap();
    assert_eq!([text(atcoder), text(codeforces)], ["AtCoder.rs", "default.rs"]);
    assert_eq!(text(leetcode), crate::leetcode::PLACEHOLDER);

    assert_eq!(templates.note_on_unused(atcoder, &judges), None);
    let note = templates.note_on_unused(codeforces, &judges).unwrap();
    assert!(
        note.ends_with("cf.rs; this one's template would be templates/codeforces.rs"),
        "{note}"
    );
    assert!(!note.contains("notes.md") && !note.contains("default"), "{note}");
}

#[test]
fn only_code_that_the_template_made_is_untouched() {
    let template = "// {{ title }}, {{ date }}\nfn main() {}\n";
    let heading = "// https://example.com/a\n// A - Sum\n// My idea.\n";
    let solution = format!("{heading}\n{}", made(template, "A - Sum", None));
    assert_eq!(heading_if_untouched(&solution, template), Some(heading));
    for touched in [solution.replace("{}", "{ }"), solution.replace("// My", "my"), String::new()] {
        assert_eq!(heading_if_untouched(&touched, template), None);
    }
}

#[test]
fn reading_input_is_no_solution_yet() {
    let template =
        "/* {{ title }} */\nfn main() {\n    input!(n: u8);\n    println!(\"{n}\");\n}\n";
    let queries = "input! {\n    q: usize,\n}\nfor _ in 0..q {\n    input! {\n        kind: char,\n    }\n    \
                   match kind {\n        'a' => {}\n        _ => unreachable!(),\n    }\n}\n";
    for code in [None, Some(CODE), Some(queries)] {
        let solution = format!("// My idea.\n{}", made(template, "A - Sum", code));
        assert!(is_only_template(&solution, template), "{solution}");
        let begun = format!("{}    solve();\n}}\n", solution.strip_suffix("}\n").unwrap());
        assert!(!is_only_template(&begun, template), "{begun}");
    }
    assert!(!is_only_template(&made(template, "", None).replace("u8", "i8"), template));
    assert!(!is_only_template("", template));
}
