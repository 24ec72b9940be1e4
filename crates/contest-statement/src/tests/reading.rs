//! The names and types in `input!`.

use super::*;

/// The code on one line. In `statement`, ` | ` is a line break.
fn code(statement: &str, sample: &str) -> String {
    let reader = derive(&task(&statement.replace(" | ", "\n"), &[sample])).reader.unwrap();
    let line = reader.code.split_whitespace().collect::<Vec<_>>().join(" ");
    crate::pattern!(r"input! \{ (.*?), \}").replace_all(&line, "<$1>").into()
}

#[test]
fn a_loops_index_is_i_inside_test_cases_too() {
    let stored = "version 1\n[format]\nT\nfor i = 1 .. T\n    N\n    for i = 1 .. N\n        (A[i][j] for j = 1 .. i)\n\
                  [rules]\n1 <= T, N, A[i][j] <= 9\n";
    let code = Generator::parse(stored).unwrap().reader().unwrap().code;
    assert!(code.contains("for _ in 0..t {") && code.contains("for i in 1..=n {"), "{code}");
}

#[test]
fn values_share_a_type_and_lengths_keep_theirs() {
    let statement = r"# Constraints | - $1 \leq K \leq N \leq 9$ | - $0 \leq X, B_i \leq 10^9$ | - $-5 \leq A_i \leq 5$ | # Input | > $N$ $K$ $X$ / $A_1$ $B_1$ / $\vdots$ / $A_N$ $B_N$";
    assert_eq!(code(statement, "1 1 7 / 2 3"), "<n: usize, k: usize, x: i64, ab: [(i64, i64); n]>");
    let unsigned = statement.replace("-5", "0");
    assert_eq!(
        code(&unsigned, "1 1 7 / 2 3"),
        "<n: usize, k: usize, x: usize, ab: [(usize, usize); n]>"
    );
}

#[test]
fn only_positions_that_the_output_does_not_repeat_count_from_zero() {
    let graph = r"# Constraints | - $2 \leq N \leq 99$ | - $1 \leq M, K \leq N$ | - $1 \leq A_i, B_i, C_i \leq N$ | # Input | > $N$ $M$ $K$ / $A_1$ $B_1$ $C_1$ / $\vdots$ / $A_M$ $B_M$ $C_M$";
    let edges = "Edge $i$ connects vertices $A_i$ and $B_i$, and has weight $C_i$.";
    let [shifted, plain] = ["Usize1, Usize1", "usize, usize"]
        .map(|ends| format!("<n: usize, m: usize, k: usize, abc: [({ends}, usize); m]>"));
    let from_start = shifted.replace("k: usize", "k: Usize1");
    let rows = [
        (format!("{edges} Remove $K$ edges. Find the number of vertices that are left."), &shifted),
        (format!("{edges} Find the length of the shortest path from vertex $K$."), &from_start),
        ("辺 $i$ は頂点 $A_i$ と頂点 $B_i$ を結ぶ長さ $C_i$ の辺です。$K$ 本を選ぶ方法は何通りですか。".into(), &shifted),
        (format!("{edges} Print the vertices on a cycle."), &plain),
        (format!("{edges} Which vertex is the farthest?"), &plain),
        ("辺 $i$ は頂点 $A_i$ と頂点 $B_i$ を結びます。最も遠い頂点の番号を求めてください。".into(), &plain),
        ("Card $i$ shows the integers $A_i$, $B_i$ and $C_i$. Find the sum of $K$ cards.".into(), &plain),
    ];
    assert_rows(rows.iter().map(|(story, wanted)| {
        (&**story, code(&format!("{story} | {graph}"), "3 1 1 / 1 2 3"), &***wanted)
    }));

    let list = r"# Constraints | - $1 \leq N, Q \leq 99$ | - $1 \leq A_i \leq N$ | - $1 \leq p, x \leq N$ | # Input | > $N$ $Q$ / $A_1$ $\ldots$ $A_N$ / $query_1$ / $\vdots$ / $query_Q$ | Each query is: | > $p$ $x$";
    let story = "For each query, change $A_p$ to $x$, and print the sum.";
    assert_eq!(
        code(&format!("{story} | {list}"), "2 1 / 2 2 / 1 2"),
        "<n: usize, q: usize, a: [usize; n]> for _ in 0..q { <p: Usize1, x: usize> }"
    );
}
