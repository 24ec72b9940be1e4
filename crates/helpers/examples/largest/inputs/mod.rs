//! Inputs at the limits of each example's problem, in the shapes that are hardest for it.

mod graphs;
mod numbers;
mod structures;

use fastrand::Rng;
use graphs::*;
use numbers::*;
use std::ops::RangeInclusive;
use structures::*;

pub struct Problem {
    pub name: &'static str,
    pub shapes: &'static [&'static str],
    make: Make,
}

type Make = fn(&mut Rng, &str) -> String;

impl Problem {
    pub fn input(&self, shape: &str) -> String {
        (self.make)(&mut Rng::with_seed(1), shape)
    }
}

const fn problem(name: &'static str, shapes: &'static [&'static str], make: Make) -> Problem {
    Problem { name, shapes, make }
}

const RANDOM: &[&str] = &["random"];
const ORDERS: &[&str] = &["random", "ascending"];
const TREES: &[&str] = &["binary", "random", "path", "star"];

pub const PROBLEMS: [Problem; 50] = [
    problem("aho_corasick", &["short", "long"], dictionary),
    problem("biconnected_components", &["path", "random"], |rng, shape| {
        undirected(rng, shape, LARGE)
    }),
    problem("binomial_coefficient_prime_mod", RANDOM, binomials),
    problem("bipartitematching", &["random", "band", "cycle"], bipartite),
    problem("bitwise_and_convolution", RANDOM, set_functions),
    problem("bitwise_xor_convolution", RANDOM, set_functions),
    problem("cartesian_tree", ORDERS, |rng, shape| distinct(rng, shape, 2 * LARGE)),
    problem("convolution_mod", RANDOM, |rng, _| {
        format!("524288 524288\n{}", residues(rng, 2, 1 << 19))
    }),
    problem("discrete_logarithm_mod", &["primes"], logarithms),
    problem("dynamic_sequence_range_affine_range_sum", &["random", "reversals"], edits),
    problem("enumerate_palindromes", &["random", "equal"], |rng, shape| {
        word(rng, LARGE, b'a'..=if shape == "equal" { b'a' } else { b'b' }) + "\n"
    }),
    problem("enumerate_primes", &["top"], |_, _| "500000000 27 0\n".into()),
    problem("eulerian_trail_directed", &["one", "many"], trails),
    problem("exp_of_formal_power_series", RANDOM, |rng, _| series(rng, 0)),
    problem("factorial", &["top"], |_, _| {
        format!("5\n{}", lines(5, |i| (MODULUS - 1 - i).to_string()))
    }),
    problem("factorize", &["semiprimes"], semiprimes),
    problem("find_linear_recurrence", RANDOM, |rng, _| {
        format!("10000\n{}", residues(rng, 1, 10_000))
    }),
    problem("frequency_table_of_tree_distance", &["path", "binary", "random", "star"], bare_tree),
    problem("gcd_convolution", RANDOM, |rng, _| {
        format!("1000000\n{}", residues(rng, 2, 1_000_000))
    }),
    problem("inv_of_formal_power_series", RANDOM, |rng, _| series(rng, 7)),
    problem("jump_on_tree", TREES, jumps),
    problem("kth_term_of_linearly_recurrent_sequence", RANDOM, |rng, _| {
        format!("100000 {}\n{}", 10u64.pow(18), residues(rng, 2, 100_000))
    }),
    problem("lca", TREES, ancestors),
    problem("line_add_get_min", &["tangents", "random"], lowest_lines),
    problem("longest_increasing_subsequence", ORDERS, |rng, shape| distinct(rng, shape, LARGE)),
    problem("matrix_det", RANDOM, |rng, _| format!("500\n{}", residues(rng, 500, 500))),
    problem("multipoint_evaluation", RANDOM, |rng, _| {
        format!("131072 131072\n{}", residues(rng, 2, 1 << 17))
    }),
    problem("ordered_set", &["random", "descending"], ordered_set),
    problem("persistent_unionfind", &["random", "chain"], versions),
    problem("point_add_rectangle_sum", RANDOM, rectangles),
    problem("pow_of_matrix", RANDOM, |rng, _| {
        format!("200 {}\n{}", (1u64 << 59) - 1, residues(rng, 200, 200))
    }),
    problem("predecessor_problem", RANDOM, neighbours),
    problem("product_of_polynomial_sequence", &["linear", "uneven"], factors),
    problem("queue_operate_all_composite", RANDOM, queue),
    problem("range_add_range_min", RANDOM, |rng, _| range_updates(rng, 1)),
    problem("range_affine_range_sum", RANDOM, |rng, _| range_updates(rng, 2)),
    problem("range_kth_smallest", RANDOM, ranks),
    problem("set_xor_min", RANDOM, xor_set),
    problem("shortest_path", &["line", "random", "grid", "star"], shortest_path),
    problem("sort_points_by_argument", RANDOM, directions),
    problem("static_convex_hull", &["random", "parabola", "line"], points),
    problem("static_range_inversions_query", RANDOM, inversion_ranges),
    problem("staticrmq", RANDOM, ranges),
    problem("subset_convolution", RANDOM, set_functions),
    problem("system_of_linear_equations", &["square", "wide"], equations),
    problem("system_of_linear_equations_mod_2", &["square", "wide"], bit_equations),
    problem("tree_path_composite_sum", TREES, affine_tree),
    problem("two_edge_connected_components", &["path", "random"], |rng, shape| {
        undirected(rng, shape, MEDIUM)
    }),
    problem("unionfind_with_potential", RANDOM, potentials),
    problem("vertex_add_path_sum", TREES, path_sums),
];

const MODULUS: usize = 998_244_353;
const BILLION: usize = 1_000_000_000;
/// The two limits on the number of items and of queries that most of the problems have.
const LARGE: usize = 500_000;
const MEDIUM: usize = 200_000;

fn lines(count: usize, mut line: impl FnMut(usize) -> String) -> String {
    (0..count).map(|i| line(i) + "\n").collect()
}

fn row(numbers: impl IntoIterator<Item = usize>) -> String {
    Vec::from_iter(numbers.into_iter().map(|number| number.to_string())).join(" ")
}

fn below(rng: &mut Rng, count: usize, bound: usize) -> String {
    row((0..count).map(|_| rng.usize(..bound)))
}

fn residues(rng: &mut Rng, height: usize, width: usize) -> String {
    lines(height, |_| below(rng, width, MODULUS))
}

/// Two different numbers below the bound, ascending.
fn pair(rng: &mut Rng, bound: usize) -> String {
    let (a, b) = (rng.usize(..bound - 1), rng.usize(..bound - 1));
    row([a.min(b), a.max(b) + 1])
}

fn word(rng: &mut Rng, length: usize, letters: RangeInclusive<u8>) -> String {
    (0..length).map(|_| rng.u8(letters.clone()) as char).collect()
}

fn dictionary(rng: &mut Rng, shape: &str) -> String {
    let length = if shape == "long" { 1_000_000 } else { 8 };
    let count = 1_000_000 / length;
    format!("{count}\n{}", lines(count, |_| word(rng, length, b'a'..=b'z')))
}
