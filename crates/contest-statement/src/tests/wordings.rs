//! From sentences to rules, and what stays unmet.

use super::*;

const UNMET: &str = "unmet";

/// A made-up task, with samples that obey every sentence tried on it.
struct Setting {
    format: &'static str,
    /// Constraints that leave nothing open.
    basics: &'static str,
    sample: &'static str,
}

impl Setting {
    fn facts(&self, story: &str, constraint: &str) -> Facts {
        let Self { format, basics, sample } = self;
        let statement =
            format!("{story}\n# Constraints\n- {basics}\n{constraint}\n# Input\n> {format}");
        derive::facts(&task(&statement, &[sample])).unwrap()
    }

    /// The rules that `after` has and `before` has not.
    fn effect(before: &Facts, mut after: Facts) -> String {
        assert_eq!(before.unmet, [""; 0]);
        let stored = Facts::parse(&after.render()).unwrap();
        assert!(after.rules.iter().all(|rule| stored.rules.contains(rule)), "{}", after.render());
        if !after.unmet.is_empty() {
            return UNMET.into();
        }
        after.rules.retain(|rule| !before.rules.contains(rule));
        after.kinds.clear();
        section(&after.render(), "[rules]")
            .replace("abcdefghijklmnopqrstuvwxyz", "a-z")
            .replace("ABCDEFGHIJKLMNOPQRSTUVWXYZ", "A-Z")
    }

    #[track_caller]
    fn assert(&self, rows: &[(&str, &str)]) {
        let before = self.facts("", "");
        let effect = |sentence| Self::effect(&before, self.facts("", &format!("- {sentence}")));
        assert_rows(rows.iter().map(|&(sentence, rules)| (sentence, effect(sentence), rules)));
    }

    #[track_caller]
    fn assert_story(&self, rows: &[(&str, &str)]) {
        let before = self.facts("", "");
        let effect = |story| Self::effect(&before, self.facts(story, ""));
        assert_rows(rows.iter().map(|&(story, rules)| (story, effect(story), rules)));
    }
}

const ARRAYS: Setting = Setting {
    format: r"$N$ $K$ / $A_1$ $\dots$ $A_N$ / $B_1$ $\dots$ $B_N$",
    basics: r"$-999 \le N, K, A_i, B_i \le 999$",
    sample: "3 4 / 1 2 3 / 5 7 11",
};

#[test]
fn formulas() {
    ARRAYS.assert(&[
        (r"$1 \leqq N < K \leq 2 \times 10^{5}$", "1 <= N < K <= 2 * 10^5"),
        (r"$1 ≦ N ≦ 200,000$", "1 <= N <= 200000"),
        (r"$1 \le N \le 9, 2 \le K \le 8$", "1 <= N <= 9; 2 <= K <= 8"),
        (r"$K \geq N > 0$", "N <= K; 0 < N"),
        (
            r"$NK \le \min\left(10^6, \frac{K(K+9)}{2}\right)$",
            "N * K <= min(10^6, K * (K + 9) / 2)",
        ),
        (r"$-10^9 \le A_i \lt B_i\ (1 \le i \le N)$", "-10^9 <= A[i] < B[i]"),
        (r"$A_i \le i$ for each $i = 1, 2, \ldots, N$.", "A[i] <= i"),
        (r"$0 < A_1 < A_2 < \cdots < A_N < K$", "0 < A[i] < K; A[i - 1] < A[i]"),
        (r"$1 = A_1 \le \dots \le A_N$", "1 <= A[i]; 1 = A[1]; A[i - 1] <= A[i]"),
        (r"$A_1 + A_2 + \dots + A_N \le 99$", "sum(A[*]) <= 99"),
        (r"$\displaystyle\sum_{i=1}^{N} A_iB_i \le 99$", "sum(A[*] * B[*]) <= 99"),
        (r"$A_i \ne A_j$ if $i \ne j$", "distinct(A[*])"),
        (r"$i \neq j$ ならば $(A_i, B_i) \neq (A_j, B_j)$", "distinct((A[*], B[*]))"),
        (r"$A_i \neq B_j$", "apart(A[*], B[*])"),
        (r"If $A_i = 1$, then $B_i \le 5$.", "A[i] = 1 => B[i] <= 5"),
        (r"$K \in \{2, 4, 8\}$", "K in {2, 4, 8}"),
        (r"$N \equiv A_1 \pmod 2$", "(N - A[1]) % 2 = 0"),
        (r"$N \le 1.5 \times 10^5$", "N <= 150000"),
        (r"$N \le 2.25 \cdot 10^{2}$", "N <= 225"),
        (r"$N \le 200 \ 000$ and $K \le 998\,244\,353$", "N <= 200000; K <= 998244353"),
        (r"$N \le \binom{K}{2}$", "N <= K * (K - 1) / 2"),
        (r"If $i \ne j$, then $A_i \ne A_j$ or $B_i \ne B_j$.", "distinct((A[*], B[*]))"),
        (
            r"If $N = 3$, then $K \le 5$, otherwise $K \le 7$.",
            "N = 3 => K <= 5; not(N = 3) => K <= 7",
        ),
        (r"$1$ ≦ $N$ ≦ $1,500$", "1 <= N <= 1500"),
        (r"$N \le \lceil K / 2 \rceil + 1$", "N <= (K + 1) / 2 + 1"),
        (r"$A_i < A_j$ if $i < j$.", "A[i - 1] < A[i]"),
        (r"$A_i = 1$, $2$, or $3$.", "A[i] in {1, 2, 3}"),
        // A sample refutes the first, and the others are not understood.
        (r"$K \le N$", UNMET),
        (r"$\sum_{i=1}^{k} A_i \le 99$", UNMET),
        (r"$\gcd(N, K) = 1$", UNMET),
        (r"$A_i \le B_j$", UNMET),
        (r"$N \le 3.55 \times 10^1$", UNMET),
        (r"$A_1 \times \dots \times A_N \le 99$", UNMET),
    ]);
}

