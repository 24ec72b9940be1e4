//! Inputs that are described in sentences.

use super::*;

const TESTS: &str =
    r"The first line has the number of test cases $t$ ($1 \le t \le 9$). The cases follow.";
const N: &str = r"The first line contains a single integer $n$ ($1 \le n \le 9$) — the size.";

/// The format, the rules and what is unmet, without the limits of `t` and `n`.
fn stored(statement: &str, sample: &str) -> String {
    let derived = derive(&task(statement, &[sample]));
    let Some(stored) = derived.facts else { return derived.notes.concat() };
    assert!(derived.reader.is_some() && Facts::parse(&stored).is_ok(), "{stored}");
    let parts = ["[format]", "[rules]", "[unmet]"].map(|heading| section(&stored, heading));
    let text = parts.join(" | ").replace("    ", "").replace("abcdefghijklmnopqrstuvwxyz", "a-z");
    crate::pattern!("1 <= [tn] <= 9(?:; | )")
        .replace_all(&text, "")
        .trim_end_matches([' ', '|', ';'])
        .into()
}

#[track_caller]
fn assert_after(start: &str, rows: &[(&str, &str, &str)]) {
    let actual = |input: &str, sample| stored(&format!("# Input\n{start}\n{input}"), sample);
    assert_rows(rows.iter().map(|&(input, sample, wanted)| (input, actual(input, sample), wanted)));
}

#[test]
fn arrays_rows_and_texts() {
    assert_after(
        N,
        &[
            (
                r"The next line holds $n - 1$ distinct integers $a_2, \dots, a_n$ $(0 \le a_i < n - 1)$.",
                "3 / 0 1",
                "n; (a[i] for i = 2 .. n) | distinct(a[*]); 0 <= a[i] < n - 1",
            ),
            (
                r"The second line contains a permutation $p$ of length $n$.",
                "2 / 2 1",
                "n; (p[i] for i = 1 .. n) | 1 <= p[i] <= n; distinct(p[*])",
            ),
            (
                r"Then $n$ lines follow. The $i$-th of them has two integers $l_i$ ($1 \le l_i$) and $r_i$ ($l_i \le r_i \le 5$).",
                "1 / 2 3",
                "n; for i = 1 .. n; l[i] r[i] | 1 <= l[i] <= r[i] <= 5",
            ),
            (
                r"Each of the next $n$ lines contains $n$ characters, each of which is '.' or '#'.",
                "2 / .# / ##",
                "n; for i = 1 .. n; s[i] | text s; |s[i]| = n; letters(s[i], \".#\")",
            ),
            (
                r"The second line contains a binary string $s$.",
                "2 / 01",
                "n; s | text s; letters(s, \"01\"); |s| = n",
            ),
            (
                r"The last line is a string $s$ of $n$ letters, where `o` means a coin and `x` a trap.",
                "2 / oo",
                "n; s | text s; |s| = n; letters(s, \"ox\")",
            ),
            (
                r"The $i$-th of the next $n$ lines starts with an integer $k_i$ ($1 \le k_i \le 3$). Then $k_i$ integers $b_{i,j}$ ($|b_{i,j}| \le 5$) follow.",
                "2 / 1 -4 / 2 0 1",
                "n; for i = 1 .. n; k[i] (b[i][j] for j = 1 .. k[i]) | 1 <= k[i] <= 3; |b[i][j]| <= 5",
            ),
            (
                r"The first line of each shelf has an integer $k$ ($1 \le k \le 3$). The second line has $k$ integers ($1 \le w_j \le 5$).",
                "2 / 1 / 4 / 2 / 1 1",
                "n; for test = 1 .. n; k; (w[i] for i = 1 .. k) | 1 <= k <= 3; 1 <= w[j] <= 5",
            ),
            (
                r"Each of the next $n - 1$ lines has two integers $u$ and $v$ ($1 \le u, v \le n$). These edges form a tree.
The last line has two different integers $u$ and $v$ ($1 \le u, v \le n$).",
                "3 / 1 2 / 3 2 / 1 3",
                "n; for i = 1 .. n - 1; u[i] v[i]; u2 v2 | 1 <= u <= n; 1 <= v <= n; connected(u[*], v[*], n); u2 != v2; 1 <= u2 <= n; 1 <= v2 <= n",
            ),
            (
                "The next $n$ lines hold queries of two kinds:\n- $1$ $x$ ($1 \\le x \\le 5$) — add $x$;\n- `2` — undo.",
                "2 / 1 4 / 2",
                "n; for i = 1 .. n; case \"1\" x; case \"2\" | case \"1\": 1 <= x <= 5",
            ),
            (
                r"The next two lines contain binary strings $a$ and $b$ of length $n$.",
                "1 / 0 / 1",
                "n; a; b | text a, b; |a| = n; letters(a, \"01\"); |b| = n; letters(b, \"01\")",
            ),
            (
                r"The second line contains integers $x$, $y$ ($|x|, |y| \le 5$), and the third line contains $n$ integers, the $i$-th of which is $a_i$ ($|a_i| \le 5$). The array is sorted in non-increasing order.",
                "2 / 0 0 / 3 1",
                "n; x y; (a[i] for i = 1 .. n) | |x| <= 5; |y| <= 5; |a[i]| <= 5; a[i] <= a[i - 1]",
            ),
            (
                r"The only line of each game contains $x$ ($|x| \le 5$).",
                "2 / 0 / 3",
                "n; for test = 1 .. n; x | |x| <= 5",
            ),
            (
                r"The second line contains $n$ integers $a_i$.",
                "2 / 1",
                "the input format does not fit sample 1, so the solution is the plain template",
            ),
        ],
    );
}

