//! Searches over Python's callables, on the textbook kernel.

use std::cell::OnceCell;
use std::hash::{Hash, Hasher};
use std::mem;

use breadth::states::{DefaultBudget, FreeMemory, SearchError, Textbook};
use breadth::{Limits, Search, Stop};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyFrozenSet, PyList};

use crate::errors::{catching, exception};
use crate::interpreter::{items, poll_interpreter};
use crate::memory;
use crate::options::count;

/// What the engine takes for each successor, in lists that double as they grow.
const SUCCESSOR_BYTES: usize = 128;
/// What a dict takes for each entry when it grows.
const DICT_ENTRY_BYTES: usize = 96;
/// The states between two checks that the dict of them could grow.
const STATES_PER_CHECK: usize = 1 << 17;

/// The first that a search saw of some equal objects.
///
/// `__hash__` and `__eq__` may raise, and Rust's `Hash` and `Eq` cannot. So a dict calls them, and
/// the engine compares only addresses.
struct State(Py<PyAny>);

impl State {
    /// `seen` maps each object of one search to the first that was equal to it.
    fn intern(object: Bound<PyAny>, seen: &Bound<PyDict>) -> PyResult<Self> {
        let (is_new, first) = seen.set_default_with_result(&object, &object)?;
        if is_new && seen.len().is_multiple_of(STATES_PER_CHECK) {
            memory::check_room(seen.len(), DICT_ENTRY_BYTES)?;
        }
        Ok(Self(first.unbind()))
    }
}

impl Hash for State {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.as_ptr().hash(hasher);
    }
}

impl PartialEq for State {
    fn eq(&self, other: &Self) -> bool {
        self.0.is(&other.0)
    }
}

impl Eq for State {}

impl Clone for State {
    fn clone(&self) -> Self {
        Self(Python::attach(|py| self.0.clone_ref(py)))
    }
}

fn space(
    successors: Py<PyAny>,
    seen: &Bound<PyDict>,
) -> impl FnMut(&State) -> PyResult<Vec<State>> + Send + Sync + use<> {
    let seen = seen.clone().unbind();
    move |state| {
        Python::attach(|py| {
            py.check_signals()?;
            let objects = successors.bind(py).call1((&state.0,))?;
            let states = items(&objects)?.map(|object| State::intern(object?, seen.bind(py)));
            let states = memory::collect(states)?;
            memory::check_room(states.len(), SUCCESSOR_BYTES)?;
            Ok(states)
        })
    }
}

fn exception_of(error: SearchError<PyErr>) -> PyErr {
    match error {
        SearchError::Stopped(stop) => exception(stop),
        SearchError::Failed(raised) => raised,
    }
}

fn limits(
    max_depth: Option<Bound<PyAny>>,
    max_states: Option<Bound<PyAny>>,
) -> PyResult<Limits<'static>> {
    Ok(Limits {
        max_depth: count("max_depth", max_depth.as_ref())?,
        max_states: count("max_states", max_states.as_ref())?,
        memory: Some(&FreeMemory::allows),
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
    poll_interpreter(py)?;
    let seen = PyDict::new(py);
    // The engine expands a few states ahead, and forgets a failure that lies beyond the goal. It
    // might be Ctrl-C.
    let raised = OnceCell::new();
    let remembering = |callable| {
        let mut space = space(callable, &seen);
        let raised = &raised;
        move |state: &State| space(state).inspect_err(|error| _ = raised.set(error.clone_ref(py)))
    };
    let search = Search::over([State::intern(start, &seen)?], remembering(successors));
    let search = search.limits(limits(max_depth, max_states)?);
    let found = if goal.is_callable() {
        catching(|| search.try_path_until(|state| goal.call1((&state.0,))?.is_truthy()))?
    } else if let Some(predecessors) = predecessors {
        let goal = State::intern(goal, &seen)?;
        catching(|| search.predecessors(remembering(predecessors)).path_to(&goal))?
    } else {
        // Not interned, so that the path ends with the object that `successors` gave.
        let goals = PyFrozenSet::new(py, [goal])?;
        catching(|| search.try_path_until(|state| goals.contains(&state.0)))?
    };
    if let Some(error) = raised.get() {
        return Err(error.clone_ref(py));
    }
    match found {
        Ok(Some(path)) => Ok(Some(list(py, path)?)),
        Ok(None) | Err(SearchError::Stopped(Stop::MaxDepth)) => Ok(None),
        Err(error) => Err(exception_of(error)),
    }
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
    poll_interpreter(start.py())?;
    let seen = PyDict::new(start.py());
    let search = Textbook::new([State::intern(start, &seen)?], space(successors, &seen));
    let levels = search.into_levels(limits(max_depth, max_states)?);
    Ok(Levels(Stage::Searching(Box::new(levels))))
}

type LevelSearch = Box<dyn Iterator<Item = Result<Vec<State>, SearchError<PyErr>>> + Send + Sync>;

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
        poll_interpreter(py)?;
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
        let level = list(py, level.map_err(exception_of)?)?;
        self.0 = Stage::Searching(search);
        Ok(Some(level))
    }
}
