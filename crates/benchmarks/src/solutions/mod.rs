//! Each bundled solution beside the textbook version in its stress file.

#![allow(dead_code, reason = "the stress files' generators are not needed here")]

#[path = "../../../../stress/abc240_g.rs"]
mod abc240_g;
#[path = "../../../../stress/knight_dialer.rs"]
mod knight_dialer;
#[path = "../../../../stress/p1791.rs"]
mod p1791;

use crate::join;
use crate::measure::{Scratch, built, bundle_script, compare};
use anyhow::{Result, ensure};

/// The argument that makes this program run a textbook version.
pub const TEXTBOOK: &str = "--textbook";

/// One call is too quick to time, so both sides answer every n.
const EVERY_DIALER: &str = "struct Solution;\nfn main() { let all = (1..=5000).map(|n| Solution::knight_dialer(std::hint::black_box(n)).to_string()); print!(\"{}\", all.collect::<String>()); }";

pub fn textbook(problem: &str) -> Result<()> {
    let input = std::io::read_to_string(std::io::stdin())?;
    match problem {
        "abc240_g" => println!("{}", abc240_g::brute(&input)),
        "p1791" => print!("{}", p1791::brute(&input)),
        _ => print!(
            "{}",
            (1..=5000).map(|n| knight_dialer::brute(&n.to_string())).collect::<String>()
        ),
    }
    Ok(())
}

pub fn run() -> Result<()> {
    let mut rng = fastrand::Rng::with_seed(1);
    let board = join((0..900).map(|_| if rng.bool() { 1 } else { rng.u32(2..=450) }));
    let table = [
        ("abc240_g", "N = 10^7", "plain", "10000000 0 0 0".into(), "", 9),
        ("p1791", "N = 30, T = 10^6", "vijos", format!("30 1000000 15 15 {board}"), "", 3),
        ("knight_dialer", "every n up to 5000", "leetcode", String::new(), EVERY_DIALER, 5),
    ];
    for (problem, case, judge, input, main, runs) in table {
        let scratch = Scratch::new()?;
        scratch.write(
            "main.rs",
            &(scratch.run(&[&bundle_script(), problem, "--judge", judge, "--no-verify"])? + main),
        )?;
        scratch.run(&["rustc", "-O", "--edition=2024", "main.rs"])?;
        scratch.write("stdin", &input)?;
        let (ours, this) = (scratch.path("main").display().to_string(), built("benchmarks")?);
        let [a, b] = compare(
            &format!("{problem}, {case} / textbook"),
            runs,
            || scratch.run(&[&ours]),
            || scratch.run(&[&this, TEXTBOOK, problem]),
        )?;
        ensure!(a == b, "the answers to {problem} differ");
    }
    Ok(())
}
