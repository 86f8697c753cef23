//! The questions that can be asked of a space, and the options that speed them up.

use std::fmt;
use std::hash::Hash;
use std::marker::PhantomData;

use rayon::iter::Either;

use super::budget::{DefaultBudget, Unlimited};
use super::encoding::{Encoding, Indexed, Packed, Plain};
use super::executor::{Executor, Parallel, Runs, Serial};
use super::expand::Expand;
use super::failure::{KeepsFailure, Outcome, SearchError};
use super::frontier::Frontier;
use super::lazy_levels::lazy_levels;
use super::space::Space;
use super::textbook::Textbook;
use super::tree::Tree;
use crate::levels::{self, TwoEnds};
use crate::{Depth, Limits, Stop};

/// A breadth-first search from some states, by a closure that says what follows a state.
///
/// Its only budget of memory is [`Limits::memory`]. [`BudgetedSearch`] has its methods, and
/// explains its parameters.
///
/// ```
/// use breadth_core::Search;
///
/// let search = Search::new([1], |&n| [n + 1, n * 3]);
/// assert_eq!(search.path_to(&10)?, Some(vec![1, 3, 9, 10]));
/// assert_eq!(search.path_until(|n| n % 4 == 0)?, Some(vec![1, 3, 4]));
/// # Ok::<(), breadth_core::Stop>(())
/// ```
pub type Search<'a, S, X, T = Serial, R = (), F = Plain, B = X> =
    BudgetedSearch<'a, Unlimited, S, X, T, R, F, B>;

/// A breadth-first search of a [`Space`]. `Search` is this type with its budget `M` filled in.
///
/// Depths, counts and paths are the same at any thread count. A panic in a closure reaches the
/// caller.
///
/// | parameter | what it is |
/// | --- | --- |
/// | `M` | The [`DefaultBudget`] of memory |
/// | `S` | A state |
/// | `X` | The [`Space`]: a closure, a function pointer or a type of yours |
/// | `T` | The threads: [`Serial`] or [`Parallel`] |
/// | `R` | The space's [`Outcome`]: `()`, or `Result<(), E>` if it can fail |
/// | `F` | The [`Encoding`] of stored states: [`Plain`], [`Packed`] or [`Indexed`] |
/// | `B` | The space of predecessors |
///
/// The error of each question is [`Stop`], or [`SearchError<E>`] if the space can fail.
///
/// ```
/// use breadth_core::Search;
///
/// let search: Search<u32, fn(&u32) -> [u32; 2]> = Search::new([1], |&n| [n + 1, n * 3]);
/// assert_eq!(search.path_to(&4), Ok(Some(vec![1, 3, 4])));
/// ```
pub struct BudgetedSearch<'a, M, S, X, T: Executor = Serial, R = (), F = Plain, B = X> {
    starts: Vec<S>,
    forward: T::Shared<X>,
    backward: Option<T::Shared<B>>,
    is_reversible: bool,
    encoding: F,
    limits: Limits<'a>,
    budget: PhantomData<fn() -> M>,
    outcome: PhantomData<fn() -> R>,
}

impl<M, S, X, T: Executor, R> BudgetedSearch<'_, M, S, X, T, R> {
    fn with_defaults(starts: impl IntoIterator<Item = S>, space: X) -> Self {
        Self {
            starts: starts.into_iter().collect(),
            forward: T::share(space),
            backward: None,
            is_reversible: false,
            encoding: Plain,
            limits: Limits::default(),
            budget: PhantomData,
            outcome: PhantomData,
        }
    }
}

impl<M, S: Hash + Eq + Clone, X> BudgetedSearch<'_, M, S, X> {
    /// A search on the caller's thread.
    pub fn new<I>(starts: impl IntoIterator<Item = S>, successors: X) -> Self
    where
        X: FnMut(&S) -> I,
        I: IntoIterator<Item = S>,
    {
        Self::with_defaults(starts, successors)
    }
}

impl<M, S: Hash + Eq + Clone, X> BudgetedSearch<'_, M, S, X, Parallel> {
    /// A search that calls `successors` on all threads of the current rayon pool.
    pub fn parallel<I>(starts: impl IntoIterator<Item = S>, successors: X) -> Self
    where
        X: Fn(&S) -> I + Sync,
        I: IntoIterator<Item = S>,
    {
        Self::with_defaults(starts, successors)
    }
}

