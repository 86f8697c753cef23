//! The textbook kernel's step: take states from the head of the queue, and add their successors.
//!
//! Successors are gathered before they are looked up, so that their cache misses overlap. They join
//! the list in the order of the queue, on one thread or many, and so the tree is the same.

use std::mem;
use std::ops::Range;

use rayon::prelude::*;

use super::discovered::{Candidate, Discovered};
use super::failure::Outcome;
use super::lookup::{Lookup, Position};
use super::space::Space;
use crate::{Limits, Stop};

/// The candidates that one thread gathers before it looks them up. With the last state's
/// successors they mostly still make one group of 64.
const GATHERED: usize = 56;
/// With fewer states than this, all is in the cache, and gathering costs more than it saves.
const FEW_STATES: usize = 256;
/// Threads are given more states at a time until a round yields this many candidates.
const ROUND_CANDIDATES: usize = 1 << 15;
/// Enough for threads to even out their loads.
const TASKS_PER_ROUND: usize = 64;

pub trait Expand<S, L, R: Outcome> {
    /// Takes at least one state of `queue`, which holds positions in `found`.
    fn expand(
        &mut self,
        found: &mut Discovered<S, L>,
        queue: Range<usize>,
        limits: &Limits,
    ) -> Result<Expanded<R::Failure>, Stop>;
}

#[derive(Debug)]
pub struct Expanded<E> {
    /// The number of states that left the queue.
    pub(super) taken: usize,
    /// The first failure in the order of the queue. Every successor before it was added, and none
    /// after it.
    pub(super) failure: Option<E>,
}

/// Appends to `candidates` the successors of one batch from the head of `queue`.
#[inline(always)]
fn gather<S: Eq, L: Lookup<S>, R: Outcome>(
    space: &mut impl Space<S, R>,
    found: &Discovered<S, L>,
    queue: &mut Range<usize>,
    candidates: &mut Vec<Candidate<S>>,
) -> Option<R::Failure> {
    let first = queue.start;
    let count = match space.batch_size() {
        // Spelled out, so that the usual batch compiles to no loop.
        0 | 1 => 1,
        most => most.min(queue.len()),
    };
    queue.start += count;
    let outcome =
        space.successors_of_batch(&found.states[first..][..count], |offset, successor| {
            assert!(offset < count, "a space gave a position outside its batch");
            candidates.push(found.candidate(successor, (first + offset) as Position));
        });
    outcome.failure()
}

/// Expands states on the caller's thread.
#[derive(Debug)]
pub struct SerialExpander<S, X> {
    space: X,
    candidates: Vec<Candidate<S>>,
}

impl<S, X> SerialExpander<S, X> {
    pub(super) fn new(space: X) -> Self {
        Self { space, candidates: Vec::new() }
    }
}

impl<S, X, L, R> Expand<S, L, R> for SerialExpander<S, X>
where
    S: Eq + Clone,
    X: Space<S, R>,
    L: Lookup<S>,
    R: Outcome,
{
    #[inline(always)]
    fn expand(
        &mut self,
        found: &mut Discovered<S, L>,
        mut queue: Range<usize>,
        limits: &Limits,
    ) -> Result<Expanded<R::Failure>, Stop> {
        let head = queue.start;
        if found.states.len() < FEW_STATES && self.space.batch_size() <= 1 {
            let batch = [found.states[head].clone()];
            let outcome = self.space.successors_of_batch(&batch, |_, successor| {
                found.add_state(successor, head as Position);
            });
            return Ok(Expanded { taken: 1, failure: outcome.failure() });
        }
        let mut failure = None;
        while !queue.is_empty() && self.candidates.len() < GATHERED && failure.is_none() {
            failure = gather(&mut self.space, found, &mut queue, &mut self.candidates);
        }
        found.add_all(&mut self.candidates, limits)?;
        Ok(Expanded { taken: queue.start - head, failure })
    }
}

/// Expands a round of states at a time. Threads work out successors and drop the known ones, and
/// then one thread adds the rest.
pub(super) struct ParallelExpander<S, M, E> {
    /// Makes each task its own handle to the space.
    new_space: M,
    tasks: Vec<Task<S, E>>,
    /// The states to take at a time. It does not depend on the number of threads.
    round: usize,
}

/// What came of one stretch of the queue.
struct Task<S, E> {
    maybe_new: Vec<Candidate<S>>,
    failure: Option<E>,
}

impl<S, M, E> ParallelExpander<S, M, E> {
    pub(super) fn new(new_space: M) -> Self {
        Self { new_space, tasks: Vec::new(), round: TASKS_PER_ROUND }
    }
}

impl<S: Eq, E> Task<S, E> {
    /// Expands `queue` up to its first failure, and returns the number of successors.
    #[inline(always)]
    fn run<R: Outcome<Failure = E>>(
        &mut self,
        mut space: impl Space<S, R>,
        found: &Discovered<S, impl Lookup<S>>,
        mut queue: Range<usize>,
    ) -> usize {
        // Tasks lie side by side, so to push in place would share a cache line between threads.
        let mut maybe_new = mem::take(&mut self.maybe_new);
        let mut candidates = Vec::new();
        let mut successors = 0;
        let mut failure = None;
        while !queue.is_empty() && failure.is_none() {
            failure = gather(&mut space, found, &mut queue, &mut candidates);
            if candidates.len() >= GATHERED || queue.is_empty() || failure.is_some() {
                successors += candidates.len();
                found.drop_known(&mut candidates, &mut maybe_new);
            }
        }
        *self = Self { maybe_new, failure };
        successors
    }
}

impl<S, M, X, L, R> Expand<S, L, R> for ParallelExpander<S, M, R::Failure>
where
    S: Eq + Send + Sync,
    M: Fn() -> X + Sync,
    X: Space<S, R>,
    L: Lookup<S> + Sync,
    R: Outcome<Failure: Send>,
{
    fn expand(
        &mut self,
        found: &mut Discovered<S, L>,
        queue: Range<usize>,
        limits: &Limits,
    ) -> Result<Expanded<R::Failure>, Stop> {
        let taken = queue.len().min(self.round);
        let round_end = queue.start + taken;
        let task_size = taken.div_ceil(TASKS_PER_ROUND);
        let idle_task = || Task { maybe_new: Vec::new(), failure: None };
        self.tasks.resize_with(taken.div_ceil(task_size), idle_task);

        let run_task = |(number, task): (usize, &mut Task<S, R::Failure>)| {
            let start = queue.start + number * task_size;
            task.run((self.new_space)(), found, start..round_end.min(start + task_size))
        };
        let successors: usize = self.tasks.par_iter_mut().enumerate().map(run_task).sum();
        if taken == self.round && successors < ROUND_CANDIDATES && taken < ROUND_CANDIDATES {
            self.round *= 2;
        }

        for task in &mut self.tasks {
            found.add_all(&mut task.maybe_new, limits)?;
            if task.failure.is_some() {
                return Ok(Expanded { taken, failure: task.failure.take() });
            }
        }
        Ok(Expanded { taken, failure: None })
    }
}
