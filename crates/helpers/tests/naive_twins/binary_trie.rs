use fastrand::Rng;
use helpers::binary_trie::BinaryTrie;

#[test]
fn answers_match_sorting_a_vector() {
    let mut rng = Rng::with_seed(40);
    for bits in [0, 1, 7, 0xf0, 1 << 63 | 0x103, u64::MAX] {
        let (mut trie, mut items) = (BinaryTrie::new(), Vec::new());
        for _ in 0..1500 {
            let [x, mask, bound] =
                [0; 3].map(|_| rng.u64(..) & if rng.u8(..99) == 0 { !0 } else { bits });
            let mut sorted = Vec::from_iter(items.iter().map(|item| item ^ mask));
            sorted.sort();
            let rank = rng.usize(..=sorted.len());
            assert_eq!(trie.nth_xor(mask, rank), sorted.get(rank).copied());
            assert_eq!(trie.min_xor(mask), sorted.first().copied());
            assert_eq!(trie.max_xor(mask), sorted.last().copied());
            assert_eq!(trie.count_xor_below(mask, bound), sorted.partition_point(|&y| y < bound));
            assert_eq!(trie.count(x), items.iter().filter(|&&item| item == x).count());
            if rng.bool() {
                trie.insert(x);
                items.push(x);
            } else if rank < items.len() {
                assert!(trie.remove(items.swap_remove(rank)));
            } else if !items.contains(&x) {
                assert!(!trie.remove(x));
            }
            assert_eq!(trie.len(), items.len());
        }
    }
}
