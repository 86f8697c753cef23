//! Picks the new keys out of one shard's candidates, in a table that fits the cache.

use std::hash::{BuildHasher, Hash};

use fearless_simd::{dispatch, prelude::*, u64x8};
use foldhash::{HashSet, HashSetExt, quality::FixedState};

use crate::Vectors;

/// Its high bits choose a shard, and its low bits a place in the shard's table.
#[inline(always)]
pub(super) fn hash(key: &impl Hash) -> u64 {
    FixedState::with_seed(0).hash_one(key)
}

pub trait Sieve<K>: Default {
    /// Appends to `new` each of `candidates` that is not in `known`, once.
    fn sift(&mut self, known: [&[K]; 2], candidates: &[&[K]], new: &mut Vec<K>);
}

#[derive(Default)]
pub struct General;

impl<K: Hash + Eq + Clone> Sieve<K> for General {
    fn sift(&mut self, known: [&[K]; 2], candidates: &[&[K]], new: &mut Vec<K>) {
        let mut seen = HashSet::with_capacity(2 * (known[0].len() + known[1].len()));
        seen.extend(known.into_iter().flatten());
        new.extend(candidates.iter().copied().flatten().filter(|&key| seen.insert(key)).cloned());
    }
}

/// Integers in buckets of eight. One comparison tests a whole bucket, so whether a key is new,
/// which is a coin toss, needs no branch.
#[derive(Default)]
pub struct Flat {
    /// A bucket fills from its start.
    buckets: Vec<Bucket>,
    has_vacant_key: bool,
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Bucket([u64; 8]);

const VACANT: u64 = u64::MAX;
/// With this many keys for each bucket, about one bucket in fifty overflows into the next.
const LOAD: usize = 4;

impl Flat {
    /// Adds `key`, and says whether it is new.
    #[inline(always)]
    fn insert<S: Simd>(&mut self, simd: S, key: u64) -> bool {
        if key == VACANT {
            return !std::mem::replace(&mut self.has_vacant_key, true);
        }
        let mut at = ((u64::from(hash(&key) as u32) * self.buckets.len() as u64) >> 32) as usize;
        loop {
            let bucket = &mut self.buckets[at].0;
            let keys = u64x8::load_array_ref(simd, bucket);
            let (equal, vacant) =
                (keys.simd_eq(key).to_bitmask(), keys.simd_eq(VACANT).to_bitmask());
            if equal | vacant != 0 {
                bucket[(equal | vacant).trailing_zeros() as usize % 8] = key;
                return equal == 0;
            }
            at = (at + 1) % self.buckets.len();
        }
    }
}

impl Sieve<u64> for Flat {
    fn sift(&mut self, known: [&[u64]; 2], candidates: &[&[u64]], new: &mut Vec<u64>) {
        let offered: usize = candidates.iter().map(|keys| keys.len()).sum();
        self.buckets.clear();
        self.buckets
            .resize((known[0].len() + known[1].len() + offered) / LOAD + 1, Bucket([VACANT; 8]));
        self.has_vacant_key = false;
        let mut end = new.len();
        new.resize(end + offered, 0);
        dispatch!(Vectors::default().isa(), simd => {
            for keys in known {
                for &key in keys {
                    self.insert(simd, key);
                }
            }
            for &keys in candidates {
                for &key in keys {
                    new[end] = key;
                    end += usize::from(self.insert(simd, key));
                }
            }
        });
        new.truncate(end);
    }
}
