//! The one type that front ends ask their questions of. The questions are in `verbs/`.

use std::fmt;
use std::sync::Arc;

use breadth_core::Control;
use breadth_io::memory::is_free;
use breadth_io::{AsName, Name};

use super::board::Board;
use super::kind::Kind;
use super::network::Network;
use crate::error::Error;

/// A world of any kind. A new kind gets a variant here, and an arm in [`with_kind`].
pub(crate) enum AnyKind {
    Network(Network),
    Board(Board),
}

/// Evaluates `$body` with `$kind` bound to the world's own type, which implements [`Kind`].
macro_rules! with_kind {
    ($world:expr, $kind:ident => $body:expr) => {
        match $world.kind() {
            $crate::world::AnyKind::Network($kind) => $body,
            $crate::world::AnyKind::Board($kind) => $body,
        }
    };
}
pub(crate) use with_kind;

/// Something to search, with vertices that have names: a graph or a grid. A clone shares its data.
///
/// A vertex is given by anything that is [`AsName`]: a text as a user would type it, a number, or a
/// [`Name`] from an earlier result.
///
/// ```
/// let world = breadth::World::read("-", &b"10 30\n30 20\n"[..], &Default::default())?;
/// assert_eq!(world.distance("10", 20, &Default::default())?, Some(2));
/// # Ok::<(), breadth::Error>(())
/// ```
#[derive(Clone)]
pub struct World {
    kind: Arc<AnyKind>,
    control: Control,
}

impl From<Network> for World {
    fn from(network: Network) -> Self {
        Self::new(AnyKind::Network(network))
    }
}

impl From<Board> for World {
    fn from(board: Board) -> Self {
        Self::new(AnyKind::Board(board))
    }
}

impl World {
    fn new(kind: AnyKind) -> Self {
        Self {
            kind: Arc::new(kind),
            control: Control { memory: Some(Arc::new(is_free)), ..Control::default() },
        }
    }

    #[inline(always)]
    pub(crate) fn kind(&self) -> &AnyKind {
        &self.kind
    }

    /// The same world, whose questions `control` watches and can cancel. Unless that has a budget of
    /// memory, the budget stays as it was, which at first is what the machine has free.
    ///
    /// ```
    /// use std::sync::Arc;
    ///
    /// use breadth::{Control, Error, Stop, World};
    ///
    /// let board = World::open("board:1000x1000", &Default::default())?;
    /// let frugal = board.with_control(Control { memory: Some(Arc::new(|bytes| bytes < 1000)), ..Control::default() });
    /// assert!(matches!(frugal.search(&["0,0"], &Default::default()), Err(Error::Stopped(Stop::Memory(_)))));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn with_control(&self, mut control: Control) -> Self {
        if control.memory.is_none() {
            control.memory.clone_from(&self.control.memory);
        }
        Self { kind: self.kind.clone(), control }
    }

    /// What its questions run under.
    #[inline]
    pub fn control(&self) -> &Control {
        &self.control
    }

    /// One line on what was read, and how.
    pub fn summary(&self) -> String {
        with_kind!(self, kind => kind.summary())
    }

    /// The graph and its names, if this world is a graph.
    pub fn network(&self) -> Option<&Network> {
        if let AnyKind::Network(network) = self.kind() { Some(network) } else { None }
    }

    /// The grid and its moves, if this world is a board, map or maze.
    pub fn board(&self) -> Option<&Board> {
        if let AnyKind::Board(board) = self.kind() { Some(board) } else { None }
    }

    /// Whether its edges go one way.
    pub fn is_directed(&self) -> bool {
        with_kind!(self, kind => kind.is_directed())
    }

    /// The number of its vertices, unless it has no end.
    pub fn vertex_count(&self) -> Option<u64> {
        with_kind!(self, kind => kind.vertex_count())
    }

    /// The length of an array over the world, unless it has no end. Such an array is in vertex
    /// order, and on a grid has entries for the walls too.
    pub fn position_count(&self) -> Option<u64> {
        with_kind!(self, kind => kind.position_count())
    }

    /// The lengths of that array's axes: the vertices of a graph, or a grid's height and width.
    pub fn shape(&self) -> Option<Vec<usize>> {
        with_kind!(self, kind => kind.shape())
    }

    /// Where a vertex is in that array. Of a letter's cells it is the first.
    pub fn position(&self, name: impl AsName) -> Result<u32, Error> {
        with_kind!(self, kind => position(kind, name.as_name()))
    }

    /// The vertex at `position` in that array, if one is there.
    #[inline]
    pub fn vertex_at(&self, position: u32) -> Option<Name<'_>> {
        with_kind!(self, kind => vertex_at(kind, position))
    }

    /// The name at a `position` that is known to hold a vertex.
    #[inline(always)]
    pub(crate) fn name_at(&self, position: u32) -> Name<'_> {
        with_kind!(self, kind => kind.name(kind.place_at(position)))
    }

    /// The vertices of this name. Only a letter of a maze can have several.
    pub fn resolve(&self, name: impl AsName) -> Result<Vec<Name<'_>>, Error> {
        with_kind!(self, kind => resolve(kind, name.as_name()))
    }

    /// Whether there is a vertex of this name. It spares the cost of finding near matches.
    pub fn has(&self, name: impl AsName) -> bool {
        with_kind!(self, kind => Kind::find(kind, name.as_name()).is_some())
    }
}

fn position<K: Kind>(kind: &K, name: Name) -> Result<u32, Error> {
    kind.finite()?;
    Ok(kind.position(kind.places(name)?[0]))
}

fn resolve<'w, K: Kind>(kind: &'w K, name: Name) -> Result<Vec<Name<'w>>, Error> {
    Ok(kind.places(name)?.iter().map(|&place| kind.name(place)).collect())
}

#[inline]
fn vertex_at<K: Kind>(kind: &K, position: u32) -> Option<Name<'_>> {
    if u64::from(position) >= kind.position_count()? {
        return None;
    }
    let place = kind.place_at(position);
    kind.is_vertex(place).then(|| kind.name(place))
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "World({})", self.summary())
    }
}
