// https://judge.yosupo.jp/problem/point_add_rectangle_sum
//
// Offline: halve the time, and sweep the first half's points across the second half's rectangles
// with a Fenwick tree. O((N + Q) log^2 (N + Q)).

use helpers::{input::Input, output::Output, rectangle_sums::RectangleSums};

fn main() {
    let mut input = Input::stdin();
    let (n, q): (usize, usize) = input.read();
    let mut plane = RectangleSums::<u64>::new();
    for i in 0..n + q {
        if i < n || input.read::<u8>() == 0 {
            plane.add(input.read(), input.read(), input.read());
        } else {
            let (left, down, right, up) = input.read();
            plane.ask(left..right, down..up);
        }
    }
    Output::stdout().lines(plane.answers());
}
