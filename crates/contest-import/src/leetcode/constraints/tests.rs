//! Made-up constraints, as a browser copies them.

use super::*;
use contest_statement::leetcode::signature;
use contest_statement::{Generator, Shape, Validity};

const TREE: &str = "Option<Rc<RefCell<TreeNode>>>";

/// The stored text. `code` is a function's parameters or a whole `impl`, and `|` ends a line.
fn stored(code: &str, story: &str, constraints: &str, sample: &str) -> String {
    let code = if code.starts_with("impl") {
        code.into()
    } else {
        format!("impl Solution {{ fn f({code}) {{}} }}")
    };
    let code = code.replace("TREE", TREE);
    let class = signature::classes(&code, &signature::parse(&code).unwrap()).remove(0);
    let callee = match class.function("new") {
        Some(_) => Callee::Class(&class),
        None => Callee::Function(&class.functions[0].parameters),
    };
    let [constraints, sample] = [constraints, sample].map(|text| text.replace('|', "\n") + "\n");
    let statement =
        Statement { story, constraints: &constraints, callee, sample_inputs: vec![&sample] };
    derive(&statement).facts.unwrap_or_else(|| format!("refused: {constraints}"))
}

/// Asserts that all is understood, that the file has each of `lines`, and that generated inputs
/// are read back as valid.
#[track_caller]
fn assert_gives(
    code: &str,
    story: &str,
    constraints: &str,
    sample: &str,
    lines: &[&str],
) -> Generator {
    let text = stored(code, story, constraints, sample);
    assert!(text.ends_with("[unmet]\n") && text.contains("\nversion 2\n"), "{text}");
    assert!(lines.iter().all(|line| text.lines().any(|it| it == *line)), "{lines:?} in\n{text}");
    let generator = Generator::parse(&text).unwrap();
    assert_eq!(generator.unmet(), [""; 0], "{text}");
    for seed in 0..5 {
        let input = generator.small(seed).unwrap().text;
        assert_eq!(generator.check(&input), Validity::Valid, "{input}\n{text}");
    }
    generator
}

#[test]
fn lengths_values_and_letters() {
    for constraints in [
        "1 <= n == nums.length == s.length <= 102|-231 <= nums[i] <= 231 - 1|0 <= minK < n|s consists of lowercase English letters and spaces ' '.",
        "- `1 <= nums.length <= 10^2`|- `s.length == nums.length`|- `-2^31 <= nums[i] <= 2^31`|- `0 <= minK < s.length`|- `s[i]` is a lowercase English letter or `' '`.",
        "n == nums.length == s.length|1 ≤ n ≤ 10²|-2³¹ <= nums[i] < 2³¹|minK 在范围 [0, n - 1] 内|s 仅由小写英文字母和空格组成。",
    ] {
        let lines = ["nums = [nums[i] for i = 0 .. |s| - 1]", "minK"];
        let generator = assert_gives(
            "nums: Vec<i32>, s: String, min_k: i32",
            "",
            constraints,
            "[1,-2]|\"a \"|0",
            &lines,
        );
        let top = generator.largest(Shape::Top, 1).unwrap().text;
        let top: Vec<serde_json::Value> = top.lines().map(|line| line.parse().unwrap()).collect();
        assert_eq!(top[0], serde_json::json!(vec![i32::MAX; 100]));
        assert_eq!((top[1].as_str().unwrap().len(), &top[2]), (100, &99.into()));
    }
}

#[test]
fn matrices_pairs_and_rows_of_any_length() {
    assert_gives(
        "grid: Vec<Vec<char>>",
        "",
        "m == grid.length|n == grid[i].length|1 <= m, n <= 9|grid[i][j] is '.' or '#'.",
        r##"[[".","#"]]"##,
        &[
            "grid = [[grid[i][j] for j = 0 .. n - 1] for i = 0 .. m - 1]",
            "letters(grid[i][j], \".#\")",
        ],
    );
    assert_gives(
        "grid: Vec<Vec<i32>>",
        "给你一个大小为 n x n 的二维矩阵 grid 。",
        "2 <= n <= 9|0 <= grid[i][j] < n2|grid 中的所有元素互不相同",
        "[[0,1],[2,3]]",
        &["distinct(grid[*][*])"],
    );
    assert_gives(
        "spans: Vec<Vec<i32>>",
        "You are given spans, where spans[i] = [lefti, righti].",
        "1 <= spans.length <= 104|0 <= lefti < righti <= 109|All the pairs spans[i] are unique.",
        "[[1,2]]",
        &[
            "spans = [[left[i], right[i]] for i = 0 .. spansLength - 1]",
            "distinct((left[*], right[*]))",
        ],
    );
    assert_gives(
        "rows: Vec<Vec<i32>>",
        "",
        "1 <= rows.length <= 50|1 <= rows[i].length <= 50|sum(rows[i].length) <= 99|1 <= rows[i][j] <= 99|The values of rows[i] are distinct.",
        "[[1,2],[1]]",
        &["distinct(rows[i][*])", "sum(rowsWidth[*]) <= 99"],
    );
}

