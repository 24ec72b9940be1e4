// https://judge.yosupo.jp/problem/sort_points_by_argument
//
// Within one half-plane, the sign of a cross product orders two points exactly. O(N log N).

use helpers::{angle::sort_by_angle, input::Input, output::Output};

fn main() {
    let mut input = Input::stdin();
    let n = input.read();
    let mut points = input.vec(n);
    sort_by_angle(&mut points);
    Output::stdout().lines(&points);
}
