//! What a file turns out to hold.

use std::collections::BTreeMap;
use std::fmt;

use breadth_core::Direction;
use breadth_core::graph::Edge;
use breadth_core::grid::{Grid, Point};

use super::whole_file::SavedBytes;
use crate::message::counted;
use crate::names::Names;
use crate::problem::Problem;
use crate::remedy::{Remedy, Setting};

/// What a file holds.
#[derive(Debug)]
pub enum Content {
    /// A graph.
    Edges(EdgeList),
    /// A map, a maze or a picture.
    Cells(Cells),
    /// A saved world, which needs no parsing.
    Saved(SavedBytes),
}

/// The edges of a graph, and the names of its vertices.
pub struct EdgeList {
    /// Their ends are positions in `names`. Repeats and loops are still among them.
    pub edges: Vec<Edge>,
    /// Ascending where every name is an integer, and otherwise in order of first appearance.
    pub names: Names,
    /// Which way the edges go.
    pub orientation: Orientation,
    /// Why they have that direction, and how they were read.
    pub provenance: String,
    /// The cells of a row that was taken for a header.
    pub header: Vec<String>,
}

impl fmt::Debug for EdgeList {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("EdgeList")
            .field("edges", &self.edges.len())
            .field("names", &self.names)
            .field("orientation", &self.orientation)
            .finish_non_exhaustive()
    }
}

/// Which way the edges of a graph go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Orientation {
    /// Neither the file nor the caller says, so they go both ways.
    Undeclared,
    /// Both ways.
    Undirected,
    /// One way.
    Directed,
    /// One way, but an undirected edge of the file is held as two opposite ones.
    Mixed,
}

impl Orientation {
    /// What is known, given whether edges are said to be `directed`.
    pub fn of(directed: Option<bool>) -> Self {
        match directed {
            None => Self::Undeclared,
            Some(false) => Self::Undirected,
            Some(true) => Self::Directed,
        }
    }

    /// Whether an edge as it is held goes one way.
    pub fn is_directed(self) -> bool {
        matches!(self, Self::Directed | Self::Mixed)
    }

    /// The direction to search in, if the one that is `asked` for makes sense.
    #[inline]
    pub fn follow(self, asked: Option<Direction>) -> Result<Direction, Problem> {
        if self == Self::Undeclared && matches!(asked, Some(Direction::Out | Direction::In)) {
            let remedy = Remedy::give_when("to follow edges one way", [Setting::Directed(true)]);
            return Err(Problem::from(
                "the file declares no direction, so it was read as undirected",
            )
            .with(remedy));
        }
        Ok(asked.unwrap_or_default())
    }
}

/// The cells of a map, a maze or a picture.
pub struct Cells {
    /// The length of a row.
    pub width: u32,
    /// Whether each cell is open, row by row.
    pub open: Vec<bool>,
    /// The cells that each letter of a maze marks.
    pub letters: BTreeMap<char, Vec<Point>>,
}

impl Cells {
    pub(super) fn new(width: u32, open: Vec<bool>) -> Self {
        Self { width, open, letters: BTreeMap::new() }
    }

    /// The width and height, if a grid can have them.
    pub fn check_size([width, height]: [u64; 2]) -> Result<[u32; 2], Problem> {
        match width.saturating_mul(height) {
            0 => Err(format!("a grid of {width} x {height} has no cells").into()),
            cells if cells > Grid::MAX_CELLS => {
                let limit = counted(Grid::MAX_CELLS, "cell", "cells");
                Err(format!("{width} x {height} is too large for memory: the limit is {limit}")
                    .into())
            }
            _ => Ok([width as u32, height as u32]),
        }
    }
}

impl fmt::Debug for Cells {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Cells")
            .field("width", &self.width)
            .field("cells", &self.open.len())
            .finish_non_exhaustive()
    }
}
