//! Checking, measuring, splitting and shrinking given inputs, and the extreme ones that are made.

use super::generating::{ARRAY, EDGES, generator, numbers};
use super::*;
use std::time::{Duration, Instant};

const LIST: &str = "1 <= N <= 1000; 1 <= K <= 10^18; 1 <= A[i] <= 10^9";
const TESTS: &str = "T; for i = 1 .. T;   N;   (A[j] for j = 1 .. N)";
const TESTS_RULES: &str = "1 <= T <= 50; 1 <= N <= 50; 0 <= A[j] <= 999";

#[test]
fn a_broken_rule_is_named() {
    let list = generator(ARRAY, &format!("{LIST}; distinct(A[*])"));
    assert_eq!(list.check("2 5\r\n3 4\r\n"), Validity::Valid);
    let broken = ["1 <= A[i]", "distinct(A[*])"].map(String::from).to_vec();
    assert_eq!(list.check("2 5\n0 0\n"), Validity::Breaks(broken));
    for misfit in ["2 5\n3\n", "2 5\n3 4 5\n", "2 5\n3 x\n", ""] {
        assert_eq!(list.check(misfit), Validity::Misfit, "{misfit}");
    }
    assert_eq!(list.sizes("2 5\n3 4\n").unwrap().to_string(), "N = 2 of 1000");
}

#[test]
fn products_beyond_128_bits_are_compared_exactly() {
    let rules = "0 <= A, B, C, D, E, F <= 10^18; A * B * C >= D * E * F";
    let (products, top) = (generator("A B C D E F", rules), "1000000000000000000 ");
    let below = "999999999999999999 ";
    assert_eq!(products.check(&(top.repeat(5) + below)), Validity::Valid);
    assert_ne!(products.check(&(below.to_owned() + &top.repeat(5))), Validity::Valid);
}

#[test]
fn tests_are_found_in_their_input() {
    let (cases, text) = (generator(TESTS, TESTS_RULES), "3\n1\n7\n2\n8 9\n1\n0");
    let tests: Vec<_> = cases.tests(text).unwrap().into_iter().map(|test| &text[test]).collect();
    assert_eq!(tests, ["1\n7\n", "2\n8 9\n", "1\n0"]);
    assert_eq!(generator(ARRAY, LIST).tests("1 1\n1\n"), None);
}

#[test]
fn the_smallest_and_edge_inputs_reach_the_limits() {
    let list = generator(ARRAY, LIST);
    let smallest: Vec<_> = list.smallest().into_iter().map(|input| input.text).collect();
    assert_eq!(smallest[..2], ["1 1\n1\n", "1 1000000000000000000\n1000000000\n"]);
    let values: Vec<_> =
        (0..400).map(|seed| numbers(&list.edge(seed).unwrap().text)[0][1]).collect();
    let is_next_to =
        |base: i64| values.iter().any(|k| *k > 1 << 40 && base.pow((k + 1).ilog(base)) == k + 1);
    assert!(is_next_to(2) && is_next_to(10));
}

#[test]
fn shapes_include_runs_and_cycles() {
    let next = generator("N; (A[i] for i = 1 .. N)", "2 <= N <= 5; 1 <= A[i] <= N; A[i] != i");
    assert_eq!(next.largest(Shape::Cycle, 1).unwrap().text, "5\n2 3 4 5 1\n");
    let format = "N Q; (A[i] for i = 1 .. N); for i = 1 .. Q;   l[i] r[i]";
    let queries =
        generator(format, "1 <= N <= 4; 1 <= Q <= 2; 0 <= A[i] <= 99; 1 <= l[i] <= r[i] <= N");
    assert!(queries.shapes().contains(&Shape::RunThenWide));
    assert_eq!(queries.largest(Shape::RunThenWide, 1).unwrap().text, "4 2\n0 1 2 3\n1 4\n1 4\n");
    let graph = generator(EDGES, "1 <= N, M <= 4; 1 <= u[i], v[i] <= N");
    assert_eq!(graph.largest(Shape::Cycle, 1).unwrap().text, "4 4\n1 2\n2 3\n3 4\n4 1\n");
}

