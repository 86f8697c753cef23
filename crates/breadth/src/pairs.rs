//! Many pairs of vertices, and the distance or path between each.

use std::io;

use breadth_core::graph::{Edge, Vertex};
use breadth_core::grid::{self, Point};
use breadth_core::survey::Meter;
use breadth_core::{NONE, Stop};
use rayon::prelude::*;

use crate::names::{Interner, Names, Texts};
use crate::write::{Cell, Kind, Output};
use crate::{Board, Error, Name, Network, Query};

/// Pairs of names.
///
/// ```
/// use breadth::{Pairs, World};
///
/// let world = World::open("board:8x8", &Default::default())?;
/// let pairs = Pairs::from_iter([["a1", "a8"], ["a1", "h8"]]);
/// assert_eq!(world.pairs(&pairs, &Default::default())?.distances, [Some(7), Some(14)]);
/// # Ok::<(), breadth::Error>(())
/// ```
pub struct Pairs {
    pub(crate) names: Names,
    /// Positions in `names`.
    pub(crate) pairs: Vec<Edge>,
}

impl<S: AsRef<str>> FromIterator<[S; 2]> for Pairs {
    fn from_iter<I: IntoIterator<Item = [S; 2]>>(pairs: I) -> Self {
        let (mut texts, mut names) = (Texts::default(), Interner::default());
        pairs.into_iter().flatten().for_each(|name| texts.push("", name.as_ref()));
        let mut pairs = vec![[NONE; 2]; texts.len() / 2];
        names.add_missing(&texts, pairs.as_flattened_mut());
        Self { names: Names::Texts(names), pairs }
    }
}

/// The answers for some [`Pairs`], in their order.
#[non_exhaustive]
pub struct Answers<'w> {
    /// `None` where there is no path within the depth limit.
    pub distances: Vec<Option<u64>>,
    /// If they were asked for. One is empty where there is no distance.
    pub paths: Option<Vec<Vec<Name<'w>>>>,
}

impl<'w> Answers<'w> {
    fn of_paths(paths: Vec<Vec<Name<'w>>>) -> Self {
        Self {
            distances: paths.iter().map(|path| (path.len() as u64).checked_sub(1)).collect(),
            paths: Some(paths),
        }
    }
}

/// Past the depth limit, a pair has no answer as if it had no path.
fn within_depth<T>(found: Result<Option<T>, Stop>) -> Result<Option<T>, Stop> {
    found.or_else(|stop| if stop == Stop::MaxDepth { Ok(None) } else { Err(stop) })
}

/// The distance from `from` to each of `goals`: by one field, if the searches would cover the board.
pub(crate) fn fan_out<'p>(
    board: &Board,
    searcher: &grid::Searcher,
    from: &[Point],
    goals: impl Iterator<Item = &'p [Point]> + Clone,
) -> Result<Vec<Option<u64>>, Stop> {
    let area = |to: &[Point]| {
        (from[0][0] - to[0][0]).unsigned_abs().max((from[0][1] - to[0][1]).unsigned_abs()).pow(2)
            + 1024
    };
    let cells = board.grid().size().map(|[width, height]| u128::from(width) * u128::from(height));
    if cells.is_some_and(|cells| goals.clone().skip(1).map(area).sum::<u128>() > cells) {
        let field = searcher.field(from)?;
        return Ok(goals
            .map(|to| to.iter().filter_map(|&point| field.distance(point)).min().map(u64::from))
            .collect());
    }
    goals.map(|to| within_depth(searcher.distance(from, to))).collect()
}

impl Pairs {
    /// What `find` makes of each name.
    pub(crate) fn look_up<T: Send>(
        &self,
        find: impl Fn(&str) -> Result<T, Error> + Sync,
    ) -> Result<Vec<T>, Error> {
        let found = (0..self.names.len() as Vertex)
            .into_par_iter()
            .with_min_len(1 << 10)
            .map(|at| find(&self.names.get(at).to_string()));
        found.collect()
    }

    pub(crate) fn on_network<'w>(
        &self,
        network: &'w Network,
        query: &Query,
        paths: bool,
    ) -> Result<Answers<'w>, Error> {
        let (vertices, survey) =
            (self.look_up(|name| network.vertex(name))?, network.survey(query)?);
        let pairs: Vec<_> =
            self.pairs.iter().map(|pair| pair.map(|end| vertices[end as usize])).collect();
        if paths {
            let named = |path: Option<Vec<Vertex>>| {
                path.into_iter().flatten().map(|vertex| network.name(vertex)).collect()
            };
            return Ok(Answers::of_paths(survey.paths(&pairs)?.into_iter().map(named).collect()));
        }
        Ok(Answers {
            distances: survey
                .distances(&pairs)?
                .into_iter()
                .map(|distance| (distance != NONE).then_some(distance.into()))
                .collect(),
            paths: None,
        })
    }

    pub(crate) fn on_board<'w>(
        &self,
        board: &'w Board,
        query: &Query,
        paths: bool,
    ) -> Result<Answers<'w>, Error> {
        /// A knight's route on the infinite board can be longer than any memory.
        const LONGEST_PATH: usize = 1 << 26;
        let (cells, searcher) = (self.look_up(|name| board.cells(name))?, board.searcher(query)?);
        let meter = Meter::new(query.limits, self.pairs.len());
        if paths {
            let path = |&[from, to]: &Edge| {
                let route =
                    within_depth(searcher.path(&cells[from as usize], &cells[to as usize]))?;
                let path: Vec<_> = route
                    .into_iter()
                    .flatten()
                    .take(LONGEST_PATH)
                    .map(|point| board.name(point))
                    .collect();
                if path.len() == LONGEST_PATH {
                    Err(Stop::MaxStates)
                } else {
                    meter.add(1).map(|()| path)
                }
            };
            return Ok(Answers::of_paths(
                self.pairs.par_iter().map(path).collect::<Result<_, _>>()?,
            ));
        }
        let mut order: Vec<(Edge, usize)> = self.pairs.iter().copied().zip(0..).collect();
        order.par_sort_unstable();
        let answer_group = |group: &[(Edge, usize)]| {
            let goals = group.iter().map(|&([_, to], _)| &cells[to as usize][..]);
            meter
                .add(group.len())
                .and_then(|()| fan_out(board, &searcher, &cells[group[0].0[0] as usize], goals))
        };
        let found = order
            .par_chunk_by(|a, b| a.0[0] == b.0[0])
            .map(answer_group)
            .collect::<Result<Vec<_>, _>>()?;
        let mut distances = vec![None; order.len()];
        order
            .iter()
            .zip(found.into_iter().flatten())
            .for_each(|(&(_, at), distance)| distances[at] = distance);
        Ok(Answers { distances, paths: None })
    }

    /// Writes the table `from, to, distance`, with `path` if the answers have paths.
    pub fn write(&self, answers: &Answers, output: &mut Output) -> io::Result<()> {
        let columns = [
            ("from", Kind::Name),
            ("to", Kind::Name),
            ("distance", Kind::Count),
            ("path", Kind::Name),
        ];
        let mut table = output.table(&columns[..3 + usize::from(answers.paths.is_some())])?;
        table.rows(self.pairs.len(), |at| {
            let [from, to] = self.pairs[at].map(|end| Cell::Name(self.names.get(end)));
            let path =
                answers.paths.as_ref().map(|paths| &paths[at][..]).filter(|path| !path.is_empty());
            Some([
                from,
                to,
                answers.distances[at].map_or(Cell::Empty, Cell::Count),
                path.map_or(Cell::Empty, Cell::Path),
            ])
        })?;
        table.finish()
    }
}
