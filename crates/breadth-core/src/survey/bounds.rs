//! The diameter and the eccentricities, from bounds that a few searches put on all vertices.
//!
//! After Takes and Kosters (2011) and iFUB (Crescenzi and others, 2013). A search from a pivot `p`
//! shows that `d(v, p) <= ecc(v) <= d(v, p) + ecc(p)` for every `v` that can reach it and be reached
//! from it. Vertices whose bounds settle the matter drop out. Where bounds stop paying, bit-parallel
//! passes take the rest.

use super::flood::{Flood, SOURCES};
use super::{Survey, depth_of};
use crate::Meter;
use crate::graph::Vertex;
use crate::memory::filled;
use crate::{Depth, Direction, NONE, Stop};

/// Pivots are judged this many at a time.
const TRIAL: usize = 8;
/// A pass takes as long as about 20 searches, in which it settles 512 vertices.
const SETTLED_BY_PASSES: usize = TRIAL * SOURCES / 20;

#[derive(Clone, Copy)]
struct Candidate {
    vertex: Vertex,
    /// Its distance from the most central pivot so far.
    from_centre: Depth,
}

struct Bounds<'s, 'a> {
    forwards: &'s Survey<'a>,
    /// Absent where distances are symmetric.
    backwards: Option<Survey<'a>>,
    only_diameter: bool,
    /// For each vertex, bounds on its eccentricity. The upper is exact in the end unless `only_diameter`.
    low: Vec<Depth>,
    high: Vec<Depth>,
    diameter: Depth,
    /// Distances from and to the pivot. Between pivots, they are [`NONE`] for every candidate.
    from_pivot: Vec<Depth>,
    to_pivot: Vec<Depth>,
    /// Present once pivots have stopped paying and passes would.
    flood: Option<Flood<'a>>,
    meter: Meter<'a>,
}

impl Survey<'_> {
    /// The largest finite distance.
    pub fn diameter(&self) -> Result<Depth, Stop> {
        Ok(self.bound(true)?.0)
    }

    /// The largest finite distance from each vertex.
    pub fn eccentricities(&self) -> Result<Vec<Depth>, Stop> {
        Ok(self.bound(false)?.1)
    }

    fn bound(&self, only_diameter: bool) -> Result<(Depth, Vec<Depth>), Stop> {
        let (count, components) = (self.graph.vertex_count(), self.components()?);
        let one_way = self.graph.is_directed() && self.direction != Direction::Both;
        let mut bounds = Bounds {
            forwards: self,
            backwards: one_way.then(|| self.in_direction(self.direction.reversed())),
            only_diameter,
            high: components
                .labels
                .iter()
                .map(|&label| components.sizes[label as usize] - 1)
                .collect(),
            low: vec![0; count],
            diameter: 0,
            from_pivot: filled(count, NONE),
            to_pivot: filled(if one_way { count } else { 0 }, NONE),
            flood: None,
            meter: Meter::new(self.limits, count),
        };
        bounds.bound_by_successors();
        let members = components.members();
        let mut rest = &members[..];
        let mut each = components.sizes.iter().filter_map(|&size| rest.split_off(..size as usize));
        // The largest come first, and after them most are too small to matter.
        let matters = |bounds: &Bounds, members: &[Vertex]| {
            !only_diameter || members.len() > bounds.diameter as usize + 1
        };
        rayon::scope(|_| {
            each.try_for_each(|members| {
                if matters(&bounds, members) { bounds.settle(members) } else { Ok(()) }
            })
        })?;
        Ok((bounds.diameter, bounds.high))
    }
}

impl Bounds<'_, '_> {
    fn degree(&self, vertex: Vertex) -> usize {
        self.forwards.graph.neighbours(vertex, self.forwards.direction).len()
    }

