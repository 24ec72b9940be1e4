//! Earlier inputs, sorted by the kind of answer that they have. A rare kind, such as a `Yes` among
//! thousands of `No`, is mutated most.

use crate::generator::digest;
use fastrand::Rng;
use std::collections::BTreeMap;

/// An input joins this many rounds after its own. By then the rounds before it have ended too,
/// however the workers took turns, so that a seed gives the same rounds each time.
const DELAY: u64 = 24;
const INPUTS_PER_KIND: usize = 24;
const MOST_KINDS: usize = 400;

#[derive(Default)]
pub(super) struct Corpus {
    /// By their seeds.
    waiting: BTreeMap<u64, Answered>,
    kinds: Vec<AnswerKind>,
}

struct Answered {
    input: String,
    kind: u64,
}

struct AnswerKind {
    digest: u64,
    /// How many inputs have had such an answer.
    count: usize,
    /// The latest ones.
    inputs: Vec<String>,
}

impl Corpus {
    pub fn offer(&mut self, seed: u64, input: &str, answer: &str) {
        self.waiting.insert(seed, Answered { input: input.into(), kind: kind_of(answer) });
    }

    /// Takes in the inputs that have waited long enough before the round with this seed.
    pub fn catch_up(&mut self, seed: u64) {
        while let Some(first) = self.waiting.first_entry().filter(|it| it.key() + DELAY <= seed) {
            let Answered { input, kind } = first.remove();
            let has_room = self.kinds.len() < MOST_KINDS;
            match self.kinds.iter_mut().find(|known| known.digest == kind) {
                Some(known) => known.add(input),
                None if has_room => {
                    self.kinds.push(AnswerKind { digest: kind, count: 1, inputs: vec![input] });
                }
                None => {}
            }
        }
    }

    pub fn pick(&self, random: &mut Rng) -> Option<&str> {
        let (one, other) = (random.choice(&self.kinds)?, random.choice(&self.kinds)?);
        let rarer = if one.count <= other.count { one } else { other };
        random.choice(&rarer.inputs).map(String::as_str)
    }
}

impl AnswerKind {
    fn add(&mut self, input: String) {
        match self.inputs.get_mut(self.count % INPUTS_PER_KIND) {
            Some(oldest) => *oldest = input,
            None => self.inputs.push(input),
        }
        self.count += 1;
    }
}

/// Answers are of one kind if they have the same sorts of words. Short words and small numbers
/// each are a sort of their own, and other words go by their lengths.
fn kind_of(answer: &str) -> u64 {
    let mut sorts = Vec::new();
    for word in answer.split_whitespace().take(50) {
        sorts.push(match word.parse::<f64>() {
            Ok(number) if number.abs() <= 12.0 && number.fract() == 0.0 => digest(word),
            Ok(number) => 2 * word.len() as u64 + u64::from(number < 0.0),
            Err(_) if word.len() <= 3 || word.starts_with(char::is_uppercase) => digest(word),
            Err(_) => 1000 + u64::from(word.len().ilog2()),
        });
    }
    sorts.sort_unstable();
    sorts.dedup();
    // Nearly every long answer would be a kind of its own.
    if sorts.len() > 2 {
        return u64::from(sorts.len().ilog2());
    }
    sorts.into_iter().fold(7, |all, sort| all.rotate_left(17) ^ sort.wrapping_mul(31))
}
