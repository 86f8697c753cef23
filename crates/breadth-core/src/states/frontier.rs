//! Frontier search (Korf, Zhang, Thayer and Hohwald, 2005), which holds three levels at most.
//!
//! If every move can be undone, a successor of level `d` lies in level `d - 1`, `d` or `d + 1`, so
//! older levels can go. States are dealt into shards by hash. A round first deals out successors,
//! and then sifts each shard by itself, so threads share nothing and look-ups stay in the cache.

use std::hash::Hash;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::sieve::{Sieve, hash};
use crate::levels::Advance;
use crate::{Limits, Space, Stop};

/// The states of two levels in a shard, at which its table is about as large as a first-level cache.
const SHARD_STATES: usize = 1 << 10;
/// Dealing to more shards than this would miss the cache in its turn.
const MOST_SHARDS: usize = 1 << 11;
/// A round sifts all that is held again, so it takes this many successors for each state held.
const ROUND_RATIO: usize = 2;
const SMALLEST_ROUND: usize = 1 << 18;

pub struct Shard<K> {
    current: Vec<K>,
    /// The level before the current one, and from `stale` on what is known of the next.
    others: Vec<K>,
    stale: usize,
}

/// One worker's successors, by shard.
pub type Outbox<K> = Vec<Vec<K>>;

/// Runs the two halves of a round.
pub trait Work<K> {
    fn workers(&self) -> usize;

    /// Calls [`Deal::fill`] with each outbox.
    fn deal(&self, deal: &Deal<K>, outboxes: &mut [Outbox<K>]);

    /// Calls [`Sift::settle`] with each shard.
    fn sift(&self, sift: &Sift<K>, shards: &mut [Shard<K>]);
}

pub struct Deal<'r, K> {
    shards: &'r [Shard<K>],
    next_shard: AtomicUsize,
    /// The successors that one worker may take.
    quota: usize,
    limits: &'r Limits<'r>,
}

#[inline(always)]
fn shard_of(key: &impl Hash, shards: usize) -> usize {
    (((hash(key) >> 32) * shards as u64) >> 32) as usize
}

impl<K: Hash> Deal<'_, K> {
    /// Fills `outbox` with the successors of shards that no other worker has taken.
    pub(super) fn fill(&self, outbox: &mut Outbox<K>, mut space: impl Space<K>) {
        outbox.resize_with(self.shards.len(), Vec::new);
        outbox.iter_mut().for_each(Vec::clear);
        let (outbox, mut taken) = (&mut outbox[..], 0);
        while taken < self.quota
            && self.limits.allow(0).is_ok()
            && let Some(shard) = self.shards.get(self.next_shard.fetch_add(1, Relaxed))
        {
            for key in &shard.current {
                space.successors(key, |next| {
                    outbox[shard_of(&next, outbox.len())].push(next);
                    taken += 1;
                });
            }
        }
    }
}

pub struct Sift<'r, K> {
    outboxes: &'r [Outbox<K>],
    ends_level: bool,
}

impl<K> Sift<'_, K> {
    /// Adds its new successors to the shard numbered `at`. `scratch` can be used again.
    pub(super) fn settle(
        &self,
        (sieve, new): &mut (impl Sieve<K>, Vec<K>),
        (at, shard): (usize, &mut Shard<K>),
    ) {
        let candidates: Vec<_> = self.outboxes.iter().map(|outbox| &outbox[at][..]).collect();
        sieve.sift([&shard.current, &shard.others], &candidates, new);
        if self.ends_level {
            shard.others.drain(..shard.stale);
        }
        shard.others.reserve_exact(new.len());
        shard.others.append(new);
        if self.ends_level {
            std::mem::swap(&mut shard.current, &mut shard.others);
            shard.stale = shard.others.len();
        }
    }
}

pub(super) struct Frontier<K, W> {
    work: W,
    shards: Vec<Shard<K>>,
    outboxes: Vec<Outbox<K>>,
}

impl<K: Hash + Eq + Clone, W: Work<K>> Frontier<K, W> {
    pub(super) fn new(sources: impl Iterator<Item = K>, work: W) -> Self {
        let current = sources.collect::<foldhash::HashSet<_>>().into_iter().collect();
        Self {
            shards: vec![Shard { current, others: Vec::new(), stale: 0 }],
            outboxes: vec![Vec::new(); work.workers()],
            work,
        }
    }

    pub(super) fn newest_level(&self) -> impl Iterator<Item = &K> {
        self.shards.iter().flat_map(|shard| &shard.current)
    }

    /// Deals the states out afresh once their number has changed a good deal.
    fn fit_shards(&mut self) {
        let wanted = (self.held() as usize / SHARD_STATES).max(1);
        let count = (wanted * 2).min(MOST_SHARDS);
        if wanted.min(MOST_SHARDS) > self.shards.len() || count * 8 < self.shards.len() {
            let empty = (0..count)
                .map(|_| Shard { current: Vec::new(), others: Vec::new(), stale: 0 })
                .collect();
            for old in std::mem::replace(&mut self.shards, empty) {
                old.current
                    .into_iter()
                    .for_each(|key| self.shards[shard_of(&key, count)].current.push(key));
                old.others
                    .into_iter()
                    .for_each(|key| self.shards[shard_of(&key, count)].others.push(key));
            }
            self.shards.iter_mut().for_each(|shard| shard.stale = shard.others.len());
            self.outboxes.fill(Vec::new());
        }
    }
}

impl<K: Hash + Eq + Clone, W: Work<K>> Advance for Frontier<K, W> {
    fn advance(&mut self, limits: &Limits) -> Result<u64, Stop> {
        self.fit_shards();
        let mut dealt = 0;
        while dealt < self.shards.len() {
            let round = (self.held() as usize * ROUND_RATIO)
                .min(limits.max_states.unwrap_or(u64::MAX) as usize)
                .max(SMALLEST_ROUND);
            let key_bytes = size_of::<K>() + if std::mem::needs_drop::<K>() { 64 } else { 0 };
            limits.afford((2 * round * key_bytes) as u64)?;
            let workers = self.outboxes.len().min(self.shards.len());
            let deal = Deal {
                shards: &self.shards,
                next_shard: dealt.into(),
                quota: round / workers,
                limits,
            };
            self.work.deal(&deal, &mut self.outboxes[..workers]);
            dealt = deal.next_shard.into_inner();
            limits.allow(0)?;
            let sift = Sift {
                outboxes: &self.outboxes[..workers],
                ends_level: dealt >= self.shards.len(),
            };
            self.work.sift(&sift, &mut self.shards);
            // Where a round ends depends on timing, so only a count that the level's end would
            // exceed too may stop the search here.
            limits.allow(
                self.held() - self.shards.iter().map(|shard| shard.stale as u64).sum::<u64>(),
            )?;
        }
        Ok(self.shards.iter().map(|shard| shard.current.len() as u64).sum())
    }

    fn held(&self) -> u64 {
        self.shards.iter().map(|shard| (shard.current.len() + shard.others.len()) as u64).sum()
    }
}
