//! Inputs for the problems about sets, ranges and points.

use super::{BILLION, LARGE, MEDIUM, MODULUS, below, lines, pair, residues, row, word};
use fastrand::Rng;

pub fn lowest_lines(rng: &mut Rng, shape: &str) -> String {
    let x = |rng: &mut Rng| rng.i64(-1_000_000_000..=1_000_000_000);
    // Each tangent of a parabola is the lowest line somewhere.
    let line = |rng: &mut Rng| match x(rng) {
        slope if shape == "tangents" => format!("{slope} {}", slope * slope / 2),
        slope => format!("{slope} {}", x(rng) * x(rng)),
    };
    let first = lines(MEDIUM, |_| line(rng));
    let query = |_| if rng.bool() { format!("0 {}", line(rng)) } else { format!("1 {}", x(rng)) };
    format!("{MEDIUM} {MEDIUM}\n{first}{}", lines(MEDIUM, query))
}

pub fn ordered_set(rng: &mut Rng, shape: &str) -> String {
    let items = Vec::from_iter((0..LARGE).map(|i| LARGE + 1999 * i + rng.usize(..1999)));
    let query = |i| match rng.usize(..6) {
        _ if shape == "descending" => row([0, LARGE - 1 - i]),
        1 => row([1, items[rng.usize(..LARGE)]]),
        2 => row([2, rng.usize(1..=LARGE)]),
        kind => row([kind, rng.usize(..=BILLION)]),
    };
    let queries = lines(LARGE, query);
    format!("{LARGE} {LARGE}\n{}\n{queries}", row(items))
}

pub fn points(rng: &mut Rng, shape: &str) -> String {
    let point = |_| match (shape, rng.i64(-1_000_000_000..=1_000_000_000)) {
        ("parabola", x) => format!("{} {}", x % 31_623, (x % 31_623).pow(2)),
        ("line", x) => format!("{x} {}", -x),
        (_, x) => format!("{x} {}", rng.i64(-1_000_000_000..=1_000_000_000)),
    };
    format!("1\n{LARGE}\n{}", lines(LARGE, point))
}

pub fn ranges(rng: &mut Rng, _: &str) -> String {
    let values = below(rng, LARGE, BILLION + 1);
    format!("{LARGE} {LARGE}\n{values}\n{}", lines(LARGE, |_| pair(rng, LARGE + 1)))
}

pub fn potentials(rng: &mut Rng, _: &str) -> String {
    let query = |_| match (rng.u8(..4), below(rng, 2, MEDIUM)) {
        (0, ends) => format!("1 {ends}"),
        (_, ends) => format!("0 {ends} {}", rng.usize(..MODULUS)),
    };
    format!("{MEDIUM} {MEDIUM}\n{}", lines(MEDIUM, query))
}

pub fn directions(rng: &mut Rng, _: &str) -> String {
    let mut coordinate = || rng.i64(-1_000_000_000..=1_000_000_000);
    format!("{MEDIUM}\n{}", lines(MEDIUM, |_| format!("{} {}", coordinate(), coordinate())))
}

pub fn distinct(rng: &mut Rng, shape: &str, n: usize) -> String {
    let mut values = Vec::from_iter((0..n).map(|i| BILLION / n * i));
    if shape == "random" {
        rng.shuffle(&mut values);
    }
    format!("{n}\n{}\n", row(values))
}

/// Each update has so many numbers after its range.
pub fn range_updates(rng: &mut Rng, numbers: usize) -> String {
    let values = residues(rng, 1, LARGE);
    let query = |_| match (rng.bool(), pair(rng, LARGE + 1)) {
        (true, range) => format!("0 {range} {}", row((0..numbers).map(|_| rng.usize(1..MODULUS)))),
        (false, range) => format!("1 {range}"),
    };
    format!("{LARGE} {LARGE}\n{values}{}", lines(LARGE, query))
}

pub fn edits(rng: &mut Rng, shape: &str) -> String {
    let (values, mut len) = (residues(rng, 1, LARGE), LARGE);
    let query = |_| match if shape == "reversals" { 2 } else { rng.u8(..5) } {
        0 => {
            len += 1;
            row([0, rng.usize(..len), rng.usize(..MODULUS)])
        }
        1 => {
            len -= 1;
            row([1, rng.usize(..=len)])
        }
        3 => format!("3 {} {}", pair(rng, len + 1), below(rng, 2, MODULUS)),
        kind => format!("{kind} {}", pair(rng, len + 1)),
    };
    format!("{LARGE} {LARGE}\n{values}{}", lines(LARGE, query))
}

pub fn ranks(rng: &mut Rng, _: &str) -> String {
    let values = below(rng, MEDIUM, BILLION + 1);
    let query = |_| {
        let (a, b) = (rng.usize(..MEDIUM), rng.usize(..MEDIUM));
        row([a.min(b), a.max(b) + 1, rng.usize(..=a.abs_diff(b))])
    };
    format!("{MEDIUM} {MEDIUM}\n{values}\n{}", lines(MEDIUM, query))
}

pub fn inversion_ranges(rng: &mut Rng, _: &str) -> String {
    let (n, values) = (MEDIUM / 2, below(rng, MEDIUM / 2, BILLION + 1));
    format!("{n} {n}\n{values}\n{}", lines(n, |_| pair(rng, n + 1)))
}

pub fn rectangles(rng: &mut Rng, _: &str) -> String {
    let (n, points) = (MEDIUM / 2, lines(MEDIUM / 2, |_| below(rng, 3, BILLION)));
    let query = |_| match rng.bool() {
        true => format!("0 {}", below(rng, 3, BILLION)),
        false => {
            let [a, b, c, d] = [0; 4].map(|_| rng.usize(..BILLION));
            row([1, a.min(b), c.min(d), a.max(b) + 1, c.max(d) + 1])
        }
    };
    format!("{n} {n}\n{points}{}", lines(n, query))
}

pub fn versions(rng: &mut Rng, shape: &str) -> String {
    let mut graphs = vec![-1];
    let query = |i: usize| {
        let from =
            graphs[if shape == "chain" { graphs.len() - 1 } else { rng.usize(..graphs.len()) }];
        let kind = rng.u8(..2);
        if kind == 0 {
            graphs.push(i as i64);
        }
        format!("{kind} {from} {}", below(rng, 2, MEDIUM))
    };
    format!("{MEDIUM} {MEDIUM}\n{}", lines(MEDIUM, query))
}

pub fn neighbours(rng: &mut Rng, _: &str) -> String {
    let (n, q) = (10_000_000, 1_000_000);
    let items = word(rng, n, b'0'..=b'1');
    format!("{n} {q}\n{items}\n{}", lines(q, |_| row([rng.usize(..5), rng.usize(..n)])))
}

pub fn queue(rng: &mut Rng, _: &str) -> String {
    let query = |i| match i % 4 {
        0 | 1 => row([0, rng.usize(1..MODULUS), rng.usize(..MODULUS)]),
        2 => row([1]),
        _ => row([2, rng.usize(..MODULUS)]),
    };
    format!("{LARGE}\n{}", lines(LARGE, query))
}

pub fn xor_set(rng: &mut Rng, _: &str) -> String {
    let query = |i| row([if i < LARGE * 3 / 4 { 0 } else { rng.usize(..3) }, rng.usize(..1 << 30)]);
    format!("{LARGE}\n{}", lines(LARGE, query))
}
