//! One process's part of the search.
//!
//! A *claim* says that a vertex is one step from a parent. The owner of a vertex takes, of the
//! first claims on it, that of the bytewise smallest parent. A process makes one claim at most on
//! any vertex: it walks its frontier in bytewise order, so its first is its best.

use std::io;

use breadth::graph::Vertex;
use breadth::write::Output;
use breadth::{Depth, Direction, NONE, Name, Network};
use compact_str::{CompactString, ToCompactString};
use foldhash::HashSet;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Claim {
    pub(crate) vertex: CompactString,
    /// Empty for a source.
    pub(crate) parent: CompactString,
    /// The position among the sources of the one that the parent descends from.
    pub(crate) source: u32,
}

pub(crate) struct Shard {
    /// The arcs that start at this process's vertices.
    network: Network,
    /// For each end of those arcs, whether a claim on it has been made here, or taken here.
    claimed: Vec<bool>,
    taken: Vec<bool>,
    /// The vertices taken that are no end of those arcs.
    dead_ends: HashSet<CompactString>,
    pub(crate) reached: Vec<(Depth, Claim)>,
}

impl Shard {
    pub(crate) fn new(network: Network) -> Self {
        let unmarked = vec![false; network.graph().vertex_count()];
        let (dead_ends, reached) = Default::default();
        Self { network, claimed: unmarked.clone(), taken: unmarked, dead_ends, reached }
    }

    /// Takes the best of all `claims` at `depth`. With `onwards`, makes those of the next level.
    pub(crate) fn advance(
        &mut self,
        depth: Depth,
        claims: Vec<Claim>,
        mut onwards: Option<impl FnMut(Claim)>,
    ) {
        let is_new = |(claim, vertex): &(Claim, Vertex)| match self.taken.get(*vertex as usize) {
            Some(taken) => !taken,
            None => !self.dead_ends.contains(&claim.vertex),
        };
        let placed = |claim: Claim| (self.network.find(&claim.vertex).unwrap_or(NONE), claim);
        let placed = claims.into_par_iter().with_min_len(1 << 12).map(placed);
        let mut level: Vec<_> =
            placed.map(|(vertex, claim)| (claim, vertex)).filter(is_new).collect();
        level.par_sort_unstable();
        level.dedup_by(|later, first| later.0.vertex == first.0.vertex);
        for (claim, vertex) in &level {
            match *vertex as usize {
                at if at < self.taken.len() => (self.taken[at], self.claimed[at]) = (true, true),
                _ => _ = self.dead_ends.insert(claim.vertex.clone()),
            }
        }
        for (claim, vertex) in level {
            if let Some(onwards) = onwards.as_mut().filter(|_| vertex != NONE) {
                for &next in self.network.graph().neighbours(vertex, Direction::Out) {
                    if !self.claimed[next as usize] {
                        self.claimed[next as usize] = true;
                        let vertex = match self.network.name(next) {
                            Name::Number(number) => number.to_compact_string(),
                            name => name.text().into(),
                        };
                        onwards(Claim {
                            vertex,
                            parent: claim.vertex.clone(),
                            source: claim.source,
                        });
                    }
                }
            }
            self.reached.push((depth, claim));
        }
    }

    pub(crate) fn write(&self, sources: &[String], output: &mut Output) -> io::Result<()> {
        output.reached(self.reached.len(), sources.len() > 1, |at| {
            let (depth, Claim { vertex, parent, source }) = &self.reached[at];
            let parent = (*depth > 0).then_some(Name::Text(parent));
            (Name::Text(vertex), *depth, parent, Name::Text(&sources[*source as usize]))
        })
    }
}
