//! All solutions of `A x = b` over F2, where adding is XOR.
//!
//! ```
//! use helpers::{bit_set::BitSet, linear_system_mod_2::solve};
//!
//! let rows = [BitSet::from_digits(b"101"), BitSet::from_digits(b"011")];
//! let solutions = solve(3, &rows, &BitSet::from_digits(b"01")).unwrap();
//! assert_eq!(solutions.one, BitSet::from_digits(b"010"));
//! assert_eq!(solutions.basis, [BitSet::from_digits(b"111")]);
//! ```

use crate::bit_set::BitSet;
use crate::linear_system::Solutions;
use crate::vectorised::vectorised;

/// The words of a row, and then one word for its value in b.
type Equation = Vec<u64>;

/// `None` if there is no solution. Panics unless each row has a bit for each unknown, and `b` has one
/// for each row. O((n + 256) m^2 / 512 + m^2) for n equations and m unknowns.
pub fn solve(unknowns: usize, rows: &[BitSet], b: &BitSet) -> Option<Solutions<BitSet>> {
    let fits = rows.len() == b.len() && rows.iter().all(|row| row.len() == unknowns);
    assert!(fits, "the shapes do not fit");
    let last = (unknowns + 63) / 64;
    let equation = |i: usize| [&rows[i].words[..], &[b.get(i) as u64]].concat();
    let mut waiting: Vec<Equation> = (0..rows.len()).map(equation).collect();
    let (mut kept, mut table) = (Vec::new(), vec![0; 256 * (last + 1)]);
    for start in (0..unknowns).step_by(8) {
        vectorised(
            #[inline(always)]
            || eliminate(start, &mut waiting, &mut kept, &mut table),
        );
    }
    if waiting.iter().any(|zeros| zeros[last] == 1) {
        return None;
    }

    // Each kept equation gives its own unknown from the free ones.
    let by_column = |word: usize, bit: usize| {
        let mut x = BitSet::new(unknowns);
        for (column, equation) in &kept {
            x.words[column / 64] |= (equation[word] >> bit & 1) << (column % 64);
        }
        x
    };
    let mut is_free = vec![true; unknowns];
    kept.iter().for_each(|&(column, _)| is_free[column] = false);
    let mut basis = Vec::new();
    for free in (0..unknowns).filter(|&column| is_free[column]) {
        let mut x = by_column(free / 64, free % 64);
        x.set(free, true);
        basis.push(x);
    }
    Some(Solutions { one: by_column(last, 0), basis })
}

/// Deals with the eight columns from `start` at once (the method of the Four Russians). The waiting
/// equations are left with zeros there. A kept equation is the only one with a 1 in its own column.
#[inline(always)]
fn eliminate(
    start: usize,
    waiting: &mut Vec<Equation>,
    kept: &mut Vec<(usize, Equation)>,
    table: &mut [u64],
) {
    let (first, width) = (start / 64, table.len() / 256);
    let byte_of = |equation: &Equation| (equation[first] >> (start % 64)) as usize % 256;
    let entry = |byte: usize| byte * width + first..(byte + 1) * width;

    // For each byte that sums of waiting equations can have here, the table gets one such sum.
    let (mut bytes, mut is_known) = (vec![0], [false; 256]);
    is_known[0] = true;
    for i in (0..waiting.len()).rev() {
        let new = byte_of(&waiting[i]);
        if is_known[new] {
            continue;
        }
        let equation = waiting.swap_remove(i);
        for old in bytes.clone() {
            table.copy_within(entry(old), entry(old ^ new).start);
            add(&mut table[entry(old ^ new)], &equation[first..]);
            is_known[old ^ new] = true;
            bytes.push(old ^ new);
        }
    }

    // The columns in which those sums start tell them all apart.
    let columns = bytes.iter().fold(0, |columns, byte| columns | (byte & byte.wrapping_neg()));
    let mut matching = [0; 256];
    bytes.iter().for_each(|&byte| matching[byte & columns] = byte);
    for equation in waiting.iter_mut().chain(kept.iter_mut().map(|(_, equation)| equation)) {
        let sum = &table[entry(matching[byte_of(equation) & columns])];
        add(&mut equation[first..], sum);
    }
    for bit in (0..8).filter(|bit| columns >> bit & 1 == 1) {
        kept.push((start + bit, [&vec![0; first], &table[entry(matching[1 << bit])]].concat()));
    }
}

#[inline(always)]
fn add(target: &mut [u64], source: &[u64]) {
    target.iter_mut().zip(source).for_each(|(word, other)| *word ^= other);
}
