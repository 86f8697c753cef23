//! Edges whose ends are any hashable objects.

use breadth::graph::Edge;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyFloat, PyInt, PyString, PyTuple};

use super::build::{Vertices, not_listed, numbered};
use crate::errors::InputError;
use crate::handle::Handle;
use crate::interpreter::items;
use crate::memory;
use crate::naming::{Labels, is_integer};

#[pyfunction]
pub fn of_pairs(
    pairs: Bound<PyAny>,
    directed: bool,
    vertices: Option<Vertices>,
) -> PyResult<Handle> {
    let py = pairs.py();
    let labels = match &vertices {
        Some(given) => given.labels(py)?,
        None => Labels::new(py),
    };
    let mut edges = Vec::new();
    for pair in items(&pairs)? {
        let pair = pair?;
        let flawed =
            |flaw| InputError::new_err(format!("edge {} is {pair:?}, {flaw}", edges.len()));
        let is_text = pair.is_instance_of::<PyString>() || pair.is_instance_of::<PyBytes>();
        let [from, to] = match pair.extract::<[Bound<PyAny>; 2]>() {
            Ok(ends) if !is_text => ends,
            _ => return Err(flawed("which is not a pair")),
        };
        let position_of = |end: Bound<PyAny>| {
            let known = labels.position(&end)?;
            // A float can equal an integer that is known.
            let needs_check = known.is_none() || end.is_instance_of::<PyFloat>();
            if needs_check && is_null_or_float(&end)? {
                return Err(flawed("and a null or a float cannot name a vertex"));
            }
            match known {
                Some(position) => Ok(position),
                None if vertices.is_none() => labels.push(&end),
                None => Err(not_listed(&end)),
            }
        };
        let edge = [position_of(from)?, position_of(to)?];
        memory::push(&mut edges, edge)?;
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
    let labels = vertices.labels(py)?;
    let mut edges = Vec::new();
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
    let positions = items(list)?.map(|label| Ok(sorted.position(&label?)?.unwrap_or_default()));
    let positions = memory::collect(positions)?;
    let ends = edges.as_flattened_mut();
    py.detach(|| {
        for end in ends {
            *end = positions[*end as usize];
        }
    });
    Ok(sorted)
}
