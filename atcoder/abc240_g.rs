// https://atcoder.jp/contests/abc240/tasks/abc240_g
//
// Spend x + 2i steps on the first axis and the other m in the plane. Turned by 45 degrees, a walk
// in the plane is two independent walks on a line, to y + z and y - z, so term i of the answer is a
// product of binomials. Neighbouring terms differ by a rational function of degree 4, which makes
// the sum a product of polynomial matrices. O(sqrt(N) log N).

use ac_library::ModInt998244353 as Mint;
use helpers::factorial::LargeFactorials;
use helpers::polynomial_matrix::PrefixProducts;
use proconio::input;

fn walks(n: usize, [x, y, z]: [usize; 3]) -> Mint {
    if n < x + y + z || (n ^ x ^ y ^ z) & 1 == 1 {
        return Mint::new(0);
    }
    let spare = (n - x - y - z) / 2;
    let factorials = LargeFactorials::new(n);
    let first_term = factorials.binomial(n, x)
        * factorials.binomial(n - x, spare)
        * factorials.binomial(n - x, spare + y);

    // (term, sum) -> (term * up / down, sum + term), with everything multiplied by `down`.
    let step = |i: usize| {
        let (left, m) = (Mint::new(spare) - i, Mint::new(n - x) - 2 * i);
        let up = left * (left + y) * (left + z) * (left + y + z);
        let down = m * (m - 1) * (i + 1) * (i + 1 + x);
        [[up, Mint::new(0)], [down, down]]
    };
    let [[last, _], [sum, scale]] = PrefixProducts::new(spare, 4, step).get(spare);
    first_term * (sum + last) / scale
}

fn main() {
    input! {
        n: usize,
        (x, y, z): (isize, isize, isize),
    }
    println!("{}", walks(n, [x, y, z].map(isize::unsigned_abs)));
}
