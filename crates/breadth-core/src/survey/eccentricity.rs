//! The diameter and the eccentricities, from bounds that a few searches put on all vertices.
//!
//! After Takes and Kosters (2011) and iFUB (Crescenzi and others, 2013). A search from a *pivot*
//! `p` shows that `d(v, p) <= ecc(v) <= d(v, p) + ecc(p)` for every `v` that can reach it and be
//! reached from it. A vertex is a *candidate* until its bounds settle the matter. Where pivots stop
//! paying, multi-source passes take the rest.

use super::multi_source::{Discard, MultiSource};
use super::settings::Survey;
use super::source_set::SOURCES_PER_PASS;
use crate::graph::Vertex;
use crate::memory::filled;
use crate::{Depth, Direction, Meter, NONE, Stop};

/// Pivots are judged this many at a time, because central and far-out ones pay only together.
const PIVOTS_PER_TRIAL: usize = 8;
/// A pass takes as long as about this many searches.
const SEARCHES_PER_PASS: usize = 20;
/// What passes would settle in the time of a trial.
const SETTLED_BY_PASSES: usize = PIVOTS_PER_TRIAL * SOURCES_PER_PASS / SEARCHES_PER_PASS;
/// Fewer candidates than this are settled as soon by a search each as by a pass.
const FEWEST_FOR_A_PASS: usize = 4 * PIVOTS_PER_TRIAL;
/// No more candidates than this are settled sooner by searching from them than from a centre.
const TOO_FEW_FOR_A_CENTRE: usize = 2;
/// An unknown distance from the centre. Two of them add up without overflow.
const FAR: Depth = NONE / 2;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Goal {
    Diameter,
    Eccentricities,
}

#[derive(Clone, Copy)]
struct Candidate {
    vertex: Vertex,
    /// Its distance from the centre, which is the pivot of least eccentricity so far.
    from_centre: Depth,
}

struct Bounds<'s, 'a> {
    forwards: &'s Survey<'a>,
    /// Absent where distances are symmetric.
    backwards: Option<Survey<'a>>,
    goal: Goal,
    /// For each vertex, bounds on its eccentricity. If that is the goal, the upper ends up exact.
    lower: Vec<Depth>,
    upper: Vec<Depth>,
    /// The longest distance seen so far.
    diameter: Depth,
    /// Distances from and to the pivot. Between pivots, they are [`NONE`] for every candidate.
    /// The second is empty where distances are symmetric.
    from_pivot: Vec<Depth>,
    to_pivot: Vec<Depth>,
    /// Present once pivots have stopped paying and passes would.
    multi_source: Option<MultiSource<'a>>,
    meter: Meter<'a>,
}

impl<'a> Survey<'a> {
    /// The largest finite distance.
    pub fn diameter(&self) -> Result<Depth, Stop> {
        Ok(self.settled_bounds(Goal::Diameter)?.diameter)
    }

    /// The largest finite distance from each vertex.
    pub fn eccentricities(&self) -> Result<Vec<Depth>, Stop> {
        Ok(self.settled_bounds(Goal::Eccentricities)?.upper)
    }

    fn settled_bounds(&self, goal: Goal) -> Result<Bounds<'_, 'a>, Stop> {
        let components = self.components()?;
        let longest_path = |&label: &u32| components.sizes[label as usize] - 1;
        let upper = components.labels.iter().map(longest_path).collect();
        let mut bounds = Bounds::new(self, goal, upper);
        if !bounds.is_symmetric() {
            bounds.bound_acyclic_part();
        }
        let members = components.members();
        // Entering the pool once spares each search a hand-over to it.
        rayon::scope(|_| bounds.settle_components(&members, &components.sizes))?;
        Ok(bounds)
    }
}

impl<'s, 'a> Bounds<'s, 'a> {
    fn new(survey: &'s Survey<'a>, goal: Goal, upper: Vec<Depth>) -> Self {
        let vertices = upper.len();
        let mut bounds = Self {
            forwards: survey,
            backwards: None,
            goal,
            lower: vec![0; vertices],
            upper,
            diameter: 0,
            from_pivot: filled(vertices, NONE),
            to_pivot: Vec::new(),
            multi_source: None,
            meter: Meter::new(survey.limits, vertices),
        };
        if survey.graph.is_directed() && survey.direction != Direction::Both {
            bounds.backwards = Some(survey.in_direction(survey.direction.reversed()));
            bounds.to_pivot = filled(vertices, NONE);
        }
        bounds
    }

    /// Whether every path has a reverse.
    fn is_symmetric(&self) -> bool {
        self.backwards.is_none()
    }

    /// Whether every path has a reverse, and only the longest matters.
    fn is_symmetric_diameter(&self) -> bool {
        self.goal == Goal::Diameter && self.is_symmetric()
    }

    fn vertex_count(&self) -> usize {
        self.upper.len()
    }