#[test]
fn numbers_in_words() {
    ARRAYS.assert(&[
        ("All values in the input are integers.", ""),
        ("入力される数値はすべて整数である。", ""),
        ("$K$ is an even integer between $2$ and $50$, inclusive.", "K % 2 = 0; 2 <= K <= 50"),
        ("$N$ は $3$ 以上 $99$ 未満の奇数", "N % 2 = 1; 3 <= N < 99"),
        ("$K$ is a positive multiple of $4$.", "K % 4 = 0; 1 <= K"),
        ("$B_i$ は素数", "prime(B[i])"),
        ("$K$ is $2$ or $4$.", "K in {2, 4}"),
        (
            r"$(A_1, \dots, A_N)$ is a permutation of $(1, 2, \dots, N)$.",
            "1 <= A[i] <= N; distinct(A[*])",
        ),
        (r"$A$ は $1$ から $N$ までの整数を並べ替えたもの", "1 <= A[i] <= N; distinct(A[*])"),
        (r"$A_1, \dots, A_N, B_1, \dots, B_N$ are pairwise distinct.", "distinct(A[*], B[*])"),
        ("All elements of $A$ are distinct.", "distinct(A[*])"),
        ("$A$ is strictly increasing.", "A[i - 1] < A[i]"),
        ("$A$ は広義単調増加", "A[i - 1] <= A[i]"),
        ("The sum of $B_i$ does not exceed $99$.", "sum(B[*]) <= 99"),
        ("There is at least one $i$ such that $A_i = 1$.", "1 <= sum(A[*] = 1)"),
        (
            "$A$ is a permutation of the integers between $1$ and $N$.",
            "1 <= A[i] <= N; distinct(A[*])",
        ),
        (
            "Each integer from $1$ to $N$ appears exactly once in $A$.",
            "1 <= A[i] <= N; distinct(A[*])",
        ),
        (r"$A$ is obtained by rearranging $(1, 2, \dots, N)$.", "1 <= A[i] <= N; distinct(A[*])"),
        ("No two of $B_i$ are equal.", "distinct(B[*])"),
        ("$B$ に重複はない", "distinct(B[*])"),
        (r"$\{A_1, \dots, A_N, B_1, \dots, B_N\}$ are all distinct.", "distinct(A[*], B[*])"),
        ("$B$ is sorted in ascending order.", "B[i - 1] < B[i]"),
        ("$K$ is not $0$.", "K != 0"),
        ("$K$ is a power of two.", "K in {1, 2, 4, 8, 16, 32, 64, 128, 256, 512}"),
        ("$A_i$ are not necessarily distinct.", ""),
        ("The $N$ integers $B_i$ are distinct.", "distinct(B[*])"),
        (
            "$A$ には $1$ から $N$ までの整数がちょうど $1$ 回ずつ現れる",
            "1 <= A[i] <= N; distinct(A[*])",
        ),
        ("The sum of all $A_i$ is even.", "sum(A[*]) % 2 = 0"),
        ("There exists $i$ such that $A_i > 1$.", "1 <= sum(1 < A[*])"),
        ("There is no $i$ such that $A_i > 5$.", UNMET),
        (
            "$K$ is a $1$-digit integer none of whose digits is $0$.",
            "10^0 <= K <= 10^1 - 1; K / 10^0 % 10 != 0",
        ),
        ("$K$ is not a prime.", UNMET),
        ("$B$ is decreasing.", UNMET),
        ("$N$ は $2$ の倍数ではない", UNMET),
        ("$A_i$ are distinct, except for the last.", UNMET),
        ("The answer is at most $10^{18}$.", UNMET),
    ]);
}

