//! The frontier kernel's shards, and what one thread does in each half of a round.
//!
//! A key's shard rises with its hash. Where the space can fail, each shard's current level is also
//! sorted by hash. The first failure of the lowest shard is then the same at any thread count.

use std::hash::Hash;
use std::mem;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::dedup::{Dedup, fixed_hash};
use super::failure::Outcome;
use super::space::Space;
use crate::Limits;

/// The keys of up to three levels whose hashes lie in one range.
#[derive(Debug)]
pub struct Shard<K> {
    pub(super) current: Vec<K>,
    /// The level before the current one, followed by what is known of the next.
    pub(super) others: Vec<K>,
    /// How many of `others` are of the level before.
    pub(super) previous_len: usize,
}

impl<K: Hash> Shard<K> {
    pub(super) fn new(current: Vec<K>) -> Self {
        Self { current, others: Vec::new(), previous_len: 0 }
    }

    /// Takes out of the current level any order that timing gave it, if a failure could show it.
    pub(super) fn fix_order<R: Outcome>(&mut self) {
        if R::CAN_FAIL {
            self.current.sort_by_cached_key(fixed_hash);
        }
    }
}

#[inline(always)]
pub(super) fn shard_of(key: &impl Hash, shard_count: usize) -> usize {
    (((fixed_hash(key) >> 32) * shard_count as u64) >> 32) as usize
}

/// One worker's successors, by shard.
pub type Outbox<K> = Vec<Vec<K>>;

/// The first failure in a shard.
#[derive(Debug)]
pub struct ShardFailure<E> {
    pub(super) shard: usize,
    pub(super) failure: E,
}

/// The first half of a round: workers expand shards, and sort the successors into outboxes.
#[derive(Debug)]
pub struct Scatter<'r, K> {
    pub(super) shards: &'r [Shard<K>],
    /// Shards are taken in order, and each is expanded to its end or its first failure.
    pub(super) next_shard: AtomicUsize,
    /// A worker takes no more shards once it has this many successors.
    pub(super) quota: usize,
    pub(super) limits: &'r Limits<'r>,
}

impl<K: Hash> Scatter<'_, K> {
    /// Fills `outbox` with the successors of shards that no other worker has taken.
    pub(super) fn fill<R: Outcome>(
        &self,
        outbox: &mut Outbox<K>,
        space: &mut impl Space<K, R>,
    ) -> Option<ShardFailure<R::Failure>> {
        outbox.resize_with(self.shards.len(), Vec::new);
        let outbox = &mut outbox[..];
        for keys in &mut *outbox {
            keys.clear();
        }
        let batch_size = space.batch_size().max(1);
        let mut successors = 0;
        while successors < self.quota && self.limits.allow(0).is_ok() {
            let number = self.next_shard.fetch_add(1, Relaxed);
            let Some(shard) = self.shards.get(number) else { break };
            let mut rest = &shard.current[..];
            while !rest.is_empty() {
                // Spelled out, so that the usual batch compiles to no loop.
                let count = if batch_size == 1 { 1 } else { batch_size.min(rest.len()) };
                let outcome = space.successors_of_batch(&rest[..count], |_, successor| {
                    outbox[shard_of(&successor, outbox.len())].push(successor);
                    successors += 1;
                });
                if let Some(failure) = outcome.failure() {
                    return Some(ShardFailure { shard: number, failure });
                }
                rest = &rest[count..];
            }
        }
        None
    }
}

/// The second half of a round: each shard takes from all outboxes the keys that are new to it.
#[derive(Debug)]
pub struct Merge<'r, K> {
    pub(super) outboxes: &'r [Outbox<K>],
    pub(super) ends_level: bool,
}

/// What a thread reuses from one shard to the next.
pub(super) struct Scratch<K, D> {
    dedup: D,
    new_keys: Vec<K>,
}

impl<K, D: Default> Default for Scratch<K, D> {
    fn default() -> Self {
        Self { dedup: D::default(), new_keys: Vec::new() }
    }
}

impl<K: Hash> Merge<'_, K> {
    /// Adds its new keys to `shard`, whose number is `number`.
    pub(super) fn update<R: Outcome, D: Dedup<K>>(
        &self,
        number: usize,
        shard: &mut Shard<K>,
        scratch: &mut Scratch<K, D>,
    ) {
        let Scratch { dedup, new_keys } = scratch;
        let candidates: Vec<_> = self.outboxes.iter().map(|outbox| &outbox[number][..]).collect();
        dedup.append_new([&shard.current, &shard.others], &candidates, new_keys);
        if self.ends_level {
            shard.others.drain(..shard.previous_len);
        }
        shard.others.reserve_exact(new_keys.len());
        shard.others.append(new_keys);
        if self.ends_level {
            mem::swap(&mut shard.current, &mut shard.others);
            shard.previous_len = shard.others.len();
            shard.fix_order::<R>();
        }
    }
}
