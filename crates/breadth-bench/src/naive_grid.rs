//! A queue over an array on one thread: the peer for grids, and the check of their distances.

use anyhow::{Result, ensure};
use breadth::{Depth, NONE};

pub const FOUR: [[isize; 2]; 4] = [[0, -1], [-1, 0], [1, 0], [0, 1]];
pub const KNIGHT: [[isize; 2]; 8] =
    [[-1, -2], [1, -2], [-2, -1], [2, -1], [-2, 1], [2, 1], [-1, 2], [1, 2]];
/// The walls around the array, which spare the queue all tests of bounds.
const BORDER: usize = 2;

pub struct NaiveGrid {
    width: usize,
    cells: usize,
    /// The cells in row order, with the border.
    open: Vec<bool>,
}

impl NaiveGrid {
    pub fn new(width: usize, open: &[bool]) -> Self {
        let mut grid = Self { width, cells: open.len(), open: Vec::new() };
        grid.open = vec![false; grid.position(open.len()) + BORDER * grid.pitch()];
        for (cell, &is_open) in open.iter().enumerate() {
            let position = grid.position(cell);
            grid.open[position] = is_open;
        }
        grid
    }

    /// The distances from the cell `source`, with the border.
    pub fn search<const N: usize>(&self, moves: [[isize; 2]; N], source: usize) -> Vec<Depth> {
        let steps = moves.map(|[x, y]| y * self.pitch() as isize + x);
        let source = self.position(source);
        let mut free = self.open.clone();
        let mut distances = vec![NONE; self.open.len()];
        let mut queue = Vec::with_capacity(self.open.len());
        free[source] = false;
        distances[source] = 0;
        queue.push(source as u32);
        let mut head = 0;
        while let Some(&cell) = queue.get(head) {
            head += 1;
            let distance = distances[cell as usize] + 1;
            for step in steps {
                let next = (cell as usize).wrapping_add_signed(step);
                if free[next] {
                    free[next] = false;
                    distances[next] = distance;
                    queue.push(next as u32);
                }
            }
        }
        distances
    }

    /// Checks `distances`, which have no border, against what [`Self::search`] gave.
    pub fn check(&self, searched: &[Depth], distances: &[Depth]) -> Result<()> {
        ensure!(distances.len() == self.cells, "the number of distances is wrong");
        for (cell, &distance) in distances.iter().enumerate() {
            ensure!(
                distance == searched[self.position(cell)],
                "the distance of cell {cell} is wrong"
            );
        }
        Ok(())
    }

    fn pitch(&self) -> usize {
        self.width + 2 * BORDER
    }

    fn position(&self, cell: usize) -> usize {
        (cell / self.width + BORDER) * self.pitch() + cell % self.width + BORDER
    }
}
