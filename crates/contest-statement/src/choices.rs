//! The generator's only source of chance.

/// Lower and fewer choices make a simpler input, so a failing input shrinks by replaying its
/// choices with some lowered or left out, and never becomes invalid.
pub trait Choices {
    /// A number in `0..=most`.
    fn choose(&mut self, most: u64) -> u64;
}

/// Makes choices at random or repeats given ones, and records them.
pub struct Tape {
    source: Source,
    pub made: Vec<u64>,
}

enum Source {
    Random(fastrand::Rng),
    Replayed(std::vec::IntoIter<u64>),
}

impl Tape {
    pub fn seeded(seed: u64) -> Self {
        Self { source: Source::Random(fastrand::Rng::with_seed(seed)), made: Vec::new() }
    }

    /// A choice that is too high is lowered, and those that are missing are 0.
    pub fn replaying(choices: &[u64]) -> Self {
        Self { source: Source::Replayed(Vec::from(choices).into_iter()), made: Vec::new() }
    }
}

impl Choices for Tape {
    fn choose(&mut self, most: u64) -> u64 {
        let choice = match &mut self.source {
            Source::Random(random) => random.choose(most),
            Source::Replayed(choices) => choices.next().unwrap_or(0).min(most),
        };
        self.made.push(choice);
        choice
    }
}

/// For large inputs, whose choices are too many to record.
impl Choices for fastrand::Rng {
    fn choose(&mut self, most: u64) -> u64 {
        self.u64(0..=most)
    }
}
