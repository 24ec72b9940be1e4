//! The generator's only source of chance.

/// Choices are mostly random. Counting through them instead gives every input.
pub(crate) trait Choices {
    /// A number in `0..=most`.
    fn choose(&mut self, most: u64) -> u64;
}

impl Choices for fastrand::Rng {
    fn choose(&mut self, most: u64) -> u64 {
        self.u64(0..=most)
    }
}