    /// No vertex is further from anything than one step plus the furthest of its successors. Where
    /// edges go one way, that bounds the vertices that lead to no cycle, from the last backwards.
    fn bound_by_successors(&mut self) {
        if self.backwards.is_none() {
            return;
        }
        let mut waiting: Vec<usize> =
            (0..self.high.len() as Vertex).map(|vertex| self.degree(vertex)).collect();
        let mut ready: Vec<Vertex> = (0..)
            .zip(&waiting)
            .filter(|&(_, &count)| count == 0)
            .map(|(vertex, _)| vertex)
            .collect();
        while let Some(vertex) = ready.pop() {
            self.tighten(vertex);
            for &before in
                self.forwards.graph.neighbours(vertex, self.forwards.direction.reversed())
            {
                waiting[before as usize] -= 1;
                ready.extend((waiting[before as usize] == 0).then_some(before));
            }
        }
    }

    fn tighten(&mut self, vertex: Vertex) {
        let successors = self.forwards.graph.neighbours(vertex, self.forwards.direction).iter();
        let bound = successors.map(|&next| self.high[next as usize] + 1).max().unwrap_or(0);
        self.high[vertex as usize] = self.high[vertex as usize].min(bound);
    }

    /// Settles the vertices of one component.
    fn settle(&mut self, members: &[Vertex]) -> Result<(), Stop> {
        let mut left: Vec<_> =
            members.iter().map(|&vertex| Candidate { vertex, from_centre: NONE / 2 }).collect();
        let (mut radius, mut before_trial, mut reported) = (NONE, usize::MAX, members.len());
        for round in 0.. {
            self.drop_settled(&mut left);
            self.meter.add(std::mem::replace(&mut reported, left.len()) - left.len())?;
            if left.is_empty() {
                break;
            }
            let urgent = self.urgent(&left);
            if round % TRIAL == 0
                && std::mem::replace(&mut before_trial, urgent).saturating_sub(urgent)
                    < SETTLED_BY_PASSES
                && self.starts_floods(urgent)?
            {
                return self.settle_by_passes(left);
            }
            // Far-out vertices raise the diameter, and central ones lower the bounds of all.
            let central = match (round % 2 == 0 && urgent > 2, self.is_symmetric_diameter()) {
                (false, _) => None,
                // The centre is soon known to end no longest path, and is the best pivot all the same.
                (true, true) => self.central(members.iter().copied()),
                (true, false) => self.central(left.iter().map(|one| one.vertex)),
            };
            let far_out = || {
                let reach = |one: &&Candidate| {
                    u64::from(one.from_centre) << 32 | u64::from(self.high[one.vertex as usize])
                };
                left.iter().max_by_key(reach).map_or(0, |one| one.vertex)
            };
            self.pivot(central.unwrap_or_else(far_out), members, &mut left, &mut radius)?;
        }
        Ok(())
    }

    /// Whether every path has a reverse, and only the longest matters.
    fn is_symmetric_diameter(&self) -> bool {
        self.only_diameter && self.backwards.is_none()
    }

    /// The candidates that have to be settled. A longer path would have an end over half its
    /// length from the centre, so the others then drop out by themselves.
    fn urgent(&self, left: &[Candidate]) -> usize {
        let half = if self.is_symmetric_diameter() { self.diameter / 2 + 1 } else { 0 };
        left.iter().filter(|one| one.from_centre >= half).count()
    }

    /// Of `vertices` whose eccentricity is open, the best connected that may have the smallest.
    fn central(&self, vertices: impl Iterator<Item = Vertex> + Clone) -> Option<Vertex> {
        let low = |vertex: Vertex| {
            Some(self.low[vertex as usize]).filter(|&low| low < self.high[vertex as usize])
        };
        let lowest = vertices.clone().map(|vertex| low(vertex).unwrap_or(NONE)).min();
        vertices.filter(|&vertex| low(vertex) == lowest).max_by_key(|&vertex| self.degree(vertex))
    }

