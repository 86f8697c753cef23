//! Many pairs: each from both ends, unless one search from a shared source costs less.

use rayon::prelude::*;

use super::Survey;
use crate::Meter;
use crate::graph::{Edge, Searcher, Tree, Vertex};
use crate::{Depth, NONE, Stop, path_by_parents};

/// A search from both ends costs this many vertices of a full search, before it reaches any.
const START_COST: u64 = 100;
/// Sources that a thread takes at a time.
const TASK: usize = 64;

impl<'a> Survey<'a> {
    /// The distance between each pair, or [`NONE`].
    pub fn distances(&self, pairs: &[Edge]) -> Result<Vec<Depth>, Stop> {
        let from_tree = |tree: &mut Tree, targets: &[Vertex]| {
            let distances = tree.distances();
            targets
                .iter()
                .map(|&to| Some(distances[to as usize]).filter(|&distance| distance != NONE))
                .collect()
        };
        Ok(self
            .each_pair(pairs, Searcher::distance, from_tree)?
            .into_iter()
            .map(|distance| distance.unwrap_or(NONE))
            .collect())
    }

    /// A shortest path between each pair, where there is one.
    pub fn paths(&self, pairs: &[Edge]) -> Result<Vec<Option<Vec<Vertex>>>, Stop> {
        self.each_pair(pairs, Searcher::path, |tree, targets| {
            let (distances, parents) = (tree.distances(), tree.parents());
            let parent = |&at: &Vertex| Some(parents[at as usize]).filter(|&parent| parent != NONE);
            let path = |to| path_by_parents(to, parent);
            targets.iter().map(|&to| (distances[to as usize] != NONE).then(|| path(to))).collect()
        })
    }

    /// The choice between the two ways rests on counts, so no answer depends on timing.
    fn each_pair<T: Clone + Send>(
        &self,
        pairs: &[Edge],
        from_both_ends: impl Fn(&mut Searcher<'a>, Vertex, Vertex) -> Result<Option<T>, Stop> + Sync,
        from_tree: impl Fn(&mut Tree, &[Vertex]) -> Vec<Option<T>> + Sync,
    ) -> Result<Vec<Option<T>>, Stop> {
        let mut order: Vec<(Edge, usize)> = pairs.iter().copied().zip(0..).collect();
        order.par_sort_unstable();
        let groups: Vec<_> = order.chunk_by(|a, b| a.0[0] == b.0[0]).collect();
        let meter = Meter::new(self.limits, pairs.len());
        let answer_group =
            |searcher: &mut Searcher<'a>, group: &[(Edge, usize)], answers: &mut Vec<Option<T>>| {
                let mut spent = 0;
                for (done, &([from, to], _)) in group.iter().enumerate() {
                    if done > 0
                        && spent * (group.len() - done) as u64
                            > done as u64 * self.graph.vertex_count() as u64
                    {
                        let targets: Vec<_> =
                            group[done..].iter().map(|&([_, to], _)| to).collect();
                        answers.extend(from_tree(&mut searcher.search(&[from])?, &targets));
                        break;
                    }
                    answers.push(from_both_ends(searcher, from, to).or_else(|stop| {
                        if stop == Stop::MaxDepth { Ok(None) } else { Err(stop) }
                    })?);
                    spent += START_COST + searcher.reached();
                }
                Ok(())
            };
        let ends = [self.direction, self.direction.reversed()].map(|way| self.graph.rows(way));
        let answer_task = |groups: &[&[(Edge, usize)]]| {
            let (mut searcher, mut answers) = (self.searcher(), Vec::new());
            for (at, group) in groups.iter().enumerate() {
                for (end, rows) in ends.iter().enumerate() {
                    rows.look_ahead(groups, 1, at, |group| group[0].0[end]);
                }
                answer_group(&mut searcher, group, &mut answers)?;
            }
            meter.add(answers.len()).map(|()| answers)
        };
        // What the first pair builds is then not built by every thread.
        _ = pairs.first().map(|&[from, to]| self.searcher().distance(from, to));
        let task = TASK.min(groups.len() / (4 * rayon::current_num_threads())).max(1);
        let found = groups.par_chunks(task).map(answer_task).collect::<Result<Vec<_>, Stop>>()?;
        let mut answers = vec![None; pairs.len()];
        order
            .iter()
            .zip(found.into_iter().flatten())
            .for_each(|(&(_, at), answer)| answers[at] = answer);
        Ok(answers)
    }
}
