//! What a search of a graph has found so far, in buffers that the next search reuses.
//!
//! A thin level is a run of the queue, each vertex beside its parent. A wide level is a bitmap,
//! with its parents in an array indexed by vertex. A search made only of thin levels touches
//! memory in proportion to what it visits, and so does clearing up after it.

use std::ops::Range;

use bytemuck::Zeroable;
use rayon::prelude::*;

use super::Vertex;
use super::leaders::Group;
use crate::memory::{reserve, zeroed};
use crate::{Depth, NONE, bitmap};

/// A vertex, and the one that it was reached from.
#[derive(Clone, Copy, Default, Zeroable)]
#[repr(C, align(8))]
pub(super) struct Found {
    pub(super) vertex: Vertex,
    pub(super) parent: Vertex,
}

struct WideLevel {
    depth: Depth,
    width: u64,
    members: Vec<u64>,
}

/// The vertices at one depth.
#[derive(Clone, Copy)]
pub(super) enum Members<'t> {
    Thin(&'t [Found]),
    Wide(&'t [u64]),
}

impl Members<'_> {
    #[inline(always)]
    pub(super) fn for_each(self, visit: impl FnMut(Vertex)) {
        match self {
            Self::Thin(run) => run.iter().map(|found| found.vertex).for_each(visit),
            Self::Wide(words) => bitmap::members(words).for_each(visit),
        }
    }
}

/// One from each end.
pub(super) type Trails = Box<[Trail; 2]>;

#[derive(Default)]
pub(super) struct Trail {
    /// The vertices that are reached or avoided.
    pub(super) closed: Vec<u64>,
    /// Longer than the number of vertices. Up to the last bound it holds distinct, closed vertices.
    pub(super) queue: Vec<Found>,
    /// Level `d` is `queue[bounds[d]..bounds[d + 1]]`, which is empty for a wide level.
    bounds: Vec<u32>,
    wide: Vec<WideLevel>,
    /// Meaningful only for the members of wide levels.
    pub(super) parents: Vec<Group>,
    pub(super) avoided: Vec<Vertex>,
    pub(super) reached: u64,
    spare_bitmaps: Vec<Vec<u64>>,
}

impl Trail {
    /// Forgets the last search, and starts one with `sources`, less the avoided, as level 0.
    pub(super) fn restart(
        &mut self,
        vertices: usize,
        sources: impl Iterator<Item = Vertex>,
        avoid: impl Iterator<Item = Vertex>,
    ) {
        if self.queue.is_empty() {
            self.closed = zeroed(bitmap::words_for(vertices));
            self.queue = zeroed(vertices + 1);
        } else if self.wide.is_empty() && (self.reached as usize) < self.closed.len() / 4 {
            let reached = self.queue[..self.reached as usize].iter().map(|found| &found.vertex);
            reached.chain(&self.avoided).for_each(|&vertex| self.closed[vertex as usize / 64] = 0);
        } else {
            self.closed.fill(0);
        }
        self.spare_bitmaps.extend(self.wide.drain(..).map(|level| level.members));
        self.avoided.clear();
        self.avoided.extend(avoid.filter(|&vertex| bitmap::insert(&mut self.closed, vertex)));
        let mut end = 0;
        for vertex in sources.filter(|&vertex| bitmap::insert(&mut self.closed, vertex)) {
            self.queue[end] = Found { vertex, parent: NONE };
            end += 1;
        }
        self.bounds.clear();
        self.bounds.extend([0, end as u32]);
        self.reached = end as u64;
    }

    /// The depth of the newest level.
    #[inline(always)]
    pub(super) fn depth(&self) -> Depth {
        (self.bounds.len() - 2) as Depth
    }

    /// Where the level at `depth` lies in the queue.
    #[inline(always)]
    pub(super) fn run(&self, depth: Depth) -> Range<usize> {
        self.bounds[depth as usize] as usize..self.bounds[depth as usize + 1] as usize
    }

    /// The members of all thin levels.
    pub(super) fn queued(&self) -> &[Found] {
        &self.queue[..self.run(self.depth()).end]
    }

    /// The depth of the vertex at this place in the queue.
    pub(super) fn depth_at(&self, place: usize) -> Depth {
        self.bounds.partition_point(|&bound| bound as usize <= place) as Depth - 1
    }

    pub(super) fn wide_levels(&self) -> impl Iterator<Item = (Depth, &[u64])> {
        self.wide.iter().map(|level| (level.depth, &level.members[..]))
    }

    fn wide_level(&self, depth: Depth) -> Option<&WideLevel> {
        let at = self.wide.binary_search_by_key(&depth, |level| level.depth).ok()?;
        Some(&self.wide[at])
    }

