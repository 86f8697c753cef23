//! The names of a graph's vertices, in vertex order, and the way back from a name.

use std::borrow::Cow;
use std::fmt::{self, NumBuffer};
use std::hash::{BuildHasher, Hasher};
use std::ops::Range;
use std::sync::LazyLock;

use breadth_core::NONE;
use breadth_core::graph::Vertex;
use breadth_core::index::Index;
use breadth_core::memory::{prefetch, reserve};
use foldhash::fast::RandomState;
use rayon::prelude::*;

use crate::name::{Name, plain_number};

/// The distinct names of a graph's vertices, in vertex order.
///
/// ```
/// use breadth_io::{Name, Names};
///
/// let names = Names::of_texts(["ash", "birch"]).expect("they differ");
/// assert_eq!(names.find(Name::Text("birch")), Some(1));
/// ```
#[non_exhaustive]
pub enum Names {
    /// Ascending.
    #[non_exhaustive]
    Numbers(Vec<u32>),
    /// In any order.
    #[non_exhaustive]
    Texts(Interner),
}

impl fmt::Debug for Names {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Names").field("len", &self.len()).finish_non_exhaustive()
    }
}

/// How [`Names`] lie in memory, and in a saved file.
#[derive(Debug)]
pub enum NameArrays<'n> {
    /// Ascending numbers.
    Numbers(&'n [u32]),
    /// Texts end to end.
    Texts {
        /// All of them.
        text: &'n str,
        /// Where each ends.
        ends: Cow<'n, [u64]>,
    },
}

impl Names {
    /// The names 0 to `count - 1`.
    pub fn numbered(count: usize) -> Self {
        Self::Numbers((0..count as u32).collect())
    }

    /// These names, if none repeats.
    pub fn of_texts<'t>(texts: impl IntoIterator<Item = &'t str, IntoIter: Clone>) -> Option<Self> {
        let texts = texts.into_iter();
        let numbers: Option<Vec<_>> =
            texts.clone().map(|text| plain_number(text.as_bytes())).collect();
        match numbers.filter(|numbers| numbers.is_sorted_by(|a, b| a < b)) {
            Some(numbers) => Some(Self::Numbers(numbers)),
            None => Interner::of_distinct(texts.collect()).ok().map(Self::Texts),
        }
    }

    /// The inverse of [`Self::arrays`], if the arrays are sound.
    pub fn of_arrays(arrays: NameArrays) -> Option<Self> {
        match arrays {
            NameArrays::Numbers(numbers) => {
                numbers.is_sorted_by(|a, b| a < b).then(|| Self::Numbers(numbers.to_vec()))
            }
            NameArrays::Texts { text, ends } => {
                Interner::of_distinct(Texts::of_parts(text, &ends)?).ok().map(Self::Texts)
            }
        }
    }

    /// The names as plain arrays.
    pub fn arrays(&self) -> NameArrays<'_> {
        match self {
            Self::Numbers(numbers) => NameArrays::Numbers(numbers),
            Self::Texts(interner) => {
                let (text, ends) = interner.texts.parts();
                NameArrays::Texts { text, ends: ends.into() }
            }
        }
    }

    /// Their number.
    #[inline]
    pub fn len(&self) -> usize {
        match self {
            Self::Numbers(numbers) => numbers.len(),
            Self::Texts(interner) => interner.texts.len(),
        }
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The name of `vertex`.
    #[inline(always)]
    pub fn get(&self, vertex: Vertex) -> Name<'_> {
        match self {
            Self::Numbers(numbers) => Name::Number(numbers[vertex as usize]),
            Self::Texts(interner) => Name::Text(interner.texts.get(vertex as usize)),
        }
    }

    /// The vertex whose name displays as `name` does.
    #[inline]
    pub fn find(&self, name: Name) -> Option<Vertex> {
        match (self, name) {
            (Self::Numbers(numbers), Name::Number(number)) => position_of(number, numbers),
            (Self::Numbers(numbers), _) => {
                position_of(plain_number(name.text().as_bytes())?, numbers)
            }
            (Self::Texts(interner), Name::Number(number)) => {
                interner.find(number.format_into(&mut NumBuffer::new()))
            }
            (Self::Texts(interner), _) => interner.find(&name.text()),
        }
    }

    /// Whether every name is an integer, written the one plain way.
    pub fn are_integers(&self) -> bool {
        match self {
            Self::Numbers(_) => true,
            Self::Texts(interner) => {
                interner.texts.iter().all(|text| Name::Text(text).is_integer())
            }
        }
    }

    /// Whether some name starts with `mark`, which is no digit.
    pub fn any_starts_with(&self, mark: char) -> bool {
        match self {
            Self::Numbers(_) => false,
            Self::Texts(interner) => interner.texts.iter().any(|text| text.starts_with(mark)),
        }
    }

    /// A few names that a person who typed `wanted` may have meant, the likeliest first.
    pub fn near(&self, wanted: &str) -> Vec<Name<'_>> {
        const MOST: usize = 3;
        let wanted = wanted.trim().to_lowercase();
        let mut near: Vec<(usize, Vertex)> = match self {
            Self::Numbers(numbers) => {
                let Ok(wanted) = wanted.parse::<f64>() else { return Vec::new() };
                let at = numbers.partition_point(|&number| f64::from(number) < wanted);
                let gap =
                    |at: usize| ((f64::from(numbers[at]) - wanted).abs() as usize, at as Vertex);
                (at.saturating_sub(1)..numbers.len().min(at + 1)).map(gap).collect()
            }
            Self::Texts(interner) => (0..self.len())
                .into_par_iter()
                .filter_map(|at| {
                    Some((typing_distance(&wanted, interner.texts.get(at))?, at as Vertex))
                })
                .collect(),
        };
        near.sort_unstable();
        near.iter().take(MOST).map(|&(_, vertex)| self.get(vertex)).collect()
    }
}

