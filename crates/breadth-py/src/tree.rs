//! The result of a full search.

use std::sync::Arc;

use arrow_array::builder::Int64Builder;
use arrow_array::cast::AsArray;
use arrow_array::types::Int64Type;
use arrow_array::{Array, RecordBatch, UInt32Array};
use arrow_array::{ArrayRef, FixedSizeListArray, Int32Array, Int64Array, LargeStringArray};
use arrow_schema::{DataType, Field};
use breadth::{Error, Name, OwnedName, World};
use numpy::{Element, IntoPyArray, PyArray1, PyArrayDyn, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyCapsule, PyList, PyString};
use pyo3_arrow::PyTable;

use crate::errors::{catching, exception};
use crate::handle::Handle;
use crate::naming::Naming;
use crate::{memory, threads};

type BorrowedTree<'w> = breadth::Tree<'w>;

self_cell::self_cell!(
    /// A tree, with the world that its names borrow from.
    pub struct OwnedTree {
        owner: World,
        #[covariant]
        dependent: BorrowedTree,
    }
);

pub type Integers = PyArrayDyn<i32>;

/// An array with an entry for each place of `world`, in which the engine's `NONE` is -1.
pub fn array_over<'py>(
    py: Python<'py>,
    world: &World,
    values: Vec<u32>,
) -> PyResult<Bound<'py, Integers>> {
    let shape = world.shape().unwrap_or_default();
    array(py, &shape, values)
}

pub fn array<'py>(
    py: Python<'py>,
    shape: &[usize],
    values: Vec<u32>,
) -> PyResult<Bound<'py, Integers>> {
    let flat = flat_array(py, bytemuck::cast_vec::<u32, i32>(values))?;
    if shape.len() == 1 { Ok(flat.to_dyn().clone()) } else { flat.reshape(shape) }
}

pub fn flat_array<T: Element>(py: Python, values: Vec<T>) -> PyResult<Bound<PyArray1<T>>> {
    // The `numpy` crate would import it too, but panics if that fails or is interrupted.
    static NDARRAY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    NDARRAY.import(py, "numpy", "ndarray")?;
    Ok(values.into_pyarray(py))
}

/// The distance and parent of all that a search reached.
///
/// `pyarrow.table(tree)` and `polars.DataFrame(tree)` give the table `vertex, distance, parent`,
/// with a row for each vertex reached, nearest first.
#[pyclass(frozen, module = "breadth")]
pub struct Tree {
    handle: Py<Handle>,
    owned: Arc<OwnedTree>,
    distances: PyOnceLock<Py<Integers>>,
    parents: PyOnceLock<Py<Integers>>,
}

impl Tree {
    pub fn new(handle: Py<Handle>, owned: OwnedTree) -> Self {
        Self {
            handle,
            owned: Arc::new(owned),
            distances: PyOnceLock::new(),
            parents: PyOnceLock::new(),
        }
    }

    /// The result of `work` on the tree.
    fn with<T: Send + 'static>(
        &self,
        py: Python,
        work: impl FnOnce(&breadth::Tree) -> Result<T, Error> + Send + 'static,
    ) -> PyResult<T> {
        let owned = self.owned.clone();
        let positions = self.handle.get().world.position_count();
        let size = positions.map_or(usize::MAX, |positions| positions as usize);
        threads::run_sized(py, size, move || work(owned.borrow_dependent()))?.map_err(exception)
    }

    fn cached<'a>(
        &self,
        py: Python,
        cell: &'a PyOnceLock<Py<Integers>>,
        values: fn(&breadth::Tree) -> Result<Vec<u32>, Error>,
    ) -> PyResult<&'a Py<Integers>> {
        let world = &self.handle.get().world;
        cell.get_or_try_init(py, || Ok(array_over(py, world, self.with(py, values)?)?.unbind()))
    }

    /// Whether the table's names are integers, so far as they fit.
    fn has_integers(&self, py: Python) -> bool {
        match &self.handle.get().naming {
            Naming::Labels(labels) => {
                !labels.list.bind(py).iter().any(|label| label.is_instance_of::<PyString>())
            }
            naming => matches!(naming, Naming::Integers),
        }
    }
}

/// The names of the vertices reached, in the order of the table. With `has_labels`, those of the
/// tree are positions in `spelled_out`.
fn column(
    tree: &breadth::Tree,
    spelled_out: &World,
    has_labels: bool,
    has_integers: bool,
) -> ArrayRef {
    let integers = |name: Name| match name {
        Name::Number(number) => Some(number.into()),
        Name::Text(text) => text.parse::<i64>().ok(),
        _ => None,
    };
    let names = || tree.vertices();
    let Some(network) = spelled_out.network() else {
        let parts =
            names().flat_map(|name| if let Name::Cell(cell) = name { cell } else { [0; 2] });
        let parts = parts.map(|part| i64::try_from(part).ok());
        let item = Arc::new(Field::new_list_field(DataType::Int64, true));
        let parts = Arc::new(parts.collect::<Int64Array>());
        return Arc::new(FixedSizeListArray::new(item, 2, parts, None));
    };
    let names = || {
        names().map(|name| match name {
            Name::Number(position) if has_labels => network.name(position),
            _ => name,
        })
    };
    let numbers: Option<Vec<i64>> = has_integers.then(|| names().map(integers).collect()).flatten();
    match numbers {
        Some(numbers) => Arc::new(Int64Array::from(numbers)),
        None => Arc::new(LargeStringArray::from_iter_values(names().map(|name| name.text()))),
    }
}

