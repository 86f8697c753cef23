//! A full search, with the distance and the parent of all that it reaches.

use std::fmt;
use std::sync::OnceLock;

use breadth_core::memory::{filled, zeroed};
use breadth_core::{Depth, NONE, path_by_parents};
use breadth_io::{AsName, Name, Remedy, Setting};
use rayon::prelude::*;

use crate::error::Error;
use crate::query::Query;
use crate::world::{Kind, Reached, VertexList, World, with_kind};

/// An index into a tree's own arrays.
type Entry = u32;

/// The distance and parent of every vertex that a search reached.
pub struct Tree<'w> {
    world: &'w World,
    /// What each entry stands for, in vertex order.
    vertices: VertexList<'w>,
    distances: Vec<Depth>,
    parents: Vec<Entry>,
    widths: Vec<u64>,
    /// The entry of each row.
    order: OnceLock<Vec<Entry>>,
}

/// One vertex that a search reached. The rows of a tree go by distance, and then in vertex order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row<'w> {
    /// Its name.
    pub vertex: Name<'w>,
    /// Its distance from the nearest source.
    pub distance: Depth,
    /// The vertex before it on a shortest path. A source has none.
    pub parent: Option<Name<'w>>,
}

impl World {
    /// The distance and parent of everything that `sources` reach.
    ///
    /// ```
    /// let board = breadth::World::open("board:3x1", &Default::default())?;
    /// let tree = board.search(&["a1"], &Default::default())?;
    /// let farthest = tree.rows().last().expect("the source is reached");
    /// assert_eq!((farthest.vertex.to_string(), farthest.distance), ("c1".to_owned(), 2));
    /// # Ok::<(), breadth::Error>(())
    /// ```
    pub fn search(&self, sources: &[impl AsName], query: &Query) -> Result<Tree<'_>, Error> {
        with_kind!(self, kind => search(self, kind, sources, query))
    }
}

fn search<'w, K: Kind>(
    world: &'w World,
    kind: &'w K,
    sources: &[impl AsName],
    query: &Query,
) -> Result<Tree<'w>, Error> {
    let scope = kind.scope(query, world.control())?;
    let sources = kind.sources(sources, &scope)?;
    check_that_it_ends(kind, query)?;
    let Reached { listed, distances, parents, widths } = kind.search(&sources, &scope)?;
    let vertices = match listed {
        Some(places) => VertexList::of_places(world, kind, &places),
        None => VertexList::of_positions(world, distances.len()),
    };
    Ok(Tree { world, vertices, distances, parents, widths, order: OnceLock::new() })
}

pub(super) fn check_that_it_ends(kind: &impl Kind, query: &Query) -> Result<(), Error> {
    if kind.position_count().is_none() && query.max_depth.is_none() {
        let cause = "a search of an infinite world has no end";
        return Err(Error::bad_query(cause, Remedy::give([Setting::MaxDepth(None)])));
    }
    Ok(())
}

impl<'w> Tree<'w> {
    /// The number of vertices at each distance, from 0 up.
    pub fn widths(&self) -> &[u64] {
        &self.widths
    }

    /// The number of vertices reached.
    pub fn row_count(&self) -> usize {
        self.order().len()
    }

