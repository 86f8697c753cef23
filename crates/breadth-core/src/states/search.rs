//! The questions that can be asked of a closure, and the options that speed them up.

use std::cell::RefCell;
use std::hash::Hash;

use super::Tree;
use super::crew::{Crew, Parallel, Serial};
use super::form::{Form, Indexed, Packed, Plain};
use super::frontier::Frontier;
use super::textbook::{Expand, Textbook};
use crate::levels::{self, TwoEnds};
use crate::{Depth, Limits, Stop};

/// A breadth-first search from some states, by a closure that says what follows a state.
///
/// Depths, counts and paths are the same at any thread count. A panic in a closure reaches the
/// caller. A search stops with [`Stop::Memory`] before it would run out.
///
/// ```
/// use breadth_core::Search;
///
/// let search = Search::new([1], |&n| [n + 1, n * 3]);
/// assert_eq!(search.path_to(&10)?, Some(vec![1, 3, 9, 10]));
/// assert_eq!(search.path_until(|n| n % 4 == 0)?, Some(vec![1, 3, 4]));
/// # Ok::<(), breadth_core::Stop>(())
/// ```
pub struct Search<'a, S, C, F = Plain, B = C> {
    starts: Vec<S>,
    forwards: C,
    backwards: Option<B>,
    reversible: bool,
    form: F,
    limits: Limits<'a>,
}

impl<S, C> Search<'_, S, C> {
    fn with(starts: impl IntoIterator<Item = S>, forwards: C) -> Self {
        Self {
            starts: starts.into_iter().collect(),
            forwards,
            backwards: None,
            reversible: false,
            form: Plain,
            limits: Limits::default(),
        }
    }
}

impl<S: Hash + Eq + Clone, N: FnMut(&S) -> I, I: IntoIterator<Item = S>> Search<'_, S, Serial<N>> {
    /// A search on the caller's thread.
    pub fn new(starts: impl IntoIterator<Item = S>, successors: N) -> Self {
        Self::with(starts, Serial(RefCell::new(successors)))
    }
}

impl<S: Hash + Eq + Clone, N: Fn(&S) -> I + Sync, I: IntoIterator<Item = S>>
    Search<'_, S, Parallel<N>>
{
    /// A search that calls `successors` on all threads of the current rayon pool.
    pub fn parallel(starts: impl IntoIterator<Item = S>, successors: N) -> Self {
        Self::with(starts, Parallel(successors))
    }
}

impl<'a, S, N, F> Search<'a, S, Serial<N>, F> {
    /// Says what leads to a state, so that [`Self::path_to`] can search from both ends.
    ///
    /// ```
    /// let halves = |&n: &u64| [n.checked_sub(1), (n % 2 == 0).then_some(n / 2)].into_iter().flatten();
    /// let search = breadth_core::Search::new([1], |&n| [n + 1, n * 2]).predecessors(halves);
    /// assert_eq!(search.path_to(&(1 << 30))?.map(|path| path.len()), Some(31));
    /// # Ok::<(), breadth_core::Stop>(())
    /// ```
    pub fn predecessors<P: FnMut(&S) -> I, I>(
        self,
        predecessors: P,
    ) -> Search<'a, S, Serial<N>, F, Serial<P>> {
        self.rebuilt(|form, _| (form, Some(Serial(RefCell::new(predecessors)))))
    }
}

impl<'a, S, N, F> Search<'a, S, Parallel<N>, F> {
    /// Says what leads to a state, so that [`Self::path_to`] can search from both ends.
    pub fn predecessors<P: Fn(&S) -> I, I>(
        self,
        predecessors: P,
    ) -> Search<'a, S, Parallel<N>, F, Parallel<P>> {
        self.rebuilt(|form, _| (form, Some(Parallel(predecessors))))
    }
}

impl<'a, S, C, B> Search<'a, S, C, Plain, B> {
    /// Stores each state as an integer, from which `unpack` must give it back.
    ///
    /// ```
    /// let search = breadth_core::Search::new([[0u8; 8]], |&dials| {
    ///     (0..8).map(move |at| std::array::from_fn(|dial| dials[dial] ^ u8::from(dial == at)))
    /// });
    /// let search = search.packed(|&dials| u64::from_le_bytes(dials), u64::to_le_bytes);
    /// assert_eq!(search.tree()?.depth(&[1; 8]), Some(8));
    /// # Ok::<(), breadth_core::Stop>(())
    /// ```
    pub fn packed<P: Fn(&S) -> u64, U: Fn(u64) -> S>(
        self,
        pack: P,
        unpack: U,
    ) -> Search<'a, S, C, Packed<P, U>, B> {
        self.rebuilt(|_, backwards| (Packed(pack, unpack), backwards))
    }

    /// Finds states in an array instead of a hash table. `index` must give each state its own
    /// number below `size`. The array takes four bytes a number.
    pub fn indexed<I: Fn(&S) -> usize + Clone>(
        self,
        size: usize,
        index: I,
    ) -> Search<'a, S, C, Indexed<I>, B> {
        self.rebuilt(|_, backwards| (Indexed(size, index), backwards))
    }
}

impl<'a, S, C, F, B> Search<'a, S, C, F, B> {
    /// Promises that every move can be undone by another. [`Self::path_to`] then searches from
    /// both ends, and [`Self::levels`] and [`Self::counts`] hold only three levels.
    pub fn reversible(self) -> Self {
        Self { reversible: true, ..self }
    }

