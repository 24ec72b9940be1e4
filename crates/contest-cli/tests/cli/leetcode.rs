//! A made-up problem of each shape, from the paste to the bundle.

mod failures;

use crate::support::Package;

const TREE_PREAMBLE: &str = "// Definition for a binary tree node.\n// pub struct TreeNode {\n//   pub val: i32,\n// }\n//\n// impl TreeNode {\n// }\nuse std::rc::Rc;\nuse std::cell::RefCell;\n";
const TREE: &str = "Option<Rc<RefCell<TreeNode>>>";

fn workspace() -> Package {
    let crates = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let [driver, helpers] = ["leetcode-driver", "helpers"].map(|name| crates.join(name));
    Package::new(&format!(
        "== Cargo.toml\n[dependencies]\nleetcode-driver = {{ path = {driver:?} }}\nhelpers = {{ path = {helpers:?} }}\nac-library-rs = \"0.2\"\n== main.rs\nfn main() {{}}"
    ))
}

fn filled(code: String, bodies: &[&str]) -> String {
    bodies.iter().fold(code, |code, body| code.replacen("todo!()", body, 1))
}

/// Pastes `page`, puts `bodies` in place of the `todo!()`s, and bundles, which runs the examples.
fn solve(package: &Package, name: &str, page: &str, bodies: &[&str]) -> String {
    package
        .contest_with(
            &format!("new https://leetcode.com/problems/{name}/description/ --from -"),
            page,
        )
        .expect(0, &[]);
    let path = format!("leetcode/{name}.rs");
    package.write(&path, &filled(package.read(&path), bodies));
    let bundle =
        package.contest(&format!("bundle {name}")).expect(0, &["for leetcode", ", at most"]).stdout;
    for absent in
        ["fn main", "struct Solution;", "struct TreeNode", "struct ListNode", "driver", "\n#!["]
    {
        assert!(!bundle.contains(absent), "{bundle}");
    }
    bundle
}

fn function(package: &Package, name: &str, examples: &str, signature: &str, body: &str) -> String {
    let preamble = if signature.contains("TREE") { TREE_PREAMBLE } else { "" };
    let starter = format!(
        "{preamble}impl Solution {{\n    pub fn {name}{} {{\n        \n    }}\n}}",
        signature.replace("TREE", TREE)
    );
    solve(package, name, &format!("{examples}\n\nConstraints:\n1 <= n <= 9\n{starter}"), &[body])
}

#[test]
fn scalars_strings_and_vectors() {
    let package = workspace();
    let examples = "Example 1:\r\n\r\nInput:\u{a0}n = -9000000000, loud = true, c = \"é\", s = \"a\\\"b, c = 1\"\r\nOutput: \"-9000000000 true é a\\\"b, c = 1\"";
    function(
        &package,
        "describe",
        examples,
        "(n: i64, loud: bool, c: char, s: String) -> String",
        r#"println!("debug"); print!("more"); format!("{n} {loud} {c} {s}")"#,
    );
    let examples = "示例 1：\n输入：grid = [[\"a\",\"b\"],\n[\"c\",\"d\"]]\n输出：[[\"c\",\"d\"],[\"a\",\"b\"]]\n解释：上下翻转。\n示例 2：\n输入：grid = []\n输出：[]";
    function(
        &package,
        "flip",
        examples,
        "(grid: Vec<Vec<char>>) -> Vec<Vec<char>>",
        "grid.into_iter().rev().collect()",
    );
    function(
        &package,
        "thirds",
        "Input: a = [1.0,2]\nOutput: [0.333335,0.66667]",
        "(a: Vec<f64>) -> Vec<f64>",
        "a.iter().map(|x| x / 3.0).collect()",
    );

    let examples =
        "You may return the answer in any order.\nInput: n = 3\nOutput: [[2,6],[0,1],[1,2]]";
    let body = "let f = helpers::factorial::LargeFactorials::<ac_library::Mod998244353>::new(9);\n(0..n).map(|i| vec![i, f.get(i as usize + 1).val() as i32]).collect()";
    assert!(
        function(&package, "factorials", examples, "(n: i32) -> Vec<Vec<i32>>", body)
            .contains("mod ac_library")
    );
    package.contest_with("case factorials", "Input: n = 1\nOutput: [[1,0]]").expect(0, &[]);
    package.contest("test factorials").expect(1, &["WA", "1/2"]);
    package
        .contest_with("case thirds", "Input\na =\n[3]\nOutput\n[1.00000]\nExpected\n[2.00000]")
        .expect(0, &[]);
    package.contest("test thirds").expect(1, &["WA", "1/2"]);

    let faults = [
        ("1\ntrue\n\"c\"", "argument `s`: missing"),
        ("1\n2\n\"c\"\n\"\"", "argument `loud`: expected bool"),
        ("1\ntrue\n\"c\"\n\"\"\n5", "more arguments than (n, loud, c, s)"),
    ];
    for (number, (input, phrase)) in faults.into_iter().enumerate() {
        package.contest_with(&format!("case describe --name bad{number}"), input).expect(0, &[]);
        package.contest(&format!("test describe --case bad{number}")).expect(1, &[phrase]);
    }
}

