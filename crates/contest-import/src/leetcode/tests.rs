//! Made-up pages of each shape. `tests/cli/leetcode.rs` compiles and runs what they give.

use super::*;
use contest_statement::leetcode::signature;

fn page(text: &str) -> Page {
    Page::read(text, None).unwrap()
}

fn function(header: &str) -> String {
    format!("impl Solution {{\n    {header} {{\n        \n    }}\n}}\n")
}

fn class(name: &str, headers: &[&str]) -> String {
    let functions: Vec<_> = headers.iter().map(|it| format!("    fn {it} {{\n    }}\n")).collect();
    format!("struct {name} {{\n}}\nimpl {name} {{\n{}}}\n", functions.concat())
}

#[test]
fn an_example_that_does_not_fit_is_skipped_by_name() {
    let table = [
        ("Input: a = [1,...], b = 2\nOutput: 1", "cannot read a value from `[1,...]"),
        ("Input: a = [1]\nOutput: 1", "it has 1 argument, but the code takes (a, b)"),
        ("Input: a = [\"x\"], b = 2\nOutput: 1", "its `a` is no `Vec<i32>`"),
        ("Input: a = [1], b = 2\nOutput: [1]", "its answer is not of the type"),
        ("Input: a = [1], b = 2", "it has no `Output`"),
        ("(a picture)", "it has no `Input`"),
    ];
    let starter = function("pub fn f(a: Vec<i32>, b: i32) -> i32");
    for (example, cause) in table {
        let found = page(&format!(
            "Example 1:\n{example}\nExample 2:\nInput: b = 4, a = [3]\nOutput: 7\n{starter}"
        ));
        assert_eq!(found.samples, [("[3]\n4\n".into(), "7\n".into())]);
        let [warning] = &found.notes[..] else { panic!("{:?}", found.notes) };
        assert!(
            warning.text().starts_with(&format!("example 1 is skipped: {cause}")),
            "{warning:?}"
        );
    }
    assert!(page(&starter).notes[0].text().contains("no example was found"));
}

#[test]
fn a_design_example_has_to_fit_the_class() {
    let starter = class("Jar", &["new() -> Self", "add_all(&self, n: i32)"]);
    let read = |arguments: &str, results: &str| {
        page(&format!("Input\n[\"Jar\",\"addAll\"]\n{arguments}\nOutput\n{results}\n{starter}"))
    };
    assert_eq!(read("[[],[1]]", "[null,null]").samples.len(), 1);
    assert!(read("[[],[1]]", "[null]").notes[0].text().contains("differ in length"));
    assert!(read("[[],[]]", "[null,null]").notes[0].text().contains("call 2: it has 0 arguments"));
}

#[test]
fn the_examples_tell_a_codec_from_a_design_class() {
    let starter = class(
        "Codec",
        &["new() -> Self", "pack(&self, n: i32) -> String", "unpack(&self, s: String) -> i32"],
    );
    assert!(page(&format!("Input: n = 1\nOutput: 1\n{starter}")).code.contains("codec.unpack(s)"));
    let calls = "Input\n[\"Codec\",\"pack\"]\n[[],[1]]\nOutput\n[null,\"1\"]\n";
    assert!(page(&format!("{calls}{starter}")).code.contains("Codec::new(), pack(n), unpack(s)"));
}

#[test]
fn the_sites_functions_are_read_from_comments_or_the_statement() {
    let method = function("pub fn find(&self, n: i32) -> i32");
    let table = [
        (
            "// The API probe is defined.\n// probe(depth:i32)-> bool;",
            "fn probe(&self, depth: i32) -> bool",
        ),
        ("/* The API:\n  fn ask(word:String)->int; */", "fn ask(&self, word: String) -> i32"),
        ("You have `long weigh(int a, int b)`.", "fn weigh(&self, a: i32, b: i32) -> i64"),
        ("// The API has_ice is defined for you.", "fn has_ice(&self, value: i32) -> bool"),
        ("Call isDry(day) at most O(n) times.", "fn isDry(&self, day: i32) -> bool"),
        ("调用 wet(day) 判断是否下雨。", "fn wet(&self, day: i32) -> bool"),
        ("Call depth(day), which gives a number.", "fn depth(&self, day: i32) -> i32"),
    ];
    for (words, header) in table {
        let found = page(&format!("{words}\nInput: n = 3, secret = 2\nOutput: 2\n{method}"));
        assert!(found.code.contains(header), "{}", found.code);
        assert_eq!(found.code.matches("fn ").count(), 2, "{}", found.code);
        assert!(found.samples.is_empty() && found.notes[0].text().contains("no example is stored"));
    }
    let free = function("pub fn last_dry(n: i32) -> i32");
    let found = page(&format!("Call leaks(day).\nInput: n = 3, hole = 2\nOutput: 1\n{free}"));
    assert!(found.code.contains("fn leaks(day: i32) -> bool"), "{}", found.code);
}

