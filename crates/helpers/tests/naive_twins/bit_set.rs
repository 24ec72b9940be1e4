use fastrand::Rng;
use helpers::{bit_set::BitSet, output::Print};

#[test]
fn operations_match_a_vector_of_bools() {
    let mut rng = Rng::with_seed(42);
    for n in 0..200 {
        let [a, b] = [2, 70].map(|gap| Vec::from_iter((0..n).map(|_| rng.u8(..gap) == 0)));
        let [x, y] = [&a, &b].map(|bits| BitSet::from_fn(n, |i| bits[i]));
        assert!(y.ones().eq((0..n).filter(|&i| b[i])));
        assert_eq!(x.count_ones(), a.iter().filter(|&&bit| bit).count());
        for by in [0, 1, 63, 64, 65, 128, n, rng.usize(..=n)] {
            let (mut up, mut down) = (x.clone(), x.clone());
            up <<= by;
            down >>= by;
            assert_eq!(up, BitSet::from_fn(n, |i| i >= by && a[i - by]));
            assert_eq!(down, BitSet::from_fn(n, |i| i + by < n && a[i + by]));
        }
        let [mut and, mut or, mut xor, mut copy] = [0; 4].map(|_| x.clone());
        and &= &y;
        or |= &y;
        xor ^= &y;
        for i in 0..n {
            assert_eq!(
                [&and, &or, &xor].map(|set| set.get(i)),
                [a[i] & b[i], a[i] | b[i], a[i] ^ b[i]]
            );
            copy.set(i, b[i]);
        }
        assert_eq!(copy, y);
        let mut digits = Vec::new();
        x.print(&mut digits);
        assert_eq!(digits, Vec::from_iter(a.iter().map(|&bit| b'0' + bit as u8)));
        assert_eq!(BitSet::from_digits(&digits), x);
    }
}
