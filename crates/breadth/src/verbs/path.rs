//! One shortest path, or only its length.

use std::fmt;

use breadth_core::Control;
use breadth_io::{AsName, Name};

use crate::error::Error;
use crate::query::Query;
use crate::world::{Kind, World, with_kind};

/// The vertices of a path, both ends included. A very long one is worked out as it is read. In a
/// finite world, that of [`World::path`] has an exact `size_hint`.
pub struct Path<'w>(Box<dyn Iterator<Item = Name<'w>> + 'w>);

impl World {
    /// A shortest path, or `None` if there is no path. If one may lie beyond the query's depth, the
    /// error is [`Stop::MaxDepth`](crate::Stop::MaxDepth).
    ///
    /// ```
    /// let board = breadth::World::open("board:3x1", &Default::default())?;
    /// let path = board.path("a1", "c1", &Default::default())?.expect("they are connected");
    /// assert_eq!(path.map(|name| name.to_string()).collect::<Vec<_>>(), ["a1", "b1", "c1"]);
    /// # Ok::<(), breadth::Error>(())
    /// ```
    pub fn path(
        &self,
        from: impl AsName,
        to: impl AsName,
        query: &Query,
    ) -> Result<Option<Path<'_>>, Error> {
        with_kind!(self, kind => path(kind, from.as_name(), to.as_name(), query, self.control()))
    }

    /// The number of steps on such a path.
    pub fn distance(
        &self,
        from: impl AsName,
        to: impl AsName,
        query: &Query,
    ) -> Result<Option<u64>, Error> {
        with_kind!(self, kind => distance(kind, from.as_name(), to.as_name(), query, self.control()))
    }
}

fn path<'w, K: Kind>(
    kind: &'w K,
    from: Name,
    to: Name,
    query: &Query,
    control: &Control,
) -> Result<Option<Path<'w>>, Error> {
    let scope = kind.scope(query, control)?;
    let source = kind.source(from, &scope)?;
    let target = kind.places(to)?;
    let places = kind.path([&source, &target], &scope)?;
    Ok(places.map(|places| Path::new(kind, places)))
}

fn distance<K: Kind>(
    kind: &K,
    from: Name,
    to: Name,
    query: &Query,
    control: &Control,
) -> Result<Option<u64>, Error> {
    let scope = kind.scope(query, control)?;
    let source = kind.source(from, &scope)?;
    let target = kind.places(to)?;
    Ok(kind.distance([&source, &target], &scope)?)
}

impl<'w> Path<'w> {
    pub(super) fn new<K: Kind>(kind: &'w K, places: impl Iterator<Item = K::Place> + 'w) -> Self {
        Self(Box::new(places.map(|place| kind.name(place))))
    }
}

impl<'w> Iterator for Path<'w> {
    type Item = Name<'w>;

    #[inline]
    fn next(&mut self) -> Option<Name<'w>> {
        self.0.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl fmt::Debug for Path<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Path").finish_non_exhaustive()
    }
}
