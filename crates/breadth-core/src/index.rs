//! A hash index into a list that its caller keeps.
//!
//! Open addressing with linear probing. A slot holds the high half of a hash above a position in
//! the list, so the index can grow without seeing the items. It exists beside `hashbrown` because
//! a batch of look-ups can prefetch its slots, which hides most of their cost in a large table.

use crate::memory::{prefetch, zeroed};

/// Maps hashes to positions, which are handed out in order from 0.
pub struct Index {
    /// Zero when empty, otherwise `tag << 32 | position + 1`. The length is a power of two.
    slots: Vec<u64>,
    len: u32,
}

impl Default for Index {
    fn default() -> Self {
        Self { slots: vec![0; Self::FIRST_SLOTS], len: 0 }
    }
}

impl Index {
    /// The most items that an index can hold.
    pub const CAPACITY: u32 = u32::MAX - 1;
    const FIRST_SLOTS: usize = 256;
    const TAG: u64 = !(u32::MAX as u64);

    /// Scaling the tag, instead of masking it, keeps slots in order when the table doubles.
    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        ((u128::from(hash & Self::TAG) * self.slots.len() as u128) >> 64) as usize
    }

    /// Starts loading the slot where a look-up of `hash` begins.
    #[inline(always)]
    pub fn prefetch(&self, hash: u64) {
        prefetch(&self.slots, self.home(hash));
    }

    /// The position of the item with this hash that passes `matches`.
    #[inline(always)]
    pub fn find(&self, hash: u64, matches: impl FnMut(u32) -> bool) -> Option<u32> {
        self.probe(hash, matches).ok()
    }

    /// As [`Self::find`], but gives an unknown item the next position, and then returns `None`.
    #[inline(always)]
    pub fn find_or_add(&mut self, hash: u64, matches: impl FnMut(u32) -> bool) -> Option<u32> {
        let vacant = match self.probe(hash, matches) {
            Ok(position) => return Some(position),
            Err(vacant) => vacant,
        };
        assert!(self.len < Self::CAPACITY, "an index holds fewer than 2^32 items");
        self.len += 1;
        self.slots[vacant] = hash & Self::TAG | u64::from(self.len);
        if self.len as usize * 8 > self.slots.len() * 5 {
            self.grow();
        }
        None
    }

    /// The position of the match, or else the empty slot where it belongs.
    #[inline(always)]
    fn probe(&self, hash: u64, mut matches: impl FnMut(u32) -> bool) -> Result<u32, usize> {
        let mut at = self.home(hash);
        loop {
            let slot = self.slots[at];
            if slot == 0 {
                return Err(at);
            }
            if (slot ^ hash) & Self::TAG == 0 && matches(slot as u32 - 1) {
                return Ok(slot as u32 - 1);
            }
            at = (at + 1) & (self.slots.len() - 1);
        }
    }

    #[cold]
    fn grow(&mut self) {
        let larger = zeroed(self.slots.len() * 2);
        for slot in std::mem::replace(&mut self.slots, larger) {
            if slot != 0
                && let Err(vacant) = self.probe(slot, |_| false)
            {
                self.slots[vacant] = slot;
            }
        }
    }
}
