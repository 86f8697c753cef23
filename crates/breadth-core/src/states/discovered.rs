//! The states that a search has found, in order of discovery.

use std::fmt;
use std::ops::Range;

use super::lookup::{Hashed, Lookup, Position};
use crate::bitmap::ones;
use crate::index::Index;
use crate::memory::reserve;
use crate::{Depth, Limits, NONE, Stop, path_by_parents};

/// Room for this many states saves a small search its first few reallocations.
const FIRST_STATES: usize = 64;
/// Candidates are looked up in groups, with a bit of one word for each.
const GROUP: usize = u64::BITS as usize;
/// The states between two questions to the budget of memory.
const STATES_PER_CHECK: usize = 1 << 17;
/// What a state takes beside itself, at most: its parent, and its share of an index that doubles.
const OVERHEAD_BYTES: usize = 32;
/// A generous guess at the heap bytes of a state that owns any.
const OWNED_BYTES: usize = 200;

/// A successor that may be new.
#[derive(Debug)]
pub struct Candidate<S> {
    /// Absent once it has moved to another list.
    state: Option<S>,
    /// See [`Lookup::code`].
    code: u64,
    parent: Position,
}

/// Every state that a search has found, with its distance and its parent.
///
/// ```
/// let mut search = breadth_core::states::Textbook::new([0], |n: &u32| [(n + 1) % 3]);
/// search.run(&Default::default())?;
/// let found = search.discovered();
/// assert_eq!(found.parent(&2), Some(&1));
/// assert_eq!(found.iter().last(), Some((&2, 2, Some(&1))));
/// # Ok::<(), breadth_core::Stop>(())
/// ```
pub struct Discovered<S, L = Hashed> {
    pub(super) states: Vec<S>,
    /// [`NONE`] for a source.
    parents: Vec<Position>,
    level_starts: Vec<Position>,
    lookup: L,
    /// The number of states at which the budget is next asked.
    next_check: usize,
}

impl<S: Eq, L: Lookup<S>> Discovered<S, L> {
    pub(super) fn new(sources: impl IntoIterator<Item = S>, lookup: L) -> Self {
        let mut found = Self {
            states: Vec::with_capacity(FIRST_STATES),
            parents: Vec::with_capacity(FIRST_STATES),
            level_starts: Vec::with_capacity(FIRST_STATES),
            lookup,
            next_check: STATES_PER_CHECK,
        };
        found.start_level();
        for source in sources {
            found.add_state(source, NONE);
        }
        found
    }

    /// The distance of `state` from the nearest source, if it has been found.
    pub fn distance(&self, state: &S) -> Option<Depth> {
        let position = self.position(state)?;
        Some(self.level_starts.partition_point(|&start| start <= position) as Depth - 1)
    }

    /// The state that discovered `state`. A source has none.
    pub fn parent(&self, state: &S) -> Option<&S> {
        self.parent_at(self.position(state)? as usize)
    }

    /// Each state with its distance and its parent, nearest first.
    pub fn iter(&self) -> impl Iterator<Item = (&S, Depth, Option<&S>)> {
        (0..self.level_starts.len() as Depth).flat_map(move |depth| {
            self.level(depth)
                .map(move |position| (&self.states[position], depth, self.parent_at(position)))
        })
    }

    /// The states from a source to `state`, if it has been found.
    pub fn path(&self, state: &S) -> Option<Vec<&S>> {
        let parent = |&position: &Position| match self.parents[position as usize] {
            NONE => None,
            parent => Some(parent),
        };
        let path = path_by_parents(self.position(state)?, parent);
        Some(path.into_iter().map(|position| &self.states[position as usize]).collect())
    }

    fn parent_at(&self, position: usize) -> Option<&S> {
        // `NONE` lies beyond any list.
        self.states.get(self.parents[position] as usize)
    }

    #[inline(always)]
    pub(super) fn position(&self, state: &S) -> Option<Position> {
        self.lookup.find(self.lookup.code(state), state, &self.states)
    }

    fn level(&self, depth: Depth) -> Range<usize> {
        let start = self.level_starts[depth as usize] as usize;
        match self.level_starts.get(depth as usize + 1) {
            Some(&end) => start..end as usize,
            None => start..self.states.len(),
        }
    }

    pub(super) fn newest_level(&self) -> &[S] {
        &self.states[self.level(self.level_starts.len() as Depth - 1)]
    }

