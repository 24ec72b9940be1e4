// https://judge.yosupo.jp/problem/queue_operate_all_composite
//
// A queue is two stacks, and each stack can keep the composite of its functions. O(Q).

use ac_library::ModInt998244353 as Mint;
use helpers::{affine::Affine, input::Input, output::Output, sliding_window::SlidingWindow};

fn main() {
    let (mut input, mut output) = (Input::stdin(), Output::stdout());
    let mut functions = SlidingWindow::<Affine<Mint>>::new();
    for _ in 0..input.read::<usize>() {
        match input.read::<u8>() {
            0 => functions.push(Affine { a: input.read(), b: input.read() }),
            1 => _ = functions.pop(),
            _ => output.line(functions.all_prod().at(input.read())),
        }
    }
}
