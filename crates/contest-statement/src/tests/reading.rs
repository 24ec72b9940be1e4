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