#[test]
fn texts_in_words() {
    let texts = Setting {
        format: r"$N$ / $S$ / $T_1$ / $\vdots$ / $T_N$",
        basics: "$1 \\le N, |S|, |T_i| \\le 999$\n- $S$ and $T_i$ consist of `a`, `b`, `c`, `d`, and `#`.",
        sample: "2 / abcd / a# / bb",
    };
    texts.assert(&[
        (
            "$S$ is a string of length $2N$ consisting of lowercase English letters.",
            "|S| = 2 * N; letters(S, \"a-z\")",
        ),
        (
            "$S$ は英小文字と数字からなる長さ $1$ 以上 $9$ 以下の文字列",
            "|S| <= 9; letters(S, \"0123456789a-z\")",
        ),
        ("$S$ consists of letters from `a` to `d`.", "letters(S, \"abcd\")"),
        (
            "$S$ consists of lowercase English letters from `a` through `e`.",
            "letters(S, \"abcde\")",
        ),
        ("$S$ は `a` から `e` までの英小文字のみからなる", "letters(S, \"abcde\")"),
        ("$S$ consists of lowercase letters between `a` and `e`.", "letters(S, \"abcde\")"),
        ("$S$ consists of lowercase letters `a`, `b`, `c` and `d`.", "letters(S, \"abcd\")"),
        ("$S$ consists of the first $5$ lowercase letters.", "letters(S, \"abcde\")"),
        ("$S$ consists of digits and letters (`a`-`d`).", "letters(S, \"abcd0123456789\")"),
        ("$S$ does not start with `b`.", "char(S, 1) != \"b\""),
        ("$S$ の末尾は `d` である", "char(S, |S|) = \"d\""),
        ("$T_{ij}$ is `a`, `b` or `#`.", "letters(T[i], \"ab#\")"),
        ("$S$ consists of `a`, `-`, `b`, `c` and `d`.", "letters(S, \"abcd-\")"),
        ("$S$ consists of the four letters `a`, `b`, `c` and `d`.", "letters(S, \"abcd\")"),
        ("$S$ contains `a`.", "1 <= occurrences(S, \"a\")"),
        ("$T_{1,N}$ is `#`.", "char(T[1], N) = \"#\""),
        ("$S$ is a string of even length.", "|S| % 2 = 0"),
        ("The characters of $S$ are distinct.", "distinct(char(S, *))"),
        ("$S$ は相異なる英小文字からなる", "letters(S, \"a-z\"); distinct(char(S, *))"),
        ("$S$ is `abcd` or `dcba`.", "S in {\"abcd\", \"dcba\"}"),
        ("$T_i \\neq T_j$ $(i \\neq j)$", "distinct(T[*])"),
        ("$T_{i,j}$ は `a`, `b`, `#` のいずれか", "letters(T[i], \"ab#\")"),
        ("$T_{1,1} =$ `a`", "char(T[1], 1) = \"a\""),
        ("$T_{1,1}$ and $T_{2,2}$ are not `#`.", "char(T[1], 1) != \"#\"; char(T[2], 2) != \"#\""),
        ("$S$ contains exactly one `a`.", "occurrences(S, \"a\") = 1"),
        ("$T_{i,j} =$ `#` となる $(i, j)$ は $3$ 個以下", "sum(occurrences(T[*], \"#\")) <= 3"),
        ("The sum of the lengths of $T_i$ is at most $50$.", "sum(|T[*]|) <= 50"),
        ("Each $T_i$ contains at most one `#`.", UNMET),
        ("$S$ is not a palindrome.", UNMET),
        ("$S$ does not contain `#`.", UNMET),
    ]);
}

