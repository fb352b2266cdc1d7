//! Sparse Cholesky factorisation as L D Lᵀ, which takes no roots. It is in N×N blocks: one row and column
//! of them for each body.

use cairn_math::{SimdLevel, dispatch};

use super::coordinates::{Coordinates, add_scaled, dot, times};
use crate::graph::Elimination;

/// By columns.
pub(super) type Block<const N: usize> = [Coordinates<N>; N];

/// The lower half of a symmetric matrix, and after [`factorize`](Self::factorize) its factor.
#[derive(Clone, Debug, Default)]
pub(super) struct SparseMatrix<const N: usize> {
    /// Column by column: the diagonal block, then those below it.
    pub blocks: Vec<Block<N>>,
    /// Each block's row.
    rows: Vec<u32>,
    /// Each column's first block, and one past the last.
    starts: Vec<u32>,
}

impl<const N: usize> SparseMatrix<N> {
    /// Takes the pattern of the factor. `ranks` has each body's place in the order.
    pub fn reshape(&mut self, elimination: &Elimination, ranks: &[u32]) {
        self.rows.clear();
        self.starts.clear();
        for &body in &elimination.order {
            let start = self.rows.len();
            self.starts.push(start as u32);
            self.rows.push(ranks[body as usize]);
            self.rows.extend(
                elimination.neighbours[body as usize]
                    .iter()
                    .map(|&other| ranks[other as usize]),
            );
            self.rows[start..].sort_unstable();
        }
        self.starts.push(self.rows.len() as u32);
        self.blocks.resize(self.rows.len(), [[0.0; N]; N]);
    }

    #[inline(always)]
    pub fn diagonal(&mut self, column: usize) -> &mut Block<N> {
        &mut self.blocks[self.starts[column] as usize]
    }

    /// The index of a block of the pattern, on or below the diagonal.
    #[inline(always)]
    pub fn index(&self, row: usize, column: usize) -> usize {
        let (start, end) = (
            self.starts[column] as usize,
            self.starts[column + 1] as usize,
        );
        start + self.rows[start..end].partition_point(|&other| (other as usize) < row)
    }

    /// Replaces the matrix with its factors. A diagonal block gets L, and D⁻¹ in place of its ones. The
    /// others get L D.
    pub fn factorize(&mut self, simd: SimdLevel) {
        // The compiler widens these loops without reordering a sum, so the bits stay the same.
        dispatch!(simd, _simd => for column in 0..self.starts.len() - 1 {
            self.eliminate(self.starts[column] as usize, self.starts[column + 1] as usize);
        });
    }

    #[inline(always)]
    fn eliminate(&mut self, start: usize, end: usize) {
        let (mut diagonal, mut scaled) = (self.blocks[start], self.blocks[start]);
        for c in 0..N {
            let mut column = diagonal[c];
            let least = column[c].abs() * 1e-14;
            for k in 0..c {
                add_scaled(&mut column, &scaled[k], -diagonal[k][c]);
            }
            // Rounding could make a pivot negative where masses differ by 1e10 or more.
            let inverse = 1.0 / if column[c] > least { column[c] } else { least };
            scaled[c] = column;
            diagonal[c] = times(&column, inverse);
            diagonal[c][c] = inverse;
        }
        self.blocks[start] = diagonal;
        for block in &mut self.blocks[start + 1..end] {
            let mut own = *block;
            for c in 1..N {
                for k in 0..c {
                    let earlier = own[k];
                    add_scaled(&mut own[c], &earlier, -diagonal[k][c]);
                }
            }
            *block = own;
        }
        for right in start + 1..end {
            let (mut factor, mut target) = (
                self.blocks[right],
                self.starts[self.rows[right] as usize] as usize,
            );
            for (k, column) in factor.iter_mut().enumerate() {
                *column = times(column, diagonal[k][k]);
            }
            for left in right..end {
                while self.rows[target] != self.rows[left] {
                    target += 1;
                }
                let (done, pending) = self.blocks.split_at_mut(target);
                for (c, column) in pending[0].iter_mut().enumerate() {
                    let mut sum = *column;
                    for k in 0..N {
                        add_scaled(&mut sum, &done[left][k], -factor[k][c]);
                    }
                    *column = sum;
                }
            }
        }
    }

    /// Replaces the right-hand side with the solution.
    pub fn solve(&self, values: &mut [Coordinates<N>]) {
        let columns = self
            .starts
            .windows(2)
            .map(|range| (range[0] as usize, range[1] as usize))
            .enumerate();
        for (column, (start, end)) in columns.clone() {
            let (diagonal, mut own) = (&self.blocks[start], values[column]);
            for c in 0..N {
                for r in c + 1..N {
                    own[r] -= diagonal[c][r] * own[c];
                }
                own[c] *= diagonal[c][c];
            }
            values[column] = own;
            for (block, &row) in self.blocks[start + 1..end]
                .iter()
                .zip(&self.rows[start + 1..end])
            {
                for c in 0..N {
                    add_scaled(&mut values[row as usize], &block[c], -own[c]);
                }
            }
        }
        for (column, (start, end)) in columns.rev() {
            let (diagonal, mut own) = (&self.blocks[start], values[column]);
            for (block, &row) in self.blocks[start + 1..end]
                .iter()
                .zip(&self.rows[start + 1..end])
            {
                for c in 0..N {
                    own[c] -= dot(&block[c], &values[row as usize]) * diagonal[c][c];
                }
            }
            for c in (0..N).rev() {
                for r in c + 1..N {
                    own[c] -= diagonal[c][r] * own[r];
                }
            }
            values[column] = own;
        }
    }
}
