//! Reads one process's piece of the input, and sends each arc to the owner of its start.

use std::path::Path;

use breadth::graph::Vertex;
use breadth::{Direction, Error, Orientation, ReadOptions, World};
use breadth_io::read::{Batch, Piece, PieceTotals, SplitInput};

use super::arc_batch::Packer;
use super::owner::{Rank, owner};

/// `send` is given batches of the arcs that a search in `direction` follows, each with its rank.
pub(crate) fn read_and_route(
    path: &Path,
    options: &ReadOptions,
    rank: Rank,
    direction: Option<Direction>,
    mut send: impl FnMut(usize, Vec<u8>) + Send + Sync,
) -> Result<PieceTotals, Error> {
    let input = SplitInput::open(path, options)?;
    let Some(orientation) = input.orientation() else {
        return route_whole(&World::open(path, options)?, rank, direction, send);
    };
    let asked = orientation.follow(direction).map_err(Error::BadQuery)?;
    let direction = if orientation.is_directed() { asked } else { Direction::Both };
    let everyone_reads_all = input.pieces_overlap();
    let mut route = |edges: &Batch| {
        let mut packer = Packer::new(edges, rank.count);
        packer.pack(0..edges.len(), direction);
        if orientation == Orientation::Mixed && direction != Direction::Both {
            for run in edges.two_way() {
                packer.pack(run.clone(), Direction::Both);
            }
        }
        for (receiver, arcs) in packer.finish() {
            if receiver == rank.index || !everyone_reads_all {
                send(receiver, arcs);
            }
        }
    };
    Ok(input.read(Piece { index: rank.index, count: rank.count }, &mut route)?)
}

/// A format that declares its vertices has no pieces. Each process reads it all, and keeps its own.
fn route_whole(
    world: &World,
    rank: Rank,
    direction: Option<Direction>,
    mut send: impl FnMut(usize, Vec<u8>),
) -> Result<PieceTotals, Error> {
    const ARCS_PER_BATCH: usize = 1 << 15;
    let Some(network) = world.network() else {
        return Err(Error::BadQuery("a cluster searches graphs, and this is a grid".into()));
    };
    let direction = network.orientation().follow(direction).map_err(Error::BadQuery)?;
    let graph = network.graph();
    let mut flush = |arcs: Batch| {
        let mut packer = Packer::new(&arcs, rank.count);
        packer.pack(0..arcs.len(), Direction::Out);
        for (receiver, arcs) in packer.finish() {
            send(receiver, arcs);
        }
    };
    let mut arcs = Batch::default();
    for vertex in 0..graph.vertex_count() as Vertex {
        let from = network.name(vertex).text();
        if owner(&from, rank.count) != rank.index {
            continue;
        }
        // The loop declares a vertex that has no arc.
        for &to in graph.neighbours(vertex, direction).iter().chain([&vertex]) {
            arcs.push(&from, &network.name(to).text());
        }
        if arcs.len() > ARCS_PER_BATCH {
            flush(std::mem::take(&mut arcs));
        }
    }
    flush(arcs);
    // The first process counts the edges. Declared vertices without any are no empty file.
    let rows = if rank.index == 0 { graph.edge_count().max(1) } else { 0 };
    Ok(PieceTotals { rows, ..PieceTotals::default() })
}