const GRAPH: Setting = Setting {
    format: r"$N$ $M$ / $u_1$ $v_1$ / $\vdots$ / $u_M$ $v_M$",
    basics: "$1 \\le N, M \\le 99$\n- $1 \\le u_i, v_i \\le N$",
    sample: "3 2 / 1 2 / 3 2",
};
const SIMPLE: &str = "u[i] != v[i]; distinct({u[*], v[*]}); M <= N * (N - 1) / 2";
const CONNECTED: &str = "connected(u[*], v[*], N)";
const TREE: &str = "M = N - 1; connected(u[*], v[*], N)";

#[test]
fn graphs() {
    GRAPH.assert(&[
        ("The given graph is simple.", SIMPLE),
        ("The graph has no self-loops or multi-edges.", SIMPLE),
        ("グラフに自己ループや多重辺は存在しない", SIMPLE),
        ("与えられるグラフは連結", CONNECTED),
        ("It is possible to travel between any two towns using some roads.", CONNECTED),
        ("The given graph is a tree.", TREE),
        ("The graph contains neither loops nor double edges.", SIMPLE),
        ("No road connects a town to itself.", "u[i] != v[i]"),
        (
            "There is at most one road between any two towns.",
            "distinct({u[*], v[*]}); M <= N * (N - 1) / 2",
        ),
        ("Every town can be reached from every other town by using some roads.", CONNECTED),
        ("Vertex $N$ is reachable from vertex $1$.", CONNECTED),
        ("The graph may contain self-loops.", ""),
        ("The graph is not connected.", UNMET),
        ("It is possible to travel between any two towns using at most $2$ roads.", UNMET),
        ("The graph is bipartite.", UNMET),
        ("The graph is simple and has no cycle.", UNMET),
    ]);
    let one_way = GRAPH.facts("The roads are one-way.", "- The graph is connected.");
    assert_eq!(one_way.unmet, ["The graph is connected."]);
}

#[test]
fn what_the_story_says_of_the_input_counts_too() {
    GRAPH.assert_story(&[
        ("You are given a simple undirected graph.", SIMPLE),
        ("$N$ 頂点の連結な無向グラフがあります。", CONNECTED),
        ("We have a tree with $N$ vertices.", TREE),
        ("You are given a graph that is not necessarily simple.", ""),
        ("Determine whether the given graph is a tree.", ""),
        ("You are given a bipartite graph.", UNMET),
        ("It is guaranteed that $u_i \\neq v_i$.", "u[i] != v[i]"),
        ("It is guaranteed that the goal can be reached.", UNMET),
        ("ゴールに到達できることが保証されます。", UNMET),
        ("Under the constraints, it is guaranteed that the answer is finite.", ""),
    ]);
    ARRAYS.assert_story(&[
        ("You are given distinct integers $B_1, \\dots, B_N$.", "distinct(B[*])"),
        ("You are given a permutation $A = (A_1, \\dots, A_N)$.", "1 <= A[i] <= N; distinct(A[*])"),
        ("Here, $N < K$.", "N < K"),
        ("# Input Notes\nThe values are given in ascending order.\n# Note", UNMET),
    ]);
}

#[test]
fn queries_and_test_cases() {
    let queries = Setting {
        format: "$Q$ / $query_1$ / $\\vdots$ / $query_Q$\n> 1 $x$\n> 2 $x$ $k$",
        basics: r"$0 \le Q, x, k \le 999$",
        sample: "2 / 1 5 / 2 6 1",
    };
    queries.assert(&[
        (r"In a query of type $1$, $x \le 5$.", "case \"1\": x <= 5"),
        (r"$2$ 種類目のクエリについて、$k \le x$", "case \"2\": k <= x"),
        ("For each query in the second format:\n  - $6 \\le x$", "case \"2\": 6 <= x"),
        ("There is at least one query of the second kind.", "1 <= queries(\"2\")"),
        ("The sum of $k$ over all queries is at most $9$.", "sum(k[*]) <= 9"),
        ("The sum of $x$ over all queries is at most $99$.", UNMET),
        ("$x$ are distinct.", UNMET),
        ("When a query of type $2$ is given, the set has $x$.", UNMET),
    ]);
    let cases = Setting {
        format: "$T$ / $case_1$ / $\\vdots$ / $case_T$\n> $N$ / $S$",
        basics: "$1 \\le T, N \\le 999$\n- $S$ is a string of length $N$ consisting of `a`.",
        sample: "2 / 1 / a / 2 / aa",
    };
    cases.assert(&[
        ("The sum of $N$ over all test cases is at most $9$.", "sum(N[*]) <= 9"),
        ("$1$ つの入力に含まれるテストケースについて、$N$ の総和は $9$ 以下", "sum(N[*]) <= 9"),
        ("For each input file, the sum of $N^2$ does not exceed $9$.", "sum(N[*]^2) <= 9"),
        ("全てのテストケースにおける $S$ の長さの総和は $9$ 以下", "sum(|S[*]|) <= 9"),
    ]);
}

