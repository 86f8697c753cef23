//! Python's objects as the names of vertices, and back.

use breadth::{OwnedName, World};
use compact_str::ToCompactString;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBytes, PyDict, PyInt, PyList, PyString, PyTuple, PyType};

use crate::errors::InputError;
use crate::interpreter::{items, poll_interpreter};
use crate::memory;

/// Distinct hashable objects, in order.
pub struct Labels {
    pub list: Py<PyList>,
    positions: Py<PyDict>,
}

impl Labels {
    pub fn new(py: Python) -> Self {
        Self { list: PyList::empty(py).unbind(), positions: PyDict::new(py).unbind() }
    }

    pub fn of_distinct(objects: &Bound<PyAny>) -> PyResult<Self> {
        let labels = Self::new(objects.py());
        for object in items(objects)? {
            let object = object?;
            if labels.position(&object)?.is_some() {
                return Err(InputError::new_err(format!("{object:?} is twice among the vertices")));
            }
            labels.push(&object)?;
        }
        Ok(labels)
    }

    pub fn len(&self, py: Python) -> usize {
        self.list.bind(py).len()
    }

    #[inline]
    pub fn position(&self, object: &Bound<PyAny>) -> PyResult<Option<u32>> {
        self.positions.bind(object.py()).get_item(object)?.map(|at| at.extract()).transpose()
    }

    /// As [`Self::position`], but a bool finds only a bool, though Python has `True == 1`.
    #[inline]
    pub fn find(&self, object: &Bound<PyAny>) -> PyResult<Option<u32>> {
        let Some(position) = self.position(object)? else { return Ok(None) };
        if is_bool(object) && !is_bool(&self.list.bind(object.py()).get_item(position as usize)?) {
            return Ok(None);
        }
        Ok(Some(position))
    }

    /// Adds a new object, and returns its position.
    pub fn push(&self, object: &Bound<PyAny>) -> PyResult<u32> {
        let py = object.py();
        let position = self.len(py) as u32;
        self.positions.bind(py).set_item(object, position)?;
        self.list.bind(py).append(object)?;
        Ok(position)
    }
}

/// How a world's names look in Python.
pub enum Naming {
    /// As integers. They are all plain ones.
    Integers,
    Texts,
    /// As `(row, column)`.
    Cells,
    /// The world's names are positions among these objects.
    Labels(Labels),
}

impl Naming {
    pub fn of(world: &World) -> Self {
        if world.board().is_some() {
            Self::Cells
        } else if world.network().is_some_and(|network| network.has_integer_names()) {
            Self::Integers
        } else {
            Self::Texts
        }
    }

    /// The name that `object` stands for, if it is of a kind that has one.
    #[inline]
    pub fn name(&self, object: &Bound<PyAny>) -> PyResult<Option<OwnedName>> {
        if let Self::Labels(labels) = self {
            return Ok(labels.find(object)?.map(OwnedName::Number));
        }
        if let Ok(text) = object.cast::<PyString>() {
            return Ok(text.to_str().ok().map(OwnedName::from));
        }
        Ok(match self {
            Self::Cells => object.extract().ok().map(|cell| OwnedName::Cell(Box::new(cell))),
            _ if is_bool(object) => None,
            _ => integer_name(object),
        })
    }

    #[inline]
    pub fn object<'py>(&self, py: Python<'py>, name: &OwnedName) -> PyResult<Bound<'py, PyAny>> {
        match (self, name) {
            (Self::Labels(labels), &OwnedName::Number(at)) => {
                labels.list.bind(py).get_item(at as usize)
            }
            (Self::Texts, OwnedName::Number(number)) => number.to_string().into_bound_py_any(py),
            (_, OwnedName::Number(number)) => number.into_bound_py_any(py),
            (Self::Integers, OwnedName::Text(text)) => match text.parse::<i64>() {
                Ok(number) => number.into_bound_py_any(py),
                Err(_) => py.get_type::<PyInt>().call1((text.as_str(),)),
            },
            (_, OwnedName::Text(text)) => text.as_str().into_bound_py_any(py),
            (_, OwnedName::Cell(cell)) => (cell[0], cell[1]).into_bound_py_any(py),
            (_, other) => other.to_string().into_bound_py_any(py),
        }
    }

    #[inline]
    pub fn list<'py>(
        &self,
        py: Python<'py>,
        names: impl ExactSizeIterator<Item = OwnedName>,
    ) -> PyResult<Bound<'py, PyList>> {
        memory::check_room(names.len(), size_of::<Py<PyAny>>())?;
        PyList::new(py, names.map(|name| Item(self, name)))
    }
}

/// The name of `object`, if it is an integer of any size.
#[inline]
fn integer_name(object: &Bound<PyAny>) -> Option<OwnedName> {
    let Ok(number) = object.extract::<i64>() else {
        return Some(OwnedName::Text(object.call_method0("__index__").ok()?.to_compact_string()));
    };
    match u32::try_from(number) {
        Ok(number) => Some(OwnedName::Number(number)),
        Err(_) => Some(OwnedName::Text(number.to_compact_string())),
    }
}

/// A name on its way into a list.
struct Item<'n>(&'n Naming, OwnedName);

impl<'py> IntoPyObject<'py> for Item<'_> {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    #[inline]
    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        poll_interpreter(py)?;
        self.0.object(py, &self.1)
    }
}

/// The vertices of a collection. A string would otherwise pass for a collection of letters.
pub fn collection<'py>(vertices: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    if vertices.is_instance_of::<PyString>() || vertices.is_instance_of::<PyBytes>() {
        return Err(InputError::new_err(format!(
            "give a collection of vertices, such as [{vertices:?}]"
        )));
    }
    poll_interpreter(vertices.py())?;
    // The arrays of NumPy and pandas, Polars, and Arrow.
    for to_list in ["tolist", "to_list", "to_pylist"] {
        if !vertices.is_instance_of::<PyList>() && vertices.hasattr(to_list)? {
            return vertices.call_method0(to_list);
        }
    }
    Ok(vertices.clone())
}

/// Whether `object` is an integer of Python or of NumPy.
pub fn is_integer(object: &Bound<PyAny>) -> PyResult<bool> {
    static INTEGRAL: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    if object.is_instance_of::<PyInt>() {
        return Ok(true);
    }
    if object.is_instance_of::<PyString>() {
        return Ok(false);
    }
    object.is_instance(INTEGRAL.import(object.py(), "numbers", "Integral")?)
}

/// Whether `object` is a bool of Python or of NumPy.
#[inline]
pub fn is_bool(object: &Bound<PyAny>) -> bool {
    let is_usual_name = object.is_exact_instance_of::<PyInt>()
        || object.is_exact_instance_of::<PyString>()
        || object.is_exact_instance_of::<PyTuple>();
    !is_usual_name && object.extract::<bool>().is_ok()
}