#[test]
fn lists_trees_and_changes_in_place() {
    let package = workspace();
    let body = "impl Ord for ListNode { fn cmp(&self, other: &Self) -> std::cmp::Ordering { self.val.cmp(&other.val) } }\n\
        impl PartialOrd for ListNode { fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> { Some(self.cmp(other)) } }\nlists.into_iter().max().flatten()";
    function(
        &package,
        "greatest",
        "Input: lists = [[1,9],[],[2,3]]\nOutput: [2,3]\nInput: lists = []\nOutput: []",
        "(lists: Vec<Option<Box<ListNode>>>) -> Option<Box<ListNode>>",
        body,
    );
    let body = "let node = root?; { let n = &mut *node.borrow_mut(); (n.left, n.right) = (Self::mirror(n.right.take()), Self::mirror(n.left.take())); } Some(node)";
    function(
        &package,
        "mirror",
        "Input: root = [1,2,3,null,4]\nOutput: [1,3,2,null,null,4]\nInput: root = []\nOutput: []",
        "(root: TREE) -> TREE",
        body,
    );
    function(
        &package,
        "left_child",
        "Input: root = [1,2,3,null,null,4], p = 3\nOutput: 4",
        "(root: TREE, p: TREE) -> TREE",
        "p?.borrow().left.clone()",
    );
    function(
        &package,
        "turn",
        "Input: k = 1, a = [1,2,3]\nOutput: [2,3,1]",
        "(k: i32, a: &mut Vec<i32>)",
        "a.rotate_left(k as usize)",
    );
    function(
        &package,
        "evens_first",
        "Input: a = [1,2,4]\nOutput: 2, a = [2,4,_]",
        "(a: &mut Vec<i32>) -> i32",
        "a.sort_by_key(|x| x % 2); a.partition_point(|x| x % 2 == 0) as i32",
    );
    function(
        &package,
        "behead",
        "Input: head = [1,2]\nOutput: [2]",
        "(head: &mut Option<Box<ListNode>>)",
        "*head = head.take().unwrap().next",
    );
}

