//! A full search without its parents: the distances alone, or only how many vertices have each.

use breadth_core::{Control, Depth};
use breadth_io::AsName;

use super::search::check_that_it_ends;
use crate::error::Error;
use crate::query::Query;
use crate::world::{Kind, World, with_kind};

impl World {
    /// The distance of each position from the nearest of `sources`, or [`NONE`](crate::NONE).
    ///
    /// ```
    /// let board = breadth::World::open("board:3x1", &Default::default())?;
    /// assert_eq!(board.distances(&["b1"], &Default::default())?, [1, 0, 1]);
    /// assert_eq!(board.levels(&["b1"], &Default::default())?, [1, 2]);
    /// # Ok::<(), breadth::Error>(())
    /// ```
    pub fn distances(&self, sources: &[impl AsName], query: &Query) -> Result<Vec<Depth>, Error> {
        with_kind!(self, kind => distances(kind, sources, query, self.control()))
    }

    /// The number of vertices at each distance from `sources`, without their names.
    pub fn levels(&self, sources: &[impl AsName], query: &Query) -> Result<Vec<u64>, Error> {
        with_kind!(self, kind => levels(kind, sources, query, self.control()))
    }
}

fn distances<K: Kind>(
    kind: &K,
    sources: &[impl AsName],
    query: &Query,
    control: &Control,
) -> Result<Vec<Depth>, Error> {
    kind.finite()?;
    let scope = kind.scope(query, control)?;
    kind.distances(&kind.sources(sources, &scope)?, &scope)
}

fn levels<K: Kind>(
    kind: &K,
    sources: &[impl AsName],
    query: &Query,
    control: &Control,
) -> Result<Vec<u64>, Error> {
    let scope = kind.scope(query, control)?;
    let sources = kind.sources(sources, &scope)?;
    check_that_it_ends(kind, query)?;
    kind.levels(&sources, &scope)
}
