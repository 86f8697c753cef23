//! The states that a search has found, in order of discovery.

use std::ops::Range;

use super::lookup::{Hashed, Lookup};
use crate::bitmap::ones;
use crate::index::Index;
use crate::memory::reserve;
use crate::{Depth, NONE, Stop};
use crate::{Limits, path_by_parents};

/// Room for this many states saves a small search its first few reallocations.
const FIRST_STATES: usize = 64;
/// The states between two looks at free memory, and a generous guess at the bytes that each owns.
const WATCH: usize = 1 << 17;
const OWNED_BYTES: usize = 200;

/// A successor that may be new.
pub struct Candidate<S> {
    /// Absent once it has joined the list.
    state: Option<S>,
    code: u64,
    parent: u32,
}

/// Every state that a search has found, with its distance and its parent.
pub struct Discovered<S, L = Hashed> {
    pub(super) states: Vec<S>,
    /// Positions in `states`, or [`NONE`] for a source.
    parents: Vec<u32>,
    /// Where each level starts.
    starts: Vec<u32>,
    pub(super) lookup: L,
    next_watch: usize,
}

impl<S: Eq, L: Lookup<S>> Discovered<S, L> {
    pub(super) fn new(sources: impl IntoIterator<Item = S>, lookup: L) -> Self {
        let (states, parents) =
            (Vec::with_capacity(FIRST_STATES), Vec::with_capacity(FIRST_STATES));
        let mut found = Self {
            states,
            parents,
            starts: Vec::with_capacity(FIRST_STATES),
            lookup,
            next_watch: WATCH,
        };
        found.starts.push(0);
        sources.into_iter().for_each(|source| _ = found.add(&mut found.candidate(source, NONE)));
        found
    }

    /// The distance of `state` from the nearest source, if it has been found.
    pub fn distance(&self, state: &S) -> Option<Depth> {
        let position = self.position(state)?;
        Some(self.starts.partition_point(|&start| start <= position) as Depth - 1)
    }

    /// The state that discovered `state`. A source has none.
    pub fn parent(&self, state: &S) -> Option<&S> {
        self.parent_at(self.position(state)? as usize)
    }

    /// Each state with its distance and its parent, nearest first.
    pub fn iter(&self) -> impl Iterator<Item = (&S, Depth, Option<&S>)> {
        (0..self.starts.len() as Depth).flat_map(move |depth| {
            self.level(depth).map(move |at| (&self.states[at], depth, self.parent_at(at)))
        })
    }

    /// The states from a source to `state`, if it has been found.
    pub fn path(&self, state: &S) -> Option<Vec<&S>> {
        let parent = |&at: &u32| Some(self.parents[at as usize]).filter(|&parent| parent != NONE);
        let path = path_by_parents(self.position(state)?, parent);
        Some(path.into_iter().map(|at| &self.states[at as usize]).collect())
    }

    fn parent_at(&self, position: usize) -> Option<&S> {
        self.states.get(self.parents[position] as usize)
    }

    #[inline(always)]
    pub(super) fn position(&self, state: &S) -> Option<u32> {
        self.lookup.find(self.lookup.code(state), state, &self.states)
    }

    fn level(&self, depth: Depth) -> Range<usize> {
        let end =
            self.starts.get(depth as usize + 1).map_or(self.states.len(), |&end| end as usize);
        self.starts[depth as usize] as usize..end
    }

    pub(super) fn newest_level(&self) -> Range<usize> {
        self.level(self.starts.len() as Depth - 1)
    }

    pub(super) fn start_level(&mut self) {
        self.starts.push(self.states.len() as u32);
    }

    /// Its look-up is prefetched.
    #[inline(always)]
    pub(super) fn candidate(&self, state: S, parent: u32) -> Candidate<S> {
        let code = self.lookup.code(&state);
        self.lookup.prefetch(code);
        Candidate { code, state: Some(state), parent }
    }

    /// Adds the candidate if it is new, and says whether it was.
    #[inline(always)]
    pub(super) fn add(&mut self, candidate: &mut Candidate<S>) -> bool {
        let Some(state) = &candidate.state else { return false };
        let is_new = self.lookup.add(candidate.code, state, &self.states);
        if is_new && let Some(state) = candidate.state.take() {
            self.states.push(state);
            self.parents.push(candidate.parent);
        }
        is_new
    }

    /// A bit for each of at most 64 candidates that may be new.
    ///
    /// Whether a candidate is known is a coin toss. Sorting them by a guess first leaves only
    /// branches that nearly always go one way.
    #[inline(always)]
    fn doubtful(&self, group: &[Candidate<S>]) -> u64 {
        let (mut guesses, mut doubtful) = ([0; 64], 0);
        for (at, (candidate, guess)) in group.iter().zip(&mut guesses).enumerate() {
            *guess = self.lookup.guess(candidate.code);
            doubtful |= u64::from(*guess == NONE) << at;
        }
        for at in ones(!doubtful & u64::MAX >> (64 - group.len())) {
            let is_known = group[at as usize].state.as_ref()
                == Some(&self.states[guesses[at as usize % 64] as usize]);
            doubtful |= u64::from(!is_known) << at;
        }
        doubtful
    }

    /// Moves the candidates that may be new to `kept`, and drops the others.
    #[inline(always)]
    pub(super) fn sift(&self, candidates: &mut Vec<Candidate<S>>, kept: &mut Vec<Candidate<S>>) {
        for group in candidates.chunks_mut(64) {
            for at in ones(self.doubtful(group)) {
                let candidate = &mut group[at as usize];
                kept.push(Candidate { state: candidate.state.take(), ..*candidate });
            }
        }
        candidates.clear();
    }

    /// Adds those of `candidates` that are new, and drops the others.
    #[inline(always)]
    pub(super) fn add_all(
        &mut self,
        candidates: &mut Vec<Candidate<S>>,
        limits: &Limits,
    ) -> Result<(), Stop> {
        if self.states.len() + candidates.len() >= self.next_watch {
            self.watch_memory(candidates.len(), limits)?;
        }
        let mut rest = &mut candidates[..];
        while !rest.is_empty() {
            let group;
            (group, rest) = rest.split_at_mut(rest.len().min(64));
            rest.iter().take(64).for_each(|soon| self.lookup.prefetch(soon.code));
            for at in ones(self.doubtful(group)) {
                self.add(&mut group[at as usize]);
            }
        }
        candidates.clear();
        Ok(())
    }

    /// Stops while there is still room for the lists and the index to double.
    #[cold]
    fn watch_memory(&mut self, coming: usize, limits: &Limits) -> Result<(), Stop> {
        let more = coming + WATCH;
        self.next_watch = self.states.len() + more;
        if self.next_watch > Index::CAPACITY as usize {
            return Err(Stop::MaxStates);
        }
        let owned = if std::mem::needs_drop::<S>() { OWNED_BYTES } else { 0 };
        limits.afford((self.next_watch * (size_of::<S>() + 32) + more * owned) as u64)?;
        reserve(&mut self.states, more);
        reserve(&mut self.parents, more);
        Ok(())
    }
}
