//! Searches over Python's callables, on the textbook kernel.

use std::cell::RefCell;
use std::hash::{Hash, Hasher};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use breadth::states::Textbook;
use breadth::{Limits, Search, Stop};
use pyo3::prelude::*;

use crate::errors::{exception, within_depth};
use crate::options::count;
use crate::threads::items;

/// A hashable object, with its hash.
struct State(Py<PyAny>, isize);

thread_local! {
    /// The exception that is on its way through the engine.
    static RAISED: RefCell<Option<PyErr>> = const { RefCell::new(None) };
}

/// The engine's closures cannot fail, so an exception unwinds through it to [`catching`].
fn or_unwind<T>(result: PyResult<T>) -> T {
    result.unwrap_or_else(|error| {
        RAISED.set(Some(error));
        resume_unwind(Box::new(()))
    })
}

fn catching<T>(search: impl FnOnce() -> T) -> PyResult<T> {
    catch_unwind(AssertUnwindSafe(search))
        .map_err(|panic| RAISED.take().unwrap_or_else(|| resume_unwind(panic)))
}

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
    move |state| {
        or_unwind(Python::attach(|py| {
            py.check_signals()?;
            items(&successors.bind(py).call1((&state.0,))?)?.map(|next| State::new(next?)).collect()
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

fn objects(states: Vec<State>) -> Vec<Py<PyAny>> {
    states.into_iter().map(|state| state.0).collect()
}

/// A shortest path from `start` to `goal`, both included, or None if there is none.
///
/// States are any hashable objects. `successors(state)` gives those one step away, and `goal` is a
/// state or a predicate. `predecessors` lets a search for a state run from both ends.
#[pyfunction]
#[pyo3(signature = (start, successors, goal, *, predecessors=None, max_depth=None, max_states=None))]
pub fn find_path(
    start: Bound<PyAny>,
    successors: Py<PyAny>,
    goal: Bound<PyAny>,
    predecessors: Option<Py<PyAny>>,
    max_depth: Option<Bound<PyAny>>,
    max_states: Option<Bound<PyAny>>,
) -> PyResult<Option<Vec<Py<PyAny>>>> {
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
    Ok(within_depth(found?.map_err(Into::into)).map_err(exception)?.map(objects))
}

/// The states at each distance from `start`, one list a distance, each found when it is asked for.
#[pyfunction]
#[pyo3(signature = (start, successors, *, max_depth=None, max_states=None))]
pub fn levels(
    start: Bound<PyAny>,
    successors: Py<PyAny>,
    max_depth: Option<Bound<PyAny>>,
    max_states: Option<Bound<PyAny>>,
) -> PyResult<Levels> {
    let search = Textbook::new([State::new(start)?], space(successors));
    Ok(Levels(Some(Box::new(search.into_levels(limits(max_depth, max_states)?)))))
}

/// It is empty once a level has failed.
#[pyclass(module = "breadth._native")]
pub struct Levels(Option<Box<dyn Iterator<Item = Result<Vec<State>, Stop>> + Send + Sync>>);

#[pymethods]
impl Levels {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&mut self) -> PyResult<Option<Vec<Py<PyAny>>>> {
        let Some(mut levels) = self.0.take() else { return Ok(None) };
        let level =
            catching(|| levels.next())?.transpose().map_err(|stop| exception(stop.into()))?;
        self.0 = level.is_some().then_some(levels);
        Ok(level.map(objects))
    }
}
