//! Builds sorted rows from unsorted arcs, in four bytes an arc.
//!
//! Writing each arc straight to its row would miss the cache every time. Instead arcs are scattered
//! into a few thousand buckets of consecutive rows, as 32-bit keys: the row within the bucket
//! above the target. Sorting a bucket, which fits in the cache, puts both in order at once.

use std::slice;

use rayon::prelude::*;

use super::radix_sort::{DIGIT_VALUES, MOST_DIGIT_BITS, radix_sort};
use super::rows::{PADDING, Rows, TARGETS_PER_LINE};
use super::vertex::{Edge, MAX_VERTICES, Vertex};
use crate::memory::{prefetch, zeroed};

/// Each open bucket keeps a cache line busy, and 2^11 of them fit in a second-level cache.
const MOST_BUCKET_BITS: u32 = 11;
/// A small graph gets fewer buckets, so that each has about this many arcs to repay its sort.
const ARCS_PER_BUCKET: usize = 1024;
/// Fewer arcs than this do not repay a task.
const ARCS_PER_TASK: usize = 1 << 15;
/// A task that scatters keeps a cursor for every bucket, which takes this many arcs to repay.
const ARCS_PER_CURSOR: usize = 4;
/// Fewer keys than this do not repay the tables of a radix sort.
const FEWEST_RADIX_KEYS: usize = DIGIT_VALUES / 4;
/// Scratch space is larger by one part in this many, so that the next bucket is likely to fit.
const SCRATCH_SLACK: usize = 8;

/// An arc without its bucket. See [`Packing`].
type Key = u32;

/// Rows that hold each edge.
pub(super) fn directed(vertices: usize, edges: impl AsRef<[Edge]> + Sync) -> Rows {
    build(vertices, EdgeList::<_, false> { edges, vertices })
}

/// Rows that hold each edge and its reverse.
pub(super) fn undirected(vertices: usize, edges: impl AsRef<[Edge]> + Sync) -> Rows {
    build(vertices, EdgeList::<_, true> { edges, vertices })
}

/// Rows that hold the reverse of each arc.
pub(super) fn reversed(rows: &Rows) -> Rows {
    build(rows.len(), Reversed::<false>(rows))
}

/// Rows that hold each arc and its reverse.
pub(super) fn both_ways(rows: &Rows) -> Rows {
    build(rows.len(), Reversed::<true>(rows))
}

/// Arcs that can be listed twice, in parts.
trait Arcs: Sync {
    /// Their number, if each arc and its reverse count as one. It only sizes buckets and tasks.
    fn rough_count(&self) -> usize;

    /// Calls `visit` with both ends of each arc in one of `parts` parts.
    fn visit_part(&self, part: usize, parts: usize, visit: impl FnMut(Vertex, Vertex));
}

struct EdgeList<E, const BOTH_WAYS: bool> {
    edges: E,
    vertices: usize,
}

impl<E: AsRef<[Edge]> + Sync, const BOTH_WAYS: bool> Arcs for EdgeList<E, BOTH_WAYS> {
    fn rough_count(&self) -> usize {
        self.edges.as_ref().len()
    }

    #[inline(always)]
    fn visit_part(&self, part: usize, parts: usize, mut visit: impl FnMut(Vertex, Vertex)) {
        let edges = self.edges.as_ref();
        let vertices = self.vertices;
        let start = edges.len() * part / parts;
        let end = edges.len() * (part + 1) / parts;
        for &[from, to] in &edges[start..end] {
            assert!((from.max(to) as usize) < vertices, "an edge ends outside the graph");
            if from != to {
                visit(from, to);
                if BOTH_WAYS {
                    visit(to, from);
                }
            }
        }
    }
}

struct Reversed<'r, const BOTH_WAYS: bool>(&'r Rows);

impl<const BOTH_WAYS: bool> Arcs for Reversed<'_, BOTH_WAYS> {
    fn rough_count(&self) -> usize {
        self.0.arcs() as usize
    }

    #[inline(always)]
    fn visit_part(&self, part: usize, parts: usize, mut visit: impl FnMut(Vertex, Vertex)) {
        let rows = self.0;
        let start = (rows.len() * part / parts) as Vertex;
        let end = (rows.len() * (part + 1) / parts) as Vertex;
        for from in start..end {
            for &to in rows.row(from) {
                visit(to, from);
                if BOTH_WAYS {
                    visit(from, to);
                }
            }
        }
    }
}

