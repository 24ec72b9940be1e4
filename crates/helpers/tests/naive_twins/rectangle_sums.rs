use crate::random::range;
use fastrand::Rng;
use helpers::rectangle_sums::RectangleSums;

#[test]
fn sums_match_trying_every_point() {
    let mut rng = Rng::with_seed(37);
    for steps in 0..200 {
        let (mut plane, mut points, mut expected) = (RectangleSums::new(), Vec::new(), Vec::new());
        let side = rng.usize(1..30);
        for _ in 0..steps {
            let [xs, ys] = [0; 2].map(|_| range(&mut rng, side));
            let [xs, ys] = [xs, ys].map(|part| part.start as i64 - 5..part.end as i64 - 5);
            if rng.bool() {
                let weight = rng.u64(..1000);
                plane.add(xs.start, ys.end, weight);
                points.push((xs.start, ys.end, weight));
            } else {
                let inside = points.iter().filter(|(x, y, _)| xs.contains(x) && ys.contains(y));
                expected.push(inside.map(|point| point.2).sum::<u64>());
                plane.ask(xs, ys);
            }
        }
        assert_eq!(plane.answers(), expected);
    }
}
