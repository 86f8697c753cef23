//! The lazy iterator of all shortest paths.

use std::sync::Mutex;

use breadth::{Error, Name, OwnedName, Query, World, within_depth};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::handle::Handle;
use crate::interpreter::poll_interpreter;
use crate::memory;

/// What a vertex of a path takes by the time that it is in a list.
const VERTEX_BYTES: usize = 200;

/// The paths, unless there is none.
pub struct Names<'w> {
    paths: Option<Box<dyn Iterator<Item = Vec<Name<'w>>> + Send + 'w>>,
    /// The vertices on each of them.
    length: usize,
}

self_cell::self_cell!(
    /// Paths, with the world that their names borrow from.
    pub struct Walk {
        owner: World,
        #[not_covariant]
        dependent: Names,
    }
);

impl Walk {
    pub fn between(
        world: &World,
        from: &OwnedName,
        to: &OwnedName,
        query: &Query,
    ) -> Result<Self, Error> {
        Self::try_new(world.clone(), |world| {
            let Some(routes) = within_depth(world.routes(from, to, query))? else {
                return Ok(Names { paths: None, length: 0 });
            };
            let mut paths = routes.paths()?.peekable();
            let length = paths.peek().map_or(0, Vec::len);
            Ok(Names { paths: Some(Box::new(paths)), length })
        })
    }

    fn next_path(&mut self) -> PyResult<Option<Vec<OwnedName>>> {
        self.with_dependent_mut(|_, names| {
            memory::check_room(names.length, VERTEX_BYTES)?;
            let path = names.paths.as_mut().and_then(Iterator::next);
            Ok(path.map(|path| path.into_iter().map(OwnedName::from).collect()))
        })
    }
}

#[pyclass(frozen, module = "breadth._native")]
pub struct Paths {
    pub handle: Py<Handle>,
    pub walk: Mutex<Walk>,
}

#[pymethods]
impl Paths {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyList>>> {
        poll_interpreter(py)?;
        let path = self.walk.lock().expect("a walk does not panic").next_path()?;
        path.map(|path| self.handle.get().naming.list(py, path.into_iter())).transpose()
    }
}