/// Where `number` is among ascending `numbers`. Ids tend to be spread evenly, so a few guesses by
/// proportion come near it with fewer cache misses than halving would.
#[inline]
fn position_of(number: u32, numbers: &[u32]) -> Option<Vertex> {
    const NEAR: usize = 16;
    if numbers.last().is_some_and(|&last| last as usize + 1 == numbers.len() && number <= last) {
        return Some(number);
    }
    let (mut at, last) = (0, numbers.len().checked_sub(1)?);
    let density = last as f64 / f64::from(numbers[last] - numbers[0]);
    for _ in 0..4 {
        at = ((at as f64 + (f64::from(number) - f64::from(numbers[at])) * density) as usize)
            .min(last);
        if numbers[at] == number {
            return Some(at as Vertex);
        }
    }
    let first = at.saturating_sub(NEAR);
    let near = numbers[first..=last.min(at + NEAR)].binary_search(&number).map(|at| first + at);
    Some(near.or_else(|_| numbers.binary_search(&number)).ok()? as Vertex)
}

/// How far `name` is from `wanted`, which is in lower case, if it is near enough to offer.
fn typing_distance(wanted: &str, name: &str) -> Option<usize> {
    const LONGEST_COMPARED: usize = 200;
    if wanted.parse::<f64>().is_ok_and(|number| name.parse() == Ok(number)) {
        return Some(0);
    }
    let slips = (wanted.len() / 3).clamp(1, 3);
    let name = name.to_lowercase();
    let comparable = name.len().abs_diff(wanted.len()) <= slips && name.len() <= LONGEST_COMPARED;
    let distance =
        comparable.then(|| strsim::osa_distance(wanted, &name)).filter(|&found| found <= slips);
    distance.or_else(|| (wanted.len() >= 3 && name.contains(wanted)).then_some(slips + name.len()))
}

/// Many strings in one allocation.
pub(crate) struct Texts {
    text: String,
    /// Where each string starts, then where the last one ends.
    bounds: Vec<usize>,
}

impl Default for Texts {
    fn default() -> Self {
        Self { text: String::new(), bounds: vec![0] }
    }
}

impl<'t> FromIterator<&'t str> for Texts {
    fn from_iter<I: IntoIterator<Item = &'t str>>(strings: I) -> Self {
        let mut texts = Self::default();
        strings.into_iter().for_each(|text| texts.push("", text));
        texts
    }
}

