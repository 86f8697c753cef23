//! Some vertices in order: what the entries of a result stand for.

use std::fmt;

use breadth_io::Name;

use super::any::{World, with_kind};
use super::kind::Kind;
use crate::error::Error;

/// Some vertices in order, such as the rows of a table.
///
/// ```
/// let world = breadth::World::open("board:2x1", &Default::default())?;
/// let vertices = world.vertices()?;
/// assert_eq!((vertices.len(), vertices.name(1).to_string()), (2, "b1".to_owned()));
/// # Ok::<(), breadth::Error>(())
/// ```
pub struct VertexList<'w> {
    world: &'w World,
    members: Members<'w>,
}

enum Members<'w> {
    /// The positions below this one.
    Leading(u32),
    Positions(Vec<u32>),
    /// A world without end has no positions.
    Named(Vec<Name<'w>>),
}

impl World {
    /// All vertices, in vertex order.
    pub fn vertices(&self) -> Result<VertexList<'_>, Error> {
        /// What a caller may spend on each, such as an object of Python's.
        const BYTES: u64 = 128;
        with_kind!(self, kind => VertexList::of_vertices(self, kind, BYTES, |_| true))
    }
}

impl<'w> VertexList<'w> {
    /// Every position of a finite world, be it a vertex or not.
    pub(crate) fn of_positions(world: &'w World, count: usize) -> Self {
        Self { world, members: Members::Leading(count as u32) }
    }

    pub(crate) fn of_places<K: Kind>(world: &'w World, kind: &'w K, places: &[K::Place]) -> Self {
        Self {
            world,
            members: Members::Named(places.iter().map(|&place| kind.name(place)).collect()),
        }
    }

    /// The vertices that pass `keep`. `bytes` is what the caller needs for each, if the world does
    /// not hold its vertices one by one already.
    pub(crate) fn of_vertices<K: Kind>(
        world: &'w World,
        kind: &K,
        bytes: u64,
        keep: impl Fn(&K::Place) -> bool,
    ) -> Result<Self, Error> {
        let count = kind.finite()?;
        if kind.stored_graph().is_none() {
            world.control().afford((size_of::<u32>() as u64 + bytes) * u64::from(count))?;
        }
        let is_kept = |&position: &u32| {
            let place = kind.place_at(position);
            kind.is_vertex(place) && keep(&place)
        };
        if (0..count).all(|position| is_kept(&position)) {
            return Ok(Self { world, members: Members::Leading(count) });
        }
        Ok(Self { world, members: Members::Positions((0..count).filter(is_kept).collect()) })
    }

    /// Their number.
    pub fn len(&self) -> usize {
        match &self.members {
            Members::Leading(count) => *count as usize,
            Members::Positions(positions) => positions.len(),
            Members::Named(names) => names.len(),
        }
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The name of the one `at` an index.
    #[inline(always)]
    pub fn name(&self, at: usize) -> Name<'w> {
        match &self.members {
            Members::Leading(_) => self.world.name_at(at as u32),
            Members::Positions(positions) => self.world.name_at(positions[at]),
            Members::Named(names) => names[at],
        }
    }

    /// All their names.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Name<'w>> {
        (0..self.len()).map(|at| self.name(at))
    }

    /// The position in a finite world of the one `at` an index.
    #[inline]
    pub fn position(&self, at: usize) -> u32 {
        match &self.members {
            Members::Leading(_) => at as u32,
            Members::Positions(positions) => positions[at],
            Members::Named(names) => {
                self.world.position(names[at]).expect("it is a vertex of a finite world")
            }
        }
    }

    /// Whether each index is its own position.
    pub(crate) fn is_by_position(&self) -> bool {
        matches!(self.members, Members::Leading(_))
    }

    /// The index of `name`, in a list that is in vertex order.
    pub(crate) fn index_of(&self, name: Name) -> Option<usize> {
        match &self.members {
            Members::Leading(_) => Some(self.world.position(name).ok()? as usize),
            Members::Positions(positions) => {
                positions.binary_search(&self.world.position(name).ok()?).ok()
            }
            Members::Named(names) => with_kind!(self.world, kind => index_among(kind, names, name)),
        }
    }
}

fn index_among<K: Kind>(kind: &K, names: &[Name], wanted: Name) -> Option<usize> {
    let order = |name| kind.find(name).map(|places| K::order(places[0]));
    let wanted = Some(order(wanted)?);
    names.binary_search_by_key(&wanted, |&name| order(name)).ok()
}

impl fmt::Debug for VertexList<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
