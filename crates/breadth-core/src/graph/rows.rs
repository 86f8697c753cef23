//! Compressed sparse rows: the neighbours of every vertex in one array.

use std::ops::Range;

use fearless_simd::dispatch;
use rayon::prelude::*;

use super::vertex::{MAX_VERTICES, Vertex};
use crate::Vectors;
use crate::memory::{Array, prefetch};

/// Zeros after the last row, so that a vector load may run past the end of any row.
pub(crate) const PADDING: usize = 16;
/// The targets in a cache line of 64 bytes.
pub(super) const TARGETS_PER_LINE: usize = 16;

/// How many rows ahead to prefetch in a loop that reads them all.
pub(super) const FAR_AHEAD: usize = 24;
/// How many rows ahead to prefetch in a loop that may soon stop.
pub(super) const JUST_AHEAD: usize = 4;

/// Within both of these, a search takes less time than other threads need to join it.
const SMALL_VERTICES: usize = 1 << 13;
const SMALL_ARCS: u64 = 1 << 20;
/// The rows that one task checks.
const ROWS_PER_TASK: usize = 1 << 12;

/// Every target is below `len()`, which the kernels' unchecked indexing relies on.
/// Each row is ascending and holds no repeat.
pub(crate) struct Rows {
    /// Where each row starts, then where the last one ends. 64 bits allow over 2^32 edges.
    offsets: Array<u64>,
    targets: Array<Vertex>,
}

impl Rows {
    /// Rows from the builder, which has checked every edge and sorted every row.
    pub(super) fn new(offsets: Vec<u64>, targets: Vec<Vertex>) -> Self {
        assert_eq!(offsets.last(), Some(&((targets.len() - PADDING) as u64)));
        Self { offsets: offsets.into(), targets: targets.into() }
    }

    /// Rows from elsewhere, if they keep every promise of this type.
    pub(super) fn checked(offsets: Array<u64>, targets: Array<Vertex>) -> Option<Self> {
        let vertices = offsets.len().checked_sub(1)?;
        let (arcs, padding) = targets.split_last_chunk::<PADDING>()?;
        if vertices > MAX_VERTICES
            || offsets[0] != 0
            || offsets[vertices] != arcs.len() as u64
            || *padding != [0; PADDING]
        {
            return None;
        }
        let all_sound = (0..vertices).into_par_iter().step_by(ROWS_PER_TASK).all(|first| {
            let end = vertices.min(first + ROWS_PER_TASK);
            are_sound(&offsets[first..=end], arcs, vertices as Vertex)
        });
        if all_sound { Some(Self { offsets, targets }) } else { None }
    }

    /// The number of vertices.
    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.offsets.len() - 1
    }

    /// The length of all rows together.
    #[inline(always)]
    pub(super) fn arcs(&self) -> u64 {
        (self.targets.len() - PADDING) as u64
    }

    /// Whether a search is best left to one thread.
    pub(super) fn is_small(&self) -> bool {
        self.len() <= SMALL_VERTICES && self.arcs() <= SMALL_ARCS
    }

    /// Where the row of `vertex` lies in [`Self::targets`].
    #[inline(always)]
    pub(crate) fn span(&self, vertex: Vertex) -> Range<usize> {
        // Reading the end first makes one bounds check serve for both.
        let end = self.offsets[vertex as usize + 1];
        let start = self.offsets[vertex as usize];
        start as usize..end as usize
    }

    pub(super) fn offsets(&self) -> &[u64] {
        &self.offsets
    }

    /// All rows, then the padding.
    #[inline(always)]
    pub(crate) fn targets(&self) -> &[Vertex] {
        &self.targets
    }

    #[inline(always)]
    pub(crate) fn row(&self, vertex: Vertex) -> &[Vertex] {
        &self.targets[self.span(vertex)]
    }

    #[inline(always)]
    pub(crate) fn degree(&self, vertex: Vertex) -> usize {
        self.span(vertex).len()
    }

    /// Prefetches for a loop that reads the rows of `list` in turn and has come to `at`.
    /// A row's offset is needed to find the row, so it is fetched twice as early.
    #[inline(always)]
    pub(crate) fn look_ahead<T>(
        &self,
        list: &[T],
        ahead: usize,
        at: usize,
        vertex: impl Fn(&T) -> Vertex,
    ) {
        if let Some(later) = list.get(at + 2 * ahead) {
            prefetch(&self.offsets, vertex(later) as usize);
        }
        if let Some(soon) = list.get(at + ahead) {
            let start = self.offsets[vertex(soon) as usize] as usize;
            // A line's worth of targets mostly straddles two lines.
            prefetch(&self.targets, start);
            prefetch(&self.targets, start + TARGETS_PER_LINE - 1);
        }
    }
}

/// Whether the rows that `offsets` bound lie within `arcs`, ascend, and stay below `vertices`.
///
/// Rows ascend if the only descents among the targets are at the starts of rows. Counting both
/// takes one long loop over the targets, which vectorises, instead of a short one for each row.
fn are_sound(offsets: &[u64], arcs: &[Vertex], vertices: Vertex) -> bool {
    let start = offsets[0] as usize;
    let end = offsets[offsets.len() - 1] as usize;
    if !offsets.is_sorted() || end > arcs.len() {
        return false;
    }
    let mut descents_at_starts = 0;
    for row in offsets.windows(2) {
        let row_start = row[0] as usize;
        if row[0] < row[1] && row_start > start {
            descents_at_starts += usize::from(arcs[row_start - 1] >= arcs[row_start]);
        }
    }
    let targets = &arcs[start..end];
    let isa = Vectors::default().isa();
    dispatch!(isa, _simd => descents(targets) == descents_at_starts && highest(targets) < vertices)
}

/// The number of targets that are no higher than the one before.
#[inline(always)]
fn descents(targets: &[Vertex]) -> usize {
    let following = targets.get(1..).unwrap_or_default();
    targets.iter().zip(following).map(|(target, next)| usize::from(target >= next)).sum()
}

#[inline(always)]
fn highest(targets: &[Vertex]) -> Vertex {
    targets.iter().fold(0, |highest, &target| target.max(highest))
}
