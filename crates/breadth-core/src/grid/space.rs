//! A grid as a space of points, for searches that must cost only what they visit.

use super::board::Grid;
use super::coordinates::Point;
use super::move_table::Move;
use crate::{Avoided, Space};

#[derive(Clone, Copy)]
pub(super) struct GridSpace<'a> {
    pub(super) grid: &'a Grid,
    pub(super) obstacles: &'a Avoided<Point>,
    pub(super) moves: &'a [Move],
}

impl GridSpace<'_> {
    #[inline(always)]
    fn is_open(&self, point: Point) -> bool {
        self.grid.is_open(point) && !self.obstacles.contains(&point)
    }

    /// Those of `points` that a piece can stand on.
    pub(super) fn open_among(&self, points: &[Point]) -> Vec<Point> {
        points.iter().copied().filter(|&point| self.is_open(point)).collect()
    }
}

impl Space<Point> for GridSpace<'_> {
    #[inline(always)]
    fn successors(&mut self, &from: &Point, mut visit: impl FnMut(Point)) {
        for candidate in self.moves {
            if let Some(target) = candidate.target(from, |point| self.is_open(point)) {
                visit(target);
            }
        }
    }
}
