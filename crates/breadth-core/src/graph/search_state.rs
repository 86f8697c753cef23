//! What a search of a graph has found so far, in buffers that the next search reuses.
//!
//! A sparse level is a range of the queue, each vertex beside its parent. A dense level is a bitmap,
//! with its parents in an array indexed by vertex. A search made only of sparse levels touches
//! memory in proportion to what it visits, and so does clearing up after it.
//!
//! Avoided vertices count as visited from the start, so no step has to know about them.

use std::mem;
use std::ops::Range;

use rayon::prelude::*;

use super::claim::Claim;
use super::hub_neighbours::Group;
use super::queue::{Appender, Queue, VisitedWords};
use super::vertex::Vertex;
use crate::memory::{reserve, zeroed};
use crate::{Depth, NONE, bitmap};

/// Clearing the visited word of one vertex costs as much as clearing this many words in a row.
const WORDS_PER_SCATTERED_WRITE: usize = 4;

/// The vertices at one depth.
#[derive(Clone, Copy)]
pub(super) enum Frontier<'s> {
    Sparse(&'s [Claim]),
    Dense(&'s [u64]),
}

impl Frontier<'_> {
    #[inline(always)]
    pub(super) fn for_each(self, visit: impl FnMut(Vertex)) {
        match self {
            Self::Sparse(claims) => claims.iter().map(|claim| claim.vertex).for_each(visit),
            Self::Dense(words) => bitmap::members(words).for_each(visit),
        }
    }
}

struct DenseLevel {
    depth: Depth,
    width: u64,
    members: Vec<u64>,
}

/// The states of a search from both ends. One from the sources alone uses only the first.
#[derive(Default)]
pub(super) struct StatePair {
    pub(super) forward: SearchState,
    pub(super) backward: SearchState,
}

/// Boxed, so that a graph and its searchers hand only a pointer back and forth.
pub(super) type BoxedStates = Box<StatePair>;

/// It serves one graph all its life, and allocates nothing until its first search.
#[derive(Default)]
pub(super) struct SearchState {
    queue: Queue,
    /// Level `d` is `bounds[d]..bounds[d + 1]` of the queue, which is empty for a dense level.
    bounds: Vec<u32>,
    /// In order of depth.
    dense_levels: Vec<DenseLevel>,
    /// Meaningful only for the members of dense levels. Empty until it is first needed.
    parents: Vec<Group>,
    avoided: Vec<Vertex>,
    reached: u64,
    spare_bitmaps: Vec<Vec<u64>>,
}

impl SearchState {
    /// Forgets the last search, and starts one with `sources`, less the avoided, as level 0.
    pub(super) fn restart(
        &mut self,
        vertices: usize,
        sources: impl Iterator<Item = Vertex>,
        avoid: impl Iterator<Item = Vertex>,
    ) {
        self.clear(vertices);
        for vertex in avoid {
            if self.queue.mark_visited(vertex) {
                self.avoided.push(vertex);
            }
        }
        for vertex in sources {
            self.queue.push(Claim { vertex, parent: NONE });
        }
        self.bounds.extend([0, self.queue.len() as u32]);
        self.reached = self.queue.len() as u64;
    }

    #[inline]
    fn clear(&mut self, vertices: usize) {
        let few_queued = self.queue.len() < self.visited().len() / WORDS_PER_SCATTERED_WRITE;
        if !self.queue.covers(vertices) {
            self.queue = Queue::new(vertices);
        } else if few_queued && self.dense_levels.is_empty() {
            self.queue.clear_by_entries(&self.avoided);
        } else {
            self.queue.clear();
        }
        self.spare_bitmaps.extend(self.dense_levels.drain(..).map(|level| level.members));
        self.avoided.clear();
        self.bounds.clear();
    }

    /// The depth of the newest level.
    #[inline(always)]
    pub(super) fn depth(&self) -> Depth {
        (self.bounds.len() - 2) as Depth
    }

    /// The number of vertices in all levels.
    #[inline(always)]
    pub(super) fn reached(&self) -> u64 {
        self.reached
    }

    /// A bitmap of the vertices that are reached or avoided.
    #[inline(always)]
    pub(super) fn visited(&self) -> &[u64] {
        self.queue.visited()
    }

    pub(super) fn avoided(&self) -> &[Vertex] {
        &self.avoided
    }

    /// The members of all sparse levels.
    pub(super) fn queued(&self) -> &[Claim] {
        self.queue.entries()
    }

    /// Where the level at `depth` lies in the queue.
    #[inline(always)]
    pub(super) fn queue_range(&self, depth: Depth) -> Range<usize> {
        let start = self.bounds[depth as usize];
        let end = self.bounds[depth as usize + 1];
        start as usize..end as usize
    }

    /// The depth of the vertex at this index of the queue.
    pub(super) fn depth_at(&self, index: usize) -> Depth {
        self.bounds.partition_point(|&bound| bound as usize <= index) as Depth - 1
    }

    /// The depth and the bitmap of each dense level.
    pub(super) fn dense_levels(&self) -> impl Iterator<Item = (Depth, &[u64])> {
        self.dense_levels.iter().map(|level| (level.depth, level.members.as_slice()))
    }

