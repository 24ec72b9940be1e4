use crate::{Gen, join};

/// Boards with enough ones for the knight to last, and numbers below, around and above T.
pub fn generate(g: &mut Gen) -> String {
    let n = g.int(3..=30);
    let end = g.int(1..=2000) * g.pick(&[1, 1, 2]);
    let (row, column) = (g.int(1..=n), g.int(1..=n));
    let (ones, largest) = (g.int(0..=3), g.pick(&[4, 13, 900, 1_000_000_000]));
    let cell = |g: &mut Gen| if g.pick(&[0, 1, 2, 3]) < ones { 1 } else { g.int(1..=largest) };
    let rows = g.vec(n, |g| join(g.vec(n, cell)));
    format!("{n} {end}\n{row} {column}\n{}\n", rows.join("\n"))
}

/// Tries every cell and every move at every moment.
pub fn brute(input: &str) -> String {
    const MOVES: [(isize, isize); 8] =
        [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)];
    let numbers: Vec<u32> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let (n, end, board) = (numbers[0] as usize, numbers[1], &numbers[4..]);
    let mut possible = vec![false; n * n];
    possible[(numbers[2] as usize - 1) * n + numbers[3] as usize - 1] = true;
    for time in 1..=end {
        let is_reached = |cell: usize| {
            MOVES.iter().any(|&(down, right)| {
                let (row, column) =
                    ((cell / n).wrapping_add_signed(down), (cell % n).wrapping_add_signed(right));
                row < n && column < n && possible[row * n + column]
            })
        };
        possible =
            (0..n * n).map(|cell| time.is_multiple_of(board[cell]) && is_reached(cell)).collect();
    }
    let cells: Vec<_> = (0..n * n)
        .filter(|&cell| possible[cell])
        .map(|cell| format!("{} {}\n", cell / n + 1, cell % n + 1))
        .collect();
    format!("{}\n{}", cells.len(), cells.concat())
}
