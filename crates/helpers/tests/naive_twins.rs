//! Each helper against the obvious way to compute the same thing, on seeded random input.

use ac_library::{Mod998244353, ModInt998244353 as Mint};
use fastrand::Rng;
use helpers::factorial::LargeFactorials;
use helpers::half_board::{HalfBoard, SIDE};
use helpers::interpolation::Interpolator;
use helpers::linear_recurrence::nth_term;
use helpers::polynomial_matrix::PrefixProducts;
use std::array::from_fn;
use std::collections::BTreeSet;

fn polynomial(rng: &mut Rng, degree: usize) -> Vec<Mint> {
    let zero = rng.u8(..5) == 0;
    (0..=degree).map(|_| Mint::new(if zero { 0 } else { rng.u32(..) })).collect()
}

fn evaluate(polynomial: &[Mint], x: usize) -> Mint {
    polynomial.iter().fold(Mint::new(0), |sum, &c| sum * x + c)
}

#[test]
fn half_board_matches_a_set_of_cells() {
    let mut rng = Rng::with_seed(1);
    let every_cell = || (0..SIDE).flat_map(|row| (0..SIDE).map(move |column| (row, column)));
    for colour in (0..100).map(|round| round % 2) {
        let [(mut a, a_cells), (b, b_cells)] = [20, 2].map(|rarity| {
            let cells: BTreeSet<_> = every_cell()
                .filter(|(row, column)| (row + column) % 2 == colour && rng.u8(..rarity) == 0)
                .collect();
            let mut board = HalfBoard::default();
            cells.iter().for_each(|&(row, column)| board.insert(row, column));
            (board, cells)
        });
        let attacked = |&(row, column): &(usize, usize)| {
            a_cells.iter().any(|&(r, c)| row.abs_diff(r) * column.abs_diff(c) == 2)
        };
        assert_eq!(
            a.knight_moves(colour).cells(colour + 1),
            Vec::from_iter(every_cell().filter(attacked))
        );
        assert_eq!((a & b).cells(colour), Vec::from_iter(&a_cells & &b_cells));
        a |= b;
        assert_eq!(a.cells(colour), Vec::from_iter(&a_cells | &b_cells));
    }
}

#[test]
fn interpolation_matches_evaluation() {
    let mut rng = Rng::with_seed(2);
    let interpolator = Interpolator::new(300);
    for _ in 0..60 {
        let (degree, count) = (rng.usize(..100), rng.usize(..=300));
        let polynomial = polynomial(&mut rng, degree);
        let values = |count| (0..count).map(|x| evaluate(&polynomial, x)).collect::<Vec<_>>();
        assert_eq!(interpolator.extend(&values(degree + 1), count), values(count));
    }
}

#[test]
fn prefix_products_match_a_loop() {
    let mut rng = Rng::with_seed(3);
    for max in (0..40).chain([255, 256, 1023, 1024, 5000]) {
        let degree = rng.usize(..5);
        let entries: [[_; 2]; 2] = from_fn(|_| from_fn(|_| polynomial(&mut rng, degree)));
        let factor = |x| from_fn(|i| from_fn(|j| evaluate(&entries[i][j], x)));
        let products = PrefixProducts::new(max, degree, factor);
        let mut product = [[1, 0], [0, 1]].map(|row| row.map(Mint::new));
        for n in 0..=max {
            if n == max || rng.u8(..10) == 0 {
                assert_eq!(products.get(n), product, "{n} of {max} factors of degree {degree}");
            }
            let f: [[Mint; 2]; 2] = factor(n);
            product = from_fn(|i| from_fn(|j| f[i][0] * product[0][j] + f[i][1] * product[1][j]));
        }
    }
}

#[test]
fn factorials_match_a_table() {
    let mut rng = Rng::with_seed(4);
    let mut table = vec![Mint::new(1)];
    (1..=200_000).for_each(|i| table.push(table[i - 1] * i));
    let factorials = LargeFactorials::<Mod998244353>::new(200_000);
    for n in (0..100).map(|_| rng.usize(..200_000)).chain([0, 1, 200_000]) {
        assert_eq!(factorials.get(n), table[n]);
        assert_eq!(factorials.binomial(n, n / 3) * table[n / 3] * table[n - n / 3], table[n]);
        assert_eq!(factorials.binomial(n, n + 1), Mint::new(0));
    }
}

#[test]
fn factorials_reach_the_modulus() {
    // Wilson's theorem: (p - 1)! = -1.
    let last = Mint::modulus() as usize - 1;
    assert_eq!(LargeFactorials::<Mod998244353>::new(last).get(last), Mint::new(-1));
}

#[test]
fn nth_term_matches_a_loop() {
    fn check<const K: usize>(rng: &mut Rng) {
        for modulus in [1, 2, 1000, 1_000_000_007, 1 << 31] {
            let [coefficients, first]: [[i64; K]; 2] = from_fn(|_| from_fn(|_| rng.i64(..)));
            let reduce = |x: i128| x.rem_euclid(modulus.into());
            let mut terms = first.map(|x| reduce(x.into())).to_vec();
            for n in 0..200 {
                terms.push(reduce(
                    (0..K).map(|i| i128::from(coefficients[i]) * terms[n + K - 1 - i]).sum(),
                ));
                assert_eq!(i128::from(nth_term(coefficients, first, n as u64, modulus)), terms[n]);
            }
        }
    }
    let mut rng = Rng::with_seed(5);
    check::<1>(&mut rng);
    check::<2>(&mut rng);
    check::<5>(&mut rng);
}
