//! The names and types in `input!`.

use super::*;

#[test]
fn a_loops_index_is_i_inside_test_cases_too() {
    let stored = "version 1\n[format]\nT\nfor i = 1 .. T\n    N\n    for i = 1 .. N\n        (A[i][j] for j = 1 .. i)\n\
                  [rules]\n1 <= T, N, A[i][j] <= 9\n";
    let code = Generator::parse(stored).unwrap().reader().unwrap().code;
    assert!(code.contains("for _ in 0..t {") && code.contains("for i in 1..=n {"), "{code}");
}
