//! Questions about a world as a whole.

use std::io;

use breadth_core::graph::{Edge, Graph, Vertex};
use breadth_core::memory::filled;
use breadth_core::survey::{Centrality, Components, Survey};
use breadth_core::{Depth, Direction, Limits, NONE, Space};

use crate::board::position;
use crate::labels::{Labels, Roll};
use crate::write::{Cell, Kind, Output};
use crate::{Board, Error, Name, Network, Query};

/// What a cell of a grid takes as a vertex, with its edges, while the graph is built.
const BYTES_PER_CELL: u64 = 120;

/// A finite world as a graph, without the vertices that a query avoids. Results are in vertex order.
///
/// ```
/// let world = breadth::World::open("board:3x2", &Default::default())?;
/// let census = world.census(&Default::default())?;
/// assert_eq!(census.survey().diameter()?, 3);
/// assert_eq!(census.name(0).to_string(), "a2");
/// # Ok::<(), breadth::Error>(())
/// ```
pub struct Census<'w> {
    graph: Held<'w>,
    roll: Roll<'w>,
    direction: Direction,
    limits: Limits<'w>,
}

enum Held<'w> {
    Borrowed(&'w Graph),
    Built(Box<Graph>),
}

/// The result of [`Census::stats`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stats {
    /// The number of vertices.
    pub vertices: u64,
    /// The number of distinct edges, without loops.
    pub edges: u64,
    /// Whether edges go one way.
    pub directed: bool,
    /// The number of components, with direction ignored.
    pub components: u64,
    /// The vertices in the largest of them.
    pub largest_component: u64,
    /// Whether two colours suffice for the ends of every edge to differ.
    pub bipartite: bool,
    /// The largest finite distance, if it was asked for.
    pub diameter: Option<Depth>,
    /// The number of ordered pairs at each distance from 1 up, if it was asked for.
    pub histogram: Option<Vec<u64>>,
}

impl Stats {
    /// The mean over ordered, reachable pairs of distinct vertices, if there is a histogram and a pair.
    pub fn mean_distance(&self) -> Option<f64> {
        let histogram = self.histogram.as_ref().filter(|histogram| !histogram.is_empty())?;
        let total: u128 =
            (1..).zip(histogram).map(|(distance, &pairs)| distance * u128::from(pairs)).sum();
        Some(total as f64 / histogram.iter().sum::<u64>() as f64)
    }
}

/// The graph of `edges` among the numbers in `roll`, which lie below `bound`.
fn among(
    roll: &Roll,
    bound: usize,
    directed: bool,
    mut leaving: impl FnMut(usize, &mut Vec<Vertex>),
) -> Held<'static> {
    let mut places = filled(bound, NONE);
    (0..).zip(&roll.numbers).for_each(|(place, &number)| places[number as usize] = place);
    let (mut edges, mut next) = (Vec::<Edge>::new(), Vec::new());
    for from in 0..roll.len() as Vertex {
        leaving(from as usize, &mut next);
        let kept = next
            .drain(..)
            .map(|to| places[to as usize])
            .filter(|&to| to != NONE && (directed || from < to));
        edges.extend(kept.map(|to| [from, to]));
    }
    Held::Built(Box::new(if directed {
        Graph::directed(roll.len(), edges)
    } else {
        Graph::undirected(roll.len(), edges)
    }))
}

impl<'w> Census<'w> {
    pub(crate) fn of_network(network: &'w Network, query: &Query<'w>) -> Result<Self, Error> {
        let (whole, avoid) = (network.graph(), network.vertices(&query.avoid)?);
        network.direction(query)?;
        let numbers = (0..whole.vertex_count() as Vertex)
            .filter(|vertex| avoid.binary_search(vertex).is_err())
            .collect();
        let roll = Roll { labels: Labels::Vertices(&network.names), numbers };
        let leaving = |at: usize, next: &mut Vec<_>| {
            next.extend(whole.neighbours(roll.numbers[at], Direction::Out))
        };
        let graph = if avoid.is_empty() {
            Held::Borrowed(whole)
        } else {
            among(&roll, whole.vertex_count(), whole.is_directed(), leaving)
        };
        Self::new(graph, roll, query)
    }

