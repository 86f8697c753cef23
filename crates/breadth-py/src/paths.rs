//! The lazy iterator of all shortest paths.

use std::sync::{Arc, Mutex};

use breadth::{Error, Name, Query, World};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::errors::within_depth;
use crate::handle::Handle;
use crate::naming::Key;

type Names<'w> = Option<Box<dyn Iterator<Item = Vec<Name<'w>>> + Send + 'w>>;

self_cell::self_cell!(
    /// Paths, with the world that their names borrow from.
    pub struct Walk {
        owner: Arc<World>,
        #[not_covariant]
        dependent: Names,
    }
);

impl Walk {
    pub fn between(world: &Arc<World>, from: &str, to: &str, query: &Query) -> Result<Self, Error> {
        Self::try_new(world.clone(), |world| {
            within_depth(world.routes(from, to, query))?.map(|routes| routes.paths()).transpose()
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
        let path =
            self.walk.lock().expect("a walk does not panic").with_dependent_mut(|_, paths| {
                Some(paths.as_mut()?.next()?.into_iter().map(Key::from).collect::<Vec<_>>())
            });
        path.map(|path| self.handle.get().naming.list(py, path.into_iter())).transpose()
    }
}
