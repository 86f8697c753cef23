//! The top-down step: every vertex of the frontier claims its unvisited neighbours.
//!
//! The first to claim a vertex, in frontier order, is its parent. To share a large level between
//! threads, each takes a range of the *targets* and reads that part of every row. No two touch the
//! same vertex, so there are no atomics and the parents are those that one thread would find.
#![allow(unsafe_code)]

use fearless_simd::{Simd, dispatch};
use rayon::prelude::*;

use super::claim::{Claim, Claims};
use super::queue::Queue;
use super::rows::{FAR_AHEAD, Rows};
use super::search_state::{DenseOutput, Frontier, SearchState};
use super::vertex::Vertex;
use crate::NONE;
use crate::bitmap::{self, WORD_BITS};
use crate::simd::Isa;

/// Claims that a thread gathers before it writes their parents, which then miss the cache together.
const BATCH: usize = 1024;
/// Every thread finds its part of every row, which pays only if a part holds this many arcs.
const ARCS_PER_PART: u64 = 8;

/// Appends the next level to the queue, on one thread. Returns its width.
pub(super) fn sparse_step(rows: &Rows, state: &mut SearchState, isa: Isa) -> u64 {
    let start = state.queue_range(state.depth()).start;
    let unqueued: Option<Vec<Claim>> = match state.frontier() {
        Frontier::Sparse(_) => None,
        Frontier::Dense(words) => {
            Some(bitmap::members(words).map(|vertex| Claim { vertex, parent: NONE }).collect())
        }
    };
    let unqueued = unqueued.as_deref();
    state.push_sparse(|queue| dispatch!(isa, simd => expand(simd, rows, queue, start, unqueued)))
}

/// Queues the unvisited neighbours of the frontier, which is `unqueued` if that is given, and
/// otherwise the queue from `start` on.
#[inline(always)]
fn expand<S: Simd>(
    simd: S,
    rows: &Rows,
    queue: &mut Queue,
    start: usize,
    unqueued: Option<&[Claim]>,
) {
    assert!(queue.covers(rows.len()));
    let (entries, mut appender) = queue.entries_and_appender();
    let frontier = unqueued.unwrap_or(&entries[start..]);
    for (at, claim) in frontier.iter().enumerate() {
        rows.look_ahead(frontier, FAR_AHEAD, at, |claim| claim.vertex);
        let parent = claim.vertex;
        // SAFETY: every target is below `rows.len()`, which the queue covers.
        unsafe { appender.claim_row(simd, parent, rows.row(parent)) };
    }
    appender.finish();
}

/// Finds the next level as a bitmap, on all threads, and returns its width. About `arcs` arcs
/// leave the frontier.
pub(super) fn dense_step(rows: &Rows, state: &mut SearchState, arcs: u64, isa: Isa) -> u64 {
    state.push_dense(|frontier, output| {
        let mut parents = Vec::new();
        frontier.for_each(|vertex| parents.push(vertex));
        let most_parts = arcs / parents.len() as u64 / ARCS_PER_PART;
        let parts = (most_parts as usize).clamp(1, rayon::current_num_threads());
        let words_per_part = bitmap::words_for(rows.len()).div_ceil(parts);
        output
            .split(words_per_part)
            .map(|part| dispatch!(isa, simd => expand_into_part(simd, rows, &parents, part)))
            .sum()
    })
}

/// Claims the neighbours of `frontier` that lie in `part`, and returns their number.
#[inline(always)]
fn expand_into_part<S: Simd>(
    simd: S,
    rows: &Rows,
    frontier: &[Vertex],
    mut part: DenseOutput,
) -> u64 {
    let first = part.first_word * WORD_BITS;
    let end = first + part.next.len() * WORD_BITS;
    let parents = part.parents.as_flattened_mut();
    // Claims are marked in a copy of the visited set, so that the new ones can be told apart.
    part.next.copy_from_slice(part.visited.words());
    let mut list = [Claim::default(); 2 * BATCH];
    let mut claims = Claims { first: first as Vertex, visited: part.next, list: &mut list, len: 0 };
    for (at, &parent) in frontier.iter().enumerate() {
        rows.look_ahead(frontier, FAR_AHEAD, at, |&vertex| vertex);
        let mut row = rows.row(parent);
        if first > 0 {
            row = &row[row.partition_point(|&vertex| (vertex as usize) < first)..];
        }
        if end < rows.len() {
            row = &row[..row.partition_point(|&vertex| (vertex as usize) < end)];
        }
        for piece in row.chunks(BATCH) {
            // SAFETY: rows are ascending, so this piece lies in `first..end`, which `next` covers.
            // The list has room, because it holds fewer than `BATCH` and the piece no more.
            unsafe { claims.claim_row(simd, parent, piece) };
            if claims.len >= BATCH {
                write_parents(&mut claims, parents);
            }
        }
    }
    write_parents(&mut claims, parents);
    for (next, visited) in part.next.iter_mut().zip(part.visited.words()) {
        *next &= !visited;
    }
    part.finish()
}

/// Empties the list of `claims` into `parents`, which start at the same vertex.
#[inline(always)]
fn write_parents(claims: &mut Claims, parents: &mut [Vertex]) {
    for claim in &claims.list[..claims.len] {
        parents[(claim.vertex - claims.first) as usize] = claim.parent;
    }
    claims.len = 0;
}
