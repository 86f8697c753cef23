//! Many pairs: each from both ends, unless one search from a shared source costs less.
//!
//! Costs are counted in vertices reached. They rest on counts, so no answer depends on timing.

use rayon::prelude::*;

use super::settings::Survey;
use crate::graph::{Edge, Searcher, Tree, Vertex};
use crate::{Depth, Meter, NONE, Stop, path_by_parents};

/// What a search from both ends costs before it reaches any vertex.
const START_COST: u64 = 100;
/// The most sources that a thread takes at a time.
const MOST_SOURCES_PER_TASK: usize = 64;
/// Pairs differ in cost, so each thread needs a few tasks for the work to even out.
const TASKS_PER_THREAD: usize = 4;
/// A search takes long enough to fetch the rows of the next.
const PREFETCH_DISTANCE: usize = 1;

/// One pair. The order of the fields sorts those of one source together.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Pair {
    source: Vertex,
    target: Vertex,
    /// Its place in the caller's list.
    position: usize,
}

/// What is asked of each pair, and its two ways of being answered.
trait Question {
    type Answer: Clone + Send;

    fn by_both_ends(searcher: &mut Searcher, pair: &Pair) -> Result<Option<Self::Answer>, Stop>;

    /// Adds the answers for `pairs`, which all start at the root of `tree`.
    fn by_tree(tree: &mut Tree, pairs: &[Pair], answers: &mut Vec<Option<Self::Answer>>);
}

struct Distance;

impl Question for Distance {
    type Answer = Depth;

    fn by_both_ends(searcher: &mut Searcher, pair: &Pair) -> Result<Option<Depth>, Stop> {
        searcher.distance(pair.source, pair.target)
    }

    fn by_tree(tree: &mut Tree, pairs: &[Pair], answers: &mut Vec<Option<Depth>>) {
        let distances = tree.distances();
        answers.extend(pairs.iter().map(|pair| unless_none(distances[pair.target as usize])));
    }
}

struct Path;

impl Question for Path {
    type Answer = Vec<Vertex>;

    fn by_both_ends(searcher: &mut Searcher, pair: &Pair) -> Result<Option<Vec<Vertex>>, Stop> {
        searcher.path(pair.source, pair.target)
    }

    fn by_tree(tree: &mut Tree, pairs: &[Pair], answers: &mut Vec<Option<Vec<Vertex>>>) {
        let distances = tree.distances();
        let parents = tree.parents();
        let parent_of = |&vertex: &Vertex| unless_none(parents[vertex as usize]);
        for pair in pairs {
            if distances[pair.target as usize] == NONE {
                answers.push(None);
            } else {
                answers.push(Some(path_by_parents(pair.target, parent_of)));
            }
        }
    }
}

/// An entry of an array of distances or of parents.
fn unless_none(entry: u32) -> Option<u32> {
    if entry == NONE { None } else { Some(entry) }
}

impl Survey<'_> {
    /// The distance between each pair, or [`NONE`].
    pub fn distances(&self, pairs: &[Edge]) -> Result<Vec<Depth>, Stop> {
        let distances = self.answer_pairs::<Distance>(pairs)?;
        Ok(distances.into_iter().map(|distance| distance.unwrap_or(NONE)).collect())
    }

    /// A shortest path between each pair, where there is one.
    ///
    /// ```
    /// # use breadth_core::{graph::Graph, survey::Survey};
    /// let graph = Graph::undirected(4, [[0, 1], [1, 2]]);
    /// assert_eq!(Survey::new(&graph).paths(&[[0, 2], [0, 3]])?, [Some(vec![0, 1, 2]), None]);
    /// # Ok::<(), breadth_core::Stop>(())
    /// ```
    pub fn paths(&self, pairs: &[Edge]) -> Result<Vec<Option<Vec<Vertex>>>, Stop> {
        self.answer_pairs::<Path>(pairs)
    }

    fn answer_pairs<Q: Question>(&self, pairs: &[Edge]) -> Result<Vec<Option<Q::Answer>>, Stop> {
        let mut sorted: Vec<Pair> = (0..)
            .zip(pairs)
            .map(|(position, &[source, target])| Pair { source, target, position })
            .collect();
        sorted.par_sort_unstable();
        let groups: Vec<&[Pair]> = sorted.chunk_by(|a, b| a.source == b.source).collect();

        let meter = Meter::new(self.limits, pairs.len());
        let forwards = self.graph.rows(self.direction);
        let backwards = self.graph.rows(self.direction.reversed());
        if let Some(&[source, target]) = pairs.first() {
            // What this search builds is then not built by every thread. Its task asks it again.
            _ = self.searcher().distance(source, target);
        }
        let run_task = |groups: &[&[Pair]]| {
            let mut searcher = self.searcher();
            let mut answers = Vec::new();
            for (at, group) in groups.iter().enumerate() {
                forwards.look_ahead(groups, PREFETCH_DISTANCE, at, |group| group[0].source);
                backwards.look_ahead(groups, PREFETCH_DISTANCE, at, |group| group[0].target);
                self.answer_group::<Q>(&mut searcher, group, &mut answers)?;
            }
            meter.add(answers.len())?;
            Ok(answers)
        };
        let tasks = TASKS_PER_THREAD * rayon::current_num_threads();
        let groups_per_task = (groups.len() / tasks).clamp(1, MOST_SOURCES_PER_TASK);
        let by_task: Vec<Vec<_>> =
            groups.par_chunks(groups_per_task).map(run_task).collect::<Result<_, Stop>>()?;

        let mut answers = vec![None; pairs.len()];
        for (pair, answer) in sorted.iter().zip(by_task.into_iter().flatten()) {
            answers[pair.position] = answer;
        }
        Ok(answers)
    }

    /// Adds the answers for pairs that share their source.
    fn answer_group<Q: Question>(
        &self,
        searcher: &mut Searcher,
        group: &[Pair],
        answers: &mut Vec<Option<Q::Answer>>,
    ) -> Result<(), Stop> {
        let full_search_cost = self.graph.vertex_count() as u64;
        let mut spent = 0;
        for (done, pair) in group.iter().enumerate() {
            let left = &group[done..];
            // Whether those left would cost more than a full search, at the mean cost so far.
            if spent * left.len() as u64 > done as u64 * full_search_cost {
                Q::by_tree(&mut searcher.search(&[pair.source])?, left, answers);
                break;
            }
            match Q::by_both_ends(searcher, pair) {
                Ok(answer) => answers.push(answer),
                Err(Stop::MaxDepth) => answers.push(None),
                Err(stop) => return Err(stop),
            }
            spent += START_COST + searcher.reached();
        }
        Ok(())
    }
}