#[test]
fn design_classes() {
    let package = workspace();
    let page = |class: &str| {
        format!(
            "struct {class} {{\n\n}}\n\n\n/** \n * `&self` is shared.\n */\nimpl {class} {{\n\n    fn new(start: Vec<i32>) -> Self {{\n        \n    }}\n    \n    \
             fn push_two(&self, a: i32, b: i32) {{\n        \n    }}\n    \n    fn get_mean(&self) -> f64 {{\n        \n    }}\n}}\n\n/**\n * let obj = {class}::new(start);\n */\n\
             输入：\n[\"{class}\", \"pushTwo\", \"getMean\"]\n[[[1]], [2, 2], []]\n输出：\n[null, null, 1.66667]\n"
        )
    };
    for (name, class) in [("bag", "MeanBag"), ("named_solution", "Solution")] {
        let page =
            page(class).replacen("{\n\n}", "{\n    items: std::cell::RefCell<Vec<i32>>,\n}", 1);
        let bodies = [
            "Self { items: start.into() }",
            "self.items.borrow_mut().extend([a, b])",
            "let items = self.items.borrow(); items.iter().sum::<i32>() as f64 / items.len() as f64",
        ];
        assert!(solve(&package, name, &page, &bodies).contains(&format!("struct {class} {{")));
    }
    package.contest_with("case bag", "[\"MeanBag\",\"pushTwo\"]\n[[[]],[1,\"2\"]]").expect(0, &[]);
    package.contest("test bag").expect(1, &["call 2 (pushTwo): argument `b`: expected i32"]);

    let bodies = ["Self {}", "", "0.0"];
    start_stress(&package, "bag", &bodies);
    package.contest("stress bag --rounds 500").expect(1, &["WA", r#"["MeanBag","getMean"]"#]);
}

#[test]
fn codecs_iterators_and_nested_lists() {
    let package = workspace();
    let page = "Input: words = [\"a\",\"b\"]\nOutput: [\"a\",\"b\"]\nstruct Codec {\n}\nimpl Codec {\n\
        fn new() -> Self {\n}\nfn pack(&self, words: Vec<String>) -> String {\n}\n\
        fn unpack(&self, text: String) -> Vec<String> {\n}\n}";
    let bodies = ["Self {}", "words.join(\" \")", "text.split(' ').map(String::from).collect()"];
    solve(&package, "codec", page, &bodies);

    let page = "Input: items = [1,[2,[3]],[]]\nOutput: [1,2,3]\nstruct Walk {\nrest: Vec<i32>,\n}\nimpl Walk {\n\
        fn new(items: Vec<NestedInteger>) -> Self {\n}\nfn next(&mut self) -> i32 {\n}\n\
        fn has_next(&self) -> bool {\n}\n}";
    let flatten = "let flat = |item| match item { NestedInteger::Int(n) => vec![n], NestedInteger::List(list) => Self::new(list).rest };\n\
        Self { rest: items.into_iter().flat_map(flat).collect() }";
    solve(&package, "walk", page, &[flatten, "self.rest.remove(0)", "!self.rest.is_empty()"]);
}

#[test]
fn the_sites_api() {
    let package = workspace();
    let page = "// The API isRipe is defined for you.\n// isRipe(day:i32)-> bool;\nInput: n = 9, ripe = 4\nOutput: 4";
    let body = "(1..=n).find(|&day| self.isRipe(day)).unwrap()";
    let bundle = function(&package, "first_ripe", page, "(&self, n: i32) -> i32", body);
    assert!(!bundle.contains("HIDDEN") && !bundle.contains("Stand-ins"), "{bundle}");

    let page = "/**\n * struct Shelf;\n * impl Shelf {\n *   fn get(index:i32)->int;\n *   fn length()->i32;\n * };\n */\n\
        Input: shelf = [5,7], wanted = 7\nOutput: 1";
    let body = "(0..shelf.length()).find(|&at| shelf.get(at) == wanted).unwrap()";
    function(&package, "seek", page, "(wanted: i32, shelf: &Shelf) -> i32", body);

    let page = "/**\n * The API: unsafe fn weigh(box_id: i32) -> i64 {}\n */\nInput: n = 2, weights = [1,2]\nOutput: 1\n\
        impl Solution {\n    unsafe fn heaviest(n: i32) -> i32 {\n    }\n}";
    package
        .contest_with("new https://leetcode.com/problems/heaviest --from -", page)
        .expect(0, &["no example is stored", "`weigh`"]);
    let body = "(0..n).max_by_key(|&id| unsafe { weigh(id) }).unwrap()";
    let path = "leetcode/heaviest.rs";
    package.write(path, &package.read(path).replace("todo!()", body));
    package.contest("bundle heaviest").expect(0, &["only compiled"]);
}

/// Writes the skeleton, and puts `bodies` in place of its `todo!()`s.
fn start_stress(package: &Package, name: &str, bodies: &[&str]) {
    package.contest(&format!("stress {name}")).expect(2, &["skeleton"]);
    let path = format!("stress/{name}.rs");
    package.write(&path, &filled(package.read(&path), bodies));
}

#[test]
fn stress_starts_from_the_signature_and_compares_values() {
    let package = workspace();
    let signature = "(g: Vec<Vec<char>>, root: TREE, s: String) -> Vec<i32>";
    let example = "Input: g = [[\"a\"]], root = [1], s = \"a\"\nOutput: [1,1]";
    let body = "vec![g.len() as i32, root.unwrap().borrow().val]";
    function(&package, "sizes", example, signature, &body.replace(".val", ".val.min(6)"));
    start_stress(&package, "sizes", &[body]);
    package.contest("stress sizes --rounds 500").expect(1, &["WA"]);
    let smallest = "      [[\"a\"]]\n      [7]\n      \"a\"\n    out: |\n      [1,7]\n";
    assert!(package.read("testcases/sizes.yml").ends_with(smallest));

    if cfg!(unix) {
        package.write("gen.sh", "echo \"[[\\\"a\\\"]] [1,$1] \\\"\\\"\"");
        let flags = ["stress", "sizes", "--rounds=3", "--gen=sh gen.sh", "--brute=echo '[ 1, 1 ]'"];
        crate::support::run(&mut package.command(&flags), "").expect(0, &["3 rounds passed"]);
    }
}

#[test]
fn a_bare_url_a_bad_paste_and_a_solution_without_the_driver() {
    let package = workspace();
    let new = "new https://leetcode.cn/problems/later";
    package.contest(new).expect(0, &[]);
    package.contest("bundle later").expect(0, &["only compiled"]);
    let starter = "impl Solution {\n    pub fn later(a: i32, b: i32) -> i32 {\n    }\n}\n";
    let paste = |page: String| package.contest_with(&format!("{new} --from -"), &page);
    paste("Input: a = 1\nOutput: 1".into()).expect(2, &["standard input", "no Rust starter code"]);
    paste(format!("{starter}Input: a = 1\nOutput: 1\nInput: a = 1, b = 2\nOutput: 1"))
        .expect(0, &["(1 case)", "warning: example 1 is skipped"]);
    assert!(
        package
            .read("leetcode/later.rs")
            .ends_with("leetcode_driver::main!(Solution::later(a, b));\n")
    );

    package.write("main.rs", "//! Mine.\n#![allow(unused)]\npub struct Solution;\nimpl Solution { fn f(_: ListNode) {} }\nstruct ListNode;\nfn main() {}\n");
    assert_eq!(
        package.contest("bundle main --judge leetcode").expect(0, &["only compiled"]).stdout,
        "// Mine.\nimpl Solution { fn f(_: ListNode) {} }\n"
    );
}

#[test]
fn a_contests_problem_is_for_practice() {
    let package = workspace();
    let contest = "new https://leetcode.com/contest/weekly-contest-1/problems/sums/";
    package.contest(contest).expect(0, &["for practice"]);
    let plain = package.contest("new https://leetcode.com/problems/contest/").expect(0, &[]);
    assert!(!plain.stderr.contains("practice"));
}
