//! One process's part of the search.
//!
//! A *claim* says that a vertex is one step from a parent. The owner of a vertex takes, of the
//! first claims on it, that of the bytewise smallest parent. A process makes one claim at most on
//! any vertex: it walks its frontier in bytewise order, so its first is its best.

use std::io;
use std::num::NonZeroU32;

use breadth::graph::Vertex;
use breadth::write::{Cell, Output};
use breadth::{Depth, Direction, Name, Network};
use compact_str::{CompactString, ToCompactString};
use fixedbitset::FixedBitSet;
use foldhash::HashSet;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Claim {
    pub(crate) vertex: CompactString,
    /// Empty for a source.
    pub(crate) parent: CompactString,
    /// The position among the sources of the one that the parent descends from.
    pub(crate) source: u32,
    /// The number that this process has for the vertex. It is lost on the way to another.
    #[serde(skip)]
    pub(crate) local_vertex: Option<LocalVertex>,
}

/// A vertex of this process's own graph. It is held plus one, so that an `Option` of it is no larger.
#[derive(Clone, Copy)]
pub(crate) struct LocalVertex(NonZeroU32);

impl LocalVertex {
    fn new(vertex: Vertex) -> Option<Self> {
        NonZeroU32::new(vertex + 1).map(Self)
    }

    fn get(self) -> Vertex {
        self.0.get() - 1
    }
}

impl Claim {
    fn local(&self) -> Option<Vertex> {
        self.local_vertex.map(LocalVertex::get)
    }

    fn first_bytes(&self) -> u64 {
        let name = self.vertex.as_bytes();
        u64::from_be_bytes(std::array::from_fn(|at| name.get(at).copied().unwrap_or(0)))
    }
}

pub(crate) struct Shard {
    /// The arcs that start at this process's vertices.
    network: Network,
    /// For each end of those arcs, whether a claim on it has been made here, or taken here.
    claimed: FixedBitSet,
    taken: FixedBitSet,
    /// The vertices taken that are no end of those arcs.
    dead_ends: HashSet<CompactString>,
    pub(crate) reached: Vec<(Depth, Claim)>,
}

impl Shard {
    pub(crate) fn new(network: Network) -> Self {
        let unmarked = FixedBitSet::with_capacity(network.graph().vertex_count());
        let (dead_ends, reached) = Default::default();
        Self { network, claimed: unmarked.clone(), taken: unmarked, dead_ends, reached }
    }

    /// Takes the best of all `claims` at `depth`. With `onwards`, makes those of the next level.
    pub(crate) fn advance(
        &mut self,
        depth: Depth,
        claims: Vec<Claim>,
        onwards: Option<impl FnMut(Claim)>,
    ) {
        let level = self.take(claims);
        if let Some(onwards) = onwards {
            self.claim_neighbours(&level, onwards);
        }
        self.reached.extend(level.into_iter().map(|claim| (depth, claim)));
    }

    /// The best claim on each new vertex, in bytewise order.
    fn take(&mut self, mut claims: Vec<Claim>) -> Vec<Claim> {
        claims.retain(|claim| {
            claim.local().is_none_or(|vertex| !self.taken.contains(vertex as usize))
        });
        // The first bytes of the names settle nearly every comparison.
        let mut order: Vec<_> = claims.iter().map(Claim::first_bytes).zip(0..).collect();
        let names = |at: usize| (&claims[at].vertex, &claims[at].parent);
        order.par_sort_unstable_by(|a, b| a.0.cmp(&b.0).then_with(|| names(a.1).cmp(&names(b.1))));
        let mut level: Vec<_> =
            order.into_iter().map(|(_, at)| std::mem::take(&mut claims[at])).collect();
        level.dedup_by(|later, first| later.vertex == first.vertex);
        /// Enough to repay handing them to another thread.
        const CLAIMS_PER_TASK: usize = 1 << 12;
        // In this order one number is looked up near the last, which spares the cache.
        level.par_iter_mut().with_min_len(CLAIMS_PER_TASK).for_each(|claim| {
            if claim.local_vertex.is_none() {
                claim.local_vertex =
                    self.network.find(claim.vertex.as_str()).and_then(LocalVertex::new);
            }
        });
        level.retain(|claim| match claim.local() {
            Some(vertex) => {
                self.claimed.insert(vertex as usize);
                !self.taken.put(vertex as usize)
            }
            None => self.dead_ends.insert(claim.vertex.clone()),
        });
        level
    }

    /// Each pass is a loop of its own, so that its cache misses overlap.
    fn claim_neighbours(&mut self, level: &[Claim], mut onwards: impl FnMut(Claim)) {
        /// Few enough that their rows stay in the cache from one pass to the next.
        const PARENTS_PER_PASS: usize = 256;
        let graph = self.network.graph();
        let mut found = Vec::new();
        for parents in level.chunks(PARENTS_PER_PASS) {
            let row = |claim: &Claim| {
                claim.local().map_or(&[][..], |vertex| graph.neighbours(vertex, Direction::Out))
            };
            let rows: Vec<_> = parents.iter().map(row).collect();
            // Reading the start of each row fetches them all at once.
            std::hint::black_box(
                rows.iter().filter_map(|row| row.first()).fold(0, |all, first| all | first),
            );
            for (parent, row) in parents.iter().zip(rows) {
                for &next in row {
                    if !self.claimed.contains(next as usize) {
                        self.claimed.insert(next as usize);
                        found.push((next, parent));
                    }
                }
            }
            let names: Vec<_> = found.iter().map(|&(next, _)| self.network.name(next)).collect();
            for ((next, parent), name) in found.drain(..).zip(names) {
                let vertex = match name {
                    Name::Number(number) => number.to_compact_string(),
                    name => name.text().into(),
                };
                onwards(Claim {
                    vertex,
                    parent: parent.vertex.clone(),
                    source: parent.source,
                    local_vertex: LocalVertex::new(next),
                });
            }
        }
    }

    pub(crate) fn write(&self, sources: &[String], output: &mut Output) -> io::Result<()> {
        let mut table = output.tree(sources.len() > 1)?;
        table.rows(self.reached.len(), |at| {
            let (depth, Claim { vertex, parent, source, .. }) = &self.reached[at];
            Some([
                Cell::Name(Name::Text(vertex)),
                Cell::Count((*depth).into()),
                if *depth > 0 { Cell::Name(Name::Text(parent)) } else { Cell::Empty },
                Cell::Name(Name::Text(&sources[*source as usize])),
            ])
        })?;
        table.finish()
    }
}
