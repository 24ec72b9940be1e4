use helpers::manacher::Palindromes;

#[test]
fn palindromes_match_reversing_each_range_of_each_short_word() {
    for (n, bits) in (0..10).flat_map(|n| (0..1 << n).map(move |bits| (n, bits))) {
        let word = Vec::from_iter((0..n).map(|i| bits >> i & 1));
        let (palindromes, mut longest) =
            (Palindromes::new(&word), vec![0; (2 * word.len()).max(1) - 1]);
        for (start, end) in (0..=n).flat_map(|end| (0..=end).map(move |start| (start, end))) {
            let is_palindrome = word[start..end].iter().eq(word[start..end].iter().rev());
            assert_eq!(palindromes.contains(start..end), is_palindrome);
            if is_palindrome && start < end {
                longest[start + end - 1] = end - start;
            }
        }
        assert!(palindromes.lengths().eq(longest));
    }
}
