//! What may end a search before it has its answer.

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::{Depth, Progress};

const MEGABYTE: u64 = 1_000_000;

/// All that may end one search early, as the level loop takes it: its bounds, and what it borrows
/// of a [`crate::Control`]. The default sets none.
///
/// ```
/// let limits = breadth_core::Limits { max_depth: Some(3), ..Default::default() };
/// assert!(limits.max_states.is_none());
/// ```
#[derive(Clone, Copy, Default)]
pub struct Limits<'a> {
    /// Look no further than this distance. Zero is the sources alone.
    pub max_depth: Option<Depth>,
    /// Give up once the search holds more states than this.
    pub max_states: Option<u64>,
    /// Give up soon after this flag is set.
    pub cancel: Option<&'a AtomicBool>,
    /// Called after each level, or on a grid or along a chain after every few.
    pub progress: Option<&'a (dyn Fn(Progress) + Sync)>,
    /// Says whether so many more bytes may be taken. It is asked before each large allocation.
    pub memory: Option<&'a (dyn Fn(u64) -> bool + Sync)>,
}

impl fmt::Debug for Limits<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Limits")
            .field("max_depth", &self.max_depth)
            .field("max_states", &self.max_states)
            .finish_non_exhaustive()
    }
}

/// The limit that ended a search. A path may still exist.
///
/// ```
/// use breadth_core::graph::{Graph, Searcher};
/// use breadth_core::{Limits, Stop};
///
/// let graph = Graph::undirected(3, [[0, 1], [1, 2]]);
/// let limits = Limits { max_depth: Some(1), ..Limits::default() };
/// assert_eq!(Searcher::new(&graph).limits(limits).path(0, 2), Err(Stop::MaxDepth));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Stop {
    /// Nothing was found within [`Limits::max_depth`].
    #[error("the search stopped at its depth limit")]
    MaxDepth,
    /// The search outgrew [`Limits::max_states`].
    #[error("the search stopped at its limit on states")]
    MaxStates,
    /// Going on would take this many more bytes, which the budget does not allow.
    #[error("another {} MB of memory is needed, and is not free", .0.div_ceil(MEGABYTE))]
    Memory(u64),
    /// [`Limits::cancel`] was set.
    #[error("the search was cancelled")]
    Cancelled,
}

impl Limits<'_> {
    /// Whether a search that holds `held` states may go on.
    #[inline]
    pub(crate) fn allow(&self, held: u64) -> Result<(), Stop> {
        if self.cancel.is_some_and(|flag| flag.load(Ordering::Relaxed)) {
            Err(Stop::Cancelled)
        } else if self.max_states.is_some_and(|most| held > most) {
            Err(Stop::MaxStates)
        } else {
            Ok(())
        }
    }

    /// Fails unless the budget allows `bytes` more.
    pub fn afford(&self, bytes: u64) -> Result<(), Stop> {
        match self.memory {
            Some(allows) if !allows(bytes) => Err(Stop::Memory(bytes)),
            _ => Ok(()),
        }
    }

    /// The limits left for one end of a search whose other end holds `held` states, to `depth`.
    #[inline]
    pub(crate) fn less(&self, held: u64, depth: Depth) -> Self {
        let max_states = self.max_states.map(|most| most.saturating_sub(held));
        let max_depth = self.max_depth.map(|most| most - depth);
        Self { max_states, max_depth, ..*self }
    }
}
