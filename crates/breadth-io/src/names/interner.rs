//! A hash table from a name to its number. The index holds only numbers, and the names lie in order.

use std::hash::{BuildHasher, Hasher};
use std::sync::LazyLock;

use breadth_core::NONE;
use breadth_core::graph::Vertex;
use breadth_core::index::Index;
use foldhash::fast::RandomState;

use super::texts::Texts;

/// Distinct strings, numbered in order of first appearance.
#[derive(Default)]
pub struct Interner {
    pub(crate) texts: Texts,
    index: Index,
}

impl std::fmt::Debug for Interner {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Interner").field("len", &self.texts.len()).finish_non_exhaustive()
    }
}

/// Look-ups go in groups, so that their cache misses overlap.
const GROUP: usize = 64;

#[inline(always)]
fn hash(name: &[u8]) -> u64 {
    static SEED: LazyLock<RandomState> = LazyLock::new(RandomState::default);
    let mut hasher = SEED.build_hasher();
    hasher.write(name);
    hasher.finish()
}

impl Interner {
    /// The error is the position of the first repeat.
    pub(crate) fn of_distinct(texts: Texts) -> Result<Self, usize> {
        let mut index = Index::with_capacity(texts.len());
        let mut hashes = [0; GROUP];
        for first in (0..texts.len()).step_by(GROUP) {
            for (at, hashed) in (first..texts.len()).zip(&mut hashes) {
                *hashed = hash(texts.bytes(at));
                index.prefetch(*hashed);
            }
            for (at, &hash) in (first..texts.len()).zip(&hashes) {
                let is_same = |known| texts.bytes(known as usize) == texts.bytes(at);
                if index.find_or_add(hash, is_same).is_some() {
                    return Err(at);
                }
            }
        }
        Ok(Self { texts, index })
    }

    pub(crate) fn find(&self, name: &str) -> Option<Vertex> {
        self.find_hashed(name.as_bytes(), hash(name.as_bytes()))
    }

    #[inline(always)]
    fn find_hashed(&self, name: &[u8], hash: u64) -> Option<Vertex> {
        self.index.find(hash, |known| self.texts.bytes(known as usize) == name)
    }

    /// Sets `ids` to the number of each of `names`, or to [`NONE`] where it is unknown.
    ///
    /// A look-up reads the index, then the bounds, then the text. Each pass over a group starts the
    /// loads that the next pass needs.
    pub(crate) fn find_all(&self, names: &Texts, ids: &mut [Vertex]) {
        let mut hashes = [0; GROUP];
        for (first, ids) in (0..).step_by(GROUP).zip(ids.chunks_mut(GROUP)) {
            for (at, hashed) in (first..names.len()).zip(&mut hashes) {
                *hashed = hash(names.bytes(at));
                self.index.prefetch(*hashed);
            }
            for (id, &hash) in ids.iter_mut().zip(&hashes) {
                *id = self.index.guess(hash);
                self.texts.prefetch_bounds(*id as usize);
            }
            for &id in ids.iter() {
                self.texts.prefetch_text(id as usize);
            }
            for ((at, id), &hash) in (first..).zip(ids).zip(&hashes) {
                if *id == NONE || self.texts.bytes(*id as usize) != names.bytes(at) {
                    *id = self.find_hashed(names.bytes(at), hash).unwrap_or(NONE);
                }
            }
        }
    }

    /// Numbers each of `names` whose entry in `ids` is [`NONE`], adding those that are new.
    pub(crate) fn add_missing(&mut self, names: &Texts, ids: &mut [Vertex]) {
        let mut missing = Vec::with_capacity(GROUP);
        let mut at = 0;
        while at < ids.len() {
            while at < ids.len() && missing.len() < GROUP {
                if ids[at] == NONE {
                    let hash = hash(names.bytes(at));
                    self.index.prefetch(hash);
                    missing.push((at, hash));
                }
                at += 1;
            }
            for (at, hash) in missing.drain(..) {
                let name = names.get(at);
                let known = self
                    .index
                    .find_or_add(hash, |known| self.texts.bytes(known as usize) == name.as_bytes());
                ids[at] = match known {
                    Some(id) => id,
                    None => {
                        self.texts.push("", name);
                        self.texts.len() as Vertex - 1
                    }
                };
            }
        }
    }
}