    #[inline(always)]
    pub(super) fn level(&self, depth: Depth) -> Frontier<'_> {
        match dense_level_at(&self.dense_levels, depth) {
            Some(level) => Frontier::Dense(&level.members),
            None => Frontier::Sparse(&self.queue.entries()[self.queue_range(depth)]),
        }
    }

    /// The newest level.
    #[inline(always)]
    pub(super) fn frontier(&self) -> Frontier<'_> {
        self.level(self.depth())
    }

    /// The number of vertices in the newest level.
    #[inline(always)]
    pub(super) fn frontier_width(&self) -> u64 {
        let depth = self.depth();
        match dense_level_at(&self.dense_levels, depth) {
            Some(level) => level.width,
            None => self.queue_range(depth).len() as u64,
        }
    }

    /// The number of vertices at each depth that has any.
    pub(super) fn widths(&self) -> Vec<u64> {
        let mut widths = Vec::new();
        reserve(&mut widths, self.bounds.len());
        widths.extend(self.bounds.windows(2).map(|range| u64::from(range[1] - range[0])));
        for level in &self.dense_levels {
            widths[level.depth as usize] = level.width;
        }
        // Only level 0 can be empty, if there was no source or all were avoided.
        widths.pop_if(|width| *width == 0);
        widths
    }

    /// The parent of `vertex`, which lies at `depth`. Over a whole path this reads no more of the
    /// queue than the search wrote.
    pub(super) fn parent(&self, vertex: Vertex, depth: Depth) -> Vertex {
        match self.level(depth) {
            Frontier::Dense(_) => self.parents.as_flattened()[vertex as usize],
            Frontier::Sparse(claims) => {
                let claim = claims.iter().find(|claim| claim.vertex == vertex);
                claim.expect("it lies at this depth").parent
            }
        }
    }

    /// Has `fill` append the next level to the queue, and returns its width.
    #[inline(always)]
    pub(super) fn push_sparse(&mut self, fill: impl FnOnce(&mut Queue)) -> u64 {
        let start = self.queue.len();
        fill(&mut self.queue);
        let width = (self.queue.len() - start) as u64;
        if width > 0 {
            self.bounds.push(self.queue.len() as u32);
            self.reached += width;
        }
        width
    }

    /// Adds up to `most` levels after a sparse one. `expand` is given the range of the newest level,
    /// and appends the next one, or nothing to stop.
    #[inline(always)]
    pub(super) fn push_sparse_levels(
        &mut self,
        most: Depth,
        mut expand: impl FnMut(Range<usize>, &mut Appender),
    ) {
        let mut level = self.queue_range(self.depth());
        let start = self.queue.len();
        let mut appender = self.queue.appender();
        // A local vector keeps its length in a register.
        let mut bounds = mem::take(&mut self.bounds);
        for _ in 0..most {
            expand(level.clone(), &mut appender);
            level = level.end..appender.len();
            if level.is_empty() {
                break;
            }
            bounds.push(level.end as u32);
        }
        appender.finish();
        self.bounds = bounds;
        self.reached += (self.queue.len() - start) as u64;
    }

    /// Has `fill` find the next level as a bitmap, given the newest one. Both return its width.
    pub(super) fn push_dense(&mut self, fill: impl FnOnce(Frontier, DenseOutput) -> u64) -> u64 {
        let words = self.visited().len();
        let mut next = self.spare_bitmaps.pop().unwrap_or_else(|| zeroed(words));
        self.allocate_parents();
        let depth = self.depth();
        let range = self.queue_range(depth);
        let (entries, visited) = self.queue.entries_and_visited();
        let frontier = match dense_level_at(&self.dense_levels, depth) {
            Some(level) => Frontier::Dense(&level.members),
            None => Frontier::Sparse(&entries[range]),
        };
        let parents = &mut self.parents;
        let width =
            fill(frontier, DenseOutput { first_word: 0, visited, next: &mut next, parents });
        if width > 0 {
            self.bounds.push(self.queue.len() as u32);
            self.dense_levels.push(DenseLevel { depth: depth + 1, width, members: next });
            self.reached += width;
        } else {
            self.spare_bitmaps.push(next);
        }
        width
    }

    /// Gives up the array of parents, in which only the members of dense levels are filled in.
    pub(super) fn take_parents(&mut self) -> Vec<Group> {
        self.allocate_parents();
        mem::take(&mut self.parents)
    }

    /// Takes back what [`Self::take_parents`] gave, and lends it out.
    pub(super) fn restore_parents(&mut self, parents: Vec<Group>) -> &[Vertex] {
        self.parents = parents;
        self.parents.as_flattened()
    }

    fn allocate_parents(&mut self) {
        if self.parents.is_empty() {
            self.parents = zeroed(self.visited().len());
        }
    }
}

fn dense_level_at(levels: &[DenseLevel], depth: Depth) -> Option<&DenseLevel> {
    let index = levels.binary_search_by_key(&depth, |level| level.depth).ok()?;
    Some(&levels[index])
}

/// What a step that makes a dense level writes, for the vertices from word `first_word` on.
/// The three arrays have one length.
pub(super) struct DenseOutput<'s> {
    pub(super) first_word: usize,
    pub(super) visited: VisitedWords<'s>,
    /// The new level. It arrives holding anything.
    pub(super) next: &'s mut [u64],
    pub(super) parents: &'s mut [Group],
}

impl DenseOutput<'_> {
    /// Disjoint parts of `words` words each.
    pub(super) fn split(self, words: usize) -> impl IndexedParallelIterator<Item = Self> {
        let Self { first_word, visited, next, parents } = self;
        (visited.split(words), next.par_chunks_mut(words), parents.par_chunks_mut(words))
            .into_par_iter()
            .enumerate()
            .map(move |(part, (visited, next, parents))| Self {
                first_word: first_word + part * words,
                visited,
                next,
                parents,
            })
    }

    /// Marks the vertices of `next` as visited, and returns their number.
    #[inline(always)]
    pub(super) fn finish(&mut self) -> u64 {
        self.visited.insert_all(self.next)
    }
}
