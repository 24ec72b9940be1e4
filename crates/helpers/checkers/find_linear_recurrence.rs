//! Accepts any recurrence that fits and is as short as the answer's.

use ac_library::ModInt998244353 as Mint;
use helpers::input::Input;

fn main() {
    let [mut input, mut output, mut answer] = [1, 2, 3]
        .map(|i| Input::new(std::fs::File::open(std::env::args().nth(i).unwrap()).unwrap()));
    let n = input.read();
    let terms: Vec<Mint> = input.vec(n);
    let (order, least): (usize, usize) = (output.read(), answer.read());
    assert!(order == least, "the least order is {least}, not {order}");
    let coefficients: Vec<u32> = output.vec(order);
    assert!(coefficients.iter().all(|&c| c < Mint::modulus()), "a coefficient is too large");
    for i in order..n {
        let sum: Mint = (0..order).map(|j| terms[i - 1 - j] * coefficients[j]).sum();
        assert!(sum == terms[i], "the recurrence misses term {i}");
    }
    assert!(output.is_empty(), "there is more output after the answer");
}
