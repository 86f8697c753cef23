//! A hash index into a list that its caller keeps.
//!
//! A bucket is one cache line: eight tags, which are the high halves of hashes, and eight positions
//! in the list. So the index grows without seeing the items. It exists beside `hashbrown` because
//! a batch of look-ups can prefetch its buckets, which hides most of their cost in a large table.

use bytemuck::{Pod, Zeroable};
use fearless_simd::{Level, dispatch, prelude::*, u32x8};

use crate::NONE;
use crate::bitmap::ones;
use crate::memory::{filled, prefetch};

/// A bucket fills from its start, and a full one overflows into the next. A vacant tag is 0.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Bucket {
    tags: [u32; 8],
    positions: [u32; 8],
}

impl Bucket {
    /// A bit for each place that holds `tag`.
    #[inline(always)]
    fn places(&self, tag: u32) -> u64 {
        dispatch!(Level::baseline(), simd => u32x8::load_array_ref(simd, &self.tags).simd_eq(tag).to_bitmask())
    }
}

/// Maps hashes to positions, which are handed out in order from 0.
pub struct Index {
    /// Their number is a power of two.
    buckets: Vec<Bucket>,
    len: u32,
}

impl Default for Index {
    fn default() -> Self {
        Self { buckets: vec![Bucket::zeroed(); Self::FIRST_BUCKETS], len: 0 }
    }
}

#[inline(always)]
fn tag(hash: u64) -> u32 {
    ((hash >> 32) as u32).max(1)
}

impl Index {
    /// The most items that an index can hold.
    pub const CAPACITY: u32 = u32::MAX - 1;
    const FIRST_BUCKETS: usize = 16;
    /// At this many items a bucket, one bucket in eight is full.
    const LOAD: usize = 5;

    /// An index that holds `items` without growing.
    pub fn with_capacity(items: usize) -> Self {
        Self {
            buckets: filled(
                items.div_ceil(Self::LOAD).next_power_of_two().max(Self::FIRST_BUCKETS),
                Bucket::zeroed(),
            ),
            len: 0,
        }
    }

    /// Scaling the tag, instead of masking it, keeps buckets in order when the table doubles.
    #[inline(always)]
    fn home(&self, tag: u32) -> usize {
        ((u64::from(tag) * self.buckets.len() as u64) >> 32) as usize
    }

    /// Starts loading the bucket where a look-up of `hash` begins.
    #[inline(always)]
    pub fn prefetch(&self, hash: u64) {
        prefetch(&self.buckets, self.home(tag(hash)));
    }

    /// Without a branch, what is nearly always the position of the item with this hash, or [`NONE`].
    #[inline(always)]
    pub fn guess(&self, hash: u64) -> u32 {
        let bucket = &self.buckets[self.home(tag(hash))];
        let places = bucket.places(tag(hash));
        std::hint::select_unpredictable(
            places == 0,
            NONE,
            bucket.positions[places.trailing_zeros() as usize % 8],
        )
    }

    /// The position of the item with this hash that passes `matches`.
    #[inline(always)]
    pub fn find(&self, hash: u64, matches: impl FnMut(u32) -> bool) -> Option<u32> {
        self.probe(tag(hash), matches).ok()
    }

    /// As [`Self::find`], but gives an unknown item the next position, and then returns `None`.
    #[inline(always)]
    pub fn find_or_add(&mut self, hash: u64, matches: impl FnMut(u32) -> bool) -> Option<u32> {
        let vacancy = match self.probe(tag(hash), matches) {
            Ok(position) => return Some(position),
            Err(vacancy) => vacancy,
        };
        assert!(self.len < Self::CAPACITY, "an index holds fewer than 2^32 items");
        self.put(vacancy, tag(hash), self.len);
        self.len += 1;
        if self.len as usize > self.buckets.len() * Self::LOAD {
            self.grow();
        }
        None
    }

    /// The position of the match, or else the bucket and the place where it belongs.
    #[inline(always)]
    fn probe(&self, tag: u32, mut matches: impl FnMut(u32) -> bool) -> Result<u32, [usize; 2]> {
        let mut at = self.home(tag);
        loop {
            let bucket = &self.buckets[at];
            for place in ones(bucket.places(tag)) {
                let position = bucket.positions[place as usize % 8];
                if matches(position) {
                    return Ok(position);
                }
            }
            if bucket.tags[7] == 0 {
                return Err([at, bucket.places(0).trailing_zeros() as usize]);
            }
            at = (at + 1) & (self.buckets.len() - 1);
        }
    }

    #[inline(always)]
    fn put(&mut self, [at, place]: [usize; 2], tag: u32, position: u32) {
        let bucket = &mut self.buckets[at];
        (bucket.tags[place % 8], bucket.positions[place % 8]) = (tag, position);
    }

    #[cold]
    fn grow(&mut self) {
        let count = self.buckets.len() * 2;
        // Counting spares each item a wait for the one just written to its bucket.
        let mut used = vec![0u8; count];
        for old in std::mem::replace(&mut self.buckets, filled(count, Bucket::zeroed())).chunks(8) {
            let vacant = old.iter().rfold(0, |vacant, bucket| vacant << 8 | bucket.places(0));
            for item in ones(!vacant).map(|item| item as usize) {
                let (tag, position) =
                    (old[item / 8].tags[item % 8], old[item / 8].positions[item % 8]);
                let mut at = self.home(tag);
                while used[at] == 8 {
                    at = (at + 1) % count;
                }
                self.put([at, used[at].into()], tag, position);
                used[at] += 1;
            }
        }
    }
}