impl<M, S: Hash + Eq + Clone, X, R: Outcome> BudgetedSearch<'_, M, S, X, Serial, R> {
    /// As [`Self::new`], for any [`Space`]: a type of yours, or a closure that returns a `Result`.
    /// A closure must spell out the type of its argument.
    ///
    /// ```
    /// use breadth_core::Search;
    ///
    /// let search = Search::over([1], |n: &u32| u8::try_from(n * 2).map(|n| [u32::from(n)]));
    /// assert_eq!(search.path_to(&4), Ok(Some(vec![1, 2, 4])));
    /// assert!(search.path_to(&3).is_err());
    /// ```
    pub fn over(starts: impl IntoIterator<Item = S>, space: X) -> Self
    where
        X: Space<S, R>,
    {
        Self::with_defaults(starts, space)
    }
}

impl<M, S: Hash + Eq + Clone, X, R: Outcome> BudgetedSearch<'_, M, S, X, Parallel, R> {
    /// As [`Self::over`], on all threads. They share `space`, so a reference to it must be a
    /// [`Space`], as one to an `Fn` is.
    pub fn parallel_over(starts: impl IntoIterator<Item = S>, space: X) -> Self
    where
        X: Sync,
        for<'x> &'x X: Space<S, R>,
    {
        Self::with_defaults(starts, space)
    }
}

impl<'a, M, S, X, R, F> BudgetedSearch<'a, M, S, X, Serial, R, F> {
    /// Says what leads to a state, so that [`Self::path_to`] can search from both ends.
    ///
    /// ```
    /// let halves = |&n: &u64| [n.checked_sub(1), (n % 2 == 0).then_some(n / 2)].into_iter().flatten();
    /// let search = breadth_core::Search::new([1], |&n| [n + 1, n * 2]).predecessors(halves);
    /// assert_eq!(search.path_to(&(1 << 30))?.map(|path| path.len()), Some(31));
    /// # Ok::<(), breadth_core::Stop>(())
    /// ```
    pub fn predecessors<B: FnMut(&S) -> I, I>(
        self,
        predecessors: B,
    ) -> BudgetedSearch<'a, M, S, X, Serial, R, F, B> {
        self.predecessors_over(predecessors)
    }
}

impl<'a, M, S, X, R, F> BudgetedSearch<'a, M, S, X, Parallel, R, F> {
    /// Says what leads to a state, so that [`Self::path_to`] can search from both ends.
    pub fn predecessors<B: Fn(&S) -> I, I>(
        self,
        predecessors: B,
    ) -> BudgetedSearch<'a, M, S, X, Parallel, R, F, B> {
        self.predecessors_over(predecessors)
    }
}

impl<'a, M, S, X, T: Executor, R, F> BudgetedSearch<'a, M, S, X, T, R, F> {
    /// As `predecessors`, for any [`Space`] with the same [`Outcome`] as the search's own.
    pub fn predecessors_over<B>(self, space: B) -> BudgetedSearch<'a, M, S, X, T, R, F, B> {
        BudgetedSearch {
            starts: self.starts,
            forward: self.forward,
            backward: Some(T::share(space)),
            is_reversible: self.is_reversible,
            encoding: self.encoding,
            limits: self.limits,
            budget: PhantomData,
            outcome: PhantomData,
        }
    }
}

impl<'a, M, S, X, T: Executor, R, B> BudgetedSearch<'a, M, S, X, T, R, Plain, B> {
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
    ) -> BudgetedSearch<'a, M, S, X, T, R, Packed<P, U>, B> {
        self.with_encoding(Packed { pack, unpack })
    }

    /// Finds states in an array instead of a hash table. `index` must give each state its own
    /// number below `size`. The array takes four bytes a number.
    ///
    /// ```
    /// let search = breadth_core::Search::new([1], |&n| [n * 2 % 11]).indexed(11, |&n| n);
    /// assert_eq!(search.path_to(&5), Ok(Some(vec![1, 2, 4, 8, 5])));
    /// ```
    pub fn indexed<I: Fn(&S) -> usize + Clone>(
        self,
        size: usize,
        index: I,
    ) -> BudgetedSearch<'a, M, S, X, T, R, Indexed<I>, B> {
        self.with_encoding(Indexed { size, index_of: index })
    }

    fn with_encoding<F>(self, encoding: F) -> BudgetedSearch<'a, M, S, X, T, R, F, B> {
        BudgetedSearch {
            starts: self.starts,
            forward: self.forward,
            backward: self.backward,
            is_reversible: self.is_reversible,
            encoding,
            limits: self.limits,
            budget: PhantomData,
            outcome: PhantomData,
        }
    }
}