#[test]
fn test_cases_and_their_sums() {
    let case = r"Each test case is one line with two integers $n$, $m$ ($1 \le n \le 9$; $1 \le m \le 7$).";
    let format = "t; for test = 1 .. t; n m | 1 <= m <= 7";
    for (sums, rules) in [
        (
            "The sum of $n \\cdot m$ over all testcases doesn't exceed $50$.",
            "; sum(n[*] * m[*]) <= 50",
        ),
        (
            "The sum of $n$ and the sum of $m$ do not exceed $20$.",
            "; sum(n[*]) <= 20; sum(m[*]) <= 20",
        ),
        (
            "The sums of $n$ and $m$ are at most $20$ and $30$, respectively.",
            "; sum(n[*]) <= 20; sum(m[*]) <= 30",
        ),
        (
            "The sum of $n$ does not exceed $20$, and the sum of $m$ does not exceed $30$.",
            "; sum(n[*]) <= 20; sum(m[*]) <= 30",
        ),
        ("Note that the sum of $n$ is not bounded.", ""),
    ] {
        assert_after(
            &format!("{TESTS}\n{case}"),
            &[(sums, "2 / 1 2 / 3 4", &format!("{format}{rules}"))],
        );
    }
    assert_after(
        TESTS,
        &[(
            r"The only line of each test case is a string $t$ ($|t| \le 5$) of lowercase Latin letters.",
            "1 / ab",
            "tests; for test = 1 .. tests; t | text t; 1 <= tests <= 9; letters(t, \"a-z\"); |t| <= 5",
        )],
    );
}

#[test]
fn a_sum_that_may_be_over_all_test_cases_is_taken_to_be() {
    let case = r"Each test case starts with a line with $n$ ($1 \le n \le 9$). The second line has $n$ integers $k_i$ ($1 \le k_i$; $\sum k_i \le 20$).";
    let stored = stored(&format!("# Input\n{TESTS}\n{case}"), "1 / 2 / 3 4");
    assert!(stored.ends_with("sum(k[*][*]) <= 20"), "{stored}");
}

#[test]
fn nothing_that_could_restrict_the_input_is_passed_over() {
    let is_unmet = |ending: &str| {
        let array = r"The second line contains $n$ integers $a_1, \ldots, a_n$ ($0 \le a_i \le 9$)";
        let statement = format!("# Input\n{N}\n{array}{ending}");
        !derive::facts(&task(&statement, &["3 / 4 0 0"])).unwrap().unmet.is_empty()
    };
    for ending in [
        " — the heights of the towers.",
        ", where $a_i$ is the height of tower $i$. Note that heights may be equal.",
        ". The value $a_i$ denotes a height.",
    ] {
        assert!(!is_unmet(ending), "{ending}");
    }
    for ending in [
        " — the heights, at least one of which is $0$.",
        " — the heights in increasing order.",
        " — the parents of the vertices.",
        " with an even sum.",
        ". All values that are not $0$ are distinct.",
        ". For every prefix, the sum is a square.",
        ". The towers can be levelled in $n$ moves.",
        ". It is guaranteed that $a_0 = 4$.",
        ". Additional constraints on the input:\n- if a tower is high, the next may not be.",
    ] {
        assert!(is_unmet(ending), "{ending}");
    }
}

#[test]
fn mangled_descriptions_never_panic() {
    let statement = format!(
        r#"{TESTS} {N} Each of the next $2n$ lines (in order) has "`a`" or a string $s_i$ of length $k$, and $n$ integers $x_{{i,1}}, \dots, x_{{i,n}}$ — it."#
    );
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..60 {
        let mut letters: Vec<_> = statement.chars().collect();
        for _ in 0..random.usize(1..5) {
            let (at, other) = (random.usize(..letters.len()), random.usize(..letters.len()));
            letters[at] = letters[other];
        }
        let text = format!("# Input\nA {}", String::from_iter(letters));
        let derived = derive(&task(&text, &["1 / 1 / a 1 / b 2"]));
        derived.facts.inspect(|stored| assert!(Facts::parse(stored).is_ok(), "{stored}"));
    }
}
