//! The inputs of a stress test find faults of the kinds that real submissions have.

use super::generating::{ARRAY, generator, numbers};
use super::*;
use std::time::Duration;

const ROUNDS: usize = 2000;

fn answered(answer: &str) -> Feedback<'_> {
    Feedback::Answered { answer: Some(answer), time: Duration::ZERO }
}

/// Fails unless the rounds from each of two seeds have an input that `shows_fault`.
#[track_caller]
fn assert_found(generator: &Generator, samples: &[&str], shows_fault: impl Fn(&str) -> bool) {
    for seed in [1, 100_000] {
        let samples = samples.iter().map(|sample| sample.to_string()).collect();
        let mut explorer = Explorer::new(generator, samples, seed);
        let is_found = (0..ROUNDS).any(|_| {
            let candidate = explorer.next_candidate().unwrap();
            explorer.record(&candidate, answered(""));
            shows_fault(&candidate.input.text)
        });
        assert!(is_found, "not from seed {seed}");
    }
}

#[test]
fn values_at_limits_and_next_to_powers() {
    let pair = generator("A B", "1 <= A, B <= 10^18");
    let both = |text: &str| (numbers(text)[0][0], numbers(text)[0][1]);
    assert_found(&pair, &[], |text| (both(text).0 as f64).log10() as u32 != both(text).0.ilog10());
    assert_found(&pair, &[], |text| both(text) == (10_i64.pow(18), 1));
    assert_found(&pair, &[], |text| both(text).0 > 1 << 55 && both(text).0 == both(text).1 + 1);
}

#[test]
fn a_single_number_widens_once_its_small_values_are_used_up() {
    assert_found(&generator("N", "1 <= N <= 10^18"), &[], |text| text == "999999999999999999\n");
}

#[test]
fn runs_of_the_largest_size_and_repeats() {
    let list = generator(ARRAY, "1 <= N <= 500; 1 <= K <= 9; 0 <= A[i] <= 10^9");
    assert_found(&list, &[], |text| numbers(text)[1].iter().copied().eq(0..500));
    assert_found(&list, &[], |text| {
        let items = &numbers(text)[1];
        (30..200).contains(&items.len()) && items.iter().all(|it| *it == items[0] && *it > 9999)
    });
}

#[test]
fn a_yes_that_chance_never_gives() {
    let rules = r#"text S, T; 1 <= N <= 100; |S| = N; |T| = N; letters(S, "abcdefgh"); letters(T, "abcdefgh")"#;
    assert_found(&generator("N; S; T", rules), &[], |text| {
        let [_, s, t] = text.lines().collect::<Vec<_>>()[..] else { return false };
        s.repeat(2).find(t).is_some_and(|shift| shift > 12)
    });
    let word =
        generator("S", r#"text S; 1 <= |S| <= 50; letters(S, "abcdefghijklmnopqrstuvwxyz")"#);
    assert_found(&word, &["akeyword\n"], |text| {
        text.matches("keyword").count() == 1 && text.len() > 12
    });
}

#[test]
fn few_inputs_are_all_tried_once() {
    let pairs = generator("A B", "1 <= A < B <= 30");
    let mut explorer = Explorer::new(&pairs, Vec::new(), 1);
    let mut texts = Vec::new();
    while let Some(candidate) = explorer.next_candidate() {
        explorer.record(&candidate, answered(""));
        texts.push(candidate.input.text);
    }
    let all = (1..=30).flat_map(|a| (a + 1..=30).map(move |b| format!("{a} {b}\n")));
    let mut all: Vec<_> = all.collect();
    texts.sort();
    all.sort();
    assert_eq!(texts, all);
    assert_eq!(explorer.coverage(), "every input that the rules allow");
}

#[test]
fn a_slow_solution_stops_only_what_it_is_slow_for() {
    let list = generator(ARRAY, "1 <= N <= 10^5; 1 <= K <= 10^18; 1 <= A[i] <= 10^9");
    let mut explorer = Explorer::new(&list, Vec::new(), 1);
    let mut timeouts = 0;
    for _ in 0..ROUNDS {
        let candidate = explorer.next_candidate().unwrap();
        let is_slow = numbers(&candidate.input.text)[0][0] > 25;
        timeouts += usize::from(is_slow);
        explorer.record(&candidate, if is_slow { Feedback::TooSlow } else { answered("") });
    }
    assert_eq!(timeouts, 1);
    assert_eq!(explorer.coverage(), "N up to 21 of 100000, the other values up to their limits");
}
