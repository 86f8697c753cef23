//! The distance of every cell of a finite grid. Parents and paths follow from it.

use std::borrow::Cow;

use super::Point;
use super::moves::{Move, Offset};
use super::strips::{Cell, Strips};
use crate::{Depth, NONE, path_by_parents};

/// The result of [`super::Searcher::field`]. A cell's *index* is its position in row order.
pub struct Field<'g> {
    pub(super) size: Cell,
    pub(super) open: Cow<'g, Strips>,
    /// The reverses of the moves that the search made.
    pub(super) backwards: Vec<Move>,
    pub(super) distances: Vec<Depth>,
}

impl Field<'_> {
    /// The distance of each cell from the nearest source. Walls and unreached cells have [`NONE`].
    pub fn distances(&self) -> &[Depth] {
        &self.distances
    }

    /// The distance of one cell, if it was reached.
    #[inline]
    pub fn distance(&self, point: Point) -> Option<Depth> {
        let within =
            |axis: usize| u32::try_from(point[axis]).ok().filter(|&part| part < self.size[axis]);
        Some(self.distances[self.index([within(0)?, within(1)?]) as usize])
            .filter(|&distance| distance != NONE)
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
        let nearer =
            self.distances[index as usize].checked_sub(1).filter(|&nearer| nearer != NONE - 1)?;
        let [width, height] = self.size;
        let at = |[dx, dy]: Offset| {
            [(index % width).wrapping_add_signed(dx), (index / width).wrapping_add_signed(dy)]
        };
        self.backwards.iter().find_map(|back| {
            let [x, y] = Some(at(back.step)).filter(|&[x, y]| x < width && y < height)?;
            let passes = || back.via.into_iter().flatten().all(|via| self.open.contains(at(via)));
            (self.distances[(y * width + x) as usize] == nearer && passes())
                .then_some(y * width + x)
        })
    }

    pub(super) fn index(&self, [x, y]: Cell) -> u32 {
        y * self.size[0] + x
    }

    /// The path from a source to the cell at `index`, which has been reached.
    pub(super) fn path(&self, index: u32) -> impl Iterator<Item = Point> + use<> {
        let path = path_by_parents(index, |&index| self.parent(index));
        let width = self.size[0];
        path.into_iter().map(move |index| [index % width, index / width].map(i128::from))
    }
}
