//! Graphs from Python's collections of edges.

use std::sync::Arc;

use arrow_array::builder::LargeStringBuilder;
use arrow_array::types::{Int32Type, Int64Type, UInt32Type, UInt64Type};
use arrow_array::{ArrayRef, ArrowPrimitiveType, PrimitiveArray};
use arrow_schema::DataType;
use breadth::graph::{Edge, Graph, Vertex};
use breadth::{Direction, EdgeList, Error, Network, ReadError, ReadOptions};
use numpy::ndarray::ArrayView1;
use numpy::{Element, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyFloat, PyInt, PyString, PyTuple};
use pyo3_arrow::PyTable;
use rayon::prelude::*;

use crate::errors::{InputError, catching, exception};
use crate::handle::Handle;
use crate::interpreter::{items, poll_interpreter};
use crate::naming::{Labels, collection, is_integer};
use crate::threads;
use crate::{memory, options};

/// Edges that are converted between two looks at signals.
const PIECE: usize = 1 << 22;

/// What the keyword `vertices` holds.
#[derive(FromPyObject)]
pub enum Vertices<'py> {
    Count(u64),
    Names(Bound<'py, PyAny>),
}

impl Vertices<'_> {
    fn labels(&self, py: Python) -> PyResult<Labels> {
        match self {
            &Self::Count(count) => {
                breadth_io::memory::afford(count.saturating_mul(128)).map_err(exception)?;
                Labels::of_distinct(&py.import("builtins")?.call_method1("range", (count,))?)
            }
            Self::Names(names) => Labels::of_distinct(&collection(names)?),
        }
    }
}

fn not_listed(vertex: impl std::fmt::Debug) -> PyErr {
    InputError::new_err(format!("an edge has the end {vertex:?}, which is not among the vertices"))
}

fn network_of(list: Result<EdgeList, ReadError>) -> Result<Network, Error> {
    Ok(Network::from_edges(list?)?)
}

/// The graph of `edges` among `count` vertices, which `labels` name if they are given.
fn numbered(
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
        breadth_io::memory::afford(40 * count as u64 + 8 * edges.len() as u64)?;
        let build = if directed { Graph::directed } else { Graph::undirected };
        Ok(Network::numbered(build(count, edges)))
    };
    let network: Result<_, Error> = threads::run_sized(py, size, build)?;
    Ok(Handle::new(network.map_err(exception)?.into(), labels))
}

/// The graph with `vertices` for its own, if they are given.
fn among(py: Python, handle: Handle, vertices: Option<Vertices>) -> PyResult<Handle> {
    let (Some(vertices), Some(network)) = (vertices, handle.world.network()) else {
        return Ok(handle);
    };
    let (graph, labels) = (network.graph(), vertices.labels(py)?);
    let place = |vertex| {
        poll_interpreter(py)?;
        let object = handle.naming.object(py, &network.name(vertex).into())?;
        labels.position(&object)?.ok_or_else(|| not_listed(object))
    };
    let places = memory::collect((0..graph.vertex_count() as Vertex).map(place))?;
    let leaving = |(from, &place): (Vertex, &Vertex)| {
        let places = &places;
        graph.neighbours(from, Direction::Out).iter().map(move |&to| [place, places[to as usize]])
    };
    let arcs = graph.edge_count() as usize * if graph.is_directed() { 1 } else { 2 };
    let mut edges = Vec::new();
    catching(|| breadth_core::memory::reserve(&mut edges, arcs))?;
    py.detach(|| edges.extend((0..).zip(&places).flat_map(leaving)));
    numbered(py, labels.len(py), edges, graph.is_directed(), Some(labels))
}

