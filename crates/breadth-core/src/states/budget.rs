//! The budget of memory for a search whose limits name none.

/// Stands in for [`crate::Limits::memory`] where that is `None`.
///
/// ```
/// use breadth_core::Stop;
/// use breadth_core::states::{BudgetedSearch, DefaultBudget};
///
/// struct OneMegabyte;
///
/// impl DefaultBudget for OneMegabyte {
///     fn allows(bytes: u64) -> bool {
///         bytes <= 1_000_000
///     }
/// }
///
/// let endless = BudgetedSearch::<OneMegabyte, _, _>::new([0u64], |&n| [n + 2]);
/// assert!(matches!(endless.path_to(&1), Err(Stop::Memory(_))));
/// ```
pub trait DefaultBudget: 'static {
    /// Whether so many more bytes may be taken.
    fn allows(bytes: u64) -> bool;
}

/// The budget that refuses nothing.
#[derive(Clone, Copy, Debug)]
pub struct Unlimited;

impl DefaultBudget for Unlimited {
    fn allows(_: u64) -> bool {
        true
    }
}