impl<'a, M, S, X, T: Executor, R, F, B> BudgetedSearch<'a, M, S, X, T, R, F, B> {
    /// Promises that every move can be undone by another. [`Self::path_to`] then searches from
    /// both ends, and [`Self::levels`] and [`Self::counts`] hold only three levels.
    pub fn reversible(self) -> Self {
        Self { is_reversible: true, ..self }
    }

    /// Sets the limits, and the means to watch or cancel. If they name no budget of memory, the
    /// default one holds.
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
}

impl<'a, M, S, X, T, R, F, B> BudgetedSearch<'a, M, S, X, T, R, F, B>
where
    M: DefaultBudget,
    S: Clone,
    T: Runs<S, X, R, F> + Runs<S, B, R, F>,
    R: Outcome,
    F: Encoding<S>,
{
    /// A shortest path from a start to `goal`, both included, or `None` if there is no path.
    pub fn path_to(&self, goal: &S) -> Result<Option<Vec<S>>, R::Error> {
        let goal = self.encoding.encode(goal.clone());
        match &self.backward {
            Some(backward) => self.path_from_both_ends::<B>(backward, goal),
            None if self.is_reversible => self.path_from_both_ends::<X>(&self.forward, goal),
            None => self.path_from_starts(|key| *key == goal),
        }
    }

    /// A shortest path from a start to the nearest state that passes `is_goal`.
    pub fn path_until(
        &self,
        mut is_goal: impl FnMut(&S) -> bool,
    ) -> Result<Option<Vec<S>>, R::Error> {
        self.path_from_starts(|key| is_goal(&self.encoding.decode(key)))
    }

    /// As [`Self::path_until`], for a test that can fail. If the space can fail too, both have one
    /// type of error.
    ///
    /// ```
    /// let search = breadth_core::Search::new([String::from("1")], |text| [format!("{text}0")]);
    /// let above = |least| search.try_path_until(|text| text.parse::<u8>().map(|n| n > least));
    /// assert_eq!(above(50).unwrap().unwrap(), ["1", "10", "100"]);
    /// assert!(above(200).is_err());
    /// ```
    pub fn try_path_until<E>(
        &self,
        mut is_goal: impl FnMut(&S) -> Result<bool, E>,
    ) -> Result<Option<Vec<S>>, SearchError<E>>
    where
        SearchError<E>: From<R::Error>,
    {
        let mut failure = None;
        let is_goal_or_fails = |state: &S| match is_goal(state) {
            Ok(passes) => passes,
            Err(error) => {
                failure = Some(error);
                true
            }
        };
        let path = self.path_until(is_goal_or_fails);
        match failure {
            Some(error) => Err(SearchError::Failed(error)),
            None => Ok(path?),
        }
    }

    /// Every state within the depth limit, with its depth and parent.
    ///
    /// ```
    /// let tree = breadth_core::Search::new([0], |&n| [(n + 2) % 6]).tree()?;
    /// let rows: Vec<_> = tree.iter().map(|(n, depth, parent)| (*n, depth, parent.map(|n| *n))).collect();
    /// assert_eq!(rows, [(0, 0, None), (2, 1, Some(0)), (4, 2, Some(2))]);
    /// # Ok::<(), breadth_core::Stop>(())
    /// ```
    pub fn tree(self) -> Result<Tree<S, F>, R::Error> {
        let mut kernel = self.textbook();
        kernel.run(&self.budgeted_limits())?;
        let found = kernel.into_discovered();
        Ok(Tree { found, encoding: self.encoding })
    }

    /// The states at each depth, in no set order. A level is worked out when it is asked for.
    ///
    /// ```
    /// let search = breadth_core::Search::new([1], |&n| [2 * n, 2 * n + 1]);
    /// assert_eq!(search.levels().nth(2), Some(Ok(vec![4, 5, 6, 7])));
    /// ```
    pub fn levels(&self) -> impl Iterator<Item = Result<Vec<S>, R::Error>> {
        self.each_level(|_, keys| self.decode_all(keys))
    }

    /// The number of states at each depth, worked out as [`Self::levels`] are.
    pub fn counts(&self) -> impl Iterator<Item = Result<u64, R::Error>> {
        self.each_level(|width, _| width)
    }

    /// `show` is given the width of each level and its keys.
    fn each_level<V>(
        &self,
        show: impl Fn(u64, &mut dyn Iterator<Item = &F::Key>) -> V,
    ) -> impl Iterator<Item = Result<V, R::Error>> {
        let limits = self.budgeted_limits();
        if self.is_reversible {
            let workers = <T as Runs<S, X, R, F>>::workers(&self.forward, &self.encoding);
            let kernel = Frontier::<_, _, F::Dedup, R>::new(self.start_keys(), workers);
            Either::Left(lazy_levels(kernel, limits, move |kernel, width| {
                show(width, &mut kernel.newest_level())
            }))
        } else {
            Either::Right(lazy_levels(self.textbook(), limits, move |kernel, width| {
                show(width, &mut kernel.newest_level().iter())
            }))
        }
    }

    fn path_from_starts(
        &self,
        is_goal: impl FnMut(&F::Key) -> bool,
    ) -> Result<Option<Vec<S>>, R::Error> {
        let mut kernel = self.textbook();
        let path = levels::path_to(&mut kernel, &self.budgeted_limits(), is_goal);
        self.answer(path, kernel.take_failure())
    }

    fn path_from_both_ends<P>(
        &self,
        predecessors: &T::Shared<P>,
        goal: F::Key,
    ) -> Result<Option<Vec<S>>, R::Error>
    where
        T: Runs<S, P, R, F>,
    {
        let expander = <T as Runs<S, P, R, F>>::expander(predecessors, &self.encoding);
        let mut backward = Textbook::with_expander([goal], expander, self.encoding.new_lookup());
        let mut forward = self.textbook();
        let path = TwoEnds::new(&mut forward, &mut backward).path(&self.budgeted_limits());
        self.answer(path, forward.take_failure().or(backward.take_failure()))
    }

    /// The caller's answer, from the level loop's and from the failure that a kernel kept.
    fn answer(
        &self,
        path: Result<Option<Vec<F::Key>>, Stop>,
        failure: Option<R::Failure>,
    ) -> Result<Option<Vec<S>>, R::Error> {
        match path {
            Ok(path) => Ok(path.map(|keys| self.decode_all(&mut keys.iter()))),
            Err(stop) => Err(R::error(stop, failure)),
        }
    }

    fn textbook(&self) -> Textbook<F::Key, impl Expand<F::Key, F::Lookup, R>, F::Lookup, R> {
        let expander = <T as Runs<S, X, R, F>>::expander(&self.forward, &self.encoding);
        Textbook::with_expander(self.start_keys(), expander, self.encoding.new_lookup())
    }

    fn budgeted_limits(&self) -> Limits<'a> {
        Limits { memory: Some(self.limits.memory.unwrap_or(&M::allows)), ..self.limits }
    }

    fn start_keys(&self) -> impl Iterator<Item = F::Key> {
        self.starts.iter().map(|start| self.encoding.encode(start.clone()))
    }

    fn decode_all(&self, keys: &mut dyn Iterator<Item = &F::Key>) -> Vec<S> {
        keys.map(|key| self.encoding.decode(key).into_owned()).collect()
    }
}

impl<M, S, X, T: Executor, R, F: fmt::Debug, B> fmt::Debug
    for BudgetedSearch<'_, M, S, X, T, R, F, B>
{
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Search")
            .field("starts", &self.starts.len())
            .field("is_reversible", &self.is_reversible)
            .field("encoding", &self.encoding)
            .field("limits", &self.limits)
            .finish_non_exhaustive()
    }
}
