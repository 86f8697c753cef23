//! The rule for what follows a state.

use super::failure::Outcome;

/// Says what follows a state. Any closure from a state to an iterator of states is a space.
///
/// ```
/// use breadth_core::Space;
///
/// let mut next = Vec::new();
/// (|n: &u32| [n + 1, n * 2]).successors(&5, |n| next.push(n));
/// assert_eq!(next, [6, 10]);
/// ```
///
/// `R` is what its methods return. A space that can fail is a `Space<S, Result<(), E>>`, and so is
/// any closure that returns its iterator in a `Result`.
///
/// ```
/// use breadth_core::Space;
///
/// let mut halve = |&n: &u32| if n % 2 == 0 { Ok([n / 2]) } else { Err("odd") };
/// assert_eq!(halve.successors(&5, |_| {}), Err("odd"));
/// ```
pub trait Space<S, R: Outcome = ()> {
    /// Calls `visit` with each state that is one step from `state`.
    fn successors(&mut self, state: &S, visit: impl FnMut(S)) -> R;

    /// The most states that a search gives to [`Self::successors_of_batch`] at a time.
    #[inline(always)]
    fn batch_size(&self) -> usize {
        1
    }

    /// Calls `visit` with each successor of each of `states`, after the position in `states` of the
    /// state that it follows.
    ///
    /// This is what a search calls. Override it, with [`Self::batch_size`], where many states at
    /// once are cheaper. The order of the calls decides between equally short paths.
    ///
    /// ```
    /// use breadth_core::Space;
    ///
    /// let mut next = Vec::new();
    /// (|n: &u32| [n * 2]).successors_of_batch(&[5, 7], |position, n| next.push((position, n)));
    /// assert_eq!(next, [(0, 10), (1, 14)]);
    /// ```
    #[inline(always)]
    fn successors_of_batch(&mut self, states: &[S], mut visit: impl FnMut(usize, S)) -> R {
        for (position, state) in states.iter().enumerate() {
            let outcome = self.successors(state, |successor| visit(position, successor));
            if outcome.is_failure() {
                return outcome;
            }
        }
        R::SUCCESS
    }
}

impl<S, I, F> Space<S> for F
where
    F: FnMut(&S) -> I,
    I: IntoIterator<Item = S>,
{
    #[inline(always)]
    fn successors(&mut self, state: &S, visit: impl FnMut(S)) {
        // Chains and flattened iterators run faster under `for_each` than under `for`.
        self(state).into_iter().for_each(visit);
    }
}

impl<S, I, E, F> Space<S, Result<(), E>> for F
where
    F: FnMut(&S) -> Result<I, E>,
    I: IntoIterator<Item = S>,
{
    #[inline(always)]
    fn successors(&mut self, state: &S, visit: impl FnMut(S)) -> Result<(), E> {
        self(state)?.into_iter().for_each(visit);
        Ok(())
    }
}
