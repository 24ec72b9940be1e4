// The crate root that `contest stress` compiles around a stress file, which becomes `mod stress`.
// It has to build in edition 2018 and later, with the standard library alone.

use std::convert::{TryFrom, TryInto};
use std::io::Write;
use std::ops::{Bound, RangeBounds};

/// The source of a generator's choices. Smaller choices make simpler inputs, which is how a
/// failing input is shrunk without ever being invalid.
pub struct Gen {
    state: u64,
    /// In some rounds every number stays this close to its simplest value, so that ties are common.
    spread: u64,
    replayed: Option<std::vec::IntoIter<u64>>,
    made: Vec<u64>,
}

impl Gen {
    pub fn new(seed: u64) -> Self {
        let mut generator = Gen { state: seed, spread: 0, replayed: None, made: Vec::new() };
        generator.spread = [3, 10, u64::MAX, u64::MAX][generator.below(4) as usize];
        generator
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
        let choice = match self.replayed.as_mut() {
            Some(choices) => choices.next().unwrap_or(0).min(most),
            None if is_uniform => self.below(u128::from(most) + 1),
            None => {
                let most = most.min(self.spread);
                let shift = self.below(u128::from(65 - most.leading_zeros()));
                match self.below(16) {
                    0 => 0,
                    1 => most,
                    2..=6 => self.below((u128::from(most) >> shift) + 1),
                    _ => self.below(u128::from(most) + 1),
                }
            }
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
}

/// The items with spaces between them.
pub fn join<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(" ")
}

/// Takes `FILE STEPS [FIRST_SEED COUNT]`, where STEPS has `g` to generate and `b` to answer. Without
/// seeds, standard input has the choices to replay, or the input to answer. For each round the file
/// gets the choices, the input and the answer, each after a line with its length.
pub fn serve(generate: fn(&mut Gen) -> String, brute: fn(&str) -> String) {
    let arguments: Vec<_> = std::env::args().collect();
    let number =
        |index: usize| arguments.get(index).map(|text| text.parse::<u64>().expect("a number"));
    let given = std::io::read_to_string(std::io::stdin()).expect("text on standard input");
    let mut file = std::fs::File::create(&arguments[1]).expect("a file to write to");
    let mut write = |text: &str| {
        file.write_all(format!("{}\n{}", text.len(), text).as_bytes()).expect("room to write")
    };
    let with_newline =
        |text: String| if text.is_empty() || text.ends_with('\n') { text } else { text + "\n" };
    let start = std::time::Instant::now();
    for offset in 0..number(4).unwrap_or(1) {
        let mut generator = Gen::new(number(3).unwrap_or(0) + offset);
        let mut input = given.clone();
        if arguments[2].contains('g') {
            let choices = given.split_whitespace().map(|choice| choice.parse().expect("a number"));
            generator.replayed =
                Some(choices.collect::<Vec<_>>().into_iter()).filter(|_| number(3).is_none());
            input = with_newline(generate(&mut generator));
        }
        write(&join(&generator.made));
        write(&input);
        write(&if arguments[2].contains('b') {
            with_newline(brute(&input))
        } else {
            String::new()
        });
        if start.elapsed().as_millis() > 50 {
            break;
        }
    }
}
