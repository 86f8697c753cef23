//! Runs the two halves of the frontier kernel's round, on one thread or many.

use std::hash::Hash;

use rayon::prelude::*;

use super::dedup::Dedup;
use super::failure::Outcome;
use super::shards::{Merge, Outbox, Scatter, Scratch, Shard, ShardFailure};
use super::space::Space;

pub trait Workers<K, R: Outcome> {
    fn count(&self) -> usize;

    /// Fills one outbox a worker, and returns the failure of the lowest shard that had one.
    fn scatter(
        &mut self,
        scatter: &Scatter<K>,
        outboxes: &mut [Outbox<K>],
    ) -> Option<ShardFailure<R::Failure>>;

    /// Updates every shard.
    fn merge<D: Dedup<K>>(&self, merge: &Merge<K>, shards: &mut [Shard<K>]);
}

pub(super) struct SerialWorker<X> {
    pub(super) space: X,
}

impl<K: Hash, X: Space<K, R>, R: Outcome> Workers<K, R> for SerialWorker<X> {
    fn count(&self) -> usize {
        1
    }

    fn scatter(
        &mut self,
        scatter: &Scatter<K>,
        outboxes: &mut [Outbox<K>],
    ) -> Option<ShardFailure<R::Failure>> {
        scatter.fill(&mut outboxes[0], &mut self.space)
    }

    fn merge<D: Dedup<K>>(&self, merge: &Merge<K>, shards: &mut [Shard<K>]) {
        let mut scratch = Scratch::default();
        for (number, shard) in shards.iter_mut().enumerate() {
            merge.update::<R, D>(number, shard, &mut scratch);
        }
    }
}

pub(super) struct ParallelWorkers<M> {
    /// Makes each worker its own handle to the space.
    pub(super) new_space: M,
}

impl<K, M, X, R> Workers<K, R> for ParallelWorkers<M>
where
    K: Hash + Send + Sync,
    M: Fn() -> X + Sync,
    X: Space<K, R>,
    R: Outcome<Failure: Send>,
{
    fn count(&self) -> usize {
        rayon::current_num_threads()
    }

    fn scatter(
        &mut self,
        scatter: &Scatter<K>,
        outboxes: &mut [Outbox<K>],
    ) -> Option<ShardFailure<R::Failure>> {
        outboxes
            .par_iter_mut()
            .filter_map(|outbox| scatter.fill(outbox, &mut (self.new_space)()))
            .min_by_key(|failure| failure.shard)
    }

    fn merge<D: Dedup<K>>(&self, merge: &Merge<K>, shards: &mut [Shard<K>]) {
        shards
            .par_iter_mut()
            .enumerate()
            .for_each_init(Scratch::default, |scratch, (number, shard)| {
                merge.update::<R, D>(number, shard, scratch)
            });
    }
}
