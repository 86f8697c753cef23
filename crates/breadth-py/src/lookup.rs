//! From the vertices that a caller gives to their names in the world.

use breadth::{Error, Hint, OwnedName};
use pyo3::exceptions::PyException;
use pyo3::prelude::*;

use crate::errors::{UnknownVertexError, keyword};
use crate::handle::Handle;
use crate::interpreter::{items, poll_interpreter};
use crate::naming::{collection, is_bool};
use crate::{masks, memory, threads};

impl Handle {
    /// The name of `vertex` in the world.
    #[inline]
    pub fn name(&self, vertex: &Bound<PyAny>) -> PyResult<OwnedName> {
        poll_interpreter(vertex.py())?;
        self.naming.name(vertex)?.ok_or_else(|| self.unknown(vertex))
    }

    /// As [`Self::name`], for a vertex that must exist.
    pub fn known_name(&self, vertex: &Bound<PyAny>) -> PyResult<OwnedName> {
        let name = self.name(vertex)?;
        if self.world.has(&name) { Ok(name) } else { Err(self.unknown(vertex)) }
    }

    /// The names of a collection of vertices, or of those that a mask selects.
    pub fn names(&self, vertices: &Bound<PyAny>) -> PyResult<Vec<OwnedName>> {
        /// What a question may take for each name, on the caller's thread.
        const BYTES_PER_NAME: usize = 64;
        let names = self.listed_or_selected(vertices)?;
        memory::check_room(names.len(), BYTES_PER_NAME)?;
        Ok(names)
    }

    fn listed_or_selected(&self, vertices: &Bound<PyAny>) -> PyResult<Vec<OwnedName>> {
        let mut listed = collection(vertices)?;
        let was_array = !listed.is(vertices);
        if was_array && masks::holds_bools(&listed) {
            listed =
                vertices.py().import("breadth._masks")?.call_method1("labels_of", (vertices,))?;
            if listed.is_none() {
                return masks::selected(&self.world, vertices);
            }
        }
        self.each_name(&listed)
    }

    /// The names of a collection of vertices, which is no mask.
    pub fn each_name(&self, vertices: &Bound<PyAny>) -> PyResult<Vec<OwnedName>> {
        memory::collect(items(&collection(vertices)?)?.map(|vertex| self.name(&vertex?)))
    }

    #[cold]
    fn unknown(&self, vertex: &Bound<PyAny>) -> PyErr {
        match self.hint(vertex) {
            Ok(hint) => {
                UnknownVertexError::new_err(hint.about(&format!("{vertex:?}")).worded(keyword))
            }
            Err(interruption) => interruption,
        }
    }

    fn hint(&self, vertex: &Bound<PyAny>) -> PyResult<Hint> {
        let py = vertex.py();
        if is_bool(vertex) {
            return Ok(Hint::Reason("a mask of bools must be an array".into()));
        }
        if self.is_grid() {
            return Ok(Hint::Reason("a cell is (row, column)".into()));
        }
        let world = match self.spelled_out(py) {
            Ok(world) => world,
            Err(error) if error.is_instance_of::<PyException>(py) => {
                return Ok(Hint::Near(Vec::new()));
            }
            Err(interruption) => return Err(interruption),
        };
        let text = vertex.to_string();
        Ok(match threads::run(py, None, move |_| world.resolve(&text).err())? {
            Some(Error::UnknownVertex { hint, .. }) => hint,
            _ => Hint::Near(Vec::new()),
        })
    }
}