/// Two arrays of one integer type.
#[derive(FromPyObject)]
pub enum Ends<'py> {
    I32([PyReadonlyArray1<'py, i32>; 2]),
    I64([PyReadonlyArray1<'py, i64>; 2]),
    U32([PyReadonlyArray1<'py, u32>; 2]),
    U64([PyReadonlyArray1<'py, u64>; 2]),
}

/// With `labels`, the ends are positions among them.
#[pyfunction]
pub fn of_integers(
    py: Python,
    ends: Ends,
    directed: bool,
    vertices: Option<Vertices>,
    labels: Option<Bound<PyAny>>,
) -> PyResult<Handle> {
    let labels = labels.map(|labels| Vertices::Names(labels).labels(py)).transpose()?;
    match ends {
        Ends::I32(ends) => integers::<Int32Type>(py, ends, directed, vertices, labels),
        Ends::I64(ends) => integers::<Int64Type>(py, ends, directed, vertices, labels),
        Ends::U32(ends) => integers::<UInt32Type>(py, ends, directed, vertices, labels),
        Ends::U64(ends) => integers::<UInt64Type>(py, ends, directed, vertices, labels),
    }
}

fn integers<T: ArrowPrimitiveType<Native: Element + Into<i128>>>(
    py: Python,
    ends: [PyReadonlyArray1<T::Native>; 2],
    directed: bool,
    vertices: Option<Vertices>,
    labels: Option<Labels>,
) -> PyResult<Handle> {
    let ends = [ends[0].as_array(), ends[1].as_array()];
    let bound = if let Some(Vertices::Count(count)) = vertices { count } else { u64::MAX };
    let network = match (narrowed(py, ends, bound)?, &vertices) {
        (Ok(edges), Some(Vertices::Count(_))) => {
            return numbered(py, bound as usize, edges, directed, labels);
        }
        (Err(end), Some(Vertices::Count(_))) => return Err(not_listed(end)),
        (Ok(edges), _) => threads::run_sized(py, edges.len(), move || {
            network_of(EdgeList::of_numbers(edges, directed))
        }),
        (Err(_), _) => {
            let column = |ends: ArrayView1<_>| {
                Arc::new(PrimitiveArray::<T>::from_iter_values(ends.iter().copied())) as ArrayRef
            };
            memory::check_room(ends[0].len(), 2 * size_of::<T::Native>())?;
            let columns = py.detach(|| ends.map(column));
            threads::run(py, None, move |_| network_of(EdgeList::of_arrow(&[columns], directed)))
        }
    };
    among(py, Handle::new(network?.map_err(exception)?.into(), None), vertices)
}

/// The edges in 32 bits, or else an end that does not fit them or lie below `bound`.
fn narrowed<T: Copy + Sync + Into<i128>>(
    py: Python,
    [froms, tos]: [ArrayView1<T>; 2],
    bound: u64,
) -> PyResult<Result<Vec<Edge>, i128>> {
    const TASK: usize = 1 << 14;
    breadth_io::memory::afford(8 * froms.len() as u64).map_err(exception)?;
    let mut edges = catching(|| breadth_core::memory::zeroed::<Edge>(froms.len()))?;
    let allowed = 0..i128::from(bound.min(1 << 32));
    let convert = |first: usize, edges: &mut [Edge]| {
        (first..).zip(edges).find_map(|(at, edge)| {
            let ends: [i128; 2] = [froms[at].into(), tos[at].into()];
            *edge = ends.map(|end| end as Vertex);
            ends.into_iter().find(|end| !allowed.contains(end))
        })
    };
    for (first, piece) in (0..).step_by(PIECE).zip(edges.chunks_mut(PIECE)) {
        let tasks = piece.par_chunks_mut(TASK).enumerate();
        let task = |(task, edges)| convert(first + task * TASK, edges);
        if let Some(end) = threads::run_borrowed(py, || tasks.find_map_first(task))? {
            return Ok(Err(end));
        }
        py.check_signals()?;
    }
    Ok(Ok(edges))
}

#[pyfunction]
pub fn of_arrow(
    py: Python,
    table: Bound<PyAny>,
    directed: bool,
    vertices: Option<Vertices>,
    columns: Option<Bound<PyAny>>,
) -> PyResult<Handle> {
    // Reading a stream can run the user's code.
    poll_interpreter(py)?;
    let (batches, schema) = table.extract::<PyTable>()?.into_inner();
    let options = with_columns(columns)?;
    let build = move |_: &_| {
        let ends = breadth::table_ends::of_arrow(&schema, &batches, &options)?;
        let columns = batches.iter().map(|rows| ends.map(|end| rows.column(end).clone()));
        let is_text = |&end: &usize| match schema.field(end).data_type() {
            DataType::Dictionary(_, values) => !values.is_integer(),
            kind => !kind.is_integer(),
        };
        Ok::<_, Error>((
            network_of(EdgeList::of_arrow(&columns.collect::<Vec<_>>(), directed))?,
            ends.iter().any(is_text),
        ))
    };
    let (network, is_text) = threads::run(py, None, build)?.map_err(exception)?;
    among(py, Handle::new(network.into(), None).with_text(is_text), vertices)
}

/// Two lists of strings, as [`of_arrow`] would take them from a table.
#[pyfunction]
pub fn of_texts(
    py: Python,
    ends: [Bound<PyAny>; 2],
    directed: bool,
    vertices: Option<Vertices>,
) -> PyResult<Handle> {
    let column = |texts: &Bound<PyAny>| {
        let mut bytes = 0;
        for text in items(texts)? {
            bytes += text?.cast::<PyString>()?.to_str()?.len();
        }
        let count = texts.len()?;
        memory::check_room(bytes + count * size_of::<i64>(), 1)?;
        let mut column = LargeStringBuilder::with_capacity(count, bytes);
        for text in items(texts)? {
            column.append_value(text?.cast::<PyString>()?.to_str()?);
        }
        PyResult::Ok(Arc::new(column.finish()) as ArrayRef)
    };
    let columns = [column(&ends[0])?, column(&ends[1])?];
    let network =
        threads::run(py, None, move |_| network_of(EdgeList::of_arrow(&[columns], directed)))?;
    among(py, Handle::new(network.map_err(exception)?.into(), None).with_text(true), vertices)
}

/// The positions of the columns that hold the ends, given a table's first rows as text.
#[pyfunction]
pub fn choose_columns(
    header: Vec<String>,
    rows: Vec<Vec<String>>,
    columns: Option<Bound<PyAny>>,
) -> PyResult<[usize; 2]> {
    breadth::table_ends::of_text(&header, rows, &with_columns(columns)?).map_err(exception)
}

fn with_columns(columns: Option<Bound<PyAny>>) -> PyResult<ReadOptions<'static>> {
    let columns = columns.as_ref().map(options::columns).transpose()?;
    Ok(ReadOptions { columns, ..ReadOptions::default() })
}

#[pyfunction]
pub fn of_pairs(
    pairs: Bound<PyAny>,
    directed: bool,
    vertices: Option<Vertices>,
) -> PyResult<Handle> {
    let py = pairs.py();
    let labels = vertices.as_ref().map_or_else(|| Ok(Labels::new(py)), |given| given.labels(py))?;
    let mut edges = Vec::new();
    for pair in items(&pairs)? {
        let pair = pair?;
        let flawed =
            |flaw| InputError::new_err(format!("edge {} is {pair:?}, {flaw}", edges.len()));
        let is_text = pair.is_instance_of::<PyString>() || pair.is_instance_of::<PyBytes>();
        let ends = pair.extract::<[Bound<PyAny>; 2]>().ok().filter(|_| !is_text);
        let [from, to] = ends.ok_or_else(|| flawed("which is not a pair"))?.map(|end| match labels
            .position(
            &end,
        )? {
            known
                if (known.is_none() || end.is_instance_of::<PyFloat>())
                    && is_null_or_float(&end)? =>
            {
                Err(flawed("and a null or a float cannot name a vertex"))
            }
            Some(position) => Ok(position),
            None if vertices.is_none() => labels.push(&end),
            None => Err(not_listed(&end)),
        });
        memory::push(&mut edges, [from?, to?])?;
    }
    let labels = if vertices.is_none() { in_vertex_order(py, labels, &mut edges)? } else { labels };
    numbered(py, labels.len(py), edges, directed, Some(labels))
}

/// The nulls of NumPy and pandas do not equal themselves.
fn is_null_or_float(end: &Bound<PyAny>) -> PyResult<bool> {
    if end.is_instance_of::<PyInt>()
        || end.is_instance_of::<PyString>()
        || end.is_instance_of::<PyTuple>()
    {
        return Ok(false);
    }
    let is_float = end.is_instance_of::<PyFloat>()
        || end.is_instance(&end.py().import("numpy")?.getattr("floating")?)?;
    Ok(is_float || end.is_none() || !end.eq(end).unwrap_or(false))
}

/// `adjacency` gives each vertex with its neighbours, as a NetworkX graph does.
#[pyfunction]
pub fn of_adjacency(
    adjacency: Bound<PyAny>,
    directed: bool,
    vertices: Vertices,
    keep_order: bool,
) -> PyResult<Handle> {
    let py = adjacency.py();
    let (labels, mut edges) = (vertices.labels(py)?, Vec::new());
    let position =
        |vertex: &Bound<PyAny>| labels.position(vertex)?.ok_or_else(|| not_listed(vertex));
    for row in items(&adjacency)? {
        let (from, neighbours): (Bound<PyAny>, Bound<PyAny>) = row?.extract()?;
        let from = position(&from)?;
        for to in items(&neighbours)? {
            memory::push(&mut edges, [from, position(&to?)?])?;
        }
    }
    let labels = if keep_order { labels } else { in_vertex_order(py, labels, &mut edges)? };
    numbered(py, labels.len(py), edges, directed, Some(labels))
}

/// Sorts the labels if they are all integers, and renumbers the edges to match.
fn in_vertex_order(py: Python, labels: Labels, edges: &mut [Edge]) -> PyResult<Labels> {
    let list = labels.list.bind(py);
    for label in items(list)? {
        if !is_integer(&label?)? {
            return Ok(labels);
        }
    }
    let sorted = Labels::of_distinct(&py.import("builtins")?.call_method1("sorted", (list,))?)?;
    let places = items(list)?.map(|label| Ok(sorted.position(&label?)?.unwrap_or_default()));
    let places = memory::collect(places)?;
    let ends = edges.as_flattened_mut();
    py.detach(|| ends.iter_mut().for_each(|end| *end = places[*end as usize]));
    Ok(sorted)
}
