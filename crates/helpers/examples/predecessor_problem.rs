// https://judge.yosupo.jp/problem/predecessor_problem
//
// A bit for each integer, under a tree of words that say which words are not empty. O(N + Q log N /
// log 64).

use helpers::{input::Input, integer_set::IntegerSet, output::Output};

fn main() {
    let (mut input, mut output) = (Input::stdin(), Output::stdout());
    let (n, q): (usize, usize) = input.read();
    let digits = input.word();
    let mut set = IntegerSet::from_fn(n, |i| digits[i] == b'1');
    for _ in 0..q {
        match input.read::<(u8, usize)>() {
            (0, k) => _ = set.insert(k),
            (1, k) => _ = set.remove(k),
            (2, k) => output.line(set.contains(k) as u8),
            (3, k) => output.line(set.first_from(k)),
            (_, k) => output.line(set.last_up_to(k)),
        }
    }
}
