//! The neighbours of a cell that lie inside a grid, and a number for each cell.
//!
//! ```
//! use helpers::grid::{Grid, SIDES};
//! use helpers::shortest_paths::bfs;
//!
//! let (maze, grid) = ([b".#.", b"..."], Grid::new(2, 3));
//! assert_eq!(grid.neighbours((0, 0), &SIDES).collect::<Vec<_>>(), [(0, 1), (1, 0)]);
//!
//! let paths = bfs(grid.area(), [grid.index((0, 0))], |v| {
//!     let open = grid.neighbours(grid.cell(v), &SIDES).filter(|&(r, c)| maze[r][c] == b'.');
//!     open.map(|cell| grid.index(cell))
//! });
//! assert_eq!(paths.distance(grid.index((0, 2))), Some(4));
//! ```

/// `(row, column)`, each from 0.
pub type Cell = (usize, usize);
/// So many rows down, and so many columns to the right.
pub type Step = (isize, isize);

/// Clockwise, from up.
pub const SIDES: [Step; 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];
/// Clockwise, from up.
pub const SIDES_AND_CORNERS: [Step; 8] =
    [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)];

#[derive(Clone, Copy, Debug)]
pub struct Grid {
    height: usize,
    width: usize,
}

impl Grid {
    /// So many rows and columns. O(1).
    pub fn new(height: usize, width: usize) -> Self {
        Self { height, width }
    }

    /// Where one step leads, unless it leaves the grid. O(1).
    #[inline]
    pub fn step(self, (row, column): Cell, (down, right): Step) -> Option<Cell> {
        // A step past 0 wraps round to a huge number.
        let (row, column) = (row.wrapping_add(down as usize), column.wrapping_add(right as usize));
        (row < self.height && column < self.width).then_some((row, column))
    }

    /// Where each of the steps leads, but for those that leave the grid. O(1) for each.
    #[inline]
    pub fn neighbours(self, cell: Cell, steps: &[Step]) -> impl Iterator<Item = Cell> + '_ {
        steps.iter().filter_map(move |&step| self.step(cell, step))
    }

    /// The number of cells. O(1).
    pub fn area(self) -> usize {
        self.height * self.width
    }

    /// The cell's number in `0..area`, in reading order. Panics if it is outside the grid. O(1).
    #[inline]
    pub fn index(self, (row, column): Cell) -> usize {
        assert!(row < self.height && column < self.width, "the cell is outside the grid");
        row * self.width + column
    }

    /// The cell that has this number. Panics if that is outside `0..area`. O(1).
    #[inline]
    pub fn cell(self, index: usize) -> Cell {
        assert!(index < self.area(), "the cell is outside the grid");
        (index / self.width, index % self.width)
    }
}
