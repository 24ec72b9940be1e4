//! Generated inputs, checked by validators that share nothing with the generator.

use super::*;
use std::collections::BTreeSet;

/// `format` and `rules` have `; ` between their lines.
pub(super) fn generator(format: &str, rules: &str) -> Generator {
    let text = format!("version 1\n[format]\n{format}\n[rules]\n{rules}").replace("; ", "\n");
    Generator::parse(&text).unwrap()
}

type Lines = Vec<Vec<i64>>;

pub(super) fn numbers(text: &str) -> Lines {
    let line = |line: &str| line.split_whitespace().map(|word| word.parse().unwrap()).collect();
    text.lines().map(line).collect()
}

/// Checks small, edge and explored inputs and a largest one of each shape, and returns the random largest one.
#[track_caller]
fn validate_text(generator: &Generator, is_valid: impl Fn(&str) -> bool) -> String {
    let small = (0..25).map(|seed| generator.small(seed));
    let largest = generator.shapes().into_iter().map(|shape| generator.largest(shape, 1));
    let edges = (0..25).map(|seed| generator.edge(seed));
    let smallest = generator.smallest().into_iter().map(Ok);
    let mut explorer = Explorer::new(generator, Vec::new(), 1);
    let explored = std::iter::from_fn(|| {
        let candidate = explorer.next_candidate()?;
        explorer.record(&candidate, Feedback::Answered { answer: None, time: Default::default() });
        Some(Ok(candidate.input))
    });
    for input in small.chain(largest).chain(edges).chain(smallest).chain(explored.take(150)) {
        let Input { text, unmet, .. } = input.unwrap();
        assert!(unmet.is_empty() && is_valid(&text), "{unmet:?}\n{text}");
    }
    generator.largest(Shape::Random, 1).unwrap().text
}

#[track_caller]
fn validate(generator: &Generator, is_valid: impl Fn(&Lines) -> bool) -> Lines {
    numbers(&validate_text(generator, |text| is_valid(&numbers(text))))
}

fn are_distinct<T: Ord>(items: impl IntoIterator<Item = T>) -> bool {
    let mut seen = BTreeSet::new();
    items.into_iter().all(|item| seen.insert(item))
}

fn is_connected(vertices: i64, edges: &[Vec<i64>]) -> bool {
    let mut parts: Vec<_> = (0..=vertices).collect();
    for edge in edges {
        let (old, new) = (parts[edge[0] as usize], parts[edge[1] as usize]);
        parts.iter_mut().filter(|part| **part == old).for_each(|part| *part = new);
    }
    parts[1..].iter().all(|part| *part == parts[1])
}

pub(super) const ARRAY: &str = "N K; (A[i] for i = 1 .. N)";
pub(super) const EDGES: &str = "N M; for i = 1 .. M;   u[i] v[i]";

#[test]
fn ranges_that_depend_on_one_another() {
    let rules = "1 <= K < N <= 200; 1 <= Q <= 150; 1 <= l[i] < r[i] <= N; K <= r[i] - l[i]";
    let ranges = generator("K N Q; for i = 1 .. Q;   l[i] r[i]", rules);
    let largest = validate(&ranges, |lines| {
        let [k, n, q] = lines[0][..] else { return false };
        let fits = |row: &Vec<i64>| 1 <= row[0] && row[0] + k <= row[1] && row[1] <= n;
        (1..n).contains(&k) && lines.len() as i64 == q + 1 && lines[1..].iter().all(fits)
    });
    assert_eq!(largest[0][1..], [200, 150]);
}

#[test]
fn a_product_makes_a_square_or_a_strip() {
    let grid = generator(
        "H W; for i = 1 .. H;   (A[i][j] for j = 1 .. W)",
        "1 <= H, W; H * W <= 400; |A| <= 5",
    );
    let largest =
        validate(&grid, |lines| lines[0][0] * lines[0][1] == lines[1..].concat().len() as i64);
    assert_eq!(largest[0], [20, 20]);
    assert_eq!(numbers(&grid.largest(Shape::Lopsided, 1).unwrap().text)[0], [400, 1]);
}

#[test]
fn test_cases_share_their_sum() {
    let rules = "1 <= T <= 500; 2 <= N <= 100; 0 <= A[j] <= N; sum(N[*]) <= 300";
    let cases = generator("T; for i = 1 .. T;   N;   (A[j] for j = 1 .. N)", rules);
    let sizes = |lines: &Lines| lines[1..].chunks(2).map(|case| case[0][0]).collect::<Vec<_>>();
    let largest = validate(&cases, |lines| {
        sizes(lines).iter().sum::<i64>() <= 300
            && sizes(lines).iter().all(|n| (2..=100).contains(n))
    });
    assert_eq!(sizes(&largest), [100; 3]);
    assert_eq!(sizes(&numbers(&cases.largest(Shape::Lopsided, 1).unwrap().text)), [2; 150]);
}

#[test]
fn sorted_distinct_and_summed_columns() {
    let with = |rules| generator(ARRAY, &format!("1 <= N <= 120; 1 <= K <= 500; {rules}"));
    validate(&with("0 <= A[i] < K; A[i - 1] < A[i]"), |it| {
        it[1].is_sorted_by(|a, b| a < b) && it[1].last() < Some(&it[0][1])
    });
    validate(&with("|A[i]| <= 9; A[i] >= A[i + 1]"), |it| it[1].is_sorted_by(|a, b| a >= b));
    validate(&with("1 <= A[i] <= 9; sum(A[*]) = K"), |it| it[1].iter().sum::<i64>() == it[0][1]);
    validate(&with("A[i] in {-1, 5, 70}; A[1] = 5"), |it| {
        it[1][0] == 5 && it[1].iter().all(|a| [-1, 5, 70].contains(a))
    });
    validate(&with("2 <= A[i] <= 99; prime(A[i])"), |it| {
        it[1].iter().all(|a| (2..*a).all(|d| a % d != 0))
    });
    let largest = validate(&with("2 <= N; 1 <= A[i] <= N; distinct(A[*]); A[i] != i"), |it| {
        are_distinct(&it[1])
            && it[1].iter().zip(1..).all(|(a, i)| *a != i && (1..=it[0][0]).contains(a))
    });
    assert_eq!(largest[0][0], 120);
}

