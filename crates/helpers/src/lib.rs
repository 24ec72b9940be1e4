//! Algorithms that solutions share. A bundle holds only the parts that its solution uses.
//!
//! Everything here builds on the oldest judge: rustc 1.63, edition 2015.

pub mod affine;
pub mod bellman_ford;
pub mod binary_search;
pub mod binomial;
mod bounds;
mod change;
pub mod compression;
pub mod convex_hull;
pub mod convolution;
mod debug;
mod dot;
pub mod factorial;
pub mod factorize;
pub mod floyd_warshall;
pub mod graph;
pub mod grid;
pub mod half_board;
pub mod increasing;
pub mod input;
pub mod interpolation;
pub mod inversions;
pub mod lazy_segtree;
mod lca;
pub mod li_chao;
pub mod linear_recurrence;
pub mod long_recurrence;
pub mod matrix;
pub mod mo;
mod montgomery;
pub mod multiset;
pub mod output;
pub mod polynomial_matrix;
pub mod potential_dsu;
pub mod power_series;
pub mod prefix_sums;
pub mod primes;
pub mod rerooting;
pub mod rolling_hash;
pub mod rooting;
pub mod shortest_paths;
pub mod sieve;
pub mod sliding_window;
pub mod sparse_table;
pub mod topological;
pub mod tree;
