//! The set of primes up to a large bound, at one byte for every 30 numbers.
//!
//! ```
//! use helpers::primes::Primes;
//!
//! let primes = Primes::up_to(1_000_000);
//! assert_eq!(primes.count(), 78_498);
//! assert!(primes.contains(999_983));
//! assert_eq!(primes.iter().take(5).collect::<Vec<_>>(), [2, 3, 5, 7, 11]);
//! ```

/// The primes that divide 30, which the table leaves out.
const SMALL: [usize; 3] = [2, 3, 5];
/// The remainders modulo 30 that any other prime can have.
const REMAINDERS: [usize; 8] = [1, 7, 11, 13, 17, 19, 23, 29];
/// The table is sieved in pieces of so many bytes, which stay in the cache.
const SEGMENT: usize = 1 << 16;

#[derive(Clone, Debug)]
pub struct Primes {
    max: usize,
    /// Bit j of byte i says whether `30 * i + REMAINDERS[j]` is a prime. It has whole words.
    bytes: Vec<u8>,
}

/// The multiples of a prime that have one remainder: the same bit, every `prime` bytes.
struct Stripe {
    prime: usize,
    next_byte: usize,
    bit: u8,
}

/// The bit for `n` in byte `n / 30`, or 0 if it has none.
fn bit(n: usize) -> u8 {
    REMAINDERS.iter().position(|&remainder| remainder == n % 30).map_or(0, |j| 1 << j)
}

impl Primes {
    /// The primes in `2..=max`. The table must fit in memory: 34 MB for 10^9. O(max log log max).
    pub fn up_to(max: usize) -> Self {
        let mut stripes = Vec::new();
        if max >= 7 * 7 {
            for prime in Self::up_to((max as f64).sqrt() as usize).iter().skip(SMALL.len()) {
                let multiples = (prime..prime + 30).map(|k| prime * k).filter(|&n| bit(n) != 0);
                stripes.extend(multiples.map(|n| Stripe { prime, next_byte: n / 30, bit: bit(n) }));
            }
        }
        let length = (max / (8 * 30) + 1) * 8;
        let mut bytes = Vec::with_capacity(length);
        while bytes.len() < length {
            bytes.resize(length.min(bytes.len() + SEGMENT), u8::MAX);
            let bytes = &mut bytes[..];
            for stripe in &mut stripes {
                let mut at = stripe.next_byte;
                while at < bytes.len() {
                    bytes[at] &= !stripe.bit;
                    at += stripe.prime;
                }
                stripe.next_byte = at;
            }
        }
        // No stripe crosses out 1, and the last word goes past the bound.
        for n in (max + 1..30 * length).chain(Some(1)) {
            bytes[n / 30] &= !bit(n);
        }
        Self { max, bytes }
    }

    /// Whether `n` is a prime. Panics if it is above `max`. O(1).
    pub fn contains(&self, n: usize) -> bool {
        assert!(n <= self.max, "the number is above the bound");
        SMALL.contains(&n) || self.bytes[n / 30] & bit(n) != 0
    }

    /// How many primes there are. O(max).
    pub fn count(&self) -> usize {
        self.small().count() + self.words().map(|word| word.count_ones() as usize).sum::<usize>()
    }

    /// Ascending. O(max) in all.
    pub fn iter(&self) -> impl Iterator<Item = usize> + '_ {
        let large = self.words().enumerate().flat_map(|(i, mut word)| {
            (0..word.count_ones()).map(move |_| {
                let place = 64 * i + word.trailing_zeros() as usize;
                word &= word - 1;
                place / 8 * 30 + REMAINDERS[place % 8]
            })
        });
        self.small().chain(large)
    }

    fn small(&self) -> impl Iterator<Item = usize> + '_ {
        SMALL.iter().copied().filter(move |&prime| prime <= self.max)
    }

    fn words(&self) -> impl Iterator<Item = u64> + '_ {
        self.bytes.chunks_exact(8).map(|word| u64::from_le_bytes(word.try_into().expect("8 bytes")))
    }
}
