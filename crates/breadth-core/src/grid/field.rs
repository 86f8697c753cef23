//! The distance of every cell of a finite grid. Parents and paths follow from it.

use std::borrow::Cow;
use std::fmt;

use super::coordinates::{Cell, Point, Size, wrapping_add};
use super::move_table::Move;
use super::tiled_bits::TiledBits;
use crate::{Depth, NONE, path_by_parents};

/// The result of [`super::Searcher::field`]. A cell's *index* is its position in row order.
///
/// ```
/// use breadth_core::grid::{Grid, Moves, Searcher};
///
/// let board = Grid::board(3, 2);
/// let field = Searcher::new(&board, Moves::FOUR).field(&[[0, 0]])?;
/// assert_eq!(field.distance([2, 1]), Some(3));
/// assert_eq!(field.widths(), [1, 2, 2, 1]);
/// assert_eq!(field.parent(2), Some(1));
/// # Ok::<(), breadth_core::Stop>(())
/// ```
pub struct Field<'g> {
    size: Size,
    open: Cow<'g, TiledBits>,
    /// The reverses of the moves that the search made.
    backwards: Vec<Move>,
    distances: Vec<Depth>,
}

impl<'g> Field<'g> {
    pub(super) fn new(
        size: Size,
        open: Cow<'g, TiledBits>,
        backwards: Vec<Move>,
        distances: Vec<Depth>,
    ) -> Self {
        Self { size, open, backwards, distances }
    }

    /// The distance of each cell from the nearest source. Walls and unreached cells have [`NONE`].
    pub fn distances(&self) -> &[Depth] {
        &self.distances
    }

    /// The distance of one cell, if it was reached.
    #[inline]
    pub fn distance(&self, [x, y]: Point) -> Option<Depth> {
        let cell = [u32::try_from(x).ok()?, u32::try_from(y).ok()?];
        if !self.contains(cell) {
            return None;
        }
        let distance = self.distances[self.index(cell) as usize];
        if distance == NONE { None } else { Some(distance) }
    }

    /// As [`Self::distances`], without a copy.
    pub fn into_distances(self) -> Vec<Depth> {
        self.distances
    }

    /// The number of cells at each distance, from 0 up.
    pub fn widths(&self) -> Vec<u64> {
        let mut widths = Vec::new();
        for &distance in self.distances.iter().filter(|&&distance| distance != NONE) {
            if distance as usize >= widths.len() {
                widths.resize(distance as usize + 1, 0);
            }
            widths[distance as usize] += 1;
        }
        widths
    }

    /// The index of the cell before the one at `index` on a shortest path: the first in the order
    /// of the moves. Sources and unreached cells have none.
    #[inline]
    pub fn parent(&self, index: u32) -> Option<u32> {
        let distance = self.distances[index as usize];
        if distance == 0 || distance == NONE {
            return None;
        }
        let cell = self.cell(index);
        let is_open = |via| self.open.contains(wrapping_add(cell, via));
        for back in &self.backwards {
            let before = wrapping_add(cell, back.step);
            if self.contains(before)
                && self.distances[self.index(before) as usize] == distance - 1
                && back.via.into_iter().flatten().all(is_open)
            {
                return Some(self.index(before));
            }
        }
        None
    }

    /// The distance and the index of the nearest of `cells`, if any was reached. Of two as near,
    /// it is the first in row order.
    pub(super) fn nearest(&self, cells: &[Cell]) -> Option<(Depth, u32)> {
        let indices = cells.iter().map(|&cell| self.index(cell));
        let nearest = indices.map(|index| (self.distances[index as usize], index)).min();
        nearest.filter(|&(distance, _)| distance != NONE)
    }

    /// The path from a source to the cell at `index`, which has been reached.
    pub(super) fn path(&self, index: u32) -> impl Iterator<Item = Point> + use<> {
        let path = path_by_parents(index, |&index| self.parent(index));
        let [width, _] = self.size;
        path.into_iter().map(move |index| [index % width, index / width].map(i128::from))
    }

    #[inline]
    fn contains(&self, [x, y]: Cell) -> bool {
        let [width, height] = self.size;
        x < width && y < height
    }

    #[inline]
    fn index(&self, [x, y]: Cell) -> u32 {
        let [width, _] = self.size;
        y * width + x
    }

    #[inline]
    fn cell(&self, index: u32) -> Cell {
        let [width, _] = self.size;
        [index % width, index / width]
    }
}

impl fmt::Debug for Field<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Field").field("size", &self.size).finish_non_exhaustive()
    }
}
