// https://leetcode.com/problems/knight-dialer/
//
// By symmetry the keys fall into four classes: corners, 4 and 6, 2 and 8, and 0 (no move leaves 5).
// Their transition matrix satisfies M^4 = 6 M^2 - 4, so the counts for odd n and for even n each
// follow a(k) = 6 a(k - 1) - 4 a(k - 2). O(log n).

use helpers::linear_recurrence::nth_term;

impl Solution {
    pub fn knight_dialer(n: i32) -> i32 {
        if n == 1 {
            return 10;
        }
        // The counts for n = 2 and 4, or for n = 3 and 5.
        let first = if n & 1 == 0 { [20, 104] } else { [46, 240] };
        nth_term([6, -4], first, n as u64 / 2 - 1, 1_000_000_007) as i32
    }
}

leetcode_driver::main!(Solution::knight_dialer(n));