#[test]
fn sorted_and_distinct_from_the_story_or_the_list() {
    let limits = "1 <= nums.length <= 50|0 <= nums[i] <= 99";
    for (story, more, rule) in [
        ("", "|nums is sorted in non-decreasing order.", "nums[i - 1] <= nums[i]"),
        ("", "|nums 已按 严格递增 顺序排列", "nums[i - 1] < nums[i]"),
        ("", "|nums 中的所有整数 互不相同", "distinct(nums[*])"),
        ("Given a sorted array nums, return its distinct values.", "", "nums[i - 1] <= nums[i]"),
        ("You are given an array of distinct integers nums.", "", "distinct(nums[*])"),
        ("给你一个 升序 排列的整数数组 nums ，请你求和。", "", "nums[i - 1] < nums[i]"),
        ("You are given a permutation nums.", "", "nums[i] < numsLength"),
    ] {
        assert_gives("nums: Vec<i32>", story, &format!("{limits}{more}"), "[0,1,2]", &[rule]);
    }
}

#[test]
fn edges_that_form_a_tree() {
    let limits = "2 <= n <= 105|edges.length == n - 1|edges[i] = [ui, vi]|0 <= ui, vi < n";
    let lines = ["edges = [[u[i], v[i]] for i = 0 .. n - 2]", "connected(u[*], v[*], n)"];
    for (story, more) in [
        ("", "|The input is generated such that edges represents a valid tree."),
        ("", "|输入保证 edges 表示一棵有效的树。"),
        ("There is an undirected tree with n nodes.", ""),
    ] {
        assert_gives(
            "edges: Vec<Vec<i32>>",
            story,
            &format!("{limits}{more}"),
            "[[0,1],[2,1]]",
            &lines,
        );
    }
    let directed = stored("edges: Vec<Vec<i32>>", "There is a directed tree.", limits, "[[0,1]]");
    assert!(directed.ends_with("- There is a directed tree.\n"), "{directed}");
}

#[test]
fn trees_and_lists_of_nodes() {
    let constraints = "The number of nodes in the tree is in the range [1, 7].|0 <= Node.val <= 6";
    let generator = assert_gives(
        "root: TREE",
        "Given the root of a binary search tree, return it.",
        constraints,
        "[1,null,2]",
        &[],
    );
    assert_eq!(generator.largest(Shape::Top, 1).unwrap().text, "[3,1,5,0,2,4,6]\n");
    assert_gives(
        "head: Option<Box<ListNode>>, k: i32",
        "",
        "链表中节点的数目为 n|1 <= k <= n <= 100|0 <= Node.val <= 9",
        "[4,4]|1",
        &["head = [head[i] for i = 0 .. n - 1]"],
    );
}

#[test]
fn the_calls_of_a_design_class() {
    let class = "impl Jar { fn new(size: i32) -> Self {} fn add_all(&self, items: Vec<i32>) {} fn count(&self) -> i32 {} }";
    let sample = r#"["Jar","addAll","count"]|[[5],[[1,2]],[]]"#;
    let limits = "1 <= size <= 9|1 <= items.length <= 3|1 <= items[i] <= size";
    for calls in [
        "At most 103 calls in total will be made to addAll and count.",
        "最多调用 103 次 addAll 和 count 方法",
        "调用 addAll 和 count 方法 总计 最多 103 次",
    ] {
        let lines = ["new \"Jar\": size", "call \"count\"", "1 <= calls <= 10^3"];
        let generator = assert_gives(class, "", &format!("{limits}|{calls}"), sample, &lines);
        let largest = generator.largest(Shape::Random, 1).unwrap().text;
        assert!(largest.starts_with("[\"Jar\",") && largest.contains("\n[[9],["), "{largest}");
        assert_eq!(largest.lines().next().unwrap().split(',').count(), 1001);
    }
}