#[test]
fn a_matrix_can_be_symmetric() {
    let rules = "2 <= N <= 9; 0 <= D <= 10^9; D[i][i] = 0; i != j => 0 < D[i][j] = D[j][i]";
    validate(&generator("N; for i = 1 .. N;   (D[i][j] for j = 1 .. N)", rules), |lines| {
        let matrix = &lines[1..];
        let fits =
            |i: usize, j: usize| matrix[i][j] == matrix[j][i] && (matrix[i][j] == 0) == (i == j);
        (0..matrix.len()).all(|i| (0..matrix.len()).all(|j| fits(i, j)))
    });
}

#[test]
fn graphs_are_simple_and_connected_even_when_complete() {
    let rules = "2 <= N <= 15; M <= N * (N - 1) / 2; 1 <= u[i], v[i] <= N; u[i] != v[i]; \
                 distinct({u[*], v[*]}); connected(u[*], v[*], N)";
    let largest = validate(&generator(EDGES, rules), |lines| {
        let pairs = lines[1..].iter().map(|edge| BTreeSet::from_iter(edge.clone()));
        pairs.clone().all(|pair| pair.len() == 2)
            && are_distinct(pairs)
            && is_connected(lines[0][0], &lines[1..])
    });
    assert_eq!(largest[0], [15, 105]);
}

#[test]
fn trees_come_as_paths_and_stars_too() {
    let tree = generator(
        EDGES,
        "2 <= N <= 60; M = N - 1; 1 <= u[i] < v[i] <= N; connected(u[*], v[*], N)",
    );
    validate(&tree, |lines| {
        is_connected(lines[0][0], &lines[1..]) && lines[1..].iter().all(|it| it[0] < it[1])
    });
    let largest =
        |generator: &Generator, shape| numbers(&generator.largest(shape, 1).unwrap().text);
    assert!(largest(&tree, Shape::Path)[1..].iter().all(|edge| edge[0] + 1 == edge[1]));
    assert!(largest(&tree, Shape::Star)[1..].iter().all(|edge| edge[0] == 1));

    let parents = generator("N; (P[i] for i = 2 .. N)", "2 <= N <= 5; 1 <= P[i] < i");
    assert_eq!(largest(&parents, Shape::Path)[1], [1, 2, 3, 4]);
    assert_eq!(largest(&parents, Shape::Star)[1], [1; 4]);
}

#[test]
fn texts_keep_to_their_letters_and_counts() {
    let rules = r##"text S; 2 <= H, W <= 12; |S[i]| = W; letters(S[i], ".#G"); char(S[1], 1) = "."; sum(occurrences(S[*], "G")) = 1"##;
    validate_text(&generator("H W; for i = 1 .. H;   S[i]", rules), |text| {
        let grid = text.split_once('\n').unwrap().1;
        grid.starts_with('.')
            && grid.matches('G').count() == 1
            && grid.chars().all(|c| ".#G\n".contains(c))
    });
    let rules = r#"text S; 1 <= N <= 40; letters(S[i], "abc"); sum(|S[*]|) <= 200; distinct(S[*])"#;
    validate_text(&generator("N; for i = 1 .. N;   S[i]", rules), |text| {
        are_distinct(text.lines()) && text.lines().skip(1).map(str::len).sum::<usize>() <= 200
    });
    validate_text(&generator("X", "decimal X; 0 < X <= 3; places(X, 2)"), |text| {
        text.len() == "0.00\n".len() && (0.01..=3.0).contains(&text.trim().parse::<f64>().unwrap())
    });
}

#[test]
fn each_form_of_a_query_has_its_own_rules() {
    let format = r#"Q; for i = 1 .. Q;   case "1" x;   case "2" x"#;
    let rules =
        r#"1 <= Q <= 90; case "1": 1 <= x <= 5; case "2": -9 <= x < 0; 1 <= queries("2") <= 4"#;
    validate(&generator(format, rules), |lines| {
        let fits = |query: &Vec<i64>| matches!(query[..], [1, 1..=5] | [2, -9..0]);
        lines[1..].iter().all(fits)
            && (1..=4).contains(&lines[1..].iter().filter(|it| it[0] == 2).count())
    });
}

#[test]
fn a_rule_that_cannot_be_kept_is_reported() {
    let impossible = generator(ARRAY, "3 <= N <= 5; K = 1; 1 <= A[i] <= 2; distinct(A[*])");
    assert_eq!(impossible.unmet(), ["distinct(A[*])"]);
    assert_eq!(impossible.largest(Shape::Random, 1).unwrap().unmet, ["distinct(A[*])"]);
    assert_eq!(impossible.small(1).unwrap().unmet, ["distinct(A[*])"]);
}

#[test]
fn small_inputs_are_small_and_repeatable() {
    let array = generator(ARRAY, "1 <= N <= 10^5; 1 <= K <= 10^18; |A[i]| <= 10^9");
    for seed in 0..50 {
        let text = array.small(seed).unwrap().text;
        assert!(
            numbers(&text)[0][0] <= 8 && numbers(&text).concat().iter().all(|it| it.abs() <= 101)
        );
        assert_eq!(array.small(seed).unwrap().text, text);
    }
}