#[test]
fn what_no_constraint_settles_is_taken_from_the_samples_and_is_unmet() {
    let statement = "# Constraints\n- $1 \\le N$\n- $S$ is \u{1b}good.\n# Input\n> $N$ $S$";
    let stored = derive(&task(statement, &["7 ab", "3 c"])).facts.unwrap();
    assert_eq!(section(&stored, "[rules]"), "text S; 1 <= N <= 7; letters(S, \"abc\"); |S| <= 2");
    let unmet = section(&stored, "[unmet]");
    for part in ["- S is good.;", "no upper limit is known for N", "letters of S"] {
        assert!(unmet.contains(part), "{unmet}");
    }
}

#[test]
fn the_better_understood_language_is_used_but_a_promise_in_either_counts() {
    let mut task =
        task("必ず解があることが保証されます。\n# 制約\n- $N$ は良い数\n# 入力\n> $N$", &["5"]);
    task.versions.push(sections("# Constraints\n- $1 \\le N \\le 9$\n# Input\n> $N$"));
    let stored = derive(&task).facts.unwrap();
    assert_eq!(section(&stored, "[rules]"), "1 <= N <= 9");
    assert_eq!(section(&stored, "[unmet]"), "- 必ず解があることが保証されます。");
}

#[test]
fn mangled_statements_never_panic() {
    let statement = r"We have a simple graph. Here, $K (1 \le K \le 3)$.
# Constraints
- $1 \le A_{1,1} < \dots < A_{1,L_1} \le \min(N^2, \frac{9}{K})$ and $\sum_{i=1}^N L_i \le 2^{K}$
- $(A_{i,1}, \dots, A_{i,L_i})$ は $1$ から $N$ の順列、$|S| \in \{1, 2, \dots, 9\}$
# Input
> $N$ $K$ $S$ / $L_1$ $A_{1,1}$ $\dots$ $A_{1,L_1}$ / $\vdots$ / $L_N$ $A_{N,1}$ $\dots$ $A_{N,L_N}$";
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..60 {
        let mut letters: Vec<_> = statement.chars().collect();
        for _ in 0..random.usize(1..4) {
            let (at, other) = (random.usize(..letters.len()), random.usize(..letters.len()));
            if letters[at] != '\n' && letters[other] != '\n' {
                letters[at] = letters[other];
            }
        }
        let text = String::from_iter(letters).replace("\n ", "\n");
        let derived = derive(&task(text.trim_start(), &["2 1 ab / 1 1 / 2 1 2"]));
        // Whatever is stored can be read again.
        derived.facts.inspect(|stored| assert!(Facts::parse(stored).is_ok(), "{stored}"));
    }
}

#[test]
fn subscripts_keep_their_meaning_whatever_the_variables_are_called() {
    let rules = |constraints: &str, format: &str, sample| {
        let statement = format!(
            "# Constraints\n- $1 \\le N \\le 9$\n- {constraints}\n# Input\n> $N$ / {format}"
        );
        let stored = derive(&task(&statement, &[sample])).facts.unwrap();
        assert_eq!(section(&stored, "[unmet]"), "");
        section(&stored, "[rules]").replace("1 <= N <= 9; ", "")
    };
    assert_eq!(
        rules(
            r"$0 \le A_i \le 7, 1 \le i_k \le N$",
            r"$A_1$ $\dots$ $A_N$ / $i_1$ / $\vdots$ / $i_N$",
            "2 / 0 5 / 2 / 2"
        ),
        "0 <= A[j] <= 7; 1 <= i[k] <= N"
    );
    let grid = r"$A_{1,1}$ $\dots$ $A_{1,N}$ / $\vdots$ / $A_{N,1}$ $\dots$ $A_{N,N}$";
    assert_eq!(
        rules(r"$0 \le A_{ij} \le 7$ and $A_{11} = 3$", grid, "1 / 3"),
        "0 <= A[i][j] <= 7; A[1][1] = 3"
    );
    let points = "$0 \\le x_i, y_i \\le 7$\n- No two points coincide.";
    assert!(
        rules(points, r"$x_1$ $y_1$ / $\vdots$ / $x_N$ $y_N$", "1 / 3 3")
            .ends_with("distinct((x[*], y[*]))")
    );
}