#[test]
fn a_size_goes_as_near_to_its_limit_as_fits() {
    let rules = r#"text S; 1 <= N <= 10^5; |S[i]| = N; letters(S[i], "ab")"#;
    let largest = generator("N; for i = 1 .. N;   S[i]", rules).largest(Shape::Top, 1).unwrap();
    assert_eq!(largest.sizes.to_string(), "N = 3463 of 100000");
    assert!(largest.sizes.falls_short() && largest.unmet.is_empty());
}

#[test]
fn a_size_leaves_room_for_one_that_must_exceed_it() {
    let rules =
        r#"text s, t; 1 <= n < m <= 10^7; |s| = n; |t| = m; letters(s, "a"); letters(t, "a")"#;
    let largest = generator("n m; s; t", rules).largest(Shape::Top, 1).unwrap();
    assert!(largest.text.len() > 11_999_900 && largest.unmet.is_empty());
}

#[test]
fn a_text_that_cannot_fit_is_refused() {
    let facts = "version 1\n[format]\nN\nS\n[rules]\ntext S\nN = 10^9\n|S| = N\nletters(S, \"ab\")";
    let error = Generator::parse(facts).err().unwrap().to_string();
    assert_eq!(error, "no input of up to 12000000 values was found");
}

/// Shrinks the random largest input, and checks every candidate on the way.
#[track_caller]
fn shrunk(generator: &Generator, fails: impl Fn(&str) -> bool) -> String {
    let start = generator.largest(Shape::Random, 1).unwrap().text;
    assert!(fails(&start));
    let mut still_fails = |text: &str| {
        assert_eq!(generator.check(text), Validity::Valid, "{text}");
        Ok(fails(text))
    };
    generator.shrink(&start, Instant::now() + Duration::from_secs(3600), &mut still_fails).unwrap()
}

#[test]
fn shrinking_keeps_the_rules_and_ends_at_one_test() {
    let large_item = |text: &str| numbers(text)[1].iter().any(|a| *a >= 987_654_321);
    assert_eq!(shrunk(&generator(ARRAY, LIST), large_item), "1 1\n987654321\n");

    let has_repeat = |text: &str| {
        let lines = numbers(text);
        lines[1..].chunks(2).any(|it| (1..it[1].len()).any(|at| it[1][..at].contains(&it[1][at])))
    };
    assert_eq!(shrunk(&generator(TESTS, TESTS_RULES), has_repeat), "1\n2\n0 0\n");

    let permutation = generator(ARRAY, "1 <= N <= 40; K = 1; 1 <= A[i] <= N; distinct(A[*])");
    let falls_twice = |text: &str| numbers(text)[1].windows(3).any(|a| a[0] > a[1] && a[1] > a[2]);
    assert_eq!(shrunk(&permutation, falls_twice), "3 1\n3 2 1\n");

    let rules = "2 <= N <= 40; M = N - 1; 1 <= u[i] < v[i] <= N; connected(u[*], v[*], N)";
    let branches = |text: &str| {
        let ends = numbers(text)[1..].concat();
        ends.iter().any(|end| ends.iter().filter(|other| *other == end).count() > 2)
    };
    assert!(shrunk(&generator(EDGES, rules), branches).starts_with("4 3\n"));

    let rules = r#"text S; 1 <= H, W <= 30; |S[i]| = W; letters(S[i], "abc")"#;
    let grid = generator("H W; for i = 1 .. H;   S[i]", rules);
    assert_eq!(shrunk(&grid, |text| text.contains("cbc")), "1 3\ncbc\n");
}

#[test]
fn unequal_pairs_make_a_path_even_with_large_names() {
    let rules = "1 <= N <= 3; 1 <= A[i], B[i] <= 10^9; A[i] != B[i]";
    let ladders = generator("N; for i = 1 .. N;   A[i] B[i]", rules);
    assert!(ladders.shapes().contains(&Shape::Path));
    let path = ladders.largest(Shape::Path, 1).unwrap().text;
    let mut floors: Vec<_> = path.split_whitespace().skip(1).collect();
    floors.sort_unstable();
    assert_eq!(floors, ["1", "2", "2", "3", "3", "4"]);
}
