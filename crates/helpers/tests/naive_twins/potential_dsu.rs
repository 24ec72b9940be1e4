use fastrand::Rng;
use helpers::potential_dsu::{Group, PotentialDsu, Xor};

#[test]
fn differences_match_relabelling_a_whole_group() {
    let mut rng = Rng::with_seed(21);
    for n in 1..40 {
        let mut dsu = PotentialDsu::new(n);
        let (mut groups, mut values) = (Vec::from_iter(0..n), vec![0; n]);
        for _ in 0..3 * n {
            let (a, b, difference) = (rng.usize(..n), rng.usize(..n), rng.i64(-2..=2));
            let (group, gap) = (groups[a], values[a] - values[b]);
            let known = (group == groups[b]).then_some(gap);
            assert_eq!(dsu.difference(a, b), known);
            assert_eq!(dsu.leader(a) == dsu.leader(b), known.is_some());
            assert_eq!(dsu.size(a), groups.iter().filter(|&&other| other == group).count());
            assert_eq!(dsu.merge(a, b, difference), known.is_none() || gap == difference);
            for v in 0..n {
                if known.is_none() && groups[v] == group {
                    (groups[v], values[v]) = (groups[b], values[v] + difference - gap);
                }
            }
        }
    }
}

/// Permutations of four things, which do not commute.
struct Permutations;

impl Group<[usize; 4]> for Permutations {
    fn identity(&self) -> [usize; 4] {
        [0, 1, 2, 3]
    }

    fn binary_operation(&self, a: [usize; 4], b: [usize; 4]) -> [usize; 4] {
        b.map(|i| a[i])
    }

    fn inverse(&self, a: [usize; 4]) -> [usize; 4] {
        self.identity().map(|x| a.iter().position(|&y| y == x).unwrap())
    }
}

#[test]
fn differences_in_other_groups_match_hidden_values() {
    let mut rng = Rng::with_seed(22);
    for n in 1..60 {
        let mut orders = vec![Permutations.identity(); n];
        orders.iter_mut().for_each(|order| rng.shuffle(order));
        let turn = |a: usize, b: usize| {
            Permutations.binary_operation(Permutations.inverse(orders[b]), orders[a])
        };
        let (mut turns, mut masks) =
            (PotentialDsu::with_group(n, Permutations), PotentialDsu::with_group(n, Xor));
        let mut plain = ac_library::Dsu::new(n);
        for _ in 0..2 * n {
            let [a, b, c, d] = [0; 4].map(|_| rng.usize(..n));
            assert!(
                turns.merge(a, b, turn(a, b)) && masks.merge(a, b, a ^ b) && !masks.merge(a, b, !0)
            );
            plain.merge(a, b);
            assert_eq!(turns.same(c, d), plain.same(c, d));
            assert_eq!(turns.difference(c, d), plain.same(c, d).then_some(turn(c, d)));
            assert_eq!(masks.difference(c, d), plain.same(c, d).then_some(c ^ d));
        }
    }
}
