//! What a search of a finite grid has found so far. Both steps of the kernel read and write it.

use std::borrow::Cow;

use super::coordinates::{Cell, Size};
use super::tiled_bits::{SIDE, TiledBits};
use crate::memory::filled;
use crate::{Depth, NONE};

pub(super) struct GridState<'g> {
    pub(super) size: Size,
    pub(super) open: Cow<'g, TiledBits>,
    /// The open cells that have not been reached.
    pub(super) unvisited: TiledBits,
    /// In row order. Active blocks have not written theirs. There are [`SIDE`] entries to spare,
    /// because a block at the right edge stores whole rows.
    pub(super) distances: Vec<Depth>,
}

impl<'g> GridState<'g> {
    /// A state in which nothing has been reached.
    pub(super) fn new(size: Size, open: Cow<'g, TiledBits>) -> Self {
        let [width, height] = size.map(|length| length as usize);
        let unvisited = open.as_ref().clone();
        let distances = filled(width * height + SIDE, NONE);
        Self { size, open, unvisited, distances }
    }

    #[inline(always)]
    pub(super) fn width(&self) -> usize {
        self.size[0] as usize
    }

    /// Reaches a cell at depth 0. False means that it is a wall, or a source already.
    pub(super) fn add_source(&mut self, [x, y]: Cell) -> bool {
        if !self.unvisited.contains([x, y]) {
            return false;
        }
        self.unvisited.remove([x, y]);
        let index = y as usize * self.width() + x as usize;
        self.distances[index] = 0;
        true
    }

    pub(super) fn has_reached(&self, cell: Cell) -> bool {
        self.open.contains(cell) && !self.unvisited.contains(cell)
    }
}
