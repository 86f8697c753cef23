//! Frontier search (Korf, Zhang, Thayer and Hohwald, 2005), which holds three levels at most.
//!
//! If every move can be undone, a successor of level `d` lies in level `d - 1`, `d` or `d + 1`, so
//! older levels can go.
//!
//! Keys are split into shards by hash. A level takes one or more rounds. A round first scatters
//! successors to their shards, and then merges them into each shard by itself, so threads share
//! nothing and look-ups stay in the cache.

use std::hash::Hash;
use std::marker::PhantomData;
use std::mem;

use super::dedup::Dedup;
use super::failure::{KeepsFailure, Outcome, SPACE_FAILED};
use super::shards::{Merge, Outbox, Scatter, Shard, shard_of};
use super::workers::Workers;
use crate::levels::Advance;
use crate::{Limits, Stop};

/// The states of two levels in a shard, at which its table is about as large as a first-level cache.
const SHARD_STATES: usize = 1 << 10;
/// Scattering to more shards than this would miss the cache in its turn.
const MOST_SHARDS: usize = 1 << 11;
/// Resharding makes this many times the shards that are needed, so that it is seldom done.
const SPARE_SHARDS: usize = 2;
/// Shards are made fewer once there are this many times too many.
const SURPLUS_SHARDS: usize = 8;
/// A round hashes all that is held again, so it takes this many successors for each state held.
const ROUND_RATIO: usize = 2;
/// A level with no more successors than this is not worth splitting into rounds.
const SMALLEST_ROUND: usize = 1 << 18;
/// A successor lies in an outbox, and if it is new, in a shard too.
const COPIES_OF_A_SUCCESSOR: usize = 2;
/// A guess at the heap bytes of a key that owns any.
const OWNED_BYTES: usize = 64;

pub(super) struct Frontier<K, W, D, R: Outcome> {
    workers: W,
    shards: Vec<Shard<K>>,
    /// One for each worker.
    outboxes: Vec<Outbox<K>>,
    failure: Option<R::Failure>,
    dedup: PhantomData<fn() -> D>,
}

impl<K: Hash + Eq + Clone, W: Workers<K, R>, D: Dedup<K>, R: Outcome> Frontier<K, W, D, R> {
    pub(super) fn new(sources: impl Iterator<Item = K>, workers: W) -> Self {
        let distinct: foldhash::HashSet<K> = sources.collect();
        let mut shard = Shard::new(distinct.into_iter().collect());
        shard.fix_order::<R>();
        Self {
            shards: vec![shard],
            outboxes: vec![Vec::new(); workers.count()],
            workers,
            failure: None,
            dedup: PhantomData,
        }
    }

    pub(super) fn newest_level(&self) -> impl Iterator<Item = &K> {
        self.shards.iter().flat_map(|shard| &shard.current)
    }

    /// Splits the keys afresh, in their order, once their number has changed a good deal.
    fn fit_shards(&mut self) {
        let needed = (self.held() as usize / SHARD_STATES).clamp(1, MOST_SHARDS);
        let count = (needed * SPARE_SHARDS).min(MOST_SHARDS);
        if (needed..=count * SURPLUS_SHARDS).contains(&self.shards.len()) {
            return;
        }
        let empty = Vec::from_fn(count, |_| Shard::new(Vec::new()));
        for old in mem::replace(&mut self.shards, empty) {
            for key in old.current {
                self.shards[shard_of(&key, count)].current.push(key);
            }
            for key in old.others {
                self.shards[shard_of(&key, count)].others.push(key);
            }
        }
        for shard in &mut self.shards {
            shard.previous_len = shard.others.len();
        }
        self.outboxes.fill(Vec::new());
    }

    fn busy_workers(&self) -> usize {
        self.outboxes.len().min(self.shards.len())
    }

    /// The number of successors that the next round may take, if the budget has room for them.
    fn round_size(&self, limits: &Limits) -> Result<usize, Stop> {
        let successors = (self.held() as usize * ROUND_RATIO)
            .min(limits.max_states.unwrap_or(u64::MAX) as usize)
            .max(SMALLEST_ROUND);
        let owned_bytes = if mem::needs_drop::<K>() { OWNED_BYTES } else { 0 };
        let key_bytes = size_of::<K>() + owned_bytes;
        limits.afford((COPIES_OF_A_SUCCESSOR * successors * key_bytes) as u64)?;
        Ok(successors)
    }

    /// Expands a round of shards from `first_shard` on, and returns the first that is left.
    fn scatter(&mut self, first_shard: usize, limits: &Limits) -> Result<usize, Stop> {
        let workers = self.busy_workers();
        let scatter = Scatter {
            shards: &self.shards,
            next_shard: first_shard.into(),
            quota: self.round_size(limits)? / workers,
            limits,
        };
        if let Some(first) = self.workers.scatter(&scatter, &mut self.outboxes[..workers]) {
            self.failure = Some(first.failure);
            return Err(SPACE_FAILED);
        }
        limits.allow(0)?;
        Ok(scatter.next_shard.into_inner())
    }

    /// Where a round ends depends on timing. So this stops the search only for a count that the
    /// level's end would exceed too, and only if no shard from `next_shard` on would fail first.
    fn check_count(&mut self, mut next_shard: usize, limits: &Limits) -> Result<(), Stop> {
        let previous: usize = self.shards.iter().map(|shard| shard.previous_len).sum();
        let verdict = limits.allow(self.held() - previous as u64);
        if R::CAN_FAIL && verdict.is_err() {
            while next_shard < self.shards.len() {
                next_shard = self.scatter(next_shard, limits)?;
            }
        }
        verdict
    }
}

impl<K, W, D, R> Advance for Frontier<K, W, D, R>
where
    K: Hash + Eq + Clone,
    W: Workers<K, R>,
    D: Dedup<K>,
    R: Outcome,
{
    fn advance(&mut self, limits: &Limits) -> Result<u64, Stop> {
        self.fit_shards();
        let mut next_shard = 0;
        while next_shard < self.shards.len() {
            next_shard = self.scatter(next_shard, limits)?;
            let merge = Merge {
                outboxes: &self.outboxes[..self.busy_workers()],
                ends_level: next_shard >= self.shards.len(),
            };
            self.workers.merge::<D>(&merge, &mut self.shards);
            self.check_count(next_shard, limits)?;
        }
        Ok(self.shards.iter().map(|shard| shard.current.len() as u64).sum())
    }

    fn held(&self) -> u64 {
        self.shards.iter().map(|shard| (shard.current.len() + shard.others.len()) as u64).sum()
    }
}

impl<K, W, D, R: Outcome> KeepsFailure<R> for Frontier<K, W, D, R> {
    fn take_failure(&mut self) -> Option<R::Failure> {
        self.failure.take()
    }
}
