//! A matrix of distances, which streams by rows.

use std::fmt;

use breadth_core::Depth;
use breadth_io::OwnedName;

use crate::error::Error;
use crate::query::Query;
use crate::world::{FillRows, Kind, VertexList, World, with_kind};

/// A matrix of distances. Nothing is worked out until its rows are asked for.
pub struct Matrix<'w> {
    sources: VertexList<'w>,
    targets: VertexList<'w>,
    fill_rows: FillRows<'w>,
}

impl World {
    /// The distances from `sources` to `targets`. `None` stands for every vertex. A letter of a maze
    /// gives a row or a column for each of its cells.
    ///
    /// ```
    /// let board = breadth::World::open("board:3x1", &Default::default())?;
    /// let mut row = [0; 3];
    /// board.matrix(Some(&["c1".into()]), None, &Default::default())?.fill(&mut row)?;
    /// assert_eq!(row, [2, 1, 0]);
    /// # Ok::<(), breadth::Error>(())
    /// ```
    pub fn matrix(
        &self,
        sources: Option<&[OwnedName]>,
        targets: Option<&[OwnedName]>,
        query: &Query,
    ) -> Result<Matrix<'_>, Error> {
        with_kind!(self, kind => matrix(self, kind, sources, targets, query))
    }
}

fn matrix<'w, K: Kind>(
    world: &'w World,
    kind: &'w K,
    sources: Option<&[OwnedName]>,
    targets: Option<&[OwnedName]>,
    query: &Query,
) -> Result<Matrix<'w>, Error> {
    let (sources, source_places) = side(world, kind, sources)?;
    let (targets, target_places) = side(world, kind, targets)?;
    let scope = kind.scope(query, world.control())?;
    Ok(Matrix { sources, targets, fill_rows: kind.matrix(source_places, target_places, &scope)? })
}

/// The vertices along one side of the matrix, and their places.
fn side<'w, K: Kind>(
    world: &'w World,
    kind: &'w K,
    names: Option<&[OwnedName]>,
) -> Result<(VertexList<'w>, Vec<K::Place>), Error> {
    if let Some(names) = names {
        let places = kind.all_places(names)?;
        return Ok((VertexList::of_places(world, kind, &places), places));
    }
    let all = world.vertices()?;
    let places = (0..all.len()).map(|at| kind.place_at(all.position(at))).collect();
    Ok((all, places))
}

impl<'w> Matrix<'w> {
    /// The vertex of each row.
    pub fn sources(&self) -> &VertexList<'w> {
        &self.sources
    }

    /// The vertex of each column.
    pub fn targets(&self) -> &VertexList<'w> {
        &self.targets
    }

    /// The numbers of rows and of columns.
    pub fn shape(&self) -> [usize; 2] {
        [self.sources.len(), self.targets.len()]
    }

    /// Writes the next rows, as many as `cells` holds. Unreachable is [`NONE`](crate::NONE).
    ///
    /// # Panics
    /// If fewer rows are left.
    pub fn fill(&mut self, cells: &mut [Depth]) -> Result<(), Error> {
        (self.fill_rows)(cells)
    }
}

impl fmt::Debug for Matrix<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Matrix").field("shape", &self.shape()).finish_non_exhaustive()
    }
}
