//! Compressed sparse rows: the neighbours of every vertex in one array.

use std::ops::Range;
use std::sync::OnceLock;

use fearless_simd::dispatch;
use rayon::prelude::*;

use super::Vertex;
use super::leaders::Leaders;
use crate::Vectors;
use crate::memory::{Array, prefetch};

/// Zeros after the last row, so that a vector load may run past the end of any row.
pub(crate) const PADDING: usize = 16;

/// How many rows ahead to fetch, in a loop that reads them all and in one that may soon stop.
pub(super) const FAR: usize = 24;
pub(super) const SOON: usize = 4;

/// Every target is below `len()`, which the kernels' unchecked indexing relies on.
/// Each row is ascending and holds no repeat.
pub(crate) struct Rows {
    /// Where each row starts, then where the last one ends. 64 bits allow over 2^32 edges.
    pub(super) offsets: Array<u64>,
    targets: Array<Vertex>,
    pub(super) leaders: OnceLock<Leaders>,
}

impl Rows {
    pub(super) fn new(offsets: Vec<u64>, targets: Vec<Vertex>) -> Self {
        assert_eq!(offsets.last(), Some(&((targets.len() - PADDING) as u64)));
        Self { offsets: offsets.into(), targets: targets.into(), leaders: OnceLock::new() }
    }

    /// Rows from elsewhere, if they keep every promise of this type.
    pub(super) fn checked(offsets: Array<u64>, targets: Array<Vertex>) -> Option<Self> {
        const TASK: usize = 1 << 12;
        let vertices = Vertex::try_from(offsets.len().checked_sub(1)?)
            .ok()
            .filter(|count| *count < Vertex::MAX)?;
        let (arcs, padding) = targets.split_last_chunk::<PADDING>()?;
        // Rows ascend if the only places where the targets do not are the starts of rows.
        let sound = |first: usize| {
            let offsets = &offsets[first..offsets.len().min(first + TASK + 1)];
            let (start, end) = (offsets[0] as usize, offsets[offsets.len() - 1] as usize);
            let Some(part) = arcs.get(start..end).filter(|_| offsets.is_sorted()) else {
                return false;
            };
            let inner_starts = offsets
                .windows(2)
                .filter(|row| row[0] < row[1] && row[0] as usize > start)
                .map(|row| row[0] as usize);
            let at_starts: usize =
                inner_starts.map(|at| usize::from(arcs[at - 1] >= arcs[at])).sum();
            dispatch!(Vectors::default().level(), _simd => {
                let descents: usize = part.iter().zip(part.get(1..).unwrap_or_default()).map(|(a, b)| usize::from(a >= b)).sum();
                descents == at_starts && part.iter().fold(0, |highest, &target| target.max(highest)) < vertices
            })
        };
        let framed = offsets[0] == 0
            && offsets[vertices as usize] == arcs.len() as u64
            && *padding == [0; PADDING];
        (framed && (0..vertices as usize).into_par_iter().step_by(TASK).all(sound)).then(|| Self {
            offsets,
            targets,
            leaders: OnceLock::new(),
        })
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

    /// Whether a search takes less time than other threads need to join it.
    pub(super) fn is_small(&self) -> bool {
        self.len() <= 1 << 13 && self.arcs() <= 1 << 20
    }

    /// Where the row of `vertex` lies in [`Self::targets`].
    #[inline(always)]
    pub(crate) fn span(&self, vertex: Vertex) -> Range<usize> {
        let end = self.offsets[vertex as usize + 1];
        self.offsets[vertex as usize] as usize..end as usize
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
            prefetch(&self.targets, start);
            prefetch(&self.targets, start + 15);
        }
    }
}
