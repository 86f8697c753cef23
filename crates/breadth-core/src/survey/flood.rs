//! The bit-parallel kernel, which searches from 512 sources at once.
//!
//! After Then and others, "The More the Merrier: Efficient Multi-Source Graph Traversal" (2014).
//! Each vertex has a cache line with a bit for each source that has reached it. A level ORs the
//! lines of neighbours together. The bits of older levels go along, and change nothing.

use fearless_simd::{Level, dispatch, prelude::*, u64x8};
use rayon::prelude::*;

use crate::graph::{Graph, Vertex};
use crate::levels::{self, Advance};
use crate::memory::{filled, prefetch};
use crate::{Depth, Direction, Limits, Stop, Vectors};

pub(super) const SOURCES: usize = 512;
/// The vertices in a task of a level that pulls.
const TASK: usize = 1 << 11;
/// Pushing along an arc, on one thread, costs as much as pulling along this many.
const PUSH_COST: u64 = 6;
/// Neighbours between two looks at whether a vertex still lacks a bit.
const BURST: usize = 8;

/// A bit for each source.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(align(64))]
pub(super) struct Bits(pub(super) [u64; 8]);

impl Bits {
    #[inline(always)]
    fn load<S: Simd>(&self, simd: S) -> u64x8<S> {
        u64x8::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub(super) fn count(&self) -> u64 {
        self.0.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    #[inline(always)]
    pub(super) fn add(&mut self, more: &Self) {
        self.0.iter_mut().zip(more.0).for_each(|(word, more)| *word |= more);
    }

    pub(super) fn contains(&self, source: usize) -> bool {
        crate::bitmap::contains(&self.0, source as u32)
    }
}

#[inline(always)]
fn any<S: Simd>(bits: u64x8<S>) -> bool {
    bits.simd_ne(0).any_true()
}

/// What a pass keeps for each vertex, in [`Self::stride`] items.
pub(super) trait Ledger: Sync {
    type Item: Send;

    fn stride(&self) -> usize;

    /// Notes that the sources in `new` reach a vertex at `depth`.
    fn note(&self, items: &mut [Self::Item], new: &Bits, depth: Depth);
}

/// A ledger that keeps nothing.
impl Ledger for () {
    type Item = ();

    fn stride(&self) -> usize {
        1
    }

    fn note(&self, _: &mut [()], _: &Bits, _: Depth) {}
}

/// One level of a pass.
#[derive(Default)]
pub(super) struct Wave {
    /// The sources that reached something.
    pub(super) alive: Bits,
    /// The pairs of a source and a vertex at this distance.
    pub(super) pairs: u64,
    /// The arcs that leave the vertices that were reached.
    arcs: u64,
}

/// Arrays that one pass after another uses.
pub(super) struct Flood<'g> {
    graph: &'g Graph,
    direction: Direction,
    seen: Vec<Bits>,
    /// As `seen`, but one level behind at the vertices of `frontier`.
    spare: Vec<Bits>,
    frontier: Vec<Vertex>,
    level: Level,
}

struct Pass<'p, 'g, L: Ledger> {
    flood: &'p mut Flood<'g>,
    ledger: &'p L,
    items: &'p mut [L::Item],
    waves: Vec<Wave>,
}

impl<'g> Flood<'g> {
    pub(super) fn new(
        graph: &'g Graph,
        direction: Direction,
        vectors: Vectors,
        limits: &Limits,
    ) -> Result<Self, Stop> {
        limits.afford(2 * (graph.vertex_count() * size_of::<Bits>()) as u64)?;
        let [seen, spare] = [(); 2].map(|()| filled(graph.vertex_count(), Bits::default()));
        Ok(Self { graph, direction, seen, spare, frontier: Vec::new(), level: vectors.level() })
    }

