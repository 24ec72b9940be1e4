// https://vijos.org/p/1791 (COCI 2011/12, SKAKAC)
//
// At each moment the knight is on one known colour, so its possible cells fit in 8 words, and a step
// is "all moves, and the open cells". The open cells are sieved for 840 moments at a time. Numbers
// that divide 840, as 1 to 8 do, look the same in every block and are sieved once. O(T N).

use helpers::half_board::HalfBoard;
use proconio::{input, marker::Usize1};
use std::collections::BTreeMap;

const BLOCK: usize = 840;

/// Opens `cells` at `first` and every `period` after; returns the next block's `first`.
fn sieve(open: &mut [HalfBoard], mut first: usize, period: usize, cells: &HalfBoard) -> usize {
    while first < BLOCK {
        open[first] |= *cells;
        first += period;
    }
    first - BLOCK
}

fn main() {
    input! {
        n: usize,
        end: usize,
        (start_row, start_column): (Usize1, Usize1),
        board: [usize; n * n],
    }
    // Index i of a block is the moment i + 1 after its start. A cell counts only at moments of its
    // own colour, which are every multiple of its number, every other one, or none.
    let colour = start_row + start_column;
    let mut groups = BTreeMap::<_, HalfBoard>::new();
    for (cell, &number) in board.iter().enumerate() {
        let (row, column) = (cell / n, cell % n);
        let period = number << (number % 2);
        if let Some(first) =
            [number, period].iter().find(|&time| (colour + time + row + column) % 2 == 0)
        {
            groups.entry((first - 1, period)).or_default().insert(row, column);
        }
    }
    let (steady, mut drifting): (Vec<_>, Vec<_>) =
        groups.into_iter().partition(|((_, period), _)| BLOCK % period == 0);
    let mut pattern = [HalfBoard::default(); BLOCK];
    for ((first, period), cells) in &steady {
        sieve(&mut pattern, *first, *period, cells);
    }

    let mut knights = HalfBoard::default();
    knights.insert(start_row, start_column);
    for now in (0..end).step_by(BLOCK) {
        let mut open = pattern;
        for ((first, period), cells) in &mut drifting {
            *first = sieve(&mut open, *first, *period, cells);
        }
        for (step, &cells) in open.iter().take(end - now).enumerate() {
            knights = knights.knight_moves(colour + step) & cells;
        }
    }

    let cells = knights.cells(colour + end);
    let lines: String = cells.iter().map(|(r, c)| format!("{} {}\n", r + 1, c + 1)).collect();
    print!("{}\n{lines}", cells.len());
}