    fn starts_floods(&mut self, left: usize) -> Result<bool, Stop> {
        // A pass sweeps the whole graph, which a small component does not repay.
        let pays = left * SOURCES >= self.high.len() && left >= 4 * TRIAL;
        if pays && self.flood.is_none() && self.forwards.floods(left)? {
            self.flood = Flood::new(
                self.forwards.graph,
                self.forwards.direction,
                self.forwards.vectors,
                &self.forwards.limits,
            )
            .ok();
        }
        Ok(pays && self.flood.is_some())
    }

    fn drop_settled(&self, left: &mut Vec<Candidate>) {
        let floor = if self.only_diameter { self.diameter } else { 0 };
        left.retain(|one| {
            self.high[one.vertex as usize] > self.low[one.vertex as usize].max(floor)
        });
        if self.is_symmetric_diameter() {
            // Both ends of a longer path would still be here, and could go by way of the centre.
            let furthest = left.iter().map(|one| one.from_centre).max().unwrap_or(0);
            left.retain(|one| one.from_centre + furthest > floor);
        }
    }

    fn pivot(
        &mut self,
        pivot: Vertex,
        members: &[Vertex],
        left: &mut [Candidate],
        radius: &mut Depth,
    ) -> Result<(), Stop> {
        let mut searcher = self.forwards.searcher();
        let tree = searcher.search(&[pivot])?;
        let eccentricity = depth_of(&tree.widths());
        if self.backwards.is_none() && 2 * members.len() > self.low.len() {
            tree.write_distances(&mut self.from_pivot);
        } else {
            tree.for_each(|vertex, depth| self.from_pivot[vertex as usize] = depth);
        }
        for &vertex in if self.backwards.is_none() { members } else { &[] } {
            let (depth, low) = (self.from_pivot[vertex as usize], &mut self.low[vertex as usize]);
            *low = depth.max(eccentricity - depth).max(*low);
        }
        let mut inwards = 0;
        if let Some(backwards) = &self.backwards {
            backwards.searcher().search(&[pivot])?.for_each(|vertex, depth| {
                (self.to_pivot[vertex as usize], inwards) = (depth, depth);
            });
        }
        self.high[pivot as usize] = eccentricity;
        self.diameter = self.diameter.max(eccentricity).max(inwards);
        let is_centre = eccentricity < std::mem::replace(radius, eccentricity.min(*radius));
        for one in left.iter_mut() {
            let at = one.vertex as usize;
            let from = std::mem::replace(&mut self.from_pivot[at], NONE);
            let to = self.to_pivot.get_mut(at).map_or(from, |to| std::mem::replace(to, NONE));
            if to != NONE {
                self.low[at] = self.low[at].max(to);
            }
            if to != NONE && from != NONE {
                self.low[at] = self.low[at].max(eccentricity - from);
                self.high[at] = self.high[at].min(to.saturating_add(eccentricity));
            } else {
                self.tighten(one.vertex);
            }
            if is_centre {
                one.from_centre = from.min(NONE / 2);
            }
        }
        Ok(())
    }

    fn settle_by_passes(&mut self, mut left: Vec<Candidate>) -> Result<(), Stop> {
        left.sort_by_key(|one| (one.from_centre, self.high[one.vertex as usize]));
        while let Some(flood) = self.flood.as_mut().filter(|_| !left.is_empty()) {
            let before = left.len();
            let sources: Vec<_> =
                left.drain(before.saturating_sub(SOURCES)..).map(|one| one.vertex).collect();
            let waves = flood.pass(
                &sources,
                &(),
                &mut vec![(); self.high.len()],
                &self.forwards.search_limits(),
            )?;
            for (bit, &source) in sources.iter().enumerate() {
                self.high[source as usize] =
                    waves.partition_point(|wave| wave.alive.contains(bit)) as Depth - 1;
            }
            self.diameter = self.diameter.max(waves.len() as Depth - 1);
            self.drop_settled(&mut left);
            self.meter.add(before - left.len())?;
        }
        Ok(())
    }
}
