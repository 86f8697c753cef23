//! Builds sorted rows from unsorted arcs, in four bytes an arc.
//!
//! Writing each arc straight to its row would miss the cache every time. Instead arcs are dealt
//! into a few thousand buckets of consecutive rows, as 32-bit keys: the row within the bucket
//! above the target. Sorting a bucket, which fits in the cache, puts both in order at once.

use rayon::prelude::*;

use super::rows::{PADDING, Rows};
use super::{Edge, Graph, Vertex};
use crate::memory::{prefetch, zeroed};

/// Each open bucket keeps a cache line busy, and 2^11 of them fit in a second-level cache.
const BUCKET_BITS: u32 = 11;
/// The values of one digit of the radix sort.
const DIGITS: usize = 1 << 11;
/// Fewer arcs than this do not repay a task.
const ARCS_PER_TASK: usize = 1 << 15;

/// Rows that hold each edge, and with `BOTH` its reverse too.
pub(super) fn from_edges<const BOTH: bool>(
    vertices: usize,
    edges: impl AsRef<[Edge]> + Sync,
) -> Rows {
    assert!(vertices <= Graph::MAX_VERTICES, "too many vertices for 32-bit ids");
    let count = edges.as_ref().len();
    build(vertices, count, EdgeList::<_, BOTH> { edges, vertices })
}

/// Rows that hold the reverse of each arc, and with `BOTH` the arc itself too.
pub(super) fn reversed<const BOTH: bool>(rows: &Rows) -> Rows {
    build(rows.len(), rows.arcs() as usize, Reversed::<BOTH>(rows))
}

/// Arcs that can be listed twice, in parts.
trait Arcs: Sync {
    fn each(&self, part: usize, parts: usize, visit: impl FnMut(Vertex, Vertex));
}

struct EdgeList<E, const BOTH: bool> {
    edges: E,
    vertices: usize,
}

impl<E: AsRef<[Edge]> + Sync, const BOTH: bool> Arcs for EdgeList<E, BOTH> {
    #[inline(always)]
    fn each(&self, part: usize, parts: usize, mut visit: impl FnMut(Vertex, Vertex)) {
        let (edges, vertices) = (self.edges.as_ref(), self.vertices);
        for &[from, to] in &edges[edges.len() * part / parts..edges.len() * (part + 1) / parts] {
            assert!((from.max(to) as usize) < vertices, "an edge ends outside the graph");
            if from != to {
                visit(from, to);
                if BOTH {
                    visit(to, from);
                }
            }
        }
    }
}

struct Reversed<'r, const BOTH: bool>(&'r Rows);

impl<const BOTH: bool> Arcs for Reversed<'_, BOTH> {
    #[inline(always)]
    fn each(&self, part: usize, parts: usize, mut visit: impl FnMut(Vertex, Vertex)) {
        let bound = |part| (self.0.len() * part / parts) as Vertex;
        for from in bound(part)..bound(part + 1) {
            for &to in self.0.row(from) {
                visit(to, from);
                if BOTH {
                    visit(from, to);
                }
            }
        }
    }
}

/// How an arc is packed into a bucket and a key.
#[derive(Clone, Copy)]
struct Packing {
    target_bits: u32,
    row_bits: u32,
    buckets: usize,
}

impl Packing {
    fn new(vertices: usize, arcs: usize) -> Self {
        let target_bits = vertices.next_power_of_two().ilog2();
        let bucket_bits = (arcs / 1024).max(1).ilog2().min(BUCKET_BITS);
        let row_bits = target_bits.saturating_sub(bucket_bits).min(32 - target_bits);
        Self { target_bits, row_bits, buckets: vertices.div_ceil(1 << row_bits) }
    }

    #[inline(always)]
    fn bucket(self, from: Vertex) -> usize {
        (from >> self.row_bits) as usize
    }

    #[inline(always)]
    fn key(self, from: Vertex, to: Vertex) -> u32 {
        (u64::from(from & ((1 << self.row_bits) - 1)) << self.target_bits) as u32 | to
    }

    /// The row within the bucket, and the target.
    #[inline(always)]
    fn unpack(self, key: u32) -> (usize, Vertex) {
        let key = u64::from(key);
        ((key >> self.target_bits) as usize, (key & ((1 << self.target_bits) - 1)) as Vertex)
    }
}

fn build(vertices: usize, count: usize, arcs: impl Arcs) -> Rows {
    let packing = Packing::new(vertices, count);
    let (mut targets, sizes) = deal(arcs, count, packing);

    let mut offsets = zeroed::<u64>(vertices + 1);
    let kept: Vec<usize> = split(&mut targets, sizes.iter().copied())
        .into_par_iter()
        .zip(offsets[1..].par_chunks_mut(1 << packing.row_bits))
        .with_min_len(ARCS_PER_TASK * packing.buckets / count.max(1))
        .map_init(Vec::new, |spare, (keys, ends)| settle(keys, ends, packing, spare))
        .collect();

    // Close the gaps that repeated arcs left.
    let (mut read, mut written) = (0, 0);
    for (bucket, ends) in offsets[1..].chunks_mut(1 << packing.row_bits).enumerate() {
        if read != written {
            targets.copy_within(read..read + kept[bucket], written);
        }
        ends.iter_mut().for_each(|end| *end += written as u64);
        read += sizes[bucket];
        written += kept[bucket];
    }
    targets.truncate(written);
    targets.extend([0; PADDING]);
    targets.shrink_to_fit();
    Rows::new(offsets, targets)
}