#[test]
fn a_type_that_a_comment_defines_becomes_a_stand_in() {
    let comment = "/*\n#[derive(Clone)]\nstruct Span {\n    pub end: i32\n}\nimpl Span {\n}\n*/\n";
    let code = page(&format!("{comment}{}", function("pub fn f(spans: Vec<Span>) -> i32"))).code;
    let (own, sites) = code.split_once("site!").unwrap();
    assert!(
        !own.contains("struct") && sites.contains("#[derive(Clone)]\n    struct Span {"),
        "{code}"
    );
}

#[test]
fn the_rule_is_said_and_a_flag_overrides_it() {
    let text = format!("Return them in any order.\n{}", function("pub fn f() -> Vec<f64>"));
    let found = page(&text);
    assert_eq!(found.rule, Rule::Values(Order::Outer));
    assert!(found.notes[1].text().contains("the rule is `any-order`"));
    assert_eq!(Page::read(&text, Some(Order::Fixed)).unwrap().rule, Rule::Values(Order::Fixed));
}

#[test]
fn starter_code_is_known_until_a_method_is_written() {
    let code = page(&class("Jar", &["new() -> Self", "add(&self, n: i32)"])).code;
    assert!(is_starter(&code));
    assert!(!is_starter(&code.replacen("todo!()", "Self {}", 1)));
    assert!(!is_starter("fn main() {}"));
}

#[test]
fn a_keyword_becomes_a_raw_name() {
    let starter = function("pub fn weigh(box: Vec<i32>, mut type: i32) -> i32");
    let found = page(&format!("Input: type = 3, box = [1]\nOutput: 3\n{starter}"));
    assert!(found.code.contains("weigh(r#box: Vec<i32>, mut r#type: i32)"), "{}", found.code);
    assert!(found.code.contains("main!(Solution::weigh(r#box, r#type))"), "{}", found.code);
    assert_eq!(found.samples[0].0, "[1]\n3\n");
}

#[test]
fn a_pastes_own_items_are_kept_or_named() {
    let own = "use std::{\n    cmp,\n};\n\nconst OPEN: [char; 2] = [\n    '{', '(',\n];\n\n#[inline]\nfn twice(n: i32) -> i32 {\n    2 * n\n}\n\n\
               #[derive(Debug)]\nstruct Pair(i32, i32);\n\ntype Row = Vec<i32>;\n";
    let others = "struct Node {\n  int val;\n}\nfn main() {}\nconst BAD: i32 = ;\n";
    let found = page(&format!(
        "Input: n = 1\nOutput: 2\n{own}{others}{}",
        function("pub fn f(n: i32) -> i32")
    ));
    assert!(found.code.starts_with(own) && !found.code.contains("Node"), "{}", found.code);
    let notes = format!("{:?}", found.notes);
    assert!(
        found.notes.len() == 2 && notes.contains("fn main") && notes.contains("BAD"),
        "{notes}"
    );
}

#[test]
fn the_constraints_end_where_the_page_goes_on() {
    let statement = "Example 1:\nInput: n = 1\nOutput: 2\nConstraints:\n1 <= n <= 105\n";
    for rest in ["", "Follow up: Is there a quicker way?\n", "Seen this question before?\n1/5\n"] {
        let found = page(&format!("{statement}{rest}{}", function("pub fn f(n: i32) -> i32")));
        let facts = found.derived.facts.unwrap();
        assert!(facts.ends_with("[rules]\n1 <= n <= 10^5\n\n[unmet]\n"), "{facts}");
    }
}

/// Whatever is pasted, the answer is an error or code that parses.
#[test]
fn any_mixture_of_lines_is_survived() {
    let starter = function("pub fn f(&self, n: i32, api: &Api) -> Vec<i32>");
    let others = "Example 1:\nInput: n = [1,\n输出：“a\nOutput:\n// API f(é:i32)->\n/*\n*/\n\
                  Call 1(x) or fn(type).\n// struct Api {\nInput: fn = 1, n = 2, n = 3\nOutput: 1";
    let lines: Vec<_> = starter.lines().chain(others.lines()).collect();
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..40 {
        let noise: Vec<_> = (0..rng.usize(..12)).map(|_| lines[rng.usize(..lines.len())]).collect();
        if let Ok(found) = Page::read(&format!("{starter}{}", noise.join("\n")), None) {
            assert!(signature::parse(&found.code).is_ok(), "{}", found.code);
        }
    }
}
