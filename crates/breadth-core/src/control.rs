//! The means to watch and to cancel long work, and its budget of memory. None shapes an answer.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crate::{Depth, Limits, Progress, Stop};

/// Controls any number of searches. The default watches nothing and refuses no memory.
///
/// ```
/// use std::sync::Arc;
/// use std::sync::atomic::AtomicBool;
///
/// use breadth_core::graph::Graph;
/// use breadth_core::survey::Survey;
/// use breadth_core::{Control, Stop};
///
/// let control = Control { cancel: Some(Arc::new(AtomicBool::new(true))), ..Control::default() };
/// let graph = Graph::undirected(3, [[0, 1], [1, 2]]);
/// assert_eq!(Survey::new(&graph).control(&control).diameter(), Err(Stop::Cancelled));
/// ```
#[derive(Clone, Default)]
pub struct Control {
    /// Give up soon after this flag is set.
    pub cancel: Option<Arc<AtomicBool>>,
    /// Hears how far the work has come, on any thread.
    pub progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
    /// Says whether so many more bytes may be taken. It is asked before each large allocation.
    pub memory: Option<Arc<dyn Fn(u64) -> bool + Send + Sync>>,
}

impl Control {
    /// The limits of one search under this control.
    #[inline]
    pub fn limits(&self, max_depth: Option<Depth>) -> Limits<'_> {
        Limits {
            max_depth,
            max_states: None,
            cancel: self.cancel.as_deref(),
            progress: self.progress.as_deref().map(|report| report as _),
            memory: self.memory.as_deref().map(|allows| allows as _),
        }
    }

    /// Fails unless the budget allows `bytes` more.
    pub fn afford(&self, bytes: u64) -> Result<(), Stop> {
        self.limits(None).afford(bytes)
    }
}

impl fmt::Debug for Control {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Control").field("cancel", &self.cancel).finish_non_exhaustive()
    }
}
