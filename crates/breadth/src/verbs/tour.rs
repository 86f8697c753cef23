//! The shortest round trip that calls at every stop.

use breadth_core::Control;
use breadth_core::tour::{MOST_STOPS, order};
use breadth_io::AsName;

use super::path::Path;
use crate::error::Error;
use crate::query::Query;
use crate::world::{Kind, World, with_kind};

/// The result of [`World::tour`].
#[derive(Debug)]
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
    pub fn tour(&self, stops: &[impl AsName], query: &Query) -> Result<Tour<'_>, Error> {
        with_kind!(self, kind => tour(kind, &kind.all_places(stops)?, query, self.control()))
    }
}

fn tour<'w, K: Kind>(
    kind: &'w K,
    stops: &[K::Place],
    query: &Query,
    control: &Control,
) -> Result<Tour<'w>, Error> {
    let stops = distinct_stops(stops)?;
    let scope = kind.scope(query, control)?;
    let ends = |from: usize, to: usize| [&stops[from..=from], &stops[to..=to]];
    let count = stops.len();

    let all_pairs: Vec<_> = (0..count * count).map(|at| ends(at / count, at % count)).collect();
    let distances = kind.pair_distances(&all_pairs, &scope)?;
    if let Some(at) = distances.iter().position(Option::is_none) {
        let [from, to] = all_pairs[at].map(|stop| kind.name(stop[0]).to_string());
        return Ok(Tour::Impossible(from, to));
    }
    let rows: Vec<_> =
        distances.chunks(count).map(|row| row.iter().flatten().copied().collect()).collect();
    let order = order(&rows);

    let mut legs = Vec::new();
    for (&from, &to) in order.iter().zip(order.iter().cycle().skip(1)) {
        let leg = kind.path(ends(from, to), &scope)?.expect("it has a distance");
        legs.push(leg.skip(1));
    }
    let walk = std::iter::once(stops[0]).chain(legs.into_iter().flatten());
    Ok(Tour::Walk(Path::new(kind, walk)))
}

fn distinct_stops<P: Copy + Eq>(stops: &[P]) -> Result<Vec<P>, Error> {
    let mut distinct = Vec::new();
    for stop in stops {
        if distinct.len() <= MOST_STOPS && !distinct.contains(stop) {
            distinct.push(*stop);
        }
    }
    if !(1..=MOST_STOPS).contains(&distinct.len()) {
        let reason = "each further one doubles the work of an exact answer";
        return Err(Error::BadQuery(
            format!("a tour takes 1 to {MOST_STOPS} stops, because {reason}").into(),
        ));
    }
    Ok(distinct)
}
