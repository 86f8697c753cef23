//! Every shortest path between two vertices.

use std::fmt;

use breadth_core::{BigUint, Control, Stop};
use breadth_io::{AsName, Name};

use crate::error::Error;
use crate::query::Query;
use crate::world::{Kind, World, with_kind};

type Paths<'w> = Box<dyn Iterator<Item = Vec<Name<'w>>> + Send + 'w>;

/// Every shortest path between two vertices, to be counted or listed.
pub struct Routes<'w>(Box<dyn NamedRoutes<'w> + 'w>);

impl World {
    /// Every shortest path, or `None` if there is no path.
    ///
    /// ```
    /// let world = breadth::World::open("board:3x3", &Default::default())?;
    /// let routes = world.routes("a1", "c3", &Default::default())?.expect("there is a path");
    /// assert_eq!(routes.count()?, 6u32.into());
    /// # Ok::<(), breadth::Error>(())
    /// ```
    pub fn routes(
        &self,
        from: impl AsName,
        to: impl AsName,
        query: &Query,
    ) -> Result<Option<Routes<'_>>, Error> {
        with_kind!(self, kind => routes(kind, from.as_name(), to.as_name(), query, self.control()))
    }
}

fn routes<'w, K: Kind>(
    kind: &'w K,
    from: Name,
    to: Name,
    query: &Query,
    control: &'w Control,
) -> Result<Option<Routes<'w>>, Error> {
    let scope = kind.scope(query, control)?;
    let source = kind.source(from, &scope)?;
    let target = kind.places(to)?;
    let routes = kind.routes([&source, &target], &scope)?;
    Ok(routes.map(|routes| Routes(Box::new(RoutesIn { kind, routes }))))
}

impl<'w> Routes<'w> {
    /// Their exact number.
    pub fn count(&self) -> Result<BigUint, Error> {
        Ok(self.0.count()?)
    }

    /// The paths, each worked out when it is asked for.
    pub fn paths(&self) -> Result<Paths<'w>, Error> {
        Ok(self.0.paths()?)
    }
}

/// Routes in a world of any kind.
trait NamedRoutes<'w> {
    fn count(&self) -> Result<BigUint, Stop>;

    fn paths(&self) -> Result<Paths<'w>, Stop>;
}

struct RoutesIn<'w, K: Kind> {
    kind: &'w K,
    routes: breadth_core::Routes<'w, K::Place>,
}

impl<'w, K: Kind> NamedRoutes<'w> for RoutesIn<'w, K> {
    fn count(&self) -> Result<BigUint, Stop> {
        self.routes.count()
    }

    fn paths(&self) -> Result<Paths<'w>, Stop> {
        let kind = self.kind;
        let named =
            move |path: Vec<K::Place>| path.into_iter().map(|place| kind.name(place)).collect();
        Ok(Box::new(self.routes.paths()?.map(named)))
    }
}

impl fmt::Debug for Routes<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Routes").finish_non_exhaustive()
    }
}
