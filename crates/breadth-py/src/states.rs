//! Searches over Python's callables, on the textbook kernel.

use std::hash::{Hash, Hasher};
use std::mem;

use breadth::states::Textbook;
use breadth::{Limits, Search, Stop};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::errors::{catching, exception, or_unwind};
use crate::memory;
use crate::options::count;
use crate::threads::{attend, items};
use breadth::within_depth;

/// A hashable object, with its hash.
struct State(Py<PyAny>, isize);

impl State {
    fn new(object: Bound<PyAny>) -> PyResult<Self> {
        object.hash().map(|hash| Self(object.unbind(), hash))
    }
}

impl Hash for State {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_isize(self.1);
    }
}

impl PartialEq for State {
    fn eq(&self, other: &Self) -> bool {
        let equal = || or_unwind(Python::attach(|py| self.0.bind(py).eq(&other.0)));
        self.1 == other.1 && (self.0.is(&other.0) || equal())
    }
}

impl Eq for State {}

impl Clone for State {
    fn clone(&self) -> Self {
        Self(Python::attach(|py| self.0.clone_ref(py)), self.1)
    }
}

fn space(successors: Py<PyAny>) -> impl FnMut(&State) -> Vec<State> + Send + Sync {
    /// What the engine takes for each successor, in lists that double as they grow.
    const BYTES: usize = 128;
    move |state| {
        or_unwind(Python::attach(|py| {
            py.check_signals()?;
            let found = successors.bind(py).call1((&state.0,))?;
            let found = memory::collect(items(&found)?.map(|next| State::new(next?)))?;
            memory::check_room(found.len(), BYTES)?;
            Ok(found)
        }))
    }
}

fn limits(
    max_depth: Option<Bound<PyAny>>,
    max_states: Option<Bound<PyAny>>,
) -> PyResult<Limits<'static>> {
    let max_depth = count("max_depth", max_depth.as_ref())?;
    Ok(Limits {
        max_depth,
        max_states: count("max_states", max_states.as_ref())?,
        ..Limits::default()
    })
}

fn list(py: Python, states: Vec<State>) -> PyResult<Bound<PyList>> {
    memory::check_room(states.len(), size_of::<Py<PyAny>>())?;
    PyList::new(py, states.into_iter().map(|state| state.0))
}

/// A shortest path from `start` to `goal`, both included, or None if there is none.
///
/// States are any hashable objects. `successors(state)` gives those one step away, and `goal` is a
/// state or a predicate. `predecessors` lets a search for a state run from both ends.
#[pyfunction]
#[pyo3(signature = (start, successors, goal, *, predecessors=None, max_depth=None, max_states=None))]
pub fn find_path<'py>(
    start: Bound<'py, PyAny>,
    successors: Py<PyAny>,
    goal: Bound<PyAny>,
    predecessors: Option<Py<PyAny>>,
    max_depth: Option<Bound<PyAny>>,
    max_states: Option<Bound<PyAny>>,
) -> PyResult<Option<Bound<'py, PyList>>> {
    let py = start.py();
    attend(py)?;
    let search = Search::new([State::new(start)?], space(successors));
    let search = search.limits(limits(max_depth, max_states)?);
    let found = if goal.is_callable() {
        let is_goal =
            |state: &State| or_unwind(goal.call1((&state.0,)).and_then(|is| is.is_truthy()));
        catching(|| search.path_until(is_goal))
    } else {
        let goal = State::new(goal)?;
        catching(|| match predecessors {
            Some(predecessors) => search.predecessors(space(predecessors)).path_to(&goal),
            None => search.path_to(&goal),
        })
    };
    let path = within_depth(found?).map_err(exception)?;
    path.map(|path| list(py, path)).transpose()
}

/// The states at each distance from `start`, one list a distance, each found when it is asked for.
///
/// After an exception the search cannot go on, and asking for more raises RuntimeError.
#[pyfunction]
#[pyo3(signature = (start, successors, *, max_depth=None, max_states=None))]
pub fn levels(
    start: Bound<PyAny>,
    successors: Py<PyAny>,
    max_depth: Option<Bound<PyAny>>,
    max_states: Option<Bound<PyAny>>,
) -> PyResult<Levels> {
    attend(start.py())?;
    let search = Textbook::new([State::new(start)?], space(successors));
    Ok(Levels(Stage::Searching(Box::new(search.into_levels(limits(max_depth, max_states)?)))))
}

type LevelSearch = Box<dyn Iterator<Item = Result<Vec<State>, Stop>> + Send + Sync>;

enum Stage {
    Searching(LevelSearch),
    Finished,
    /// An exception left a level half done, so the search cannot go on.
    Failed,
}

#[pyclass(module = "breadth._native")]
pub struct Levels(Stage);

#[pymethods]
impl Levels {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyList>>> {
        attend(py)?;
        let mut search = match mem::replace(&mut self.0, Stage::Failed) {
            Stage::Searching(search) => search,
            Stage::Finished => {
                self.0 = Stage::Finished;
                return Ok(None);
            }
            Stage::Failed => {
                return Err(PyRuntimeError::new_err(
                    "an exception ended this search before its last level; call levels() again",
                ));
            }
        };
        let Some(level) = catching(|| search.next())? else {
            self.0 = Stage::Finished;
            return Ok(None);
        };
        let level = list(py, level.map_err(exception)?)?;
        self.0 = Stage::Searching(search);
        Ok(Some(level))
    }
}
