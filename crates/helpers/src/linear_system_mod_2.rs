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

#[derive(Clone)]
struct Equation {
    row: BitSet,
    value: bool,
}

/// `None` if there is no solution. Panics unless each row has a bit for each unknown, and `b` has one
/// for each row. O((n + m) m r / 64 + m^2) for n equations, m unknowns and rank r.
pub fn solve(unknowns: usize, rows: &[BitSet], b: &BitSet) -> Option<Solutions<BitSet>> {
    let fits = rows.len() == b.len() && rows.iter().all(|row| row.len() == unknowns);
    assert!(fits, "the shapes do not fit");
    vectorised(
        #[inline(always)]
        || {
            let kept = eliminate(unknowns, rows, b)?;
            let mut basis = Vec::new();
            for free in (0..unknowns).filter(|&column| kept[column].is_none()) {
                let mut x = BitSet::new(unknowns);
                x.set(free, true);
                basis.push(substitute(&kept[..free], x, false));
            }
            Some(Solutions { one: substitute(&kept, BitSet::new(unknowns), true), basis })
        },
    )
}

/// Equations with the same solutions, each at the column of its first one. `None` on meeting 0 = 1.
#[inline(always)]
fn eliminate(unknowns: usize, rows: &[BitSet], b: &BitSet) -> Option<Vec<Option<Equation>>> {
    let mut kept: Vec<Option<Equation>> = vec![None; unknowns];
    'rows: for (i, row) in rows.iter().enumerate() {
        let (mut new, mut start) = (Equation { row: row.clone(), value: b.get(i) }, 0);
        while let Some(column) = new.row.first_from(start) {
            let earlier = match &kept[column] {
                Some(earlier) => earlier,
                None => {
                    kept[column] = Some(new);
                    continue 'rows;
                }
            };
            // Starting at a multiple of four words keeps each vector where the last one was stored.
            let skipped = column / 256 * 4;
            for (word, other) in
                new.row.words[skipped..].iter_mut().zip(&earlier.row.words[skipped..])
            {
                *word ^= other;
            }
            new.value ^= earlier.value;
            start = column;
        }
        if new.value {
            return None;
        }
    }
    Some(kept)
}

/// Fills in the unknowns that have equations, from the last one back. Without `has_values`, each
/// equation's value is taken for 0.
#[inline(always)]
fn substitute(kept: &[Option<Equation>], mut x: BitSet, has_values: bool) -> BitSet {
    for (column, equation) in kept.iter().enumerate().rev() {
        if let Some(equation) = equation {
            let words = column / 64..x.words.len().min(kept.len() / 64 + 1);
            let pairs = equation.row.words[words.clone()].iter().zip(&x.words[words]);
            let is_odd = pairs.fold(0, |sum, (a, b)| sum ^ (a & b)).count_ones() % 2 == 1;
            x.set(column, is_odd != (has_values && equation.value));
        }
    }
    x
}