/// How an arc is packed. The high bits of its row are its bucket. Its key is the other `row_bits`
/// bits of the row, above the `target_bits` bits of the target.
#[derive(Clone, Copy)]
struct Packing {
    target_bits: u32,
    row_bits: u32,
    buckets: usize,
}

impl Packing {
    fn new(vertices: usize, arcs: usize) -> Self {
        let target_bits = vertices.next_power_of_two().ilog2();
        let bucket_bits = (arcs / ARCS_PER_BUCKET).max(1).ilog2().min(MOST_BUCKET_BITS);
        let row_bits = target_bits.saturating_sub(bucket_bits).min(Key::BITS - target_bits);
        Self { target_bits, row_bits, buckets: vertices.div_ceil(1 << row_bits) }
    }

    fn rows_per_bucket(self) -> usize {
        1 << self.row_bits
    }

    #[inline(always)]
    fn bucket(self, from: Vertex) -> usize {
        (from >> self.row_bits) as usize
    }

    /// Shifts are in 64 bits here and below, because `target_bits` may be 32.
    #[inline(always)]
    fn key(self, from: Vertex, to: Vertex) -> Key {
        let row = from & ((1 << self.row_bits) - 1);
        (u64::from(row) << self.target_bits) as Key | to
    }

    /// The row within the bucket.
    #[inline(always)]
    fn row(self, key: Key) -> usize {
        (u64::from(key) >> self.target_bits) as usize
    }

    #[inline(always)]
    fn target(self, key: Key) -> Vertex {
        (u64::from(key) & ((1 << self.target_bits) - 1)) as Vertex
    }
}

fn build(vertices: usize, arcs: impl Arcs) -> Rows {
    assert!(vertices <= MAX_VERTICES, "too many vertices for 32-bit ids");
    let arc_count = arcs.rough_count();
    let packing = Packing::new(vertices, arc_count);
    let buckets = scatter(arcs, packing);
    into_rows(buckets, vertices, arc_count, packing)
}

struct Buckets {
    /// Bucket after bucket, and then room for the padding.
    keys: Vec<Key>,
    sizes: Vec<usize>,
}

/// Puts every arc in its bucket. Each task counts its arcs first, and so gets a share of each
/// bucket to itself.
fn scatter(arcs: impl Arcs, packing: Packing) -> Buckets {
    let arcs_per_part = ARCS_PER_TASK.max(packing.buckets * ARCS_PER_CURSOR);
    let parts = (arcs.rough_count() / arcs_per_part).clamp(1, rayon::current_num_threads());
    let count_part = |part| {
        let mut counts = vec![0; packing.buckets];
        arcs.visit_part(part, parts, |from, _| counts[packing.bucket(from)] += 1);
        counts
    };
    let counts_by_part: Vec<Vec<usize>> = (0..parts).into_par_iter().map(count_part).collect();
    let share_sizes = |bucket| counts_by_part.iter().map(move |counts| counts[bucket]);
    let sizes: Vec<usize> = (0..packing.buckets).map(|bucket| share_sizes(bucket).sum()).collect();

    let mut keys = zeroed(sizes.iter().sum::<usize>() + PADDING);
    let shares = split(&mut keys, (0..packing.buckets).flat_map(share_sizes));
    let mut cursors_by_part: Vec<Vec<_>> = Vec::from_fn(parts, |_| Vec::new());
    for (at, share) in shares.into_iter().enumerate() {
        cursors_by_part[at % parts].push(share.iter_mut());
    }
    cursors_by_part.into_par_iter().enumerate().for_each(|(part, mut cursors)| {
        arcs.visit_part(part, parts, |from, to| {
            let entry = cursors[packing.bucket(from)].next().expect("the arcs were counted");
            *entry = packing.key(from, to);
            // The processor cannot follow thousands of streams, so fetch this one's next line.
            prefetch(slice::from_ref(entry), TARGETS_PER_LINE);
        });
    });
    Buckets { keys, sizes }
}

