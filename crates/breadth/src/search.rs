//! The engine's search of a state space, with the machine's free memory as its budget.

use breadth_core::states::{BudgetedSearch, DefaultBudget, Plain, Serial};

/// A breadth-first search from some states, by a closure that says what follows a state.
///
/// It stops with [`Stop::Memory`](crate::Stop::Memory) before memory runs out, unless its limits
/// name another budget. [`BudgetedSearch`] has its methods, and explains its parameters.
///
/// ```
/// let search = breadth::Search::new([1], |&n| [n + 1, n * 3]);
/// assert_eq!(search.path_to(&10)?, Some(vec![1, 3, 9, 10]));
/// assert_eq!(search.path_until(|n| n % 4 == 0)?, Some(vec![1, 3, 4]));
/// # Ok::<(), breadth::Stop>(())
/// ```
pub type Search<'a, S, X, T = Serial, R = (), F = Plain, B = X> =
    BudgetedSearch<'a, FreeMemory, S, X, T, R, F, B>;

/// The budget that allows what the machine has free.
///
/// ```
/// use breadth::states::{DefaultBudget, FreeMemory};
///
/// assert!(FreeMemory::allows(1000) && !FreeMemory::allows(u64::MAX));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct FreeMemory;

impl DefaultBudget for FreeMemory {
    fn allows(bytes: u64) -> bool {
        breadth_io::memory::is_free(bytes)
    }
}

#[cfg(test)]
mod tests {
    use std::assert_matches;

    use breadth_core::{Limits, Stop};

    use super::Search;

    /// The smallest round of these states would take two terabytes. None is allocated.
    #[test]
    fn a_search_asks_for_free_memory_with_or_without_limits() {
        type Huge = [u8; 1 << 22];
        let check = || {
            let dead_end = |_: &Huge| Vec::new();
            let plain = Search::new([[0; _]], dead_end);
            let limited = Search::new([[0; _]], dead_end).limits(Limits::default());
            for search in [plain, limited] {
                assert_matches!(search.reversible().counts().last(), Some(Err(Stop::Memory(_))));
            }
        };
        const STACK_BYTES: usize = 64 * size_of::<Huge>();
        std::thread::Builder::new().stack_size(STACK_BYTES).spawn(check).unwrap().join().unwrap();
    }
}
