//! A grid as a space of points, for searches that must cost only what they visit.

use super::moves::Move;
use super::{Grid, Point};
use crate::{Avoided, Space};

#[derive(Clone, Copy)]
pub(super) struct Terrain<'a> {
    pub(super) grid: &'a Grid,
    pub(super) obstacles: &'a Avoided<Point>,
    pub(super) moves: &'a [Move],
}

impl Terrain<'_> {
    #[inline(always)]
    pub(super) fn is_open(&self, point: Point) -> bool {
        self.grid.is_open(point) && !self.obstacles.contains(&point)
    }

    /// Those of `points` that a piece can stand on.
    pub(super) fn open_among(&self, points: &[Point]) -> Vec<Point> {
        points.iter().copied().filter(|&point| self.is_open(point)).collect()
    }
}

impl Space<Point> for Terrain<'_> {
    #[inline(always)]
    fn successors(&mut self, &point: &Point, visit: impl FnMut(Point)) {
        self.moves
            .iter()
            .filter_map(|one| one.from(point, |point| self.is_open(point)))
            .for_each(visit);
    }
}