    /// Sets the limits, and the means to watch or cancel.
    pub fn limits(self, limits: Limits<'a>) -> Self {
        Self { limits, ..self }
    }

    /// Looks no further than `depth` steps.
    pub fn max_depth(mut self, depth: Depth) -> Self {
        self.limits.max_depth = Some(depth);
        self
    }

    /// Gives up once more than `states` are held.
    pub fn max_states(mut self, states: u64) -> Self {
        self.limits.max_states = Some(states);
        self
    }

    fn rebuilt<G, P>(
        self,
        change: impl FnOnce(F, Option<B>) -> (G, Option<P>),
    ) -> Search<'a, S, C, G, P> {
        let Self { starts, forwards, backwards, reversible, form, limits } = self;
        let (form, backwards) = change(form, backwards);
        Search { starts, forwards, backwards, reversible, form, limits }
    }
}

impl<S: Clone, C: Crew<S, F>, F: Form<S>, B: Crew<S, F>> Search<'_, S, C, F, B> {
    /// A shortest path from a start to `goal`, both included, or `None` if there is no path.
    pub fn path_to(&self, goal: &S) -> Result<Option<Vec<S>>, Stop> {
        let goal = self.form.key(goal.clone());
        let keys = match &self.backwards {
            Some(backwards) => self.meet(backwards, goal),
            None if self.reversible => self.meet(&self.forwards, goal),
            None => levels::path_to(&mut self.textbook(), &self.limits, |key| *key == goal),
        };
        Ok(keys?.map(|keys| self.states(&mut keys.iter())))
    }

    /// A shortest path from a start to the nearest state that passes `is_goal`.
    pub fn path_until(&self, mut is_goal: impl FnMut(&S) -> bool) -> Result<Option<Vec<S>>, Stop> {
        let keys = levels::path_to(&mut self.textbook(), &self.limits, |key| {
            is_goal(&self.form.state(key))
        })?;
        Ok(keys.map(|keys| self.states(&mut keys.iter())))
    }

    /// Every state within the depth limit, with its depth and parent.
    ///
    /// ```
    /// let tree = breadth_core::Search::new([0], |&n| [(n + 2) % 6]).tree()?;
    /// let rows: Vec<_> = tree.iter().map(|(n, depth, parent)| (*n, depth, parent.map(|n| *n))).collect();
    /// assert_eq!(rows, [(0, 0, None), (2, 1, Some(0)), (4, 2, Some(2))]);
    /// # Ok::<(), breadth_core::Stop>(())
    /// ```
    pub fn tree(self) -> Result<Tree<S, F>, Stop> {
        let found = {
            let mut search = self.textbook();
            search.run(&self.limits)?;
            search.into_discovered()
        };
        Ok(Tree { found, form: self.form })
    }

    /// The states at each depth, in no set order. A level is worked out when it is asked for.
    ///
    /// ```
    /// let search = breadth_core::Search::new([1], |&n| [2 * n, 2 * n + 1]);
    /// assert_eq!(search.levels().nth(2), Some(Ok(vec![4, 5, 6, 7])));
    /// ```
    pub fn levels(&self) -> impl Iterator<Item = Result<Vec<S>, Stop>> {
        self.each_level(|_, keys| self.states(keys))
    }

    /// The number of states at each depth, worked out as [`Self::levels`] are.
    pub fn counts(&self) -> impl Iterator<Item = Result<u64, Stop>> {
        self.each_level(|width, _| width)
    }

    /// `show` is given the width of each level and its keys.
    fn each_level<T>(
        &self,
        show: impl Fn(u64, &mut dyn Iterator<Item = &F::Key>) -> T + Copy,
    ) -> impl Iterator<Item = Result<T, Stop>> {
        let by_frontier = self.reversible.then(|| {
            let frontier = Frontier::new(self.start_keys(), self.forwards.work(&self.form));
            levels::lazily(frontier, self.limits, move |frontier, width| {
                show(width, &mut frontier.newest_level())
            })
        });
        let by_queue = (!self.reversible).then(|| {
            levels::lazily(self.textbook(), self.limits, move |queue, width| {
                show(width, &mut queue.newest_level().iter())
            })
        });
        by_frontier.into_iter().flatten().chain(by_queue.into_iter().flatten())
    }

    fn meet(&self, backwards: &impl Crew<S, F>, goal: F::Key) -> Result<Option<Vec<F::Key>>, Stop> {
        let mut backward =
            Textbook::with([goal], backwards.expander(&self.form), self.form.lookup());
        TwoEnds::new(&mut self.textbook(), &mut backward).path(&self.limits)
    }

    fn textbook(&self) -> Textbook<F::Key, impl Expand<F::Key, F::Lookup>, F::Lookup> {
        Textbook::with(self.start_keys(), self.forwards.expander(&self.form), self.form.lookup())
    }

    fn start_keys(&self) -> impl Iterator<Item = F::Key> {
        self.starts.iter().map(|start| self.form.key(start.clone()))
    }

    fn states(&self, keys: &mut dyn Iterator<Item = &F::Key>) -> Vec<S> {
        keys.map(|key| self.form.state(key).into_owned()).collect()
    }
}
