//! A set of cells of one colour on a chessboard of up to 30 x 30, in 8 words. A knight changes
//! colour with each move, so this is all that its possible positions need.

use std::ops::{BitAnd, BitOrAssign};

/// The most rows, and the most columns.
pub const SIDE: usize = 30;

/// A set of `(row, column)` cells whose colour, `(row + column) % 2`, the caller keeps track of.
///
/// ```
/// use helpers::half_board::HalfBoard;
///
/// let mut knights = HalfBoard::default();
/// knights.insert(0, 0);
/// assert_eq!(knights.knight_moves(0).cells(1), [(1, 2), (2, 1)]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HalfBoard {
    // Word i holds rows i, i + 8, i + 16 and i + 24. The spare bit after each catches a shift's overflow.
    words: [u64; 8],
}

impl HalfBoard {
    /// Adds one cell. Panics unless its row and column are below [`SIDE`]. O(1).
    #[inline]
    pub fn insert(&mut self, row: usize, column: usize) {
        assert!(row < SIDE && column < SIDE);
        self.words[row % 8] |= 1 << (row / 8 * 16 + column / 2);
    }

    /// The cells, by row and then by column, given their colour. O(SIDE^2).
    pub fn cells(&self, colour: usize) -> Vec<(usize, usize)> {
        (0..SIDE)
            .flat_map(|row| ((row + colour) % 2..SIDE).step_by(2).map(move |column| (row, column)))
            .filter(|&(row, column)| self.words[row % 8] >> (row / 8 * 16 + column / 2) & 1 == 1)
            .collect()
    }

    /// The cells of the other colour that are one knight's move from these, which have `colour`.
    /// O(1).
    #[inline(always)]
    pub fn knight_moves(&self, colour: usize) -> Self {
        let [a, b, c, d, e, f, g, h] = self.words;
        let rows = [g << 16, h << 16, a, b, c, d, e, f, g, h, a >> 16, b >> 16];
        let word = |i: usize, is_left: bool| {
            let (near, far) = (rows[i + 1] | rows[i + 3], rows[i] | rows[i + 4]);
            let board = if i + 24 < SIDE { 0x7fff_7fff_7fff_7fff } else { 0x7fff_7fff_7fff };
            // Two rows away, the cells at hand are those of the same index and of one neighbour.
            (if is_left { near << 1 | (near | far) >> 1 } else { (near | far) << 1 | near >> 1 }
                | far)
                & board
        };
        let all = |even: bool| {
            let odd = !even;
            [
                word(0, even),
                word(1, odd),
                word(2, even),
                word(3, odd),
                word(4, even),
                word(5, odd),
                word(6, even),
                word(7, odd),
            ]
        };
        Self { words: if colour % 2 == 0 { all(true) } else { all(false) } }
    }
}

impl BitAnd for HalfBoard {
    type Output = Self;

    #[inline(always)]
    fn bitand(mut self, other: Self) -> Self {
        for i in 0..8 {
            self.words[i] &= other.words[i];
        }
        self
    }
}

impl BitOrAssign for HalfBoard {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        for i in 0..8 {
            self.words[i] |= other.words[i];
        }
    }
}
