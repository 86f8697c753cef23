//! Edges in two columns of a table.

use std::sync::Arc;

use arrow_array::ArrayRef;
use arrow_array::builder::LargeStringBuilder;
use arrow_schema::DataType;
use breadth::{EdgeList, Error, ReadOptions};
use pyo3::prelude::*;
use pyo3::types::PyString;
use pyo3_arrow::PyTable;

use super::build::{Vertices, network_of, with_vertices};
use crate::errors::exception;
use crate::handle::Handle;
use crate::interpreter::{items, poll_interpreter};
use crate::{memory, options, threads};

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
        let network = network_of(EdgeList::of_arrow(&columns.collect::<Vec<_>>(), directed))?;
        Ok::<_, Error>((network, ends.iter().any(is_text)))
    };
    let (network, is_text) = threads::run(py, None, build)?.map_err(exception)?;
    with_vertices(py, Handle::new(network.into(), None).with_text(is_text), vertices)
}

/// Two lists of strings, as [`of_arrow`] would take them from a table.
#[pyfunction]
pub fn of_texts(
    py: Python,
    ends: [Bound<PyAny>; 2],
    directed: bool,
    vertices: Option<Vertices>,
) -> PyResult<Handle> {
    let columns = [text_column(&ends[0])?, text_column(&ends[1])?];
    let network =
        threads::run(py, None, move |_| network_of(EdgeList::of_arrow(&[columns], directed)))?;
    with_vertices(
        py,
        Handle::new(network.map_err(exception)?.into(), None).with_text(true),
        vertices,
    )
}

fn text_column(texts: &Bound<PyAny>) -> PyResult<ArrayRef> {
    let mut bytes = 0;
    for text in items(texts)? {
        bytes += text?.cast::<PyString>()?.to_str()?.len();
    }
    let count = texts.len()?;
    let bytes_of_offsets = count * size_of::<i64>();
    memory::check_room(bytes + bytes_of_offsets, 1)?;
    let mut column = LargeStringBuilder::with_capacity(count, bytes);
    for text in items(texts)? {
        column.append_value(text?.cast::<PyString>()?.to_str()?);
    }
    Ok(Arc::new(column.finish()))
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
