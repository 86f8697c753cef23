//! All shortest paths between two places, found by walking back through the depths of a search.
//!
//! The paths form a layered graph without cycles, with one layer for each depth.

use std::hash::Hash;
use std::{fmt, mem};

use foldhash::HashMap;
use num_bigint::BigUint;

use crate::{Depth, Limits, Meter, Stop};

/// Asking the memory budget may be slow, so it is asked once for this many bytes of layers.
const BYTES_BETWEEN_CHECKS: usize = 128 << 20;

/// A step from a position in one layer to a position in the next.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Step {
    from: u32,
    to: u32,
}

/// The states that lie on a shortest path at one depth.
struct Layer<S> {
    states: Vec<S>,
    /// Ascending. Every state has a step, except in the layer of the goals, where none has.
    steps: Vec<Step>,
}

impl<S> Layer<S> {
    fn bytes(&self) -> usize {
        size_of_val(self.states.as_slice()) + size_of_val(self.steps.as_slice())
    }
}

type Before<'a, S> = Box<dyn Fn(&S, Depth, &mut Vec<S>) + 'a>;

/// Every shortest path from some sources to some goals.
///
/// ```
/// use breadth_core::graph::{Graph, Searcher};
///
/// let square = Graph::undirected(4, [[0, 1], [0, 2], [1, 3], [2, 3]]);
/// let routes = Searcher::new(&square).routes(0, 3)?.expect("there is a path");
/// assert_eq!(routes.count()?, 2u32.into());
/// assert_eq!(routes.paths()?.collect::<Vec<_>>(), [[0, 1, 3], [0, 2, 3]]);
/// # Ok::<(), breadth_core::Stop>(())
/// ```
pub struct Routes<'a, S> {
    /// Distinct, and all at `distance`.
    pub(crate) goals: Vec<S>,
    pub(crate) distance: Depth,
    /// Given a state and the depth before its own, adds the states there that lead to it.
    pub(crate) before: Before<'a, S>,
    pub(crate) limits: Limits<'a>,
}

impl<S> fmt::Debug for Routes<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Routes")
            .field("goals", &self.goals.len())
            .field("distance", &self.distance)
            .finish_non_exhaustive()
    }
}

impl<S: Hash + Eq + Clone> Routes<'_, S> {
    /// Shows `visit` each layer, from that of the goals back to that of the sources.
    fn walk_back(&self, mut visit: impl FnMut(Layer<S>) -> Result<(), Stop>) -> Result<(), Stop> {
        let mut layer = Layer { states: self.goals.clone(), steps: Vec::new() };
        let mut positions = HashMap::default();
        let mut predecessors = Vec::new();
        let meter = Meter::new(self.limits, self.distance as usize);
        for depth in (0..self.distance).rev() {
            let mut earlier = Layer { states: Vec::new(), steps: Vec::new() };
            for (to, state) in (0..).zip(&layer.states) {
                (self.before)(state, depth, &mut predecessors);
                for predecessor in predecessors.drain(..) {
                    let from = *positions.entry(predecessor).or_insert_with_key(|state: &S| {
                        earlier.states.push(state.clone());
                        earlier.states.len() as u32 - 1
                    });
                    earlier.steps.push(Step { from, to });
                }
            }
            // Clearing the map would cost as much as the widest layer, for every layer.
            for state in &earlier.states {
                positions.remove(state);
            }
            earlier.steps.sort_unstable();
            earlier.steps.dedup();
            visit(mem::replace(&mut layer, earlier))?;
            meter.add(1)?;
        }
        visit(layer)
    }

    /// The number of paths. It holds two layers at a time.
    pub fn count(&self) -> Result<BigUint, Stop> {
        // The paths to a goal from each state of the layer that was visited last.
        let mut onwards: Vec<BigUint> = Vec::new();
        self.walk_back(|layer| {
            let holds_goals = layer.steps.is_empty();
            let mut counts = vec![BigUint::from(holds_goals); layer.states.len()];
            for step in &layer.steps {
                counts[step.from as usize] += &onwards[step.to as usize];
            }
            onwards = counts;
            Ok(())
        })?;
        Ok(onwards.into_iter().sum())
    }

    /// The paths, each worked out when it is asked for.
    pub fn paths(&self) -> Result<impl Iterator<Item = Vec<S>> + use<S>, Stop> {
        let mut layers = Vec::new();
        let mut unchecked_bytes = 0;
        self.walk_back(|layer| {
            unchecked_bytes += layer.bytes();
            layers.push(layer);
            if unchecked_bytes > BYTES_BETWEEN_CHECKS {
                // As much again will be taken before the next check, in vectors that double.
                self.limits.afford(2 * unchecked_bytes as u64)?;
                unchecked_bytes = 0;
            }
            Ok(())
        })?;
        layers.reverse();
        Ok(Paths::new(layers))
    }
}

/// Lists the paths through some layers, depth first.
struct Paths<S> {
    /// The first is a root that leads to every source, which makes them no special case.
    layers: Vec<Layer<S>>,
    /// For the first layers, the index of the step that the next path takes. Empty at the end.
    taken: Vec<usize>,
}

impl<S> Paths<S> {
    /// `layers` run from that of the sources to that of the goals.
    fn new(mut layers: Vec<Layer<S>>) -> Self {
        let sources = 0..layers[0].states.len() as u32;
        let steps = sources.map(|source| Step { from: 0, to: source }).collect();
        layers.insert(0, Layer { states: Vec::new(), steps });
        Self { layers, taken: vec![0] }
    }

    /// The position that the step taken from `layer` leads to, in the layer after it.
    fn position_after(&self, layer: usize) -> u32 {
        self.layers[layer].steps[self.taken[layer]].to
    }

    /// Completes the path with the first step from each further state.
    fn descend(&mut self) {
        for layer in self.taken.len()..self.layers.len() - 1 {
            let position = self.position_after(layer - 1);
            let first_step = self.layers[layer].steps.partition_point(|step| step.from < position);
            self.taken.push(first_step);
        }
    }

    /// Goes back to the last state that has another step, and takes that.
    fn backtrack(&mut self) {
        while let Some(index) = self.taken.pop() {
            let steps = &self.layers[self.taken.len()].steps;
            if steps.get(index + 1).is_some_and(|next| next.from == steps[index].from) {
                self.taken.push(index + 1);
                return;
            }
        }
    }
}

impl<S: Clone> Iterator for Paths<S> {
    type Item = Vec<S>;

    fn next(&mut self) -> Option<Vec<S>> {
        if self.taken.is_empty() {
            return None;
        }
        self.descend();
        let state_after = |layer: usize| {
            let position = self.position_after(layer);
            self.layers[layer + 1].states[position as usize].clone()
        };
        let path = (0..self.taken.len()).map(state_after).collect();
        self.backtrack();
        Some(path)
    }
}
