//! The helpers beside ac-library-rs or the standard library where those can do the same job, and
//! otherwise alone. Then each example on its largest input.

mod examples;
mod others;
mod ranges;
mod sets;

use crate::measure::compare;
use anyhow::{Result, ensure};
use fastrand::Rng;
use std::fmt::Debug;
use std::hint::black_box;
use std::ops::Range;
use std::time::Instant;

const RUNS: usize = 3;
/// How many items a structure has, and how many operations it gets.
const N: usize = 200_000;

pub fn run() -> Result<()> {
    ranges::run()?;
    sets::run()?;
    others::run()?;
    examples::run()
}

/// Both sides get the same random numbers, and must come to the same result.
fn beside<T: Debug>(
    label: &str,
    ours: impl Fn(&mut Rng) -> T,
    peer: impl Fn(&mut Rng) -> T,
) -> Result<()> {
    let result = |side: &dyn Fn(&mut Rng) -> T| Ok(format!("{:?}", side(&mut Rng::with_seed(1))));
    let [a, b] = compare(label, RUNS, || result(&ours), || result(&peer))?;
    ensure!(a == b, "{label}: {a} is not {b}");
    Ok(())
}

/// Prints the median wall time.
fn alone<T>(label: &str, work: impl Fn(&mut Rng) -> Result<T>) -> Result<()> {
    let mut times = Vec::new();
    for _ in 0..RUNS {
        let start = Instant::now();
        black_box(work(&mut Rng::with_seed(1))?);
        times.push(start.elapsed());
    }
    times.sort();
    println!("{label:52} {:>7.1} ms", times[RUNS / 2].as_secs_f64() * 1000.0);
    Ok(())
}

/// A part of `0..N` that is not empty.
fn range(rng: &mut Rng) -> Range<usize> {
    let (a, b) = (rng.usize(..N), rng.usize(..N));
    a.min(b)..a.max(b) + 1
}

/// Does so many operations, and mixes their answers into one number.
fn repeat(count: usize, mut operation: impl FnMut() -> usize) -> usize {
    (0..count).fold(0, |mixed: usize, _| mixed.wrapping_mul(31).wrapping_add(operation()))
}
