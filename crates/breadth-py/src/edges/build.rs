//! From edges and the keyword `vertices` to a graph, whatever held the edges.

use breadth::graph::{Edge, Graph, Vertex};
use breadth::{Direction, EdgeList, Error, Network, ReadError};
use pyo3::prelude::*;

use crate::errors::{InputError, catching, exception};
use crate::handle::Handle;
use crate::interpreter::poll_interpreter;
use crate::naming::{Labels, collection};
use crate::{memory, threads};

/// What a Python int takes, with its entries in the list and the dict of labels.
const BYTES_PER_LABEL: u64 = 128;
/// What building a graph takes at its peak.
const BYTES_PER_VERTEX: u64 = 40;
const BYTES_PER_EDGE: u64 = 8;

/// What the keyword `vertices` holds.
#[derive(FromPyObject)]
pub enum Vertices<'py> {
    Count(u64),
    Names(Bound<'py, PyAny>),
}

impl Vertices<'_> {
    pub fn labels(&self, py: Python) -> PyResult<Labels> {
        match self {
            &Self::Count(count) => {
                breadth_io::memory::afford(count.saturating_mul(BYTES_PER_LABEL))
                    .map_err(exception)?;
                Labels::of_distinct(&py.import("builtins")?.call_method1("range", (count,))?)
            }
            Self::Names(names) => Labels::of_distinct(&collection(names)?),
        }
    }
}

pub fn not_listed(vertex: impl std::fmt::Debug) -> PyErr {
    InputError::new_err(format!("an edge has the end {vertex:?}, which is not among the vertices"))
}

pub fn network_of(list: Result<EdgeList, ReadError>) -> Result<Network, Error> {
    Ok(Network::from_edges(list?)?)
}

/// The graph of `edges` among `count` vertices, which `labels` name if they are given.
pub fn numbered(
    py: Python,
    count: usize,
    edges: Vec<Edge>,
    directed: bool,
    labels: Option<Labels>,
) -> PyResult<Handle> {
    if count > Graph::MAX_VERTICES {
        return Err(InputError::new_err(format!("the limit is {} vertices", Graph::MAX_VERTICES)));
    }
    let size = count + edges.len();
    let build = move || {
        breadth_io::memory::afford(
            BYTES_PER_VERTEX * count as u64 + BYTES_PER_EDGE * edges.len() as u64,
        )?;
        let build = if directed { Graph::directed } else { Graph::undirected };
        Ok(Network::numbered(build(count, edges)))
    };
    let network: Result<_, Error> = threads::run_sized(py, size, build)?;
    Ok(Handle::new(network.map_err(exception)?.into(), labels))
}

/// The graph with `vertices` for its own, if they are given.
pub fn with_vertices(py: Python, handle: Handle, vertices: Option<Vertices>) -> PyResult<Handle> {
    let Some(vertices) = vertices else { return Ok(handle) };
    let Some(network) = handle.world.network() else { return Ok(handle) };
    let graph = network.graph();
    let labels = vertices.labels(py)?;
    let position_of = |vertex| {
        poll_interpreter(py)?;
        let object = handle.naming.object(py, &network.name(vertex).into())?;
        labels.position(&object)?.ok_or_else(|| not_listed(object))
    };
    let positions = memory::collect((0..graph.vertex_count() as Vertex).map(position_of))?;
    let leaving = |(from, &position): (Vertex, &Vertex)| {
        let positions = &positions;
        let neighbours = graph.neighbours(from, Direction::Out);
        neighbours.iter().map(move |&to| [position, positions[to as usize]])
    };
    let arcs = graph.edge_count() as usize * if graph.is_directed() { 1 } else { 2 };
    let mut edges = Vec::new();
    catching(|| breadth_core::memory::reserve(&mut edges, arcs))?;
    py.detach(|| edges.extend((0..).zip(&positions).flat_map(leaving)));
    numbered(py, labels.len(py), edges, graph.is_directed(), Some(labels))
}
