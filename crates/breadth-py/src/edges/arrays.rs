//! Edges in two NumPy arrays of integers.

use std::sync::Arc;

use arrow_array::types::{Int32Type, Int64Type, UInt32Type, UInt64Type};
use arrow_array::{ArrayRef, ArrowPrimitiveType, PrimitiveArray};
use breadth::EdgeList;
use breadth::graph::{Edge, Vertex};
use numpy::ndarray::ArrayView1;
use numpy::{Element, PyReadonlyArray1};
use pyo3::prelude::*;
use rayon::prelude::*;

use super::build::{Vertices, network_of, not_listed, numbered, with_vertices};
use crate::errors::{catching, exception};
use crate::handle::Handle;
use crate::naming::Labels;
use crate::{memory, threads};

/// Edges that are converted between two looks at signals.
const EDGES_PER_PIECE: usize = 1 << 22;
/// Enough to repay handing them to another thread.
const EDGES_PER_TASK: usize = 1 << 14;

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
    if let Some(Vertices::Count(count)) = vertices {
        let edges = narrowed(py, ends, count)?.map_err(not_listed)?;
        return numbered(py, count as usize, edges, directed, labels);
    }
    let network = match narrowed(py, ends, u64::MAX)? {
        Ok(edges) => threads::run_sized(py, edges.len(), move || {
            network_of(EdgeList::of_numbers(edges, directed))
        }),
        // Ends that are negative or too large are names, as they are in a table.
        Err(_) => {
            let column = |ends: ArrayView1<_>| {
                Arc::new(PrimitiveArray::<T>::from_iter_values(ends.iter().copied())) as ArrayRef
            };
            memory::check_room(ends[0].len(), 2 * size_of::<T::Native>())?;
            let columns = py.detach(|| ends.map(column));
            threads::run(py, None, move |_| network_of(EdgeList::of_arrow(&[columns], directed)))
        }
    };
    with_vertices(py, Handle::new(network?.map_err(exception)?.into(), None), vertices)
}

/// The edges in 32 bits, or else an end that does not fit them or lie below `bound`.
fn narrowed<T: Copy + Sync + Into<i128>>(
    py: Python,
    [froms, tos]: [ArrayView1<T>; 2],
    bound: u64,
) -> PyResult<Result<Vec<Edge>, i128>> {
    breadth_io::memory::afford(size_of::<Edge>() as u64 * froms.len() as u64).map_err(exception)?;
    let mut edges = catching(|| breadth_core::memory::zeroed::<Edge>(froms.len()))?;
    let allowed = 0..i128::from(bound.min(1 << Vertex::BITS));
    let convert = |first: usize, edges: &mut [Edge]| {
        (first..).zip(edges).find_map(|(at, edge)| {
            let ends: [i128; 2] = [froms[at].into(), tos[at].into()];
            *edge = ends.map(|end| end as Vertex);
            ends.into_iter().find(|end| !allowed.contains(end))
        })
    };
    for (first, piece) in (0..).step_by(EDGES_PER_PIECE).zip(edges.chunks_mut(EDGES_PER_PIECE)) {
        let tasks = piece.par_chunks_mut(EDGES_PER_TASK).enumerate();
        let task = |(task, edges)| convert(first + task * EDGES_PER_TASK, edges);
        if let Some(end) = threads::run_borrowed(py, || tasks.find_map_first(task))? {
            return Ok(Err(end));
        }
        py.check_signals()?;
    }
    Ok(Ok(edges))
}