    /// Searches from each of `sources`, and returns the levels from depth 0 on.
    pub(super) fn pass<L: Ledger>(
        &mut self,
        sources: &[Vertex],
        ledger: &L,
        items: &mut [L::Item],
        limits: &Limits,
    ) -> Result<Vec<Wave>, Stop> {
        (&mut self.seen, &mut self.spare)
            .into_par_iter()
            .with_min_len(8 * TASK)
            .for_each(|(seen, spare)| (*seen, *spare) = Default::default());
        let mut first = Wave { pairs: sources.len() as u64, ..Wave::default() };
        for (bit, &source) in (0..).zip(sources) {
            let mut own = Bits::default();
            crate::bitmap::insert(&mut own.0, bit);
            self.seen[source as usize].add(&own);
            ledger.note(
                &mut items[source as usize * ledger.stride()..][..ledger.stride()],
                &own,
                0,
            );
            first.alive.add(&own);
            first.arcs += self.graph.neighbours(source, self.direction).len() as u64;
        }
        self.frontier = sources.to_vec();
        let mut pass = Pass { flood: self, ledger, items, waves: vec![first] };
        rayon::scope(|_| levels::exhaust(&mut pass, limits)).map(|()| pass.waves)
    }
}

impl<L: Ledger> Pass<'_, '_, L> {
    /// The frontier hands its bits to its neighbours in `spare`.
    #[inline(always)]
    fn push<S: Simd>(&mut self, simd: S) -> Wave {
        let Flood { graph, direction, seen, spare, frontier, .. } = &mut *self.flood;
        frontier.iter().for_each(|&vertex| spare[vertex as usize] = seen[vertex as usize]);
        let (rows, mut next, mut wave) = (graph.rows(*direction), Vec::new(), Wave::default());
        for &vertex in &*frontier {
            let bits = seen[vertex as usize].load(simd);
            for &other in rows.row(vertex) {
                let before = spare[other as usize].load(simd);
                if any(bits & !before) {
                    (bits | before).store_slice(&mut spare[other as usize].0);
                    next.extend((!any(before ^ seen[other as usize].load(simd))).then_some(other));
                }
            }
        }
        let (stride, depth) = (self.ledger.stride(), self.waves.len() as Depth);
        for &vertex in &next {
            let new = Bits(
                (spare[vertex as usize].load(simd) & !seen[vertex as usize].load(simd)).to_array(),
            );
            self.ledger.note(&mut self.items[vertex as usize * stride..][..stride], &new, depth);
            wave.add(&Wave { pairs: new.count(), alive: new, arcs: rows.degree(vertex) as u64 });
        }
        *frontier = next;
        wave
    }

    /// Every vertex gathers the bits of the vertices before it in `spare`.
    fn pull(&mut self) -> Wave {
        let Flood { graph, direction, seen, spare, frontier, level } = &mut *self.flood;
        let (ahead, behind, seen) =
            (graph.rows(*direction), graph.rows(direction.reversed()), &seen[..]);
        let (ledger, depth, alive) =
            (self.ledger, self.waves.len() as Depth, self.waves[self.waves.len() - 1].alive);
        let task = |(task, (spare, items)): (usize, (&mut [Bits], &mut [L::Item]))| {
            let (mut wave, mut reached) = (Wave::default(), Vec::new());
            dispatch!(*level, simd => {
                let (alive, targets) = (alive.load(simd), behind.targets());
                for (vertex, (spare, items)) in ((task * TASK) as Vertex..).zip(spare.iter_mut().zip(items.chunks_mut(ledger.stride()))) {
                    let before = seen[vertex as usize].load(simd);
                    let (mut bits, mut span) = (before, behind.span(vertex));
                    while !span.is_empty() && any(alive & !bits) {
                        for at in span.by_ref().take(BURST) {
                            prefetch(seen, targets[at + crate::graph::PADDING] as usize);
                            bits |= seen[targets[at] as usize].load(simd);
                        }
                    }
                    bits.store_slice(&mut spare.0);
                    if any(bits & !before) {
                        let new = Bits((bits & !before).to_array());
                        ledger.note(items, &new, depth);
                        wave.add(&Wave { pairs: new.count(), alive: new, arcs: ahead.degree(vertex) as u64 });
                        reached.push(vertex);
                    }
                }
            });
            (wave, reached)
        };
        let parts: Vec<_> = spare
            .par_chunks_mut(TASK)
            .zip(self.items.par_chunks_mut(TASK * ledger.stride()))
            .enumerate()
            .map(task)
            .collect();
        frontier.clear();
        parts.iter().fold(Wave::default(), |mut wave, (part, reached)| {
            frontier.extend(reached);
            wave.add(part);
            wave
        })
    }
}

impl Wave {
    #[inline(always)]
    fn add(&mut self, part: &Self) {
        self.alive.add(&part.alive);
        self.pairs += part.pairs;
        self.arcs += part.arcs;
    }
}

impl<L: Ledger> Advance for Pass<'_, '_, L> {
    fn advance(&mut self, _: &Limits) -> Result<u64, Stop> {
        let Flood { graph, direction, frontier, level, .. } = &*self.flood;
        let pushing =
            (self.waves[self.waves.len() - 1].arcs + 4 * frontier.len() as u64) * PUSH_COST;
        let pulling = graph.arcs(*direction) + 4 * graph.vertex_count() as u64;
        let wave = if pushing < pulling {
            dispatch!(*level, simd => self.push(simd))
        } else {
            self.pull()
        };
        std::mem::swap(&mut self.flood.seen, &mut self.flood.spare);
        let pairs = wave.pairs;
        self.waves.extend((pairs > 0).then_some(wave));
        Ok(pairs)
    }

    fn held(&self) -> u64 {
        0
    }
}
