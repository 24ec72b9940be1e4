use helpers::annealing::{Annealing, Timer};
use helpers::rng::Rng;
use std::collections::HashMap;

#[test]
fn each_outcome_is_about_as_frequent_as_any_other() {
    let (mut rng, mut counts) = (Rng::new(0), HashMap::new());
    for _ in 0..72_000 {
        let mut order = [0, 1, 2];
        rng.shuffle(&mut order);
        *counts.entry((order, rng.below(2), rng.range(-1..2), rng.unit() < 0.5)).or_insert(0) += 1;
    }
    assert_eq!(counts.len(), 72);
    assert!(counts.values().all(|count| (850..1150).contains(count)));
    assert!((0..99).any(|_| rng.range(i64::MIN..i64::MAX) > 1 << 62));
}

#[test]
fn a_loss_is_accepted_as_often_as_the_temperature_says() {
    let (schedule, mut rng) = (Annealing::new(Timer::new(1.0), 10.0, 1.0), Rng::new(1));
    for gain in [5.0, 0.0, -1.0, -10.0, -30.0, -1e9] {
        let rate =
            (0..20_000).filter(|_| schedule.accepts(gain, &mut rng)).count() as f64 / 20_000.0;
        assert!((rate - (gain / 10.0).exp().min(1.0)).abs() < 0.015, "{gain}: {rate}");
    }
}

#[test]
fn the_schedule_only_cools_and_ends_with_its_timer() {
    let timer = Timer::new(0.02);
    let (mut schedule, mut last) = (Annealing::new(timer, 100.0, 1.0), 100.0);
    loop {
        let before = timer.elapsed();
        if !schedule.step() {
            break;
        }
        let temperature = schedule.temperature();
        assert!((1.0..=last).contains(&temperature));
        assert!(temperature == last || before < 0.02, "it read the clock and went on too late");
        last = temperature;
    }
    assert!(timer.is_over() && !schedule.step());
}
