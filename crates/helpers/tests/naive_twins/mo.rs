use crate::random::range;
use fastrand::Rng;
use helpers::mo::{End, Step, visit_ranges};
use std::collections::VecDeque;

#[test]
fn the_window_is_each_range_once_within_few_steps() {
    let mut rng = Rng::with_seed(32);
    for (n, q) in [(0, 0), (0, 3), (1, 5), (9, 1), (30, 200), (1000, 900)] {
        let ranges = Vec::from_iter((0..q).map(|_| range(&mut rng, n)));
        let (mut window, mut answers, mut steps) = (VecDeque::new(), vec![0; q], 0);
        visit_ranges(&ranges, |step| {
            steps += 1;
            match step {
                Step::Add(i, End::Front) => window.push_front(i),
                Step::Add(i, End::Back) => window.push_back(i),
                Step::Remove(i, End::Front) => assert_eq!(window.pop_front(), Some(i)),
                Step::Remove(i, End::Back) => assert_eq!(window.pop_back(), Some(i)),
                Step::Answer(query) => {
                    assert!(window.iter().copied().eq(ranges[query].clone()));
                    answers[query] += 1;
                }
            }
        });
        assert_eq!(answers, vec![1; q]);
        assert!(steps <= q + 2 * n * (q as f64).sqrt() as usize);
    }
}