    fn successors(&self, vertex: Vertex) -> &'a [Vertex] {
        self.forwards.graph.neighbours(vertex, self.forwards.direction)
    }

    fn predecessors(&self, vertex: Vertex) -> &'a [Vertex] {
        self.forwards.graph.neighbours(vertex, self.forwards.direction.reversed())
    }

    /// Bounds the vertices that lead to no cycle, in reverse topological order.
    fn bound_acyclic_part(&mut self) {
        let vertices = 0..self.vertex_count() as Vertex;
        let mut successors_left: Vec<usize> =
            vertices.clone().map(|vertex| self.successors(vertex).len()).collect();
        let mut ready: Vec<Vertex> =
            vertices.filter(|&vertex| successors_left[vertex as usize] == 0).collect();
        while let Some(vertex) = ready.pop() {
            self.bound_by_successors(vertex);
            for &before in self.predecessors(vertex) {
                successors_left[before as usize] -= 1;
                if successors_left[before as usize] == 0 {
                    ready.push(before);
                }
            }
        }
    }

    /// No vertex is further from anything than one step plus the furthest of its successors.
    fn bound_by_successors(&mut self, vertex: Vertex) {
        let by_way_of = |&next: &Vertex| self.upper[next as usize] + 1;
        let bound = self.successors(vertex).iter().map(by_way_of).max().unwrap_or(0);
        self.upper[vertex as usize] = self.upper[vertex as usize].min(bound);
    }

    /// `members` holds the vertices of one component after another.
    fn settle_components(&mut self, mut members: &[Vertex], sizes: &[u32]) -> Result<(), Stop> {
        for &size in sizes {
            let (component, rest) = members.split_at(size as usize);
            members = rest;
            // The largest come first, and after them most are too small to hold a longer path.
            if self.goal == Goal::Eccentricities || size - 1 > self.diameter {
                self.settle_component(component)?;
            }
        }
        Ok(())
    }

    fn settle_component(&mut self, members: &[Vertex]) -> Result<(), Stop> {
        let mut candidates: Vec<Candidate> =
            members.iter().map(|&vertex| Candidate { vertex, from_centre: FAR }).collect();
        let mut radius = NONE;
        let mut urgent_before_trial = usize::MAX;
        for round in 0.. {
            let before = candidates.len();
            self.drop_settled(&mut candidates);
            self.meter.add(before - candidates.len())?;
            if candidates.is_empty() {
                break;
            }
            let urgent = self.urgent_count(&candidates);
            if round % PIVOTS_PER_TRIAL == 0 {
                let settled_by_trial = urgent_before_trial.saturating_sub(urgent);
                urgent_before_trial = urgent;
                if settled_by_trial < SETTLED_BY_PASSES && self.prepare_passes(urgent)? {
                    return self.settle_by_passes(candidates);
                }
            }
            // Central pivots lower the bounds of all, and far-out ones raise the diameter.
            let pivot = if round % 2 == 0
                && urgent > TOO_FEW_FOR_A_CENTRE
                && let Some(central) = self.central_pivot(members, &candidates)
            {
                central
            } else {
                self.far_out_pivot(&candidates)
            };
            let eccentricity = self.search_pivot(pivot, members)?;
            let is_centre = eccentricity < radius;
            radius = radius.min(eccentricity);
            self.bound_by_pivot(&mut candidates, eccentricity, is_centre);
        }
        Ok(())
    }

    fn drop_settled(&self, candidates: &mut Vec<Candidate>) {
        let to_beat = match self.goal {
            Goal::Diameter => self.diameter,
            Goal::Eccentricities => 0,
        };
        candidates.retain(|candidate| {
            let at = candidate.vertex as usize;
            self.upper[at] > self.lower[at].max(to_beat)
        });
        if self.is_symmetric_diameter() {
            // Both ends of a longer path would still be here, and could go by way of the centre.
            let furthest = candidates.iter().map(|each| each.from_centre).max().unwrap_or(0);
            candidates.retain(|candidate| candidate.from_centre + furthest > to_beat);
        }
    }

    /// The number of candidates that have to be settled. A longer path would have an end over half
    /// its length from the centre, so the others then drop out by themselves.
    fn urgent_count(&self, candidates: &[Candidate]) -> usize {
        if !self.is_symmetric_diameter() {
            return candidates.len();
        }
        candidates.iter().filter(|candidate| candidate.from_centre > self.diameter / 2).count()
    }

    fn central_pivot(&self, members: &[Vertex], candidates: &[Candidate]) -> Option<Vertex> {
        if self.is_symmetric_diameter() {
            // The centre is soon known to end no longest path, and is the best pivot all the same.
            self.most_central(members.iter().copied())
        } else {
            self.most_central(candidates.iter().map(|candidate| candidate.vertex))
        }
    }

    /// Of `vertices` whose eccentricity is unknown, the best connected that may have the smallest.
    fn most_central(&self, vertices: impl Iterator<Item = Vertex> + Clone) -> Option<Vertex> {
        let lower_if_unknown = |vertex: Vertex| {
            let lower = self.lower[vertex as usize];
            if lower < self.upper[vertex as usize] { lower } else { NONE }
        };
        let lowest = vertices.clone().map(lower_if_unknown).min()?;
        if lowest == NONE {
            return None;
        }
        vertices
            .filter(|&vertex| lower_if_unknown(vertex) == lowest)
            .max_by_key(|&vertex| self.successors(vertex).len())
    }

    fn far_out_pivot(&self, candidates: &[Candidate]) -> Vertex {
        let furthest = candidates.iter().max_by_key(|candidate| self.remoteness(candidate));
        furthest.expect("a candidate is left").vertex
    }

    /// Orders candidates by their distance from the centre, then by their upper bound. One number
    /// compares with fewer branches than a pair.
    fn remoteness(&self, candidate: &Candidate) -> u64 {
        let upper = self.upper[candidate.vertex as usize];
        u64::from(candidate.from_centre) << Depth::BITS | u64::from(upper)
    }

    /// Finds the distances from and to `pivot`, and returns its eccentricity.
    fn search_pivot(&mut self, pivot: Vertex, members: &[Vertex]) -> Result<Depth, Stop> {
        let mut searcher = self.forwards.searcher();
        let tree = searcher.search(&[pivot])?;
        let eccentricity = tree.widths().len().saturating_sub(1) as Depth;
        self.upper[pivot as usize] = eccentricity;
        self.diameter = self.diameter.max(eccentricity);

        let reaches_most = self.is_symmetric() && members.len() > self.vertex_count() / 2;
        if reaches_most {
            tree.write_distances(&mut self.from_pivot);
        } else {
            tree.for_each(|vertex, depth| self.from_pivot[vertex as usize] = depth);
        }

        if let Some(backwards) = &self.backwards {
            let mut deepest = 0;
            backwards.searcher().search(&[pivot])?.for_each(|vertex, depth| {
                self.to_pivot[vertex as usize] = depth;
                deepest = depth;
            });
            self.diameter = self.diameter.max(deepest);
        } else {
            // Vertices that are no longer candidates need these too, to be chosen as a centre.
            for &vertex in members {
                let depth = self.from_pivot[vertex as usize];
                let lower = &mut self.lower[vertex as usize];
                *lower = depth.max(eccentricity - depth).max(*lower);
            }
        }
        Ok(eccentricity)
    }

    /// Bounds `candidates` by their distances from and to the pivot, which it resets.
    fn bound_by_pivot(
        &mut self,
        candidates: &mut [Candidate],
        eccentricity: Depth,
        is_centre: bool,
    ) {
        for candidate in candidates {
            let at = candidate.vertex as usize;
            let from = std::mem::replace(&mut self.from_pivot[at], NONE);
            let to = match self.to_pivot.get_mut(at) {
                Some(to) => std::mem::replace(to, NONE),
                None => from,
            };
            if to != NONE {
                self.lower[at] = self.lower[at].max(to);
            }
            if to != NONE && from != NONE {
                self.lower[at] = self.lower[at].max(eccentricity - from);
                self.upper[at] = self.upper[at].min(to.saturating_add(eccentricity));
            } else {
                self.bound_by_successors(candidate.vertex);
            }
            if is_centre {
                candidate.from_centre = from.min(FAR);
            }
        }
    }

    /// Whether passes pay for this many candidates. If so, their kernel is now set up.
    fn prepare_passes(&mut self, candidates: usize) -> Result<bool, Stop> {
        // A pass sweeps the whole graph, which a small component does not repay.
        if candidates < FEWEST_FOR_A_PASS || candidates * SOURCES_PER_PASS < self.vertex_count() {
            return Ok(false);
        }
        if self.multi_source.is_none() && self.forwards.multi_source_pays(candidates)? {
            self.multi_source = self.forwards.multi_source(self.forwards.direction);
        }
        Ok(self.multi_source.is_some())
    }

    /// The most remote go first, since they may raise the diameter and so settle others.
    fn settle_by_passes(&mut self, mut candidates: Vec<Candidate>) -> Result<(), Stop> {
        candidates.sort_by_key(|candidate| self.remoteness(candidate));
        let limits = self.forwards.search_limits();
        let mut no_items = vec![(); self.vertex_count()];
        while !candidates.is_empty() {
            let before = candidates.len();
            let batch = candidates.drain(before.saturating_sub(SOURCES_PER_PASS)..);
            let sources: Vec<Vertex> = batch.map(|candidate| candidate.vertex).collect();
            let kernel = self.multi_source.as_mut().expect("the passes were prepared");
            let levels = kernel.pass(&sources, &Discard, &mut no_items, &limits)?;
            for (index, &source) in sources.iter().enumerate() {
                let levels_reached = levels.partition_point(|level| level.active.contains(index));
                self.upper[source as usize] = levels_reached as Depth - 1;
            }
            self.diameter = self.diameter.max(levels.len() as Depth - 1);
            self.drop_settled(&mut candidates);
            self.meter.add(before - candidates.len())?;
        }
        Ok(())
    }
}
