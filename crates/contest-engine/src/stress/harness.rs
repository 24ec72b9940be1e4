// What a stress file imports from its crate root. `serve.rs` is the rest of that root.
// Both have to build in edition 2018 and later, with the standard library alone.

use std::convert::{TryFrom, TryInto};
use std::ops::{Bound, RangeBounds};

/// The source of a generator's choices. Smaller choices make simpler inputs, which is how a
/// failing input is shrunk without ever being invalid.
pub struct Gen {
    state: u64,
    mode: Mode,
    made: Vec<u64>,
}

enum Mode {
    /// In some rounds every number stays within `spread` of its simplest value, so that ties are common.
    Random {
        spread: u64,
    },
    Replayed(std::vec::IntoIter<u64>),
    /// The choices at these places are as high as can be, and the others are uniform.
    Highest(Vec<usize>),
}

impl Gen {
    pub fn new(seed: u64) -> Self {
        let mut generator = Gen::with_mode(seed, Mode::Random { spread: 0 });
        let spread = [3, 10, u64::MAX, u64::MAX][generator.below(4) as usize];
        Gen { mode: Mode::Random { spread }, ..generator }
    }

    fn with_mode(seed: u64, mode: Mode) -> Self {
        Gen { state: seed, mode, made: Vec::new() }
    }

    /// SplitMix64, scaled to `0..count`.
    fn below(&mut self, count: u128) -> u64 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.state ^ (self.state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((u128::from(mixed ^ (mixed >> 31)) * count) >> 64) as u64
    }

    /// One choice in `0..=most`.
    fn choose(&mut self, most: u64, is_uniform: bool) -> u64 {
        let choice = match self.mode {
            Mode::Replayed(ref mut choices) => choices.next().unwrap_or(0).min(most),
            Mode::Highest(ref places) if places.contains(&self.made.len()) => most,
            Mode::Random { spread } if !is_uniform => {
                let most = most.min(spread);
                let shift = self.below(u128::from(65 - most.leading_zeros()));
                match self.below(16) {
                    0 => 0,
                    1 => most,
                    2..=6 => self.below((u128::from(most) >> shift) + 1),
                    _ => self.below(u128::from(most) + 1),
                }
            }
            _ => self.below(u128::from(most) + 1),
        };
        self.made.push(choice);
        choice
    }

    /// An integer of up to 64 bits. Both ends and every order of magnitude come up often.
    /// It shrinks towards 0, or the end of the range that is nearest to 0.
    pub fn int<T: Copy + TryInto<i128> + TryFrom<i128>>(
        &mut self,
        range: impl RangeBounds<T>,
    ) -> T {
        let end = |bound: Bound<&T>, inwards: i128| match bound {
            Bound::Included(&end) => end.try_into().ok(),
            Bound::Excluded(&end) => end.try_into().ok().map(|end: i128| end + inwards),
            Bound::Unbounded => None,
        };
        let ends = end(range.start_bound(), 1).zip(end(range.end_bound(), -1));
        let (low, high) = ends
            .filter(|(low, high)| low <= high)
            .expect("a range with two ends that is not empty");
        let simplest = 0.clamp(low, high);
        let goes_down =
            if low < simplest && simplest < high { self.bool() } else { low < simplest };
        let room = if goes_down { simplest - low } else { high - simplest };
        let distance =
            i128::from(self.choose(u64::try_from(room).expect("a range of up to 64 bits"), false));
        T::try_from(if goes_down { simplest - distance } else { simplest + distance })
            .ok()
            .expect("a value within its range")
    }

    /// Shrinks towards `false`.
    pub fn bool(&mut self) -> bool {
        self.choose(1, true) == 1
    }

    /// Shrinks towards the first option.
    pub fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        assert!(!options.is_empty(), "nothing to pick from");
        options[self.choose(options.len() as u64 - 1, true) as usize].clone()
    }

    pub fn vec<T>(&mut self, length: usize, mut item: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..length).map(|_| item(self)).collect()
    }

    pub fn string(&mut self, length: usize, alphabet: &str) -> String {
        let letters: Vec<_> = alphabet.chars().collect();
        (0..length).map(|_| self.pick(&letters)).collect()
    }

    /// The numbers `1..=n` in some order.
    pub fn permutation(&mut self, n: usize) -> Vec<usize> {
        let mut numbers: Vec<_> = (1..=n).collect();
        for index in 0..n {
            numbers.swap(index, index + self.choose((n - 1 - index) as u64, true) as usize);
        }
        numbers
    }

    /// The edges of a tree on `1..=n`, each as a parent and its child.
    pub fn tree(&mut self, n: usize) -> Vec<(usize, usize)> {
        (2..=n).map(|child| (child - self.int(1..child), child)).collect()
    }

    /// A binary tree of `n` nodes in LeetCode's level order, with `None` for a missing child.
    pub fn binary_tree<T>(
        &mut self,
        n: usize,
        mut item: impl FnMut(&mut Self) -> T,
    ) -> Vec<Option<T>> {
        let mut order = Vec::new();
        let mut free_places = 1;
        for _ in 0..n {
            while free_places > 1 && self.bool() {
                order.push(None);
                free_places -= 1;
            }
            order.push(Some(item(self)));
            free_places += 1;
        }
        order
    }
}

/// The items with spaces between them.
pub fn join<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(" ")
}
