//! The shortest round trip that calls at every stop.

use breadth_core::tour::{MOST_STOPS, order};

use crate::{Error, Pairs, Path, Query, World};

/// The result of [`World::tour`].
pub enum Tour<'w> {
    /// A shortest closed walk, with the first stop at both ends.
    Walk(Path<'w>),
    /// There is none, because no path leads from one of these stops to the other.
    Impossible(String, String),
}

impl World {
    /// The shortest closed walk that calls at each of at most 20 stops. Each cell of a maze's letter
    /// is a stop. The depth limit applies to each leg.
    ///
    /// ```
    /// use breadth::{Tour, World};
    ///
    /// let world = World::open("board:8x8", &Default::default())?;
    /// let Tour::Walk(walk) = world.tour(&["a1", "h8", "a8"], &Default::default())? else { panic!() };
    /// assert_eq!(walk.count(), 29);
    /// # Ok::<(), breadth::Error>(())
    /// ```
    pub fn tour(&self, stops: &[impl AsRef<str>], query: &Query) -> Result<Tour<'_>, Error> {
        let mut distinct: Vec<String> = Vec::new();
        for stop in stops {
            for name in self.resolve(stop.as_ref())?.iter().map(ToString::to_string) {
                if distinct.len() <= MOST_STOPS && !distinct.contains(&name) {
                    distinct.push(name);
                }
            }
        }
        let stops = distinct;
        if !(1..=MOST_STOPS).contains(&stops.len()) {
            return Err(Error::BadQuery(format!(
                "a tour takes 1 to {MOST_STOPS} stops, because each further one doubles the work of an exact answer"
            )));
        }
        let pairs: Pairs =
            stops.iter().flat_map(|from| stops.iter().map(move |to| [from, to])).collect();
        let distances = self.pairs(&pairs, query)?.distances;
        if let Some(at) = distances.iter().position(Option::is_none) {
            return Ok(Tour::Impossible(
                stops[at / stops.len()].clone(),
                stops[at % stops.len()].clone(),
            ));
        }
        let order = order(
            &distances
                .chunks(stops.len())
                .map(|row| row.iter().flatten().copied().collect())
                .collect::<Vec<_>>(),
        );
        let legs = (0..order.len())
            .map(|at| self.path(&stops[order[at]], &stops[order[(at + 1) % order.len()]], query));
        let mut walk = Path(Box::new(self.resolve(&stops[0])?.into_iter()));
        for leg in legs {
            walk = Path(Box::new(walk.chain(leg?.expect("it has a distance").skip(1))));
        }
        Ok(Tour::Walk(walk))
    }
}
