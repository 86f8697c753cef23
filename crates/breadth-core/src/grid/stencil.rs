//! Several levels of the search in one block, in registers.
//!
//! A block is loaded as a window, with a margin of 8 cells, and the reached cells grow by one move
//! a step. What lies outside the window is unknown, but the error creeps in no faster than the
//! piece moves, so the block itself is exact for `8 / reach` steps. Stencil codes call this
//! overlapped tiling. [`super::tiled_bits`] has the layout of a window.

use fearless_simd::{prelude::*, u64x8};

use super::coordinates::Offset;
use super::depth_planes::DepthPlanes;
use super::move_table::{self, Move};
use super::state::GridState;
use super::tiled_bits::{
    Block, LANES, MARGIN, OWN_BITS, SIDE, VECTORS, Window, WindowWords, each_vector,
};

/// The block's own cells in any vector of a window.
const OWN_CELLS: [u64; LANES] = [0, OWN_BITS, OWN_BITS, OWN_BITS, OWN_BITS, OWN_BITS, OWN_BITS, 0];
/// The block's columns that lie in the margin of the block to the left, and of that to the right.
const LEFT_BITS: u64 = ((1 << MARGIN) - 1) << MARGIN;
const RIGHT_BITS: u64 = ((1 << MARGIN) - 1) << SIDE;
/// The block's lanes that lie in the margin of the block above, and of that below.
const TOP_LANE: usize = 1;
const BOTTOM_LANE: usize = LANES - 2;

/// Some of the 3 x 3 blocks centred on one: bit `3 * row + column` stands for each.
pub(super) type Neighbourhood = u32;
pub(super) const NEIGHBOURHOOD_SIDE: usize = 3;

/// What one round found in one block.
#[derive(Default)]
#[repr(C, align(64))]
pub(super) struct Outcome {
    /// The cells that were reached in this round.
    pub(super) gained: WindowWords,
    /// Those that were reached in its last step.
    pub(super) frontier: WindowWords,
    pub(super) block: Block,
    /// The blocks that the frontier can enter in the next round.
    pub(super) next_blocks: Neighbourhood,
    /// Whether nothing is left to reach in the block.
    pub(super) finished: bool,
}

/// Takes `steps` steps in one block. The lanes of the result add up to the cells gained.
#[inline(always)]
pub(super) fn expand_block<S: Simd>(
    simd: S,
    state: &GridState,
    moves: &[Move],
    block: Block,
    steps: u32,
    planes: &mut DepthPlanes,
    outcome: &mut Outcome,
) -> u64x8<S> {
    let open = state.open.window(simd, block);
    let unvisited = state.unvisited.window(simd, block);
    let mut reached = each_vector!(j => open[j] & !unvisited[j]);
    let mut before = reached;
    for _ in 0..steps {
        before = reached;
        reached = dilated(&before, &open, moves);
        planes.record(&reached);
    }

    let own = u64x8::load_array(simd, OWN_CELLS);
    let mut gained_counts = u64x8::splat(simd, 0);
    // These two are ORs over the vectors, which keep a cell's column and lane.
    let mut any_frontier = u64x8::splat(simd, 0);
    let mut any_unvisited = u64x8::splat(simd, 0);
    each_vector!(j => {
        // Loading it again keeps its registers free during the steps.
        let unvisited = state.unvisited.strip_vector(simd, block, j) & own;
        let gained = reached[j] & unvisited;
        let frontier = reached[j] & !before[j] & own;
        gained.store_slice(&mut outcome.gained[j]);
        frontier.store_slice(&mut outcome.frontier[j]);
        planes.add_gained(j, gained);
        gained_counts += gained.count_ones();
        any_frontier |= frontier;
        any_unvisited |= unvisited & !gained;
    });
    outcome.next_blocks = blocks_in_column(any_frontier, LEFT_BITS)
        | blocks_in_column(any_frontier, OWN_BITS) << 1
        | blocks_in_column(any_frontier, RIGHT_BITS) << 2;
    outcome.block = block;
    outcome.finished = lanes_with(any_unvisited, OWN_BITS) == 0;
    gained_counts
}

/// A bit for each lane of `vector` that has any of `bits`.
#[inline(always)]
fn lanes_with<S: Simd>(vector: u64x8<S>, bits: u64) -> u32 {
    (vector & bits).simd_ne(0).to_bitmask() as u32
}

/// The rows of blocks that the cells of `frontier` in the columns `bits` are near, as the first
/// column of a neighbourhood.
#[inline(always)]
fn blocks_in_column<S: Simd>(frontier: u64x8<S>, bits: u64) -> Neighbourhood {
    let lanes = lanes_with(frontier, bits);
    let above = lanes >> TOP_LANE & 1;
    let beside = u32::from(lanes != 0);
    let below = lanes >> BOTTOM_LANE & 1;
    above | beside << NEIGHBOURHOOD_SIDE | below << (2 * NEIGHBOURHOOD_SIDE)
}

/// `reached`, and the open cells one move from it.
#[inline(always)]
fn dilated<S: Simd>(reached: &Window<S>, open: &Window<S>, moves: &[Move]) -> Window<S> {
    let mut next = *reached;
    move_table::for_each_unrolled(
        moves,
        #[inline(always)]
        |_, forward| {
            // Each cell looks back along the move, to where a piece would come from.
            let back = forward.reversed();
            let mut arrivals = shifted(reached, back.step);
            if let Some(via) = back.via[0] {
                let passable = shifted(open, via);
                arrivals = each_vector!(j => arrivals[j] & passable[j]);
            }
            if let Some(via) = back.via[1] {
                let passable = shifted(open, via);
                arrivals = each_vector!(j => arrivals[j] & passable[j]);
            }
            next = each_vector!(j => next[j] | arrivals[j]);
        },
    );
    each_vector!(j => next[j] & open[j])
}

/// For each cell, what `window` holds at the offset `[dx, dy]` from it.
#[inline(always)]
fn shifted<S: Simd>(window: &Window<S>, [dx, dy]: Offset) -> Window<S> {
    const COUNT: i32 = VECTORS as i32;
    each_vector!(j => {
        let row = j as i32 + dy;
        let vector = window[row.rem_euclid(COUNT) as usize];
        // Past the first or the last vector, a row is in the next lane.
        let vector = match row {
            ..0 => vector.rotate_elements_right::<1>(),
            0..COUNT => vector,
            COUNT.. => vector.rotate_elements_left::<1>(),
        };
        if dx < 0 { vector << dx.unsigned_abs() } else { vector >> dx.unsigned_abs() }
    })
}
