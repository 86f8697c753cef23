//! Picks the new keys out of one shard's candidates, in a table that fits the cache.

use std::hash::{BuildHasher, Hash};

use fearless_simd::{dispatch, prelude::*, u64x8};
use foldhash::{HashSet, HashSetExt, quality::FixedState};

use crate::Vectors;

/// The same in every run. Its high half chooses a shard, and its low half a bucket.
#[inline(always)]
pub(super) fn fixed_hash(key: &impl Hash) -> u64 {
    FixedState::with_seed(0).hash_one(key)
}

pub trait Dedup<K>: Default {
    /// Appends to `new` each of `candidates` that is not in `known`, once.
    fn append_new(&mut self, known: [&[K]; 2], candidates: &[&[K]], new: &mut Vec<K>);
}

/// For keys of any type.
#[derive(Debug, Default)]
pub struct HashSetDedup;

impl<K: Hash + Eq + Clone> Dedup<K> for HashSetDedup {
    fn append_new(&mut self, known: [&[K]; 2], candidates: &[&[K]], new: &mut Vec<K>) {
        // The set seldom grows if it has room for as many new keys as known ones.
        let mut seen = HashSet::with_capacity(2 * (known[0].len() + known[1].len()));
        seen.extend(known.into_iter().flatten());
        for &keys in candidates {
            for key in keys {
                if seen.insert(key) {
                    new.push(key.clone());
                }
            }
        }
    }
}

/// The keys that fill one cache line.
const BUCKET_SIZE: usize = 8;
/// With this many keys for each bucket, about one bucket in fifty overflows into the next.
const KEYS_PER_BUCKET: usize = 4;
/// Marks a free slot.
const VACANT: u64 = u64::MAX;

/// A set of integers, in buckets. One vector comparison tests a whole bucket, so whether a key is
/// new, which the processor cannot predict, needs no branch.
#[derive(Debug, Default)]
pub struct BucketTable {
    buckets: Vec<Bucket>,
    /// Whether the set holds the key that is equal to [`VACANT`], which no slot can.
    has_vacant_key: bool,
}

/// It fills from its start.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Bucket([u64; BUCKET_SIZE]);

impl BucketTable {
    /// Empties the table, and makes room for so many keys.
    fn reset(&mut self, keys: usize) {
        self.buckets.clear();
        self.buckets.resize(keys / KEYS_PER_BUCKET + 1, Bucket([VACANT; BUCKET_SIZE]));
        self.has_vacant_key = false;
    }

    /// Adds `key`, and says whether it is new.
    #[inline(always)]
    fn insert<S: Simd>(&mut self, simd: S, key: u64) -> bool {
        if key == VACANT {
            return !std::mem::replace(&mut self.has_vacant_key, true);
        }
        let low_hash = u64::from(fixed_hash(&key) as u32);
        let mut number = ((low_hash * self.buckets.len() as u64) >> 32) as usize;
        loop {
            let bucket = &mut self.buckets[number].0;
            let keys = u64x8::load_array_ref(simd, bucket);
            let equal = keys.simd_eq(key).to_bitmask();
            let vacant = keys.simd_eq(VACANT).to_bitmask();
            if equal | vacant != 0 {
                // A known key overwrites itself. The remainder spares a bounds check.
                bucket[(equal | vacant).trailing_zeros() as usize % BUCKET_SIZE] = key;
                return equal == 0;
            }
            number = (number + 1) % self.buckets.len();
        }
    }

    /// Adds all the keys, writes the new candidates to the start of `new`, and returns their number.
    #[inline(always)]
    fn insert_all<S: Simd>(
        &mut self,
        simd: S,
        known: [&[u64]; 2],
        candidates: &[&[u64]],
        new: &mut [u64],
    ) -> usize {
        for keys in known {
            for &key in keys {
                self.insert(simd, key);
            }
        }
        let mut count = 0;
        for &keys in candidates {
            for &key in keys {
                // To avoid a branch, every key is written, and the next overwrites a known one.
                new[count] = key;
                count += usize::from(self.insert(simd, key));
            }
        }
        count
    }
}

impl Dedup<u64> for BucketTable {
    fn append_new(&mut self, known: [&[u64]; 2], candidates: &[&[u64]], new: &mut Vec<u64>) {
        let candidate_count: usize = candidates.iter().map(|keys| keys.len()).sum();
        self.reset(known[0].len() + known[1].len() + candidate_count);
        let start = new.len();
        new.resize(start + candidate_count, 0);
        let room = &mut new[start..];
        let isa = Vectors::default().isa();
        let count = dispatch!(isa, simd => self.insert_all(simd, known, candidates, room));
        new.truncate(start + count);
    }
}
