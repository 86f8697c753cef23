//! Who calls the caller's closure: its own thread, or all of them.

use std::cell::RefCell;
use std::marker::PhantomData;
use std::ops::Range;

use rayon::prelude::*;

use super::discovered::{Candidate, Discovered};
use super::form::Form;
use super::frontier::{Deal, Outbox, Shard, Sift, Work};
use super::lookup::Lookup;
use super::textbook::{Alone, BATCH, Expand};
use crate::{Limits, Space, Stop};

/// Threads are given more states at a time until a round yields this many candidates.
const ROUND_CANDIDATES: usize = 1 << 15;
const TASKS_PER_ROUND: usize = 64;

/// A closure for successors, and the means to run either kernel with it.
pub trait Crew<S: Clone, F: Form<S>> {
    fn expander<'s>(&'s self, form: &'s F) -> impl Expand<F::Key, F::Lookup>;

    fn work<'s>(&'s self, form: &'s F) -> impl Work<F::Key>;
}

/// A closure that runs on the caller's thread. The two ends of a search take turns with it.
pub struct Serial<N>(pub(super) RefCell<N>);

/// A closure that runs on all threads.
pub struct Parallel<N>(pub(super) N);

/// A crew together with a form, which makes it a space of keys.
struct Keyed<'s, S, C, F>(&'s C, &'s F, PhantomData<fn(S)>);

impl<'s, S, C, F> Keyed<'s, S, C, F> {
    fn new(crew: &'s C, form: &'s F) -> Self {
        Self(crew, form, PhantomData)
    }
}

#[inline(always)]
fn keyed_successors<S: Clone, F: Form<S>, I: IntoIterator<Item = S>>(
    form: &F,
    key: &F::Key,
    next: impl FnOnce(&S) -> I,
    mut visit: impl FnMut(F::Key),
) {
    next(&form.state(key)).into_iter().for_each(|state| visit(form.key(state)));
}

impl<S: Clone, F: Form<S>, N: FnMut(&S) -> I, I: IntoIterator<Item = S>> Space<F::Key>
    for Keyed<'_, S, Serial<N>, F>
{
    #[inline(always)]
    fn successors(&mut self, key: &F::Key, visit: impl FnMut(F::Key)) {
        keyed_successors(self.1, key, &mut *self.0.0.borrow_mut(), visit);
    }
}

impl<S: Clone, F: Form<S>, N: Fn(&S) -> I, I: IntoIterator<Item = S>> Space<F::Key>
    for Keyed<'_, S, Parallel<N>, F>
{
    #[inline(always)]
    fn successors(&mut self, key: &F::Key, visit: impl FnMut(F::Key)) {
        keyed_successors(self.1, key, &self.0.0, visit);
    }
}

impl<S: Clone, F: Form<S>, N: FnMut(&S) -> I, I: IntoIterator<Item = S>> Crew<S, F> for Serial<N> {
    fn expander<'s>(&'s self, form: &'s F) -> impl Expand<F::Key, F::Lookup> {
        Alone::new(Keyed::new(self, form))
    }

    fn work<'s>(&'s self, form: &'s F) -> impl Work<F::Key> {
        Keyed::new(self, form)
    }
}

impl<S: Clone, F: Form<S>, N: FnMut(&S) -> I, I: IntoIterator<Item = S>> Work<F::Key>
    for Keyed<'_, S, Serial<N>, F>
{
    fn workers(&self) -> usize {
        1
    }

    fn deal(&self, deal: &Deal<F::Key>, outboxes: &mut [Outbox<F::Key>]) {
        deal.fill(&mut outboxes[0], Self::new(self.0, self.1));
    }

    fn sift(&self, sift: &Sift<F::Key>, shards: &mut [Shard<F::Key>]) {
        let mut scratch = (F::Sieve::default(), Vec::new());
        shards.iter_mut().enumerate().for_each(|shard| sift.settle(&mut scratch, shard));
    }
}

impl<S: Clone, F, N, I> Crew<S, F> for Parallel<N>
where
    F: Form<S, Key: Send + Sync, Lookup: Sync> + Sync,
    N: Fn(&S) -> I + Sync,
    I: IntoIterator<Item = S>,
{
    fn expander<'s>(&'s self, form: &'s F) -> impl Expand<F::Key, F::Lookup> {
        Together { space: || Keyed::new(self, form), lists: Vec::new(), round: TASKS_PER_ROUND }
    }

    fn work<'s>(&'s self, form: &'s F) -> impl Work<F::Key> {
        Keyed::new(self, form)
    }
}

impl<S: Clone, F, N, I> Work<F::Key> for Keyed<'_, S, Parallel<N>, F>
where
    F: Form<S, Key: Send + Sync> + Sync,
    N: Fn(&S) -> I + Sync,
    I: IntoIterator<Item = S>,
{
    fn workers(&self) -> usize {
        rayon::current_num_threads()
    }

    fn deal(&self, deal: &Deal<F::Key>, outboxes: &mut [Outbox<F::Key>]) {
        outboxes.par_iter_mut().for_each(|outbox| deal.fill(outbox, Self::new(self.0, self.1)));
    }

    fn sift(&self, sift: &Sift<F::Key>, shards: &mut [Shard<F::Key>]) {
        let scratch = || (F::Sieve::default(), Vec::new());
        shards
            .par_iter_mut()
            .enumerate()
            .for_each_init(scratch, |scratch, shard| sift.settle(scratch, shard));
    }
}

/// Threads work out successors and drop the known ones. One thread adds the rest in the order of
/// the queue, so the result is that of [`Alone`].
struct Together<K, M> {
    space: M,
    lists: Vec<Vec<Candidate<K>>>,
    /// The states to take at a time. It does not depend on the number of threads.
    round: usize,
}

impl<K: Eq + Send + Sync, L: Lookup<K> + Sync, M: Fn() -> X + Sync, X: Space<K>> Expand<K, L>
    for Together<K, M>
{
    fn expand(
        &mut self,
        found: &mut Discovered<K, L>,
        queue: Range<usize>,
        limits: &Limits,
    ) -> Result<usize, Stop> {
        let states = &found.states[queue.start..queue.end.min(queue.start + self.round)];
        let (taken, task) = (states.len(), states.len().div_ceil(TASKS_PER_ROUND));
        self.lists.resize_with(taken.div_ceil(task), Vec::new);
        let gather = |(number, (states, slot)): (usize, (&[K], &mut Vec<Candidate<K>>))| {
            let (mut space, mut list, mut batch, mut offered) =
                ((self.space)(), std::mem::take(slot), Vec::new(), 0);
            for (at, state) in states.iter().enumerate() {
                let parent = (queue.start + number * task + at) as u32;
                space.successors(state, |next| batch.push(found.candidate(next, parent)));
                if batch.len() >= BATCH || at + 1 == states.len() {
                    offered += batch.len();
                    found.sift(&mut batch, &mut list);
                }
            }
            *slot = list;
            offered
        };
        let offered: usize =
            states.par_chunks(task).zip(&mut self.lists).enumerate().map(gather).sum();
        if taken == self.round && offered < ROUND_CANDIDATES && taken < ROUND_CANDIDATES {
            self.round *= 2;
        }
        self.lists.iter_mut().try_for_each(|list| found.add_all(list, limits)).map(|()| taken)
    }
}
