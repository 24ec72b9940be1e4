//! Inputs for the problems about numbers, polynomials and matrices.

use super::{BILLION, LARGE, lines, residues, row, word};
use fastrand::Rng;
use helpers::factorize::is_prime;

pub fn binomials(rng: &mut Rng, _: &str) -> String {
    let query = |_| {
        let n = rng.usize(..10_000_000);
        row([n, rng.usize(..=n)])
    };
    format!("1000000 1073741789\n{}", lines(1_000_000, query))
}

pub fn series(rng: &mut Rng, first: usize) -> String {
    format!("{LARGE}\n{first} {}", residues(rng, 1, LARGE - 1))
}

pub fn semiprimes(_: &mut Rng, _: &str) -> String {
    let primes = Vec::from_iter((0..BILLION).rev().filter(|&n| is_prime(n as u64)).take(200));
    format!("100\n{}", lines(100, |i| row([primes[2 * i] * primes[2 * i + 1]])))
}

pub fn set_functions(rng: &mut Rng, _: &str) -> String {
    format!("20\n{}", residues(rng, 2, 1 << 20))
}

pub fn logarithms(rng: &mut Rng, _: &str) -> String {
    let primes = Vec::from_iter((0..BILLION).rev().filter(|&n| is_prime(n as u64)).take(100));
    format!(
        "100\n{}",
        lines(100, |i| row([rng.usize(..primes[i]), rng.usize(..primes[i]), primes[i]]))
    )
}

pub fn factors(rng: &mut Rng, shape: &str) -> String {
    let degree = |i: usize| match shape {
        "linear" => 1,
        _ if i == 0 => LARGE / 2,
        _ => i % 2 * (i > 1) as usize,
    };
    let factor =
        |i| format!("{} {} 1", degree(i), row((0..degree(i)).map(|_| rng.usize(..BILLION / 2))));
    format!("{LARGE}\n{}", lines(LARGE, factor))
}

/// A square system has one solution, and a wide one the most work for its basis.
fn height(shape: &str, width: usize) -> usize {
    if shape == "square" { width } else { width * 2 / 3 }
}

pub fn equations(rng: &mut Rng, shape: &str) -> String {
    let n = height(shape, 500);
    format!("{n} 500\n{}{}", residues(rng, n, 500), residues(rng, 1, n))
}

pub fn bit_equations(rng: &mut Rng, shape: &str) -> String {
    let n = height(shape, 4096);
    let rows = lines(n, |_| word(rng, 4096, b'0'..=b'1'));
    format!("{n} 4096\n{rows}{}\n", "0".repeat(n))
}