/// The keys of all arcs, bucket after bucket, and the size of each bucket.
fn deal(arcs: impl Arcs, count: usize, packing: Packing) -> (Vec<u32>, Vec<usize>) {
    let parts =
        (count / ARCS_PER_TASK.max(packing.buckets * 4)).clamp(1, rayon::current_num_threads());
    let count_part = |part| {
        let mut counts = vec![0; packing.buckets];
        arcs.each(part, parts, |from, _| counts[packing.bucket(from)] += 1);
        counts
    };
    let counts: Vec<Vec<usize>> = (0..parts).into_par_iter().map(count_part).collect();
    let shares = |bucket| counts.iter().map(move |counts| counts[bucket]);
    let sizes: Vec<usize> = (0..packing.buckets).map(|bucket| shares(bucket).sum()).collect();

    let mut keys = zeroed(sizes.iter().sum::<usize>() + PADDING);
    let mut cursors: Vec<Vec<_>> = (0..parts).map(|_| Vec::new()).collect();
    for (at, share) in
        split(&mut keys, (0..packing.buckets).flat_map(shares)).into_iter().enumerate()
    {
        cursors[at % parts].push(share.iter_mut());
    }
    cursors.into_par_iter().enumerate().for_each(|(part, mut cursors)| {
        arcs.each(part, parts, |from, to| {
            let slot = cursors[packing.bucket(from)].next().expect("the arcs were counted");
            *slot = packing.key(from, to);
            prefetch(std::slice::from_ref(slot), 16);
        });
    });
    (keys, sizes)
}

fn split<T>(mut whole: &mut [T], sizes: impl Iterator<Item = usize>) -> Vec<&mut [T]> {
    sizes.map(|size| whole.split_off_mut(..size).expect("the sizes fit")).collect()
}

/// Turns a bucket's keys into rows without repeats. Writes where each row ends, and returns
/// where the last one does.
fn settle(keys: &mut [u32], ends: &mut [u64], packing: Packing, spare: &mut Vec<u32>) -> usize {
    let (mut kept, mut previous) = (0, u64::MAX);
    let sorted = sort_into(keys, packing, spare);
    for &key in sorted {
        let (row, target) = packing.unpack(key);
        keys[kept] = target;
        kept += usize::from(u64::from(key) != previous);
        ends[row] = kept as u64;
        previous = key.into();
    }
    let mut latest = 0;
    for end in ends {
        latest = latest.max(*end);
        *end = latest;
    }
    kept
}

/// Sorts a bucket's keys into `spare`, by radix: three passes, lowest digit first. Edges that came
/// in order, as in many files, need only the pass that parts the rows.
fn sort_into<'s>(keys: &mut [u32], packing: Packing, spare: &'s mut Vec<u32>) -> &'s [u32] {
    if spare.len() < keys.len() {
        *spare = zeroed(keys.len() + keys.len() / 8);
    }
    let spare = &mut spare[..keys.len()];
    if keys.len() < DIGITS / 4 || u32::try_from(keys.len()).is_err() || keys.is_sorted() {
        spare.copy_from_slice(keys);
        spare.sort_unstable();
        return spare;
    }
    let mut latest = [0; DIGITS];
    let ascends_in_row =
        |&key: &u32| std::mem::replace(&mut latest[packing.unpack(key).0 % DIGITS], key) <= key;
    if packing.row_bits <= DIGITS.ilog2() && keys.iter().all(ascends_in_row) {
        radix::<1>(keys, spare, packing.target_bits, packing.row_bits);
    } else {
        radix::<3>(keys, spare, 0, (packing.row_bits + packing.target_bits).div_ceil(3));
    }
    spare
}

/// Sorts by an odd number of digits, which have `width` bits each and start at bit `low`.
fn radix<'k, const PASSES: usize>(
    mut from: &'k mut [u32],
    mut to: &'k mut [u32],
    low: u32,
    width: u32,
) {
    let digit = |key: u32, pass: usize| {
        (key.wrapping_shr(low + pass as u32 * width) & ((1 << width) - 1)) as usize % DIGITS
    };
    let mut starts = [[0u32; DIGITS]; PASSES];
    for &key in &*from {
        (0..PASSES).for_each(|pass| starts[pass][digit(key, pass)] += 1);
    }
    for (pass, starts) in starts.iter_mut().enumerate() {
        let mut total = 0;
        for start in &mut starts[..1 << width] {
            total += std::mem::replace(start, total);
        }
        for &key in &*from {
            let start = &mut starts[digit(key, pass)];
            to[*start as usize] = key;
            *start += 1;
        }
        (from, to) = (to, from);
    }
}
