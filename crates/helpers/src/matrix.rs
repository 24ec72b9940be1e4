//! Matrices of ac-library's modints: product, power and determinant.
//!
//! ```
//! use ac_library::ModInt998244353 as Mint;
//! use helpers::matrix::Matrix;
//!
//! let step = Matrix::<Mint>::from_rows(&[[1, 1], [1, 0]]);
//! assert_eq!(step.pow(10)[0][1].val(), 55);
//! assert_eq!((&step * &step).determinant().val(), 1);
//! assert_eq!(step.apply(&[5, 3].map(Mint::new)), [8, 5].map(Mint::new));
//! ```

use crate::dot::dot;
use ac_library::modint::ModIntBase;
use std::ops::{Index, IndexMut, Mul};

/// `matrix[i]` is row i, as a slice. The modulus may be static or dynamic.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Matrix<T> {
    rows: Vec<Vec<T>>,
    width: usize,
}

impl<T: ModIntBase> Matrix<T> {
    /// `entry` takes a row and a column, in reading order. O(height * width).
    pub fn from_fn(height: usize, width: usize, mut entry: impl FnMut(usize, usize) -> T) -> Self {
        let rows = (0..height).map(|i| (0..width).map(|j| entry(i, j)).collect()).collect();
        Self { rows, width }
    }

    /// From arrays or vectors of integers or modints. Panics if they differ in length.
    /// O(height * width).
    pub fn from_rows<V: Copy + Into<T>>(rows: &[impl AsRef<[V]>]) -> Self {
        let width = rows.first().map_or(0, |row| row.as_ref().len());
        assert!(rows.iter().all(|row| row.as_ref().len() == width), "the rows differ in length");
        Self::from_fn(rows.len(), width, |i, j| rows[i].as_ref()[j].into())
    }

    /// All zeros. O(height * width).
    pub fn zero(height: usize, width: usize) -> Self {
        Self::from_fn(height, width, |_, _| T::raw(0))
    }

    /// Ones on the diagonal. O(size^2).
    pub fn identity(size: usize) -> Self {
        Self::from_fn(size, size, |i, j| T::new((i == j) as u32))
    }

    /// All rows. O(1).
    pub fn rows(&self) -> &[Vec<T>] {
        &self.rows
    }

    pub(crate) fn width(&self) -> usize {
        self.width
    }

    /// Rows become columns. O(height * width).
    pub fn transposed(&self) -> Self {
        Self::from_fn(self.width, self.rows.len(), |i, j| self.rows[j][i])
    }

    /// The product with a column on the right. Panics unless that is as long as a row.
    /// O(height * width).
    pub fn apply(&self, column: &[T]) -> Vec<T> {
        assert!(self.width == column.len(), "the shapes do not fit");
        self.rows.iter().map(|row| dot(row, column)).collect()
    }

    /// The identity for exponent 0. Panics unless the matrix is square. O(n^3 log exponent).
    pub fn pow(&self, exponent: u64) -> Self {
        let mut power = Self::identity(self.side());
        for bit in (0..u64::BITS - exponent.leading_zeros()).rev() {
            power = &power * &power;
            if exponent >> bit & 1 == 1 {
                power = &power * self;
            }
        }
        power
    }

    /// The modulus must be a prime. Panics unless the matrix is square. O(n^3).
    pub fn determinant(&self) -> T {
        // Gaussian elimination, a column at a time, so that each entry takes one dot product. Once
        // column j is done, rows[i][j] says how many times row j is to be taken from a later row i.
        let (size, mut rows) = (self.side(), self.rows.clone());
        let mut determinant = T::new(1);
        for j in 0..size {
            let mut column = Vec::with_capacity(size);
            for (i, row) in rows.iter().enumerate() {
                column.push(row[j] - dot(row, &column[..i.min(j)]));
            }
            let pivot = match (j..size).find(|&i| column[i].val() != 0) {
                Some(pivot) => pivot,
                None => return T::raw(0),
            };
            rows.swap(j, pivot);
            column.swap(j, pivot);
            determinant *= if pivot == j { column[j] } else { -column[j] };
            let inverse = column[j].inv();
            for i in j + 1..size {
                rows[i][j] = column[i] * inverse;
            }
        }
        determinant
    }

    fn side(&self) -> usize {
        assert!(self.rows.len() == self.width, "the matrix is not square");
        self.width
    }
}

impl<T: ModIntBase> Mul for &Matrix<T> {
    type Output = Matrix<T>;

    /// Panics unless a row here is as long as a column there. O(n^3).
    fn mul(self, other: Self) -> Matrix<T> {
        let columns = other.transposed();
        Matrix {
            rows: self.rows.iter().map(|row| columns.apply(row)).collect(),
            width: other.width,
        }
    }
}

impl<T> Index<usize> for Matrix<T> {
    type Output = [T];

    fn index(&self, row: usize) -> &[T] {
        &self.rows[row]
    }
}

impl<T> IndexMut<usize> for Matrix<T> {
    fn index_mut(&mut self, row: usize) -> &mut [T] {
        &mut self.rows[row]
    }
}
