//! The rule for what follows a state.

/// Says what follows a state. Any closure from a state to an iterator of states is a space.
///
/// ```
/// use breadth_core::Space;
///
/// let mut next = Vec::new();
/// (|n: &u32| [n + 1, n * 2]).successors(&5, |n| next.push(n));
/// assert_eq!(next, [6, 10]);
/// ```
pub trait Space<S> {
    /// Calls `visit` with each state that is one step from `state`.
    fn successors(&mut self, state: &S, visit: impl FnMut(S));
}

impl<S, I, F> Space<S> for F
where
    F: FnMut(&S) -> I,
    I: IntoIterator<Item = S>,
{
    #[inline(always)]
    fn successors(&mut self, state: &S, visit: impl FnMut(S)) {
        self(state).into_iter().for_each(visit);
    }
}
