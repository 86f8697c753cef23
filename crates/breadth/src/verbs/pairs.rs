//! Many pairs of vertices, and the distance or path between each.

use breadth_core::graph::Edge;
use breadth_io::{AsName, Name, Names, OwnedName};
use rayon::prelude::*;

use crate::error::Error;
use crate::query::Query;
use crate::world::{Kind, World, with_kind};

/// Pairs of names.
///
/// ```
/// use breadth::{Pairs, World};
///
/// let world = World::open("board:8x8", &Default::default())?;
/// let pairs = Pairs::from_iter([["a1", "a8"], ["a1", "h8"]]);
/// assert_eq!(world.pairs(&pairs, &Default::default())?.distances, [Some(7), Some(14)]);
/// # Ok::<(), breadth::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Pairs {
    names: Vec<OwnedName>,
    /// Indices in `names`.
    pairs: Vec<Edge>,
}

impl<N: AsName> FromIterator<[N; 2]> for Pairs {
    fn from_iter<I: IntoIterator<Item = [N; 2]>>(pairs: I) -> Self {
        let names: Vec<_> =
            pairs.into_iter().flatten().map(|name| OwnedName::from(&name)).collect();
        let pairs = (0..names.len() as u32 / 2).map(|pair| [2 * pair, 2 * pair + 1]).collect();
        Self { names, pairs }
    }
}

impl Pairs {
    pub(crate) fn among(names: &Names, pairs: Vec<Edge>) -> Self {
        Self { names: (0..names.len() as u32).map(|at| names.get(at).into()).collect(), pairs }
    }

    /// Their number.
    pub fn len(&self) -> usize {
        self.pairs.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.pairs.is_empty()
    }

    /// The two names of one pair.
    #[inline]
    pub fn get(&self, pair: usize) -> [Name<'_>; 2] {
        self.pairs[pair].map(|end| self.names[end as usize].as_name())
    }
}

/// The answers for some [`Pairs`], in their order.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Answers<'w> {
    /// `None` where there is no path within the depth limit.
    pub distances: Vec<Option<u64>>,
    /// If they were asked for. One is empty where there is no distance.
    pub paths: Option<Vec<Vec<Name<'w>>>>,
}

#[derive(Clone, Copy)]
enum Wanted {
    Distances,
    Paths,
}

impl World {
    /// The distance between each pair.
    pub fn pairs(&self, pairs: &Pairs, query: &Query) -> Result<Answers<'_>, Error> {
        with_kind!(self, kind => answer(self, kind, pairs, query, Wanted::Distances))
    }

    /// The distance and a shortest path between each pair.
    pub fn paths(&self, pairs: &Pairs, query: &Query) -> Result<Answers<'_>, Error> {
        with_kind!(self, kind => answer(self, kind, pairs, query, Wanted::Paths))
    }
}

fn answer<'w, K: Kind>(
    world: &World,
    kind: &'w K,
    pairs: &Pairs,
    query: &Query,
    wanted: Wanted,
) -> Result<Answers<'w>, Error> {
    const NAMES_PER_TASK: usize = 1 << 10;
    let scope = kind.scope(query, world.control())?;
    let names = pairs.names.par_iter().with_min_len(NAMES_PER_TASK);
    let places: Vec<_> = names.map(|name| kind.find(name.as_name())).collect();
    if let Some(unknown) = places.iter().position(Option::is_none) {
        return Err(kind.unknown(pairs.names[unknown].as_name()));
    }
    let places_of = |end: u32| places[end as usize].as_deref().unwrap_or_default();
    let ends: Vec<_> = pairs.pairs.iter().map(|pair| pair.map(places_of)).collect();

    match wanted {
        Wanted::Distances => {
            Ok(Answers { distances: kind.pair_distances(&ends, &scope)?, paths: None })
        }
        Wanted::Paths => {
            let named = |path: Option<Vec<K::Place>>| {
                path.into_iter().flatten().map(|place| kind.name(place)).collect()
            };
            let paths: Vec<Vec<_>> =
                kind.pair_paths(&ends, &scope)?.into_iter().map(named).collect();
            let distances = paths.iter().map(|path| (path.len() as u64).checked_sub(1)).collect();
            Ok(Answers { distances, paths: Some(paths) })
        }
    }
}
