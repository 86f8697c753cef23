//! The queue of a search with its visited set, which together need no check for room.
//!
//! The invariant: the queue holds distinct, visited vertices, and has more entries than the visited
//! set has bits. So all unvisited vertices fit after its end, with one entry to spare.
//!
//! Nothing outside this module can break that. A vertex is queued only as it becomes visited, and
//! bits are cleared only as the queue is emptied. Nothing is ever dequeued: the entries stay as the
//! record of the search.
#![allow(unsafe_code)]

use fearless_simd::Simd;
use rayon::prelude::*;

use super::claim::{Claim, Claims};
use super::vertex::Vertex;
use crate::bitmap::{self, WORD_BITS};
use crate::memory::zeroed;

/// The default has no bits, and so can take no vertex.
#[derive(Default)]
pub(super) struct Queue {
    visited: Vec<u64>,
    entries: Vec<Claim>,
    len: usize,
}

impl Queue {
    pub(super) fn new(vertices: usize) -> Self {
        let words = bitmap::words_for(vertices);
        Self { visited: zeroed(words), entries: zeroed(words * WORD_BITS + 1), len: 0 }
    }

    /// Whether the visited set has a bit for every vertex below `vertices`.
    #[inline(always)]
    pub(super) fn covers(&self, vertices: usize) -> bool {
        self.visited.len() * WORD_BITS >= vertices
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub(super) fn entries(&self) -> &[Claim] {
        &self.entries[..self.len]
    }

    #[inline(always)]
    pub(super) fn visited(&self) -> &[u64] {
        &self.visited
    }

    /// Marks `vertex` as visited without queueing it. Says whether it was unvisited.
    #[inline(always)]
    pub(super) fn mark_visited(&mut self, vertex: Vertex) -> bool {
        bitmap::insert(&mut self.visited, vertex)
    }

    /// Queues the vertex of `claim` if it is unvisited, and says whether it was.
    #[inline(always)]
    pub(super) fn push(&mut self, claim: Claim) -> bool {
        let mut appender = self.appender();
        let is_new = appender.push(claim);
        appender.finish();
        is_new
    }

    /// Empties the queue and the visited set, in one pass over the set.
    pub(super) fn clear(&mut self) {
        self.len = 0;
        self.visited.fill(0);
    }

    /// As [`Self::clear`], in one pass over the queue. `unqueued` are the other visited vertices.
    pub(super) fn clear_by_entries(&mut self, unqueued: &[Vertex]) {
        let len = self.len;
        self.len = 0;
        for claim in &self.entries[..len] {
            self.visited[claim.vertex as usize / WORD_BITS] = 0;
        }
        for &vertex in unqueued {
            self.visited[vertex as usize / WORD_BITS] = 0;
        }
    }

    /// An appender that holds the entries so far, and can read them.
    #[inline(always)]
    pub(super) fn appender(&mut self) -> Appender<'_> {
        let claims =
            Claims { first: 0, visited: &mut self.visited, list: &mut self.entries, len: self.len };
        Appender { claims, start: 0, queue_len: &mut self.len }
    }

    /// The entries so far, and an appender that holds only those after them.
    #[inline(always)]
    pub(super) fn entries_and_appender(&mut self) -> (&[Claim], Appender<'_>) {
        let (entries, list) = self.entries.split_at_mut(self.len);
        let claims = Claims { first: 0, visited: &mut self.visited, list, len: 0 };
        (entries, Appender { claims, start: self.len, queue_len: &mut self.len })
    }

    /// The entries, and the visited set for a step that queues nothing.
    pub(super) fn entries_and_visited(&mut self) -> (&[Claim], VisitedWords<'_>) {
        (&self.entries[..self.len], VisitedWords(&mut self.visited))
    }
}

/// Adds to a [`Queue`] from a hot loop. As a local value it lives in registers, so the queue learns
/// its new length only from [`Self::finish`].
pub(super) struct Appender<'q> {
    /// Its list is the queue from `start` on.
    claims: Claims<'q>,
    start: usize,
    queue_len: &'q mut usize,
}

impl Appender<'_> {
    #[inline(always)]
    pub(super) fn visited(&self) -> &[u64] {
        self.claims.visited
    }

    /// The number of entries that this appender holds.
    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.claims.len
    }

    /// The vertex of the entry at `index`, which is below [`Self::len`].
    #[inline(always)]
    pub(super) fn vertex(&self, index: usize) -> Vertex {
        self.claims.list[index].vertex
    }

    /// Queues the vertex of `claim` if it is unvisited, and says whether it was. This branches.
    #[inline(always)]
    pub(super) fn push(&mut self, claim: Claim) -> bool {
        if bitmap::contains(self.claims.visited, claim.vertex) {
            return false;
        }
        bitmap::insert(self.claims.visited, claim.vertex);
        self.claims.list[self.claims.len] = claim;
        self.claims.len += 1;
        true
    }

    /// Queues the unvisited ones of a few `neighbours`, without a branch.
    ///
    /// # Safety
    /// The queue must [cover](Queue::covers) each of `neighbours`.
    #[inline(always)]
    pub(super) unsafe fn claim(&mut self, parent: Vertex, neighbours: &[Vertex]) {
        // SAFETY: the caller promises the bits, and the module's invariant the room.
        unsafe { self.claims.claim(parent, neighbours) }
    }

    /// As [`Self::claim`], for a row of any length.
    ///
    /// # Safety
    /// As for [`Self::claim`].
    #[inline(always)]
    pub(super) unsafe fn claim_row<S: Simd>(&mut self, simd: S, parent: Vertex, row: &[Vertex]) {
        // SAFETY: the caller promises the bits, and the module's invariant the room.
        unsafe { self.claims.claim_row(simd, parent, row) }
    }

    #[inline(always)]
    pub(super) fn finish(self) {
        *self.queue_len = self.start + self.claims.len;
    }
}

/// Some words of the visited set, whose bits can be set but not cleared.
pub(super) struct VisitedWords<'q>(&'q mut [u64]);

impl<'q> VisitedWords<'q> {
    #[inline(always)]
    pub(super) fn words(&self) -> &[u64] {
        self.0
    }

    /// Disjoint parts of `words` words each.
    pub(super) fn split(self, words: usize) -> impl IndexedParallelIterator<Item = Self> {
        self.0.par_chunks_mut(words).map(VisitedWords)
    }

    /// Marks the members of `bitmap` as visited, and returns their number.
    #[inline(always)]
    pub(super) fn insert_all(&mut self, bitmap: &[u64]) -> u64 {
        let mut count = 0;
        for (visited, members) in self.0.iter_mut().zip(bitmap) {
            *visited |= members;
            count += u64::from(members.count_ones());
        }
        count
    }
}
