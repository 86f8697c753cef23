//! Every shortest path between two named vertices.

use breadth_core::BigUint;
use breadth_core::graph::Vertex;
use breadth_core::grid::Point;

use crate::{Board, Error, Name, Network};

/// The result of [`crate::World::routes`].
///
/// ```
/// let world = breadth::World::open("board:3x3", &Default::default())?;
/// let routes = world.routes("a1", "c3", &Default::default())?.expect("there is a path");
/// assert_eq!(routes.count()?, 6u32.into());
/// # Ok::<(), breadth::Error>(())
/// ```
pub struct Routes<'w, 'q>(pub(crate) Ways<'w, 'q>);

pub(crate) enum Ways<'w, 'q> {
    Graph(&'w Network, breadth_core::Routes<'q, Vertex>),
    Grid(&'w Board, breadth_core::Routes<'q, Point>),
}

impl<'w> Routes<'w, '_> {
    /// Their exact number.
    pub fn count(&self) -> Result<BigUint, Error> {
        Ok(match &self.0 {
            Ways::Graph(_, routes) => routes.count()?,
            Ways::Grid(_, routes) => routes.count()?,
        })
    }

    /// The paths, each worked out when it is asked for.
    pub fn paths(&self) -> Result<Box<dyn Iterator<Item = Vec<Name<'w>>> + Send + 'w>, Error> {
        Ok(match self.0 {
            Ways::Graph(network, ref routes) => Box::new(
                routes
                    .paths()?
                    .map(|path| path.into_iter().map(|vertex| network.name(vertex)).collect()),
            ),
            Ways::Grid(board, ref routes) => Box::new(
                routes
                    .paths()?
                    .map(|path| path.into_iter().map(|point| board.name(point)).collect()),
            ),
        })
    }
}
