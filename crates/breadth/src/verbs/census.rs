//! Questions about a world as a whole: its components, its diameter, and each vertex's centrality.

use std::fmt;

use breadth_core::graph::{Edge, Graph, Vertex};
use breadth_core::memory::filled;
use breadth_core::survey::{Components, Survey};
use breadth_core::{Control, Depth, Direction, NONE, Space};
use breadth_io::{Name, Remedy, Setting};

use crate::error::Error;
use crate::query::Query;
use crate::world::{Kind, Scope, VertexList, World, with_kind};

/// What a vertex takes, with its edges, while its graph is built.
const BYTES_PER_VERTEX: u64 = 120;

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
    graph: CensusGraph<'w>,
    vertices: VertexList<'w>,
    direction: Direction,
    control: &'w Control,
}

enum CensusGraph<'w> {
    /// The world's own.
    Stored(&'w Graph),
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

impl World {
    /// The world as a whole, for its components, centrality and diameter.
    pub fn census(&self, query: &Query) -> Result<Census<'_>, Error> {
        with_kind!(self, kind => census(self, kind, query))
    }
}

fn census<'w, K: Kind>(world: &'w World, kind: &'w K, query: &Query) -> Result<Census<'w>, Error> {
    let scope = kind.scope(query, world.control())?;
    if query.max_depth.is_some() {
        return Err(Error::bad_query(
            "this is about all distances",
            Remedy::LeaveOut(Setting::MaxDepth(None)),
        ));
    }
    let vertices = VertexList::of_vertices(world, kind, BYTES_PER_VERTEX, |place| {
        !scope.avoid.contains(place)
    })?;
    let graph = match kind.stored_graph() {
        Some(graph) if scope.avoid.is_empty() => CensusGraph::Stored(graph),
        _ => CensusGraph::Built(Box::new(graph_among(kind, &vertices, &scope)?)),
    };
    Ok(Census { graph, vertices, direction: scope.direction, control: world.control() })
}

/// The graph of the edges between `vertices`, which it numbers by their indices.
fn graph_among<K: Kind>(
    kind: &K,
    vertices: &VertexList,
    scope: &Scope<K::Place>,
) -> Result<Graph, Error> {
    let mut index_at = filled(kind.finite()? as usize, NONE);
    for index in 0..vertices.len() {
        index_at[vertices.position(index) as usize] = index as Vertex;
    }
    let forwards = Scope { direction: Direction::Out, ..scope.clone() };
    let mut space = kind.space(&forwards);
    let is_directed = kind.is_directed();
    let mut edges = Vec::<Edge>::new();
    for from in 0..vertices.len() as Vertex {
        space.successors(&kind.place_at(vertices.position(from as usize)), |neighbour| {
            let to = index_at[kind.position(neighbour) as usize];
            if is_directed || from < to {
                edges.push([from, to]);
            }
        });
    }
    Ok(if is_directed {
        Graph::directed(vertices.len(), edges)
    } else {
        Graph::undirected(vertices.len(), edges)
    })
}

impl<'w> Census<'w> {
    /// The graph itself.
    pub fn graph(&self) -> &Graph {
        match &self.graph {
            CensusGraph::Stored(graph) => graph,
            CensusGraph::Built(graph) => graph,
        }
    }

    /// The vertices of [`Self::graph`].
    pub fn vertices(&self) -> &VertexList<'w> {
        &self.vertices
    }

    /// The name of one of them.
    #[inline]
    pub fn name(&self, vertex: Vertex) -> Name<'w> {
        self.vertices.name(vertex as usize)
    }

    /// A survey of the graph, in the query's direction.
    pub fn survey(&self) -> Survey<'_> {
        Survey::new(self.graph()).direction(self.direction).control(self.control)
    }

    /// What takes linear time, and on request what takes longer.
    pub fn stats(&self, with_diameter: bool, with_histogram: bool) -> Result<Stats, Error> {
        let graph = self.graph();
        let survey = self.survey();
        let Components { sizes, bipartite, .. } = survey.components()?;
        let histogram = if with_histogram {
            // The pairs at distance 0 are the vertices themselves.
            Some(survey.histogram()?.into_iter().skip(1).collect::<Vec<_>>())
        } else {
            None
        };
        let diameter = match &histogram {
            _ if !with_diameter => None,
            Some(histogram) => Some(histogram.len() as Depth),
            None => Some(survey.diameter()?),
        };
        Ok(Stats {
            vertices: graph.vertex_count() as u64,
            edges: graph.edge_count(),
            directed: graph.is_directed(),
            components: sizes.len() as u64,
            largest_component: sizes.first().map_or(0, |&size| size.into()),
            bipartite,
            diameter,
            histogram,
        })
    }
}

impl fmt::Debug for Census<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Census").field("vertices", &self.vertices.len()).finish_non_exhaustive()
    }
}