/// The entries of `vertices`, which [`column`] made, at the `rows` of their parents.
///
/// Arrow's `take` would do this, but is built without optimisation.
fn parent_column(vertices: &dyn Array, rows: &UInt32Array) -> ArrayRef {
    if let Some(numbers) = vertices.as_primitive_opt::<Int64Type>() {
        return Arc::new(rows.unary::<_, Int64Type>(|row| numbers.value(row as usize)));
    }
    if let Some(texts) = vertices.as_string_opt::<i64>() {
        let parents = rows.iter().map(|row| row.map(|row| texts.value(row as usize)));
        return Arc::new(parents.collect::<LargeStringArray>());
    }
    let (item, size, coordinates, _) = vertices.as_fixed_size_list().clone().into_parts();
    let coordinates = coordinates.as_primitive::<Int64Type>();
    let mut parents = Int64Builder::with_capacity(coordinates.len());
    for &row in rows.values() {
        for position in [2 * row as usize, 2 * row as usize + 1] {
            if coordinates.is_valid(position) {
                parents.append_value(coordinates.value(position));
            } else {
                parents.append_null();
            }
        }
    }
    Arc::new(FixedSizeListArray::new(item, size, Arc::new(parents.finish()), rows.nulls().cloned()))
}

#[pymethods]
impl Tree {
    /// The distance of each vertex, or -1. On a grid the array has the grid's shape.
    #[getter]
    fn distances(&self, py: Python) -> PyResult<&Py<Integers>> {
        self.cached(py, &self.distances, |tree| tree.distances())
    }

    /// The position of each vertex's parent in `vertices`, or -1. It has the shape of `distances`.
    #[getter]
    fn parents(&self, py: Python) -> PyResult<&Py<Integers>> {
        self.cached(py, &self.parents, |tree| tree.parents())
    }

    /// The path from the nearest source to `vertex`, or None if it was not reached.
    fn path<'py>(&self, vertex: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyList>>> {
        let py = vertex.py();
        let handle = self.handle.get();
        let name = handle.known_name(vertex)?;
        let owned = self.owned.clone();
        let depth = owned.borrow_dependent().widths().len();
        let shortest = threads::run_sized(py, depth, move || {
            let path = owned.borrow_dependent().path(&name)?;
            Some(path.into_iter().map(OwnedName::from).collect::<Vec<_>>())
        })?;
        shortest.map(|path| handle.naming.list(py, path.into_iter())).transpose()
    }

    /// A list of the vertices at each distance, from 0 up.
    fn levels<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyList>>> {
        let tree = self.owned.borrow_dependent();
        let mut rows = catching(|| py.detach(|| tree.vertices()))?;
        let naming = &self.handle.get().naming;
        let level =
            |&width| naming.list(py, rows.by_ref().take(width as usize).map(OwnedName::from));
        let levels = memory::collect(tree.widths().iter().map(level))?;
        memory::check_room(levels.len(), size_of::<Py<PyAny>>())?;
        Ok(levels)
    }

    #[pyo3(signature = (requested_schema=None))]
    fn __arrow_c_stream__<'py>(
        &self,
        py: Python<'py>,
        requested_schema: Option<Bound<'py, PyCapsule>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let spelled_out = self.handle.get().spelled_out(py)?;
        let has_labels = matches!(self.handle.get().naming, Naming::Labels(_));
        let has_integers = self.has_integers(py);
        let rows = self.with(py, move |tree| {
            let distances = (0..)
                .zip(tree.widths())
                .flat_map(|(distance, &width)| std::iter::repeat_n(distance, width as usize));
            let distances: ArrayRef = Arc::new(Int32Array::from(Vec::from_iter(distances)));
            let vertices = column(tree, &spelled_out, has_labels, has_integers);
            let failed =
                |error: arrow_schema::ArrowError| Error::BadQuery(error.to_string().into());
            let parents = parent_column(&vertices, &tree.parent_rows().collect());
            let columns = [("vertex", vertices), ("distance", distances), ("parent", parents)];
            RecordBatch::try_from_iter(columns).map_err(failed)
        })?;
        let table = PyTable::try_new(vec![rows.clone()], rows.schema())?;
        Bound::new(py, table)?.call_method1("__arrow_c_stream__", (requested_schema,))
    }

    fn __repr__(&self) -> String {
        let widths = self.owned.borrow_dependent().widths();
        format!(
            "<breadth.Tree: {} reached, in {} levels>",
            widths.iter().sum::<u64>(),
            widths.len()
        )
    }
}
