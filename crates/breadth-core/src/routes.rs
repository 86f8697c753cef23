//! All shortest paths between two places, found by walking back through the depths of a search.

use std::hash::Hash;

use foldhash::HashMap;
use num_bigint::BigUint;

use crate::{Depth, Limits, Meter, Stop};

/// The states that lie on a shortest path at one depth.
struct Layer<S> {
    states: Vec<S>,
    /// Ascending: a position in this layer, and one in the next that a step leads to.
    steps: Vec<[u32; 2]>,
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

impl<S: Hash + Eq + Clone> Routes<'_, S> {
    /// Shows `visit` each layer, from that of the goals back to that of the sources.
    fn walk_back(&self, mut visit: impl FnMut(Layer<S>) -> Result<(), Stop>) -> Result<(), Stop> {
        let mut layer = Layer { states: self.goals.clone(), steps: Vec::new() };
        let (mut positions, mut found) = (HashMap::default(), Vec::new());
        let meter = Meter::new(self.limits, self.distance as usize);
        for depth in (0..self.distance).rev() {
            let mut earlier = Layer { states: Vec::new(), steps: Vec::new() };
            for (to, state) in (0..).zip(&layer.states) {
                (self.before)(state, depth, &mut found);
                for state in found.drain(..) {
                    let from = *positions.entry(state).or_insert_with_key(|state: &S| {
                        earlier.states.push(state.clone());
                        earlier.states.len() as u32 - 1
                    });
                    earlier.steps.push([from, to]);
                }
            }
            earlier.states.iter().for_each(|state| _ = positions.remove(state));
            earlier.steps.sort_unstable();
            earlier.steps.dedup();
            visit(std::mem::replace(&mut layer, earlier))?;
            meter.add(1)?;
        }
        visit(layer)
    }

    /// The number of paths. It holds two layers at a time.
    pub fn count(&self) -> Result<BigUint, Stop> {
        let mut onwards: Vec<BigUint> = Vec::new();
        self.walk_back(|layer| {
            let mut counts =
                vec![BigUint::from(u8::from(layer.steps.is_empty())); layer.states.len()];
            layer
                .steps
                .iter()
                .for_each(|&[from, to]| counts[from as usize] += &onwards[to as usize]);
            onwards = counts;
            Ok(())
        })?;
        Ok(onwards.into_iter().sum())
    }

    /// The paths, each worked out when it is asked for.
    pub fn paths(&self) -> Result<impl Iterator<Item = Vec<S>> + use<S>, Stop> {
        let (mut layers, mut unchecked) = (Vec::new(), 0);
        self.walk_back(|layer| {
            unchecked += size_of_val(&layer.states[..]) + size_of_val(&layer.steps[..]);
            layers.push(layer);
            if unchecked > 1 << 27 {
                self.limits.afford(2 * std::mem::take(&mut unchecked) as u64)
            } else {
                Ok(())
            }
        })?;
        layers.reverse();
        // A first layer that leads to every source makes them no special case.
        let starts = (0..layers[0].states.len() as u32).map(|source| [0, source]).collect();
        layers.insert(0, Layer { states: Vec::new(), steps: starts });
        // The step that the current path takes from each layer.
        let mut taken = vec![0];
        Ok(std::iter::from_fn(move || {
            while let Some(&step) = taken.last()
                && taken.len() + 1 < layers.len()
            {
                let [_, at] = layers[taken.len() - 1].steps[step];
                taken.push(layers[taken.len()].steps.partition_point(|&[from, _]| from < at));
            }
            let state = |(depth, &step): (usize, &usize)| {
                layers[depth + 1].states[layers[depth].steps[step][1] as usize].clone()
            };
            let path = (!taken.is_empty()).then(|| taken.iter().enumerate().map(state).collect());
            while let Some(step) = taken.pop() {
                let steps = &layers[taken.len()].steps;
                if steps.get(step + 1).is_some_and(|next| next[0] == steps[step][0]) {
                    taken.push(step + 1);
                    break;
                }
            }
            path
        }))
    }
}
