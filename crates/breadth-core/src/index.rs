//! A hash index into a list that its caller keeps.
//!
//! A bucket is one cache line: eight tags, which are the high halves of hashes, and eight positions
//! in the list. So the index grows without seeing the items. It exists beside `hashbrown` because
//! a batch of look-ups can prefetch its buckets, which hides most of their cost in a large table.
//!
//! Lanes are taken modulo their number where that spares a bounds check.

use std::{fmt, hint, mem};

use bytemuck::{Pod, Zeroable};
use fearless_simd::{dispatch, prelude::*, u32x8};

use crate::NONE;
use crate::bitmap::{WORD_BITS, ones};
use crate::memory::{filled, prefetch};
use crate::simd::Isa;

/// The high half of a hash, and never [`VACANT`].
type Tag = u32;

/// The tag of a lane that holds no item.
const VACANT: Tag = 0;
/// The items that a bucket can hold.
const LANES: usize = 8;
/// The index doubles beyond this many items a bucket, at which one bucket in eight is full.
const ITEMS_PER_BUCKET: usize = 5;
/// A small index takes 1 kB, and so starts cheaply.
const FEWEST_BUCKETS: usize = 16;

#[inline(always)]
fn tag_of(hash: u64) -> Tag {
    ((hash >> Tag::BITS) as Tag).max(VACANT + 1)
}

/// A bucket fills from its first lane, and a full one overflows into the next bucket.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Bucket {
    tags: [Tag; LANES],
    positions: [u32; LANES],
}

impl Bucket {
    /// A bit for each lane that holds `tag`.
    #[inline(always)]
    fn lanes_with(&self, tag: Tag) -> u64 {
        dispatch!(Isa::baseline(), simd => u32x8::load_array_ref(simd, &self.tags).simd_eq(tag).to_bitmask())
    }

    #[inline(always)]
    fn has_room(&self) -> bool {
        self.tags[LANES - 1] == VACANT
    }
}

/// Where a new item goes.
struct Vacancy {
    bucket: usize,
    lane: usize,
}

/// Maps hashes to positions, which are handed out in order from 0.
///
/// ```
/// let mut index = breadth_core::index::Index::default();
/// let mut words = Vec::new();
/// for word in ["to", "be", "or", "not", "to", "be"] {
///     let poor_hash = word.len() as u64;
///     if index.find_or_add(poor_hash, |position| words[position as usize] == word).is_none() {
///         words.push(word);
///     }
/// }
/// assert_eq!(words, ["to", "be", "or", "not"]);
/// ```
pub struct Index {
    /// Their number is a power of two.
    buckets: Vec<Bucket>,
    len: u32,
}

impl Default for Index {
    fn default() -> Self {
        Self { buckets: vec![Bucket::zeroed(); FEWEST_BUCKETS], len: 0 }
    }
}

impl fmt::Debug for Index {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Index").field("len", &self.len).finish_non_exhaustive()
    }
}

impl Index {
    /// The most items that an index can hold.
    pub const CAPACITY: u32 = u32::MAX - 1;

    /// An index that holds `items` without growing.
    pub fn with_capacity(items: usize) -> Self {
        let bucket_count = items.div_ceil(ITEMS_PER_BUCKET).next_power_of_two().max(FEWEST_BUCKETS);
        Self { buckets: filled(bucket_count, Bucket::zeroed()), len: 0 }
    }

    /// The bucket where a look-up of `tag` begins. Scaling the tag, instead of masking it, keeps
    /// buckets in order when the table doubles.
    #[inline(always)]
    fn home(&self, tag: Tag) -> usize {
        ((u64::from(tag) * self.buckets.len() as u64) >> Tag::BITS) as usize
    }

    /// Starts loading the bucket where a look-up of `hash` begins.
    #[inline(always)]
    pub fn prefetch(&self, hash: u64) {
        prefetch(&self.buckets, self.home(tag_of(hash)));
    }

    /// Without a branch, what is nearly always the position of the item with this hash, or [`NONE`].
    #[inline(always)]
    pub fn guess(&self, hash: u64) -> u32 {
        let tag = tag_of(hash);
        let bucket = &self.buckets[self.home(tag)];
        let lanes = bucket.lanes_with(tag);
        let first_match = bucket.positions[lanes.trailing_zeros() as usize % LANES];
        hint::select_unpredictable(lanes == 0, NONE, first_match)
    }

    /// The position of the item with this hash that passes `matches`.
    #[inline(always)]
    pub fn find(&self, hash: u64, matches: impl FnMut(u32) -> bool) -> Option<u32> {
        self.probe(tag_of(hash), matches).ok()
    }

    /// As [`Self::find`], but gives an unknown item the next position, and then returns `None`.
    #[inline(always)]
    pub fn find_or_add(&mut self, hash: u64, matches: impl FnMut(u32) -> bool) -> Option<u32> {
        let tag = tag_of(hash);
        let vacancy = match self.probe(tag, matches) {
            Ok(position) => return Some(position),
            Err(vacancy) => vacancy,
        };
        assert!(self.len < Self::CAPACITY, "an index holds fewer than 2^32 items");
        self.put(vacancy, tag, self.len);
        self.len += 1;
        if self.len as usize > self.buckets.len() * ITEMS_PER_BUCKET {
            self.grow();
        }
        None
    }

    /// The position of the match, or else where it belongs.
    #[inline(always)]
    fn probe(&self, tag: Tag, mut matches: impl FnMut(u32) -> bool) -> Result<u32, Vacancy> {
        let mut at = self.home(tag);
        loop {
            let bucket = &self.buckets[at];
            for lane in ones(bucket.lanes_with(tag)) {
                let position = bucket.positions[lane as usize % LANES];
                if matches(position) {
                    return Ok(position);
                }
            }
            if bucket.has_room() {
                let lane = bucket.lanes_with(VACANT).trailing_zeros() as usize;
                return Err(Vacancy { bucket: at, lane });
            }
            at = (at + 1) & (self.buckets.len() - 1);
        }
    }

    #[inline(always)]
    fn put(&mut self, vacancy: Vacancy, tag: Tag, position: u32) {
        let bucket = &mut self.buckets[vacancy.bucket];
        bucket.tags[vacancy.lane % LANES] = tag;
        bucket.positions[vacancy.lane % LANES] = position;
    }

    #[cold]
    fn grow(&mut self) {
        /// The lanes of this many buckets have a bit each in one word, and so share one loop.
        const GROUP: usize = WORD_BITS / LANES;
        let bucket_count = self.buckets.len() * 2;
        // Counting spares each item a wait for the one just written to its bucket.
        let mut used_lanes = vec![0u8; bucket_count];
        let old_buckets = mem::replace(&mut self.buckets, filled(bucket_count, Bucket::zeroed()));
        for group in old_buckets.chunks(GROUP) {
            let mut vacant = 0;
            for bucket in group.iter().rev() {
                vacant = (vacant << LANES) | bucket.lanes_with(VACANT);
            }
            for bit in ones(!vacant) {
                let old_bucket = &group[bit as usize / LANES];
                let tag = old_bucket.tags[bit as usize % LANES];
                let position = old_bucket.positions[bit as usize % LANES];
                let mut at = self.home(tag);
                while usize::from(used_lanes[at]) == LANES {
                    at = (at + 1) % bucket_count;
                }
                self.put(Vacancy { bucket: at, lane: used_lanes[at].into() }, tag, position);
                used_lanes[at] += 1;
            }
        }
    }
}
