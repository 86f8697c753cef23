//! A set of the sources of one pass, in one cache line.

use fearless_simd::{prelude::*, u64x8};

use crate::bitmap;

/// The words of a cache line.
pub(super) const WORDS: usize = 8;
pub(super) const SOURCES_PER_PASS: usize = 64 * WORDS;

/// The position of a source among those of its pass.
pub(super) type SourceIndex = usize;

/// A bit for each source.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(align(64))]
pub(super) struct SourceSet(pub(super) [u64; WORDS]);

impl SourceSet {
    pub(super) fn only(source: SourceIndex) -> Self {
        let mut set = Self::default();
        bitmap::insert(&mut set.0, source as u32);
        set
    }

    #[inline(always)]
    pub(super) fn from_vector<S: Simd>(vector: u64x8<S>) -> Self {
        Self(vector.to_array())
    }

    #[inline(always)]
    pub(super) fn load<S: Simd>(&self, simd: S) -> u64x8<S> {
        u64x8::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub(super) fn store<S: Simd>(&mut self, vector: u64x8<S>) {
        vector.store_slice(&mut self.0);
    }

    #[inline(always)]
    pub(super) fn count(&self) -> u64 {
        self.0.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    #[inline(always)]
    pub(super) fn add_all(&mut self, other: &Self) {
        for (word, more) in self.0.iter_mut().zip(&other.0) {
            *word |= more;
        }
    }

    pub(super) fn contains(&self, source: SourceIndex) -> bool {
        bitmap::contains(&self.0, source as u32)
    }
}

/// Whether a set in a vector has any member.
#[inline(always)]
pub(super) fn any<S: Simd>(set: u64x8<S>) -> bool {
    set.simd_ne(0).any_true()
}