#[test]
fn usual_wordings_of_both_languages() {
    let limits = "1 <= s.length <= 9|1 <= nums.length == marks.length <= 9|0 <= nums[i] <= 50|marks[i] is a digit";
    let mut wrong = Vec::new();
    for (sentence, rule) in [
        ("s 只包含小写英文字母和 '0' 。", "xyz0\")"),
        ("s 仅由数字组成", "letters(s, \"0123456789\")"),
        ("s 由大小写英文字母和数字组成", "xyzABC"),
        ("s[i] 为 '0' 或 '1'", "letters(s, \"01\")"),
        ("s[i] 要么是 '0' ，要么是 '1' 。", "letters(s, \"01\")"),
        ("s[i] 不是 '0' 就是 '1'", "letters(s, \"01\")"),
        ("s 中的字符只能是 '0' 或者 '1'", "letters(s, \"01\")"),
        ("s 是一个二进制字符串", "letters(s, \"01\")"),
        (
            "s consists of English letters (lower-case and upper-case), digits and '.'.",
            "XYZ0123456789.\")",
        ),
        ("s contains only the characters '0', '(' and ')'.", "letters(s, \"0()\")"),
        ("s only consists of digits from '0' to '4'.", "letters(s, \"01234\")"),
        ("s[i] is one of '0', '$' or '*'.", "letters(s, \"0$*\")"),
        ("s[i] is in the range ['0', '4'].", "letters(s, \"01234\")"),
        ("s is a binary string.", "letters(s, \"01\")"),
        ("All the characters of s are unique.", "distinct(char(s, *))"),
        ("s 不含前导零", "1 < |s| => "),
        ("nums[i] 为 0 或 1", "nums[i] in {0, 1}"),
        ("nums[i] is 0 or 1.", "nums[i] in {0, 1}"),
        ("nums 中的每个值都 互不相同", "distinct(nums[*])"),
        ("所有 nums[i] 互不相同", "distinct(nums[*])"),
        ("nums 中不存在重复元素", "distinct(nums[*])"),
        ("There are no duplicate values in nums.", "distinct(nums[*])"),
        ("nums does not contain duplicates.", "distinct(nums[*])"),
        ("nums[i] != nums[j] for all i != j", "distinct(nums[*])"),
        ("nums 按 非递减顺序 排序", "nums[i - 1] <= nums[i]"),
        ("nums 为 无重复元素 的 升序 排列数组", "nums[i - 1] < nums[i]"),
        ("nums is sorted in a strictly increasing order.", "nums[i - 1] < nums[i]"),
        (
            "nums is a permutation of all the integers in the range [0, nums.length - 1].",
            "distinct(nums[*])",
        ),
        ("nums.length 是偶数", "% 2 = 0"),
        ("The sum of nums does not exceed 102.", "sum(nums[*]) <= 10^2"),
    ] {
        let code = "s: String, nums: Vec<i32>, marks: Vec<char>";
        let text = stored(code, "", &format!("{limits}|{sentence}"), r#""0"|[0,1]|["1","2"]"#);
        let (rules, unmet) = text.rsplit_once("[unmet]").unwrap_or_default();
        if !rules.contains(rule)
            || unmet.lines().any(|line| line.len() > 1 && !line.contains("letters of s"))
        {
            wrong.push(format!("{sentence}: {}", text.rsplit("<= 50").next().unwrap()));
        }
    }
    for count in [
        "树中节点数目在范围 [1, 1000] 内",
        "树中的节点数在 [1, 103] 范围内",
        "二叉树的节点个数的范围是 [1,1000]",
        "The number of nodes in the binary tree is between 1 and 1000.",
    ] {
        let text = stored(
            "root: TREE",
            "",
            &format!("{count}|0 <= Node.val <= 5000|所有 Node.val 互不相同"),
            "[1]",
        );
        if !text.ends_with("[unmet]\n") {
            wrong.push(text);
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn what_is_not_understood_is_unmet() {
    let limits =
        "1 <= nums.length <= 50|0 <= nums[i] <= 99|1 <= s.length <= 5|s consists of digits.";
    for sentence in [
        "nums is not sorted",
        "nums is sorted and then rotated",
        "All values of nums except one are unique",
        "s does not contain '7'",
        "nums 不是升序的",
        "nums is strictly decreasing",
        "The test cases are generated such that the answer fits in 32 bits",
    ] {
        let text =
            stored("nums: Vec<i32>, s: String", "", &format!("{limits}|{sentence}"), "[1,2]|\"1\"");
        assert!(text.ends_with(&format!("[unmet]\n- {sentence}\n")), "{text}");
    }
    for story in [
        "You are given a rotated sorted array nums.",
        "It is guaranteed that an answer exists.",
        "题目保证答案存在。",
    ] {
        let text = stored("nums: Vec<i32>, s: String", story, limits, "[1,2]|\"1\"");
        assert!(text.ends_with(&format!("[unmet]\n- {story}\n")), "{text}");
    }
}

#[test]
fn nothing_is_stored_if_nothing_is_understood() {
    assert!(stored("s: String", "", "s is a valid date", "\"1\"").starts_with("refused"));
}

#[test]
fn a_doubtful_power_is_ambiguous_unless_a_sample_tells() {
    let doubtful = stored("n: i32", "", "0 <= n < 230", "5");
    assert!(doubtful.contains("0 <= n < 230\n") && doubtful.contains("is ambiguous"), "{doubtful}");
    assert_gives("n: i32", "", "0 <= n < 230", "500", &["0 <= n < 2^30"]);
    assert_gives("n: i32, k: i32", "", "0 <= n < 230|0 <= k <= 10^9", "5|5", &["0 <= n < 230"]);
}