    /// One of [`Self::rows`].
    #[inline(always)]
    pub fn row(&self, row: usize) -> Row<'w> {
        let entry = self.order()[row];
        Row {
            vertex: self.name(entry),
            distance: self.distances[entry as usize],
            parent: self.parent(entry).map(|parent| self.name(parent)),
        }
    }

    /// Each vertex reached, by distance and then in vertex order.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = Row<'w>> {
        (0..self.row_count()).map(|row| self.row(row))
    }

    /// The vertices of [`Self::rows`] alone.
    pub fn vertices(&self) -> impl ExactSizeIterator<Item = Name<'w>> {
        self.order().iter().map(|&entry| self.name(entry))
    }

    /// For each of [`Self::rows`], the number of its parent's row.
    pub fn parent_rows(&self) -> impl Iterator<Item = Option<u32>> {
        let mut row_of = zeroed(self.parents.len());
        for (row, &entry) in (0..).zip(self.order()) {
            row_of[entry as usize] = row;
        }
        self.order()
            .iter()
            .map(move |&entry| self.parent(entry).map(|parent| row_of[parent as usize]))
    }

    /// A function from the number of a row to the source that is nearest to its vertex.
    pub fn nearest_sources(&self) -> impl Fn(usize) -> Name<'w> + Sync {
        let mut source_of = zeroed(self.parents.len());
        for &entry in self.order() {
            source_of[entry as usize] =
                self.parent(entry).map_or(entry, |parent| source_of[parent as usize]);
        }
        move |row| self.name(source_of[self.order()[row] as usize])
    }

    /// The vertex at a position of the world, if there is one and it was not reached.
    #[inline]
    pub fn unreached(&self, position: u32) -> Option<Name<'w>> {
        let name = self.world.vertex_at(position)?;
        let entry = if self.vertices.is_by_position() {
            Some(position as usize)
        } else {
            self.vertices.index_of(name)
        };
        entry.is_none_or(|entry| self.distances[entry] == NONE).then_some(name)
    }

    /// The path from the nearest source to `name`, if that was reached.
    pub fn path(&self, name: impl AsName) -> Option<Vec<Name<'w>>> {
        let ends = self.world.resolve(name).ok()?;
        let entries = ends.into_iter().filter_map(|end| self.vertices.index_of(end));
        let end = entries.min_by_key(|&entry| self.distances[entry])?;
        if self.distances[end] == NONE {
            return None;
        }
        let path = path_by_parents(end as Entry, |&entry| self.parent(entry));
        Some(path.into_iter().map(|entry| self.name(entry)).collect())
    }

    /// The distance at each position of a finite world, or [`NONE`].
    pub fn distances(&self) -> Result<Vec<Depth>, Error> {
        self.by_position(|entry| self.distances[entry])
    }

    /// At each position of a finite world, the parent's index in [`World::vertices`], or [`NONE`].
    /// On a grid with walls that index is no position: [`VertexList::position`] gives the one.
    pub fn parents(&self) -> Result<Vec<u32>, Error> {
        let positions = with_kind!(self.world, kind => kind.finite())?;
        if self.vertices.is_by_position() && self.world.vertex_count() == Some(positions.into()) {
            return self.by_position(|entry| self.parents[entry]);
        }
        self.world.control().afford(size_of::<u32>() as u64 * u64::from(positions))?;
        let index_at = with_kind!(self.world, kind => vertices_before_each(kind, positions));
        self.by_position(|entry| match self.parent(entry as Entry) {
            Some(parent) => index_at[self.vertices.position(parent as usize) as usize],
            None => NONE,
        })
    }

    /// An array over the world, with the `value` of each entry at its position.
    fn by_position(&self, value: impl Fn(usize) -> u32 + Sync) -> Result<Vec<u32>, Error> {
        const ENTRIES_PER_TASK: usize = 1 << 16;
        if self.vertices.is_by_position() {
            let mut values = zeroed(self.distances.len());
            values.par_chunks_mut(ENTRIES_PER_TASK).enumerate().for_each(|(task, part)| {
                for (entry, slot) in (task * ENTRIES_PER_TASK..).zip(part) {
                    *slot = value(entry);
                }
            });
            return Ok(values);
        }
        let positions = with_kind!(self.world, kind => kind.finite())?;
        self.world.control().afford(size_of::<u32>() as u64 * u64::from(positions))?;
        let mut values = filled(positions as usize, NONE);
        for entry in 0..self.vertices.len() {
            values[self.vertices.position(entry) as usize] = value(entry);
        }
        Ok(values)
    }

    #[inline(always)]
    fn name(&self, entry: Entry) -> Name<'w> {
        self.vertices.name(entry as usize)
    }

    #[inline(always)]
    fn parent(&self, entry: Entry) -> Option<Entry> {
        Some(self.parents[entry as usize]).filter(|&parent| parent != NONE)
    }

    #[inline(always)]
    fn order(&self) -> &[Entry] {
        self.order.get_or_init(|| self.sorted_by_distance())
    }

    /// A counting sort, which keeps vertex order within a level.
    fn sorted_by_distance(&self) -> Vec<Entry> {
        let mut next_row_at = Vec::with_capacity(self.widths.len());
        let mut rows = 0;
        for &width in &self.widths {
            next_row_at.push(rows);
            rows += width as usize;
        }
        let mut order = zeroed(rows);
        for (entry, &distance) in (0..).zip(&self.distances) {
            if let Some(next_row) = next_row_at.get_mut(distance as usize) {
                order[*next_row] = entry;
                *next_row += 1;
            }
        }
        order
    }
}

/// For each position, the number of vertices at earlier ones.
fn vertices_before_each<K: Kind>(kind: &K, positions: u32) -> Vec<u32> {
    let mut before = zeroed(positions as usize);
    let mut count = 0;
    for (position, slot) in (0..).zip(&mut before) {
        *slot = count;
        count += u32::from(kind.is_vertex(kind.place_at(position)));
    }
    before
}

impl fmt::Debug for Tree<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Tree").field("widths", &self.widths).finish_non_exhaustive()
    }
}
