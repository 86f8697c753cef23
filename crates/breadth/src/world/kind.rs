//! What a kind of world must be able to do. Every verb is written against this trait.

use std::hash::Hash;

use breadth_core::graph::Graph;
use breadth_core::{Control, Depth, Direction, Limits, Meter, NONE, Routes, Space, Stop};
use breadth_io::{AsName, Name, Remedy, Setting};
use rayon::prelude::*;

use super::places::Places;
use super::reached::Reached;
use super::scope::Scope;
use crate::error::{Error, Hint, within_depth};
use crate::query::Query;

/// Writes the next rows of a matrix of distances, as many as the slice holds.
pub(crate) type FillRows<'w> = Box<dyn FnMut(&mut [Depth]) -> Result<(), Error> + 'w>;

/// The places of a source, and those of a target.
pub(crate) type Ends<'p, P> = [&'p [P]; 2];

/// A kind of world. It turns a name into places and back, and searches between places.
///
/// A *place* is the kind's own form of a vertex. In a finite world each has a *position*: its
/// number in vertex order, counting also what is no vertex, such as the walls of a grid.
pub(crate) trait Kind: Sync + 'static {
    type Place: Copy + Eq + Hash + Send + Sync + 'static;

    // Names

    /// One line on what the world is.
    fn summary(&self) -> String;

    /// The places of `name`, if it is a vertex.
    fn find(&self, name: Name) -> Option<Places<'_, Self::Place>>;

    /// What may explain that `name` is no vertex.
    fn hint(&self, name: Name) -> Hint;

    fn name(&self, place: Self::Place) -> Name<'_>;

    /// The key that sorts places in vertex order.
    fn order(place: Self::Place) -> impl Ord + Send;

    /// Whether some name starts with `mark`, which in a list of vertices then starts no comment.
    fn has_name_starting_with(&self, _mark: char) -> bool {
        false
    }

    /// Whether names hold commas, as `3,4` does, which in a list of pairs then are no delimiters.
    fn names_are_cells(&self) -> bool {
        false
    }

    /// Whether `text` has the form of a name, be it a vertex or not.
    fn has_form_of_name(&self, _text: &str) -> bool {
        false
    }

    // Positions

    /// The lengths of the axes of an array that has an entry for each position, the last running
    /// fastest. A world without end has none.
    fn shape(&self) -> Option<Vec<usize>>;

    fn position_count(&self) -> Option<u64>;

    fn vertex_count(&self) -> Option<u64> {
        self.position_count()
    }

    fn position(&self, place: Self::Place) -> u32;

    fn place_at(&self, position: u32) -> Self::Place;

    fn is_vertex(&self, _place: Self::Place) -> bool {
        true
    }

    // Edges

    fn is_directed(&self) -> bool;

    /// The direction to search in, if the one that is `asked` for makes sense.
    fn direction(&self, asked: Option<Direction>) -> Result<Direction, Error> {
        Ok(asked.unwrap_or_default())
    }

    /// The neighbours of each place, in the order in which a lesson shows them.
    fn space<'s>(&'s self, scope: &'s Scope<Self::Place>) -> impl Space<Self::Place>;

    /// The edges between positions, if the world holds them as a graph already.
    fn stored_graph(&self) -> Option<&Graph> {
        None
    }

    // One search

    fn search(
        &self,
        sources: &[Self::Place],
        scope: &Scope<Self::Place>,
    ) -> Result<Reached<Self::Place>, Error>;

    /// The distance of each position. The world is finite.
    fn distances(
        &self,
        sources: &[Self::Place],
        scope: &Scope<Self::Place>,
    ) -> Result<Vec<Depth>, Error>;

    /// The number of vertices at each distance.
    fn levels(
        &self,
        sources: &[Self::Place],
        scope: &Scope<Self::Place>,
    ) -> Result<Vec<u64>, Error>;

    /// A shortest path from any of the sources to any of the targets. In a finite world its
    /// `size_hint` must be exact.
    fn path(
        &self,
        ends: Ends<Self::Place>,
        scope: &Scope<Self::Place>,
    ) -> Result<Option<impl Iterator<Item = Self::Place> + use<Self>>, Stop>;

    fn distance(
        &self,
        ends: Ends<Self::Place>,
        scope: &Scope<Self::Place>,
    ) -> Result<Option<u64>, Stop>;

    /// Every shortest path.
    fn routes<'w>(
        &'w self,
        ends: Ends<Self::Place>,
        scope: &Scope<'w, Self::Place>,
    ) -> Result<Option<Routes<'w, Self::Place>>, Stop>;

    // Many searches. These work for any kind, which replaces one where it has a faster way. Past
    // the depth limit a pair has no answer, as if it had no path.

    /// The distance from one source to each of `targets`.
    fn distances_to(
        &self,
        source: &[Self::Place],
        targets: &[&[Self::Place]],
        scope: &Scope<Self::Place>,
    ) -> Result<Vec<Option<u64>>, Error> {
        distance_to_each(self, source, targets, scope)
    }

    fn pair_distances(
        &self,
        pairs: &[Ends<Self::Place>],
        scope: &Scope<Self::Place>,
    ) -> Result<Vec<Option<u64>>, Error> {
        let meter = Meter::new(scope.limits, pairs.len());
        let scope = scope.for_one_of_many();
        let source_of = |at: usize| pairs[at][0];
        let mut by_source: Vec<usize> = (0..pairs.len()).collect();
        by_source.par_sort_by_key(|&at| Self::order(source_of(at)[0]));

        let answer_group = |group: &[usize]| {
            meter.add(group.len())?;
            let targets: Vec<_> = group.iter().map(|&at| pairs[at][1]).collect();
            self.distances_to(source_of(group[0]), &targets, &scope)
        };
        let groups = by_source.par_chunk_by(|&a, &b| source_of(a) == source_of(b));
        let found: Vec<_> = groups.map(answer_group).collect::<Result<_, _>>()?;

        let mut distances = vec![None; pairs.len()];
        for (&at, distance) in by_source.iter().zip(found.into_iter().flatten()) {
            distances[at] = distance;
        }
        Ok(distances)
    }

    fn pair_paths(
        &self,
        pairs: &[Ends<Self::Place>],
        scope: &Scope<Self::Place>,
    ) -> Result<Vec<Option<Vec<Self::Place>>>, Error> {
        let meter = Meter::new(scope.limits, pairs.len());
        let scope = scope.for_one_of_many();
        let answer = |&ends: &Ends<Self::Place>| {
            meter.add(1)?;
            let Some(path) = within_depth(self.path(ends, &scope))? else { return Ok(None) };
            // A knight's route on the infinite board can be longer than any memory.
            let bytes_per_vertex = size_of::<Self::Place>() + size_of::<Name>();
            scope
                .limits
                .afford((path.size_hint().0 as u64).saturating_mul(bytes_per_vertex as u64))?;
            Ok(Some(path.collect()))
        };
        pairs.par_iter().map(answer).collect()
    }

    /// The distances from each of `sources` to each of `targets`, row by row.
    fn matrix<'w>(
        &'w self,
        sources: Vec<Self::Place>,
        targets: Vec<Self::Place>,
        scope: &Scope<'w, Self::Place>,
    ) -> Result<FillRows<'w>, Error> {
        let meter = Meter::new(scope.limits, sources.len());
        let scope = scope.for_one_of_many();
        let mut next_row = 0;
        Ok(Box::new(move |cells| {
            let width = targets.len().max(1);
            let rows = &sources[next_row..][..cells.len() / width];
            next_row += rows.len();
            let targets: Vec<_> = targets.iter().map(std::slice::from_ref).collect();
            cells.par_chunks_mut(width).zip(rows).try_for_each(|(cells, &source)| {
                let distances = self.distances_to(&[source], &targets, &scope)?;
                for (cell, distance) in cells.iter_mut().zip(distances) {
                    *cell = matrix_cell(distance)?;
                }
                Ok(meter.add(1)?)
            })
        }))
    }

    // What verbs build on. No kind replaces these.

    /// The places of `name`, or the error that it is no vertex.
    #[inline]
    fn places(&self, name: Name) -> Result<Places<'_, Self::Place>, Error> {
        self.find(name).ok_or_else(|| self.unknown(name))
    }

    #[cold]
    fn unknown(&self, name: Name) -> Error {
        Error::UnknownVertex { name: name.to_string(), hint: self.hint(name) }
    }

    /// The places of `names`, in the order given.
    fn all_places(&self, names: &[impl AsName]) -> Result<Vec<Self::Place>, Error> {
        let mut places = Vec::with_capacity(names.len());
        for name in names {
            places.extend_from_slice(&self.places(name.as_name())?);
        }
        Ok(places)
    }

    #[inline]
    fn scope<'c>(
        &self,
        query: &Query,
        control: &'c Control,
    ) -> Result<Scope<'c, Self::Place>, Error> {
        // A limit that the whole world stays within is met without looking.
        if let Some(limit) = query.max_states
            && let Some(vertices) = self.vertex_count()
            && vertices > limit
        {
            let cause = format!(
                "this world has {vertices} vertices, and only one without end can stop at a number of states"
            );
            return Err(Error::bad_query(cause, Remedy::LeaveOut(Setting::MaxStates)));
        }
        let max_states = query.max_states.filter(|_| self.position_count().is_none());
        let direction = self.direction(query.direction)?;
        let avoid = if query.avoid.is_empty() {
            Default::default()
        } else {
            self.all_places(&query.avoid)?.into_iter().collect()
        };
        let limits = Limits { max_states, ..control.limits(query.max_depth) };
        Ok(Scope { direction, avoid, limits, control })
    }

    /// The places of one source, none of which may be avoided.
    #[inline]
    fn source(
        &self,
        name: Name,
        scope: &Scope<Self::Place>,
    ) -> Result<Places<'_, Self::Place>, Error> {
        let places = self.places(name)?;
        match places.iter().find(|place| scope.avoid.contains(place)) {
            Some(&avoided) => Err(Error::AvoidedSource(self.name(avoided).to_string())),
            None => Ok(places),
        }
    }

    /// The places of several, in vertex order, so that the order of the names decides no tie.
    fn sources(
        &self,
        names: &[impl AsName],
        scope: &Scope<Self::Place>,
    ) -> Result<Vec<Self::Place>, Error> {
        let mut places = Vec::with_capacity(names.len());
        for name in names {
            places.extend_from_slice(&self.source(name.as_name(), scope)?);
        }
        places.sort_unstable_by_key(|&place| Self::order(place));
        Ok(places)
    }

    /// The number of positions, or the error that an array cannot have one entry for each.
    fn finite(&self) -> Result<u32, Error> {
        match self.position_count().map(u32::try_from) {
            Some(Ok(count)) => Ok(count),
            Some(Err(_)) => {
                Err(Error::BadQuery("this needs every vertex, and there are too many".into()))
            }
            None => Err(Error::BadQuery(
                "this needs every vertex, and an infinite world has no end of them".into(),
            )),
        }
    }
}

/// The plain way of [`Kind::distances_to`]: a search for each target.
pub(super) fn distance_to_each<K: Kind + ?Sized>(
    kind: &K,
    source: &[K::Place],
    targets: &[&[K::Place]],
    scope: &Scope<K::Place>,
) -> Result<Vec<Option<u64>>, Error> {
    targets.iter().map(|target| within_depth(kind.distance([source, target], scope))).collect()
}

fn matrix_cell(distance: Option<u64>) -> Result<Depth, Error> {
    match distance.map(Depth::try_from) {
        None => Ok(NONE),
        Some(Ok(distance)) if distance != NONE => Ok(distance),
        Some(_) => Err(Error::bad_query(
            "a distance is too long for a matrix",
            Remedy::Do("ask for it with pairs"),
        )),
    }
}