    #[inline(always)]
    pub(super) fn members(&self, depth: Depth) -> Members<'_> {
        match self.wide_level(depth) {
            Some(level) => Members::Wide(&level.members),
            None => Members::Thin(&self.queue[self.run(depth)]),
        }
    }

    #[inline(always)]
    pub(super) fn width(&self, depth: Depth) -> u64 {
        self.wide_level(depth).map_or(self.run(depth).len() as u64, |level| level.width)
    }

    /// The parent of `vertex`, which lies at `depth`. Over a whole path this reads no more of the
    /// queue than the search wrote.
    pub(super) fn parent(&self, vertex: Vertex, depth: Depth) -> Vertex {
        match self.members(depth) {
            Members::Wide(_) => self.parents.as_flattened()[vertex as usize],
            Members::Thin(run) => {
                run.iter()
                    .find(|found| found.vertex == vertex)
                    .expect("it lies at this depth")
                    .parent
            }
        }
    }

    /// Makes the queue, from where the newest level ends to `end`, the next level.
    #[inline(always)]
    pub(super) fn push_thin(&mut self, end: usize) -> u64 {
        let width = (end - self.run(self.depth()).end) as u64;
        if width > 0 {
            self.bounds.push(end as u32);
            self.reached += width;
        }
        width
    }

    /// Has `fill` add up to `most` thin levels to the queue, for as long as it returns their ends.
    #[inline(always)]
    pub(super) fn push_run(
        &mut self,
        most: Depth,
        mut fill: impl FnMut(&mut [u64], &mut [Found]) -> Option<usize>,
    ) {
        let (before, closed, queue) =
            (self.queued().len(), &mut self.closed[..], &mut self.queue[..]);
        // A local vector keeps its length in a register.
        let mut bounds = std::mem::take(&mut self.bounds);
        for _ in 0..most {
            let Some(end) = fill(closed, queue) else { break };
            bounds.push(end as u32);
        }
        self.bounds = bounds;
        self.reached += (self.queued().len() - before) as u64;
    }

    /// The number of vertices at each depth that has any.
    pub(super) fn widths(&self) -> Vec<u64> {
        let mut widths = Vec::new();
        reserve(&mut widths, self.bounds.len());
        widths.extend(self.bounds.windows(2).map(|run| u64::from(run[1] - run[0])));
        self.wide.iter().for_each(|level| widths[level.depth as usize] = level.width);
        widths.pop_if(|width| *width == 0);
        widths
    }

    /// Makes one open vertex the next level.
    pub(super) fn push_one(&mut self, found: Found) -> u64 {
        let end = self.queued().len();
        assert!(bitmap::insert(&mut self.closed, found.vertex));
        self.queue[end] = found;
        self.push_thin(end + 1)
    }

    /// Has `fill` find the next level as a bitmap, given the newest one. Returns its width.
    pub(super) fn push_wide(&mut self, fill: impl FnOnce(Members, Sweep) -> u64) -> u64 {
        let mut next = self.spare_bitmaps.pop().unwrap_or_else(|| zeroed(self.closed.len()));
        self.allocate_parents();
        let (mut closed, mut parents) =
            (std::mem::take(&mut self.closed), std::mem::take(&mut self.parents));
        let sweep =
            Sweep { first_word: 0, closed: &mut closed, next: &mut next, parents: &mut parents };
        let width = fill(self.members(self.depth()), sweep);
        (self.closed, self.parents) = (closed, parents);
        if width > 0 {
            self.bounds.push(self.queued().len() as u32);
            self.wide.push(WideLevel { depth: self.depth(), width, members: next });
            self.reached += width;
        } else {
            self.spare_bitmaps.push(next);
        }
        width
    }

    pub(super) fn allocate_parents(&mut self) {
        if self.parents.is_empty() {
            self.parents = zeroed(self.closed.len());
        }
    }
}

/// What a wide step writes, for the vertices from `first_word * 64` on.
pub(super) struct Sweep<'t> {
    pub(super) first_word: usize,
    pub(super) closed: &'t mut [u64],
    /// Arrives holding anything.
    pub(super) next: &'t mut [u64],
    pub(super) parents: &'t mut [Group],
}

impl<'t> Sweep<'t> {
    /// Disjoint parts of `words` words each.
    pub(super) fn split(self, words: usize) -> impl IndexedParallelIterator<Item = Sweep<'t>> {
        let Self { first_word, closed, next, parents } = self;
        (closed.par_chunks_mut(words), next.par_chunks_mut(words), parents.par_chunks_mut(words))
            .into_par_iter()
            .enumerate()
            .map(move |(part, (closed, next, parents))| Sweep {
                first_word: first_word + part * words,
                closed,
                next,
                parents,
            })
    }

    /// Closes the vertices of `next`, and returns their number.
    #[inline(always)]
    pub(super) fn close(&mut self) -> u64 {
        let mut width = 0;
        for (closed, next) in self.closed.iter_mut().zip(&*self.next) {
            *closed |= next;
            width += u64::from(next.count_ones());
        }
        width
    }
}