    pub(super) fn start_level(&mut self) {
        self.level_starts.push(self.states.len() as Position);
    }

    /// Makes a candidate, and prefetches its look-up.
    #[inline(always)]
    pub(super) fn candidate(&self, state: S, parent: Position) -> Candidate<S> {
        let code = self.lookup.code(&state);
        self.lookup.prefetch(code);
        Candidate { code, state: Some(state), parent }
    }

    /// Adds `state` at once, if it is new.
    #[inline(always)]
    pub(super) fn add_state(&mut self, state: S, parent: Position) {
        let mut candidate = self.candidate(state, parent);
        self.add(&mut candidate);
    }

    /// Takes the candidate's state, if it is new.
    #[inline(always)]
    fn add(&mut self, candidate: &mut Candidate<S>) {
        let Some(state) = &candidate.state else { return };
        let is_new = self.lookup.add(candidate.code, state, &self.states);
        if is_new && let Some(state) = candidate.state.take() {
            self.states.push(state);
            self.parents.push(candidate.parent);
        }
    }

    /// A bit for each candidate of a group that may be new.
    ///
    /// The processor cannot predict whether a candidate is known. Sorting them by a guess first
    /// leaves only branches that nearly always go one way.
    #[inline(always)]
    fn maybe_new(&self, group: &[Candidate<S>]) -> u64 {
        let mut guesses = [0; GROUP];
        let mut maybe_new = 0;
        for (bit, (candidate, guess)) in group.iter().zip(&mut guesses).enumerate() {
            *guess = self.lookup.guess(candidate.code);
            maybe_new |= u64::from(*guess == NONE) << bit;
        }
        let whole_group = u64::MAX >> (GROUP - group.len());
        for bit in ones(whole_group & !maybe_new) {
            // The remainder spares a bounds check.
            let guess = guesses[bit as usize % GROUP];
            let is_known = group[bit as usize].state.as_ref() == Some(&self.states[guess as usize]);
            maybe_new |= u64::from(!is_known) << bit;
        }
        maybe_new
    }

    /// Empties `candidates`, and moves those that may be new to `kept`.
    #[inline(always)]
    pub(super) fn drop_known(
        &self,
        candidates: &mut Vec<Candidate<S>>,
        kept: &mut Vec<Candidate<S>>,
    ) {
        for group in candidates.chunks_mut(GROUP) {
            for bit in ones(self.maybe_new(group)) {
                let candidate = &mut group[bit as usize];
                kept.push(Candidate { state: candidate.state.take(), ..*candidate });
            }
        }
        candidates.clear();
    }

    /// Empties `candidates`, and adds those that are new.
    #[inline(always)]
    pub(super) fn add_all(
        &mut self,
        candidates: &mut Vec<Candidate<S>>,
        limits: &Limits,
    ) -> Result<(), Stop> {
        if self.states.len() + candidates.len() >= self.next_check {
            self.make_room(candidates.len(), limits)?;
        }
        let mut rest = &mut candidates[..];
        while !rest.is_empty() {
            let (group, later) = rest.split_at_mut(rest.len().min(GROUP));
            for upcoming in later.iter().take(GROUP) {
                self.lookup.prefetch(upcoming.code);
            }
            for bit in ones(self.maybe_new(group)) {
                self.add(&mut group[bit as usize]);
            }
            rest = later;
        }
        candidates.clear();
        Ok(())
    }

    /// Reserves room until the next check, or stops if the lists and the index could not double.
    #[cold]
    fn make_room(&mut self, coming: usize, limits: &Limits) -> Result<(), Stop> {
        let more = coming + STATES_PER_CHECK;
        self.next_check = self.states.len() + more;
        if self.next_check > Index::CAPACITY as usize {
            return Err(Stop::MaxStates);
        }
        let list_bytes = self.next_check * (size_of::<S>() + OVERHEAD_BYTES);
        let owned_bytes = if std::mem::needs_drop::<S>() { more * OWNED_BYTES } else { 0 };
        limits.afford((list_bytes + owned_bytes) as u64)?;
        reserve(&mut self.states, more);
        reserve(&mut self.parents, more);
        Ok(())
    }
}

impl<S, L> fmt::Debug for Discovered<S, L> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Discovered").field("states", &self.states.len()).finish_non_exhaustive()
    }
}
