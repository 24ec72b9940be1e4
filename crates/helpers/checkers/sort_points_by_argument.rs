//! Accepts the input's points in any order that has the answer's angle at each place.

use helpers::input::Input;

fn main() {
    let [mut input, mut output, mut answer] = [1, 2, 3]
        .map(|i| Input::new(std::fs::File::open(std::env::args().nth(i).unwrap()).unwrap()));
    let n = input.read();
    let [mut given, mut sorted] = [&mut input, &mut output].map(|text| text.vec::<(i64, i64)>(n));
    let ray = |point| if point == (0, 0) { (1, 0) } else { point };
    for (place, &point) in sorted.iter().enumerate() {
        let ((x, y), (u, v)) = (ray(point), ray(answer.read()));
        assert!(x * v == y * u && x * u + y * v > 0, "point {place} has the wrong angle");
    }
    given.sort_unstable();
    sorted.sort_unstable();
    assert!(given == sorted, "the points are not those of the input");
    assert!(output.is_empty(), "there is more output after the last point");
}
