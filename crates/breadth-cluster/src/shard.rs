//! One process's part of the search.
//!
//! A *claim* says that a vertex is one step from a parent. The owner of a vertex takes, of the
//! first claims on it, that of the bytewise smallest parent. A process makes one claim at most on
//! any vertex: it walks its frontier in bytewise order, so its first is its best.

use std::io;
use std::num::NonZeroU32;

use breadth::graph::Vertex;
use breadth::write::Output;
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
    /// One more than the number that this process has for the vertex. It is lost on the way to another.
    #[serde(skip)]
    pub(crate) place: Option<NonZeroU32>,
}

impl Claim {
    fn local(&self) -> Option<Vertex> {
        self.place.map(|place| place.get() - 1)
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
        mut claims: Vec<Claim>,
        mut onwards: Option<impl FnMut(Claim)>,
    ) {
        let place = |vertex: Vertex| NonZeroU32::new(vertex + 1);
        claims.par_iter_mut().with_min_len(1 << 12).for_each(|claim| {
            claim.place = claim.place.or_else(|| place(self.network.find(&claim.vertex)?));
        });
        claims.retain(|claim| match claim.local() {
            Some(vertex) => !self.taken.contains(vertex as usize),
            None => !self.dead_ends.contains(&claim.vertex),
        });
        // The first bytes of the names settle nearly every comparison.
        let mut order: Vec<_> = claims.iter().map(Claim::first_bytes).zip(0..).collect();
        let names = |at: usize| (&claims[at].vertex, &claims[at].parent);
        order.par_sort_unstable_by(|a, b| a.0.cmp(&b.0).then_with(|| names(a.1).cmp(&names(b.1))));
        order.dedup_by(|later, first| later.0 == first.0 && names(later.1).0 == names(first.1).0);
        for claim in &claims {
            match claim.local() {
                Some(vertex) => [&mut self.taken, &mut self.claimed]
                    .into_iter()
                    .for_each(|set| set.insert(vertex as usize)),
                None => _ = self.dead_ends.insert(claim.vertex.clone()),
            }
        }
        for claim in order.into_iter().map(|(_, at)| std::mem::take(&mut claims[at])) {
            if let (Some(onwards), Some(vertex)) = (&mut onwards, claim.local()) {
                for &next in self.network.graph().neighbours(vertex, Direction::Out) {
                    if !self.claimed.contains(next as usize) {
                        self.claimed.insert(next as usize);
                        let vertex = match self.network.name(next) {
                            Name::Number(number) => number.to_compact_string(),
                            name => name.text().into(),
                        };
                        onwards(Claim {
                            vertex,
                            parent: claim.vertex.clone(),
                            source: claim.source,
                            place: place(next),
                        });
                    }
                }
            }
            self.reached.push((depth, claim));
        }
    }

    pub(crate) fn write(&self, sources: &[String], output: &mut Output) -> io::Result<()> {
        output.reached(self.reached.len(), sources.len() > 1, |at| {
            let (depth, Claim { vertex, parent, source, .. }) = &self.reached[at];
            let parent = (*depth > 0).then_some(Name::Text(parent));
            (Name::Text(vertex), *depth, parent, Name::Text(&sources[*source as usize]))
        })
    }
}