/// Turns the keys into targets, in the same memory.
fn into_rows(buckets: Buckets, vertices: usize, arc_count: usize, packing: Packing) -> Rows {
    let Buckets { keys: mut targets, sizes } = buckets;
    let mut offsets = zeroed::<u64>(vertices + 1);
    let buckets_per_task = ARCS_PER_TASK * packing.buckets / arc_count.max(1);
    let distinct_counts: Vec<usize> = split(&mut targets, sizes.iter().copied())
        .into_par_iter()
        .zip(offsets[1..].par_chunks_mut(packing.rows_per_bucket()))
        .with_min_len(buckets_per_task)
        .map_init(Vec::new, |scratch, (keys, ends)| bucket_into_rows(keys, ends, packing, scratch))
        .collect();

    // Close the gaps that repeated arcs left.
    let mut read = 0;
    let mut written = 0;
    for (bucket, ends) in offsets[1..].chunks_mut(packing.rows_per_bucket()).enumerate() {
        if read != written {
            targets.copy_within(read..read + distinct_counts[bucket], written);
        }
        for end in ends {
            *end += written as u64;
        }
        read += sizes[bucket];
        written += distinct_counts[bucket];
    }
    targets.truncate(written);
    targets.extend([0; PADDING]);
    targets.shrink_to_fit();
    Rows::new(offsets, targets)
}

fn split<T>(mut whole: &mut [T], sizes: impl Iterator<Item = usize>) -> Vec<&mut [T]> {
    sizes.map(|size| whole.split_off_mut(..size).expect("the sizes fit")).collect()
}

/// Turns a bucket's keys into rows without repeats. Writes where each row ends, and returns
/// where the last one does.
fn bucket_into_rows(
    keys: &mut [Key],
    ends: &mut [u64],
    packing: Packing,
    scratch: &mut Vec<Key>,
) -> usize {
    let sorted = sort_into(keys, packing, scratch);
    let mut distinct = 0;
    // Wider than a key, so that it starts unlike any.
    let mut previous = u64::MAX;
    for &key in sorted {
        // A repeat is written too, and then overwritten, which takes no branch.
        keys[distinct] = packing.target(key);
        distinct += usize::from(u64::from(key) != previous);
        ends[packing.row(key)] = distinct as u64;
        previous = key.into();
    }
    // An empty row ends where the one before it does.
    let mut latest = 0;
    for end in ends {
        latest = latest.max(*end);
        *end = latest;
    }
    distinct
}

/// Sorts a bucket's keys into `scratch`. Edges that came in order, as in many files, need only
/// the pass that parts the rows.
fn sort_into<'s>(keys: &mut [Key], packing: Packing, scratch: &'s mut Vec<Key>) -> &'s [Key] {
    const FULL_PASSES: usize = Key::BITS.div_ceil(MOST_DIGIT_BITS) as usize;
    if scratch.len() < keys.len() {
        *scratch = zeroed(keys.len() + keys.len() / SCRATCH_SLACK);
    }
    let sorted = &mut scratch[..keys.len()];
    let suits_radix = (FEWEST_RADIX_KEYS..=u32::MAX as usize).contains(&keys.len());
    if !suits_radix || keys.is_sorted() {
        sorted.copy_from_slice(keys);
        sorted.sort_unstable();
    } else if packing.row_bits <= MOST_DIGIT_BITS && each_row_ascends(keys, packing) {
        radix_sort::<1>(keys, sorted, packing.target_bits, packing.row_bits);
    } else {
        let digit_bits = (packing.row_bits + packing.target_bits).div_ceil(FULL_PASSES as u32);
        radix_sort::<FULL_PASSES>(keys, sorted, 0, digit_bits);
    }
    sorted
}

/// Whether the keys of each row are in order, in a bucket of at most [`DIGIT_VALUES`] rows.
fn each_row_ascends(keys: &[Key], packing: Packing) -> bool {
    let mut latest_by_row = [0; DIGIT_VALUES];
    for &key in keys {
        let latest = &mut latest_by_row[packing.row(key) % DIGIT_VALUES];
        if key < *latest {
            return false;
        }
        *latest = key;
    }
    true
}
