//! All solutions of `A x = b` modulo a prime.
//!
//! ```
//! use ac_library::ModInt998244353 as Mint;
//! use helpers::{linear_system::solve, matrix::Matrix};
//!
//! let a = Matrix::<Mint>::from_rows(&[[1, 1], [2, 2]]);
//! let solutions = solve(&a, &[3, 6].map(Mint::new)).unwrap();
//! assert_eq!(solutions.one, [3, 0].map(Mint::new));
//! assert_eq!(solutions.basis, [[-1, 1].map(Mint::new)]);
//! assert!(solve(&a, &[3, 7].map(Mint::new)).is_none());
//! ```

use crate::dot::{add_multiple, dot};
use crate::matrix::Matrix;
use ac_library::modint::ModIntBase;

/// Each solution is `one` plus exactly one combination of `basis`. The rank of A is the number of
/// unknowns less the length of `basis`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solutions<V> {
    pub one: V,
    pub basis: Vec<V>,
}

/// `None` if there is no solution. The modulus is a prime. Panics unless `b` has a value for each
/// row. O((n + m) m r + m^2) for n equations, m unknowns and rank r.
pub fn solve<T: ModIntBase>(a: &Matrix<T>, b: &[T]) -> Option<Solutions<Vec<T>>> {
    assert!(a.rows().len() == b.len(), "the shapes do not fit");
    // Each equation ends with -b, as the factor of one more unknown that has to be 1. The equation
    // that is kept for a column has zeros before it and -1 in it.
    let width = a.width();
    let mut kept: Vec<Option<Vec<T>>> = vec![None; width];
    for (row, &value) in a.rows().iter().zip(b) {
        let mut row = [&row[..], &[-value]].concat();
        for column in 0..=width {
            let factor = row[column];
            if factor.val() == 0 {
                continue;
            }
            // Past the last column, the equation says that 0 is not 0.
            if let Some(earlier) = kept.get(column)? {
                add_multiple(&mut row[column..], &earlier[column..], factor);
            } else {
                let scale = -factor.inv();
                kept[column] = Some(row.iter().map(|&entry| entry * scale).collect());
                break;
            }
        }
    }

    // Sets one free unknown to 1 and the others to 0, and works out the rest from the last one back.
    let solution = |free: usize| {
        let mut x = vec![T::raw(0); width + 1];
        x[free] = T::raw(1);
        for column in (0..free).rev() {
            if let Some(row) = &kept[column] {
                x[column] = dot(&row[column..], &x[column..=free]);
            }
        }
        x.truncate(width);
        x
    };
    let basis = (0..width).filter(|&column| kept[column].is_none()).map(&solution).collect();
    Some(Solutions { one: solution(width), basis })
}
