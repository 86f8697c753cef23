//! The top-down step: every vertex of the frontier claims its open neighbours.
//!
//! The first to claim a vertex, in frontier order, is its parent. To share a wide level between
//! threads, each takes a range of the *targets* and reads that part of every row. No two touch the
//! same vertex, so there are no atomics and the parents are those that one thread would find.
#![allow(unsafe_code)]

use fearless_simd::{Level, Simd, dispatch};
use rayon::prelude::*;

use super::Vertex;
use super::rows::{FAR, Rows};
use super::trail::{Found, Sweep};
use crate::bitmap;
use crate::simd::gather_bits;

/// Claims that a thread gathers before it writes their parents, which then miss the cache together.
const BATCH: usize = 1024;
/// Every thread finds its part of every row, which pays only if a part holds this many arcs.
const ARCS_PER_PART: u64 = 8;

/// Closes the vertices of `row` and writes those that were open to `queue` from `end` on.
/// Returns the new end. Whether a vertex is open is a coin toss, so nothing branches on it.
///
/// # Safety
/// `closed` must have a bit for each vertex of `row` less `first`, and `queue` must have room
/// after `end` for one more than the open vertices of `row`.
#[inline(always)]
pub(super) unsafe fn claim(
    row: &[Vertex],
    parent: Vertex,
    (closed, first): (&mut [u64], Vertex),
    queue: &mut [Found],
    mut end: usize,
) -> usize {
    for &vertex in row {
        // SAFETY: both indices are in bounds by the caller's promise.
        unsafe {
            let word = closed.get_unchecked_mut((vertex - first) as usize / 64);
            *queue.get_unchecked_mut(end) = Found { vertex, parent };
            end += (!*word >> (vertex % 64) & 1) as usize;
            *word |= 1 << (vertex % 64);
        }
    }
    end
}

/// As [`claim`], but passes over the closed vertices of a long row 16 at a time.
///
/// # Safety
/// As for [`claim`].
#[inline(always)]
unsafe fn sift_and_claim<S: Simd>(
    simd: S,
    row: &[Vertex],
    parent: Vertex,
    (closed, first): (&mut [u64], Vertex),
    queue: &mut [Found],
    mut end: usize,
) -> usize {
    let (groups, rest) = row.as_chunks::<16>();
    // SAFETY: the caller's promise covers every part of the row.
    unsafe {
        for group in groups {
            let open = !gather_bits(simd, closed, &group.map(|vertex| vertex - first)) as u16;
            for bit in bitmap::ones(open.into()) {
                end = claim(&[group[bit as usize]], parent, (closed, first), queue, end);
            }
        }
        claim(rest, parent, (closed, first), queue, end)
    }
}

/// Appends the level after `queue[start..end]` to `queue`, on one thread. Returns its end.
#[inline(always)]
pub(super) fn thin<S: Simd>(
    simd: S,
    rows: &Rows,
    closed: &mut [u64],
    queue: &mut [Found],
    start: usize,
    end: usize,
) -> usize {
    let (frontier, next) = queue.split_at_mut(end);
    let frontier = &frontier[start..];
    assert!(closed.len() * 64 >= rows.len());
    let mut width = 0;
    for (at, found) in frontier.iter().enumerate() {
        rows.look_ahead(frontier, FAR, at, |found| found.vertex);
        // SAFETY: `closed` covers every vertex. A trail's queue is longer than the number of
        // vertices and holds closed ones only, each once, so the open ones fit with one to spare.
        width = unsafe {
            sift_and_claim(simd, rows.row(found.vertex), found.vertex, (closed, 0), next, width)
        };
    }
    end + width
}

/// Fills `sweep` with the level after `frontier`, which has about `arcs` arcs. Returns its width.
pub(super) fn wide(rows: &Rows, frontier: &[Vertex], arcs: u64, sweep: Sweep, level: Level) -> u64 {
    let most_parts = arcs / frontier.len() as u64 / ARCS_PER_PART;
    let parts = (most_parts as usize).clamp(1, rayon::current_num_threads());
    let words = bitmap::words_for(rows.len()).div_ceil(parts);
    sweep
        .split(words)
        .map(|part| dispatch!(level, simd => claim_part(simd, rows, frontier, part)))
        .sum()
}

#[inline(always)]
fn claim_part<S: Simd>(simd: S, rows: &Rows, frontier: &[Vertex], mut part: Sweep) -> u64 {
    let first = part.first_word * 64;
    let last = first + part.closed.len() * 64;
    let parents = part.parents.as_flattened_mut();
    let mut record = |claims: &[Found]| {
        claims.iter().for_each(|found| parents[found.vertex as usize - first] = found.parent);
    };
    // Claims are marked in `next`, so that `closed` tells the new ones apart afterwards.
    part.next.copy_from_slice(part.closed);
    let (mut claims, mut count) = ([Found::default(); 2 * BATCH], 0);
    for (at, &parent) in frontier.iter().enumerate() {
        rows.look_ahead(frontier, FAR, at, |&vertex| vertex);
        let mut row = rows.row(parent);
        if first > 0 {
            row = &row[row.partition_point(|&vertex| (vertex as usize) < first)..];
        }
        if last < rows.len() {
            row = &row[..row.partition_point(|&vertex| (vertex as usize) < last)];
        }
        for piece in row.chunks(BATCH) {
            // SAFETY: rows are ascending, so this piece lies in `first..last`, which `next`
            // covers. `count` is below `BATCH` and the piece is no longer than that.
            count = unsafe {
                sift_and_claim(
                    simd,
                    piece,
                    parent,
                    (part.next, first as Vertex),
                    &mut claims,
                    count,
                )
            };
            if count >= BATCH {
                record(&claims[..std::mem::take(&mut count)]);
            }
        }
    }
    record(&claims[..count]);
    part.next.iter_mut().zip(&*part.closed).for_each(|(next, closed)| *next &= !closed);
    part.close()
}
