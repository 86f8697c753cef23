//! The lazy iterator of all shortest paths.

use std::sync::Mutex;

use breadth::{Error, Name, OwnedName, Query, World, within_depth};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::handle::Handle;
use crate::interpreter::poll_interpreter;
use crate::memory;

/// What a vertex of a path takes by the time that it is in a list.
pub const BYTES_PER_VERTEX: usize = 200;

/// The paths, unless there is none.
pub struct BorrowedPaths<'w> {
    paths: Option<Box<dyn Iterator<Item = Vec<Name<'w>>> + Send + 'w>>,
    /// The vertices on each of them.
    length: usize,
}

self_cell::self_cell!(
    /// Paths, with the world that their names borrow from.
    pub struct OwnedPaths {
        owner: World,
        #[not_covariant]
        dependent: BorrowedPaths,
    }
);

impl OwnedPaths {
    pub fn between(
        world: &World,
        from: &OwnedName,
        to: &OwnedName,
        query: &Query,
    ) -> Result<Self, Error> {
        Self::try_new(world.clone(), |world| {
            let Some(routes) = within_depth(world.routes(from, to, query))? else {
                return Ok(BorrowedPaths { paths: None, length: 0 });
            };
            let mut paths = routes.paths()?.peekable();
            let length = paths.peek().map_or(0, Vec::len);
            Ok(BorrowedPaths { paths: Some(Box::new(paths)), length })
        })
    }

    fn next_path(&mut self) -> PyResult<Option<Vec<OwnedName>>> {
        self.with_dependent_mut(|_, borrowed| {
            memory::check_room(borrowed.length, BYTES_PER_VERTEX)?;
            let path = borrowed.paths.as_mut().and_then(Iterator::next);
            Ok(path.map(|path| path.into_iter().map(OwnedName::from).collect()))
        })
    }
}

#[pyclass(frozen, module = "breadth._native")]
pub struct Paths {
    pub handle: Py<Handle>,
    pub remaining: Mutex<OwnedPaths>,
}

#[pymethods]
impl Paths {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyList>>> {
        poll_interpreter(py)?;
        let path = self.remaining.lock().expect("the next path does not panic").next_path()?;
        path.map(|path| self.handle.get().naming.list(py, path.into_iter())).transpose()
    }
}