impl Texts {
    /// The strings of `text` that end at `ends`, if those ascend to its end between characters.
    pub(crate) fn of_parts(text: &str, ends: &[u64]) -> Option<Self> {
        let bounds: Vec<_> = [0].iter().chain(ends).map(|&end| end as usize).collect();
        let fits = bounds.is_sorted()
            && bounds.last() == Some(&text.len())
            && bounds.iter().all(|&end| text.is_char_boundary(end));
        fits.then(|| Self { text: text.to_owned(), bounds })
    }

    /// The inverse of [`Self::of_parts`].
    pub(crate) fn parts(&self) -> (&str, Vec<u64>) {
        (&self.text, self.bounds[1..].iter().map(|&end| end as u64).collect())
    }

    pub(crate) fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    /// The bytes of all strings together.
    pub(crate) fn size(&self) -> usize {
        self.text.len()
    }

    #[inline(always)]
    fn span(&self, at: usize) -> Range<usize> {
        self.bounds[at]..self.bounds[at + 1]
    }

    #[inline(always)]
    pub(crate) fn get(&self, at: usize) -> &str {
        &self.text[self.span(at)]
    }

    #[inline(always)]
    fn bytes(&self, at: usize) -> &[u8] {
        &self.text.as_bytes()[self.span(at)]
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.len()).map(|at| self.get(at))
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, prefix: &str, text: &str) {
        if !prefix.is_empty() {
            self.text.push_str(prefix);
        }
        self.text.push_str(text);
        reserve(&mut self.bounds, 1);
        self.bounds.push(self.text.len());
    }

    pub(crate) fn clear(&mut self) {
        self.text.clear();
        self.bounds.truncate(1);
    }
}

/// Distinct strings, numbered in order of first appearance.
#[derive(Default)]
pub struct Interner {
    pub(crate) texts: Texts,
    index: Index,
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
        let (mut index, mut hashes) = (Index::with_capacity(texts.len()), [0; GROUP]);
        for first in (0..texts.len()).step_by(GROUP) {
            for (at, hashed) in (first..texts.len()).zip(&mut hashes) {
                *hashed = hash(texts.bytes(at));
                index.prefetch(*hashed);
            }
            for (at, &hash) in (first..texts.len()).zip(&hashes) {
                if index
                    .find_or_add(hash, |known| texts.bytes(known as usize) == texts.bytes(at))
                    .is_some()
                {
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
    pub(crate) fn find_all(&self, names: &Texts, ids: &mut [Vertex]) {
        let mut hashes = [0; GROUP];
        for (first, ids) in (0..).step_by(GROUP).zip(ids.chunks_mut(GROUP)) {
            for (at, hashed) in (first..names.len()).zip(&mut hashes) {
                *hashed = hash(names.bytes(at));
                self.index.prefetch(*hashed);
            }
            for (id, &hash) in ids.iter_mut().zip(&hashes) {
                *id = self.index.guess(hash);
                prefetch(&self.texts.bounds, *id as usize);
            }
            for &start in ids.iter().filter_map(|&id| self.texts.bounds.get(id as usize)) {
                prefetch(self.texts.text.as_bytes(), start);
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
                ids[at] = known.unwrap_or_else(|| {
                    self.texts.push("", name);
                    self.texts.len() as Vertex - 1
                });
            }
        }
    }
}

#[test]
fn a_number_is_found_however_the_numbers_are_spread() {
    let spreads: [fn(u32) -> u32; 4] =
        [|at| at, |at| 3 * at + 7, |at| at * at, |at| at + at / 150 * 100_000];
    for (spread, count) in
        spreads.into_iter().flat_map(|spread| [0, 1, 2, 400].map(|count| (spread, count)))
    {
        let numbers: Vec<_> = (0..count).map(spread).collect();
        for number in (0..410).flat_map(|at| [spread(at), spread(at) + 1]) {
            assert_eq!(
                position_of(number, &numbers),
                numbers.binary_search(&number).ok().map(|at| at as Vertex)
            );
        }
    }
}
