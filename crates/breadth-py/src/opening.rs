//! Worlds from a file, a pickle or an array of cells.

use std::path::PathBuf;

use breadth::grid::Grid;
use breadth::{Board, Error, ReadOptions, World};
use breadth_io::read::Cells;
use compact_str::ToCompactString;
use numpy::{PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::exception;
use crate::handle::Handle;
use crate::interpreter::poll_interpreter;
use crate::naming::{Labels, Naming};
use crate::{memory, options, threads};

#[pyfunction]
#[pyo3(signature = (path, progress, **keywords))]
pub fn of_file(
    py: Python,
    path: PathBuf,
    progress: Option<Bound<PyAny>>,
    keywords: Option<&Bound<PyDict>>,
) -> PyResult<Handle> {
    let options = options::reading(keywords)?;
    let world = threads::run(py, progress.as_ref(), move |watch| {
        let report = |progress| watch.report(progress);
        let options =
            ReadOptions { progress: Some(&report), cancel: Some(&watch.cancel), ..options };
        World::open(path, &options)
    })?;
    with_saved_names(py, world.map_err(exception)?)
}

/// A saved graph may have both ints and strings for names, which then become labels.
fn with_saved_names(py: Python, world: World) -> PyResult<Handle> {
    let Some(network) = world.network() else { return Ok(Handle::new(world, None)) };
    let Some(integers) = network.mixed_names() else { return Ok(Handle::new(world, None)) };
    let labels = Labels::new(py);
    for (vertex, &is_integer) in (0..).zip(integers) {
        poll_interpreter(py)?;
        let naming = if is_integer { Naming::Integers } else { Naming::Texts };
        labels.push(&naming.object(py, &network.name(vertex).into())?)?;
    }
    let count = integers.len();
    let numbered = threads::run_sized(py, count, move || {
        let positions: Vec<_> = (0..count).map(|at| at.to_compact_string()).collect();
        world.network()?.renamed(&positions)
    })?;
    Ok(Handle::new(numbered.expect("positions differ").into(), Some(labels)))
}

/// The inverse of a world's `__reduce__`.
#[pyfunction]
pub fn of_bytes(
    py: Python,
    saved: &[u8],
    labels: Option<Bound<PyAny>>,
    is_text: bool,
) -> PyResult<Handle> {
    memory::check_room(saved.len(), 1)?;
    let saved = saved.to_vec();
    let options = options::reading(None)?;
    let read = move |_: &_| World::from_saved("a pickled world", saved, &options);
    let world = threads::run(py, None, read)?.map_err(exception)?;
    let labels = labels.as_ref().map(Labels::of_distinct).transpose()?;
    Ok(Handle::new(world, labels).with_text(is_text))
}

#[pyfunction]
pub fn of_cells(py: Python, open: PyReadonlyArray2<bool>, moves: Bound<PyAny>) -> PyResult<Handle> {
    let moves = options::moves(&moves)?;
    let height = open.shape()[0];
    let width = open.shape()[1];
    let [width, _] = Cells::check_size([width as u64, height as u64])
        .map_err(|problem| exception(Error::BadQuery(problem)))?;
    let cells = open.as_slice()?;
    let grid = threads::run_borrowed(py, || Grid::from_cells(width, cells))?;
    Ok(Handle::new(Board::new(grid, moves).with_rows_first(true).into(), None))
}
