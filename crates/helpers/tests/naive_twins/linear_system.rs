use crate::random::{Mod3, all_vectors};
use fastrand::Rng;
use helpers::{bit_set::BitSet, linear_system, linear_system_mod_2, matrix::Matrix};
use std::collections::HashSet;

#[test]
fn the_solutions_are_all_vectors_that_fit_modulo_three() {
    let mut rng = Rng::with_seed(50);
    for _ in 0..500 {
        let (n, m) = (rng.usize(..5), rng.usize(..5));
        let a = Matrix::from_fn(n, m, |_, _| Mod3::new(rng.u8(..4)));
        let b = Vec::from_iter((0..n).map(|_| Mod3::new(rng.u8(..4))));
        let mut found = Vec::new();
        if let Some(solutions) = linear_system::solve(&a, &b) {
            let basis = Matrix::from_fn(m, solutions.basis.len(), |i, j| solutions.basis[j][i]);
            for factors in all_vectors(solutions.basis.len()) {
                found.push(Vec::from_iter(
                    basis.apply(&factors).iter().zip(&solutions.one).map(|(x, y)| x + y),
                ));
            }
        }
        let expected = HashSet::<_>::from_iter(all_vectors(m).filter(|x| a.apply(x) == b));
        assert_eq!((found.len(), HashSet::from_iter(found)), (expected.len(), expected));
    }
}

/// By elimination on bools.
fn rank(rows: impl Iterator<Item = Vec<bool>>) -> usize {
    let (mut rows, mut rank) = (Vec::from_iter(rows), 0);
    while let Some(row) = rows.pop() {
        if let Some(column) = row.iter().position(|&bit| bit) {
            rank += 1;
            for other in rows.iter_mut().filter(|other| other[column]) {
                other.iter_mut().zip(&row).for_each(|(x, y)| *x ^= y);
            }
        }
    }
    rank
}

#[test]
fn solutions_modulo_two_fit_and_have_the_right_rank() {
    let mut rng = Rng::with_seed(51);
    let bools = |set: &BitSet| Vec::from_iter((0..set.len()).map(|i| set.get(i)));
    for (n, m) in [0, 1, 3, 70].into_iter().flat_map(|n| [0, 1, 3, 64, 65, 270].map(|m| (n, m))) {
        for gap in [2, 3, 50] {
            let rows = Vec::from_iter((0..n).map(|_| BitSet::from_fn(m, |_| rng.u8(..gap) == 0)));
            let b = BitSet::from_fn(n, |_| rng.u8(..gap) == 0);
            let apply = |x: &BitSet| {
                BitSet::from_fn(n, |i| x.ones().filter(|&j| rows[i].get(j)).count() % 2 == 1)
            };
            let rank_of_a = rank(rows.iter().map(bools));
            let rank_with_b = rank((0..n).map(|i| [bools(&rows[i]), vec![b.get(i)]].concat()));
            let solutions = linear_system_mod_2::solve(m, &rows, &b);
            assert_eq!(solutions.is_some(), rank_of_a == rank_with_b);
            if let Some(linear_system::Solutions { one, basis }) = solutions {
                assert!(apply(&one) == b && basis.iter().all(|x| apply(x).count_ones() == 0));
                assert_eq!([basis.len(), rank(basis.iter().map(bools))], [m - rank_of_a; 2]);
            }
        }
    }
}
