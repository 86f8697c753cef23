//! What shapes a question, besides its ends.

use breadth_core::{Depth, Direction};
use breadth_io::OwnedName;

/// What shapes a question, besides its ends. A verb that cannot honour a field refuses it.
///
/// Cancellation, progress and memory shape no answer, and are set by `World::with_control`.
///
/// ```
/// use breadth::{Query, World};
///
/// let board = World::open("board:3x3", &Default::default())?;
/// let query = Query { avoid: vec!["b1".into()], ..Query::default() };
/// assert_eq!(board.distance("a1", "c1", &query)?, Some(4));
/// # Ok::<(), breadth::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Query {
    /// Which way to follow one-way edges. The default is along them.
    pub direction: Option<Direction>,
    /// The vertices never to enter.
    pub avoid: Vec<OwnedName>,
    /// Look no further than this distance. Zero is the sources alone.
    pub max_depth: Option<Depth>,
    /// In a world without end, give up once the search holds more states than this. A finite world
    /// cannot stop so, and refuses a limit below its number of vertices.
    pub max_states: Option<u64>,
}