    pub(crate) fn of_board(board: &'w Board, query: &Query<'w>) -> Result<Self, Error> {
        let avoid = board.all_cells(&query.avoid)?;
        let roll = Roll::of_board(board, BYTES_PER_CELL, |point| {
            board.grid().is_open(point) && position(&avoid, point).is_none()
        })?;
        let (searcher, [width, height]) = (
            board.searcher(query)?.direction(Direction::Out),
            board.grid().size().unwrap_or_default(),
        );
        let leaving = |at, next: &mut Vec<_>| {
            searcher
                .space()
                .successors(&roll.point(at), |[x, y]| next.push(y as u32 * width + x as u32))
        };
        let graph = among(&roll, (width * height) as usize, board.moves().is_one_way(), leaving);
        Self::new(graph, roll, query)
    }

    fn new(graph: Held<'w>, roll: Roll<'w>, query: &Query<'w>) -> Result<Self, Error> {
        if query.limits.max_depth.is_some() {
            return Err(Error::BadQuery(
                "this is about all distances, so --max-depth does not apply".to_owned(),
            ));
        }
        Ok(Self {
            graph,
            roll,
            direction: query.direction.unwrap_or_default(),
            limits: query.limits,
        })
    }

    /// The graph itself.
    pub fn graph(&self) -> &Graph {
        match &self.graph {
            Held::Borrowed(graph) => graph,
            Held::Built(graph) => graph,
        }
    }

    /// The name of a vertex of [`Self::graph`].
    pub fn name(&self, vertex: Vertex) -> Name<'w> {
        self.roll.name(vertex as usize)
    }

    /// A survey of the graph, in the query's direction.
    pub fn survey(&self) -> Survey<'_> {
        Survey::with(self.graph(), self.direction, self.limits)
    }

    /// What takes linear time, and on request what takes longer.
    pub fn stats(&self, diameter: bool, histogram: bool) -> Result<Stats, Error> {
        let (graph, survey) = (self.graph(), self.survey());
        let Components { sizes, bipartite, .. } = survey.components()?;
        let histogram = histogram
            .then(|| survey.histogram())
            .transpose()?
            .map(|pairs| pairs.into_iter().skip(1).collect::<Vec<_>>());
        let longest = || {
            histogram.as_ref().map_or_else(|| survey.diameter(), |pairs| Ok(pairs.len() as Depth))
        };
        Ok(Stats {
            vertices: graph.vertex_count() as u64,
            edges: graph.edge_count(),
            directed: graph.is_directed(),
            components: sizes.len() as u64,
            largest_component: sizes.first().map_or(0, |&size| size.into()),
            bipartite,
            diameter: diameter.then(longest).transpose()?,
            histogram,
        })
    }

    /// Writes the table `vertex, component`.
    pub fn write_components(&self, components: &Components, output: &mut Output) -> io::Result<()> {
        let mut table = output.table(&[("vertex", Kind::Name), ("component", Kind::Count)])?;
        table.rows(self.roll.len(), |at| {
            Some([Cell::Name(self.roll.name(at)), Cell::Count(components.labels[at].into())])
        })?;
        table.finish()
    }

    /// Writes the table `vertex, closeness, harmonic, eccentricity`.
    pub fn write_centrality(
        &self,
        centrality: &[Centrality],
        output: &mut Output,
    ) -> io::Result<()> {
        let mut table = output.table(&[
            ("vertex", Kind::Name),
            ("closeness", Kind::Real),
            ("harmonic", Kind::Real),
            ("eccentricity", Kind::Count),
        ])?;
        table.rows(self.roll.len(), |at| {
            let one = &centrality[at];
            Some([
                Cell::Name(self.roll.name(at)),
                Cell::Real(one.closeness(self.roll.len())),
                Cell::Real(one.harmonic()),
                Cell::Count(one.eccentricity.into()),
            ])
        })?;
        table.finish()
    }
}
