use crate::random::with_repeats;
use fastrand::Rng;
use helpers::offline_li_chao::OfflineLiChaoTree;

#[test]
fn the_minimum_matches_trying_every_line() {
    let mut rng = Rng::with_seed(61);
    for n in 0..80 {
        let points = with_repeats(&mut rng, n);
        let (mut tree, mut lines) = (OfflineLiChaoTree::new(points.clone()), Vec::new());
        for slope in with_repeats(&mut rng, 30) {
            for &x in &points {
                assert_eq!(tree.min_at(x), lines.iter().map(|(a, b)| a * x + b).min());
            }
            let intercept = if n % 2 == 0 { slope * slope / 2 } else { rng.i64(-9..9) };
            tree.add(slope, intercept);
            lines.push((slope, intercept));
        }
    }
}
