//! A world with its naming, and the way that questions are put to it.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use breadth::graph::Vertex;
use breadth::grid::Grid;
use breadth::{Board, Control, Error, Hint, OwnedName, Progress, Query, ReadOptions, Stop, World};
use breadth_io::read::Cells;
use compact_str::ToCompactString;
use numpy::{PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyDict;

use crate::errors::{InputError, UnknownVertexError, catching, exception, keyword};
use crate::interpreter::{items, poll_interpreter};
use crate::naming::{Labels, Naming, collection, is_bool, is_integer};
use crate::options::{self, Options};
use crate::threads;
use crate::{masks, memory};

/// A search of this many vertices and edges ends sooner than another thread would wake.
const QUICK: u64 = 1 << 16;

/// How much work a question may be.
#[derive(Clone, Copy, PartialEq)]
pub enum Effort {
    /// One search, which often stays near its ends.
    Local,
    /// This many searches of the whole world.
    Searches(u64),
}

/// What a `Graph` or a `Grid` is made from.
#[pyclass(frozen, module = "breadth._native")]
pub struct Handle {
    pub world: World,
    pub naming: Naming,
    /// The vertices and edges.
    size: u64,
    /// Whether a search has built what later ones share.
    is_warm: AtomicBool,
    spelled_out: PyOnceLock<Option<World>>,
}

#[pymethods]
impl Handle {
    #[getter]
    fn is_grid(&self) -> bool {
        self.world.board().is_some()
    }
}

impl Handle {
    pub fn new(world: World, labels: Option<Labels>) -> Self {
        let edges = world.network().map_or(0, |network| network.graph().edge_count());
        Self {
            naming: labels.map_or_else(|| Naming::of(&world), Naming::Labels),
            size: world.position_count().map_or(u64::MAX, |positions| positions + edges),
            world,
            is_warm: AtomicBool::new(false),
            spelled_out: PyOnceLock::new(),
        }
    }

    /// A saved graph may have both ints and strings for names, which then become labels.
    fn of_read(py: Python, world: World) -> PyResult<Self> {
        let Some((network, integers)) =
            world.network().and_then(|network| Some((network, network.mixed_names()?)))
        else {
            return Ok(Self::new(world, None));
        };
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
        Ok(Self::new(numbered.expect("positions differ").into(), Some(labels)))
    }

    /// With `is_text`, names stay strings even if they are all digits.
    pub fn with_text(self, is_text: bool) -> Self {
        if is_text { Self { naming: Naming::Texts, ..self } } else { self }
    }

    /// The world with each label's text for a name.
    pub fn spelled_out(&self, py: Python) -> PyResult<World> {
        let Naming::Labels(labels) = &self.naming else {
            return Ok(self.world.clone());
        };
        let spell = || {
            let names = items(labels.list.bind(py))?.map(|label| label?.str()?.extract());
            let names: Vec<String> = memory::collect(names)?;
            let world = self.world.clone();
            threads::run_sized(py, names.len(), move || {
                Some(world.network()?.renamed(&names)?.into())
            })
        };
        self.spelled_out.get_or_try_init(py, spell)?.clone().ok_or_else(|| {
            InputError::new_err("two vertices look the same as text, so they cannot be written")
        })
    }

    /// The world to save: it is spelled out, and knows which of its names are integers.
    pub fn for_saving(&self, py: Python) -> PyResult<World> {
        let world = self.spelled_out(py)?;
        let Some(network) = world.network() else { return Ok(world) };
        let is_integer = match &self.naming {
            Naming::Labels(labels) => {
                let labels = items(labels.list.bind(py))?;
                memory::collect(labels.map(|label| is_integer(&label?)))?
            }
            Naming::Texts => {
                catching(|| breadth_core::memory::zeroed(network.graph().vertex_count()))?
            }
            Naming::Integers | Naming::Cells => return Ok(world),
        };
        if !is_integer.contains(&!network.has_integer_names()) {
            return Ok(world);
        }
        threads::run_sized(py, is_integer.len(), move || {
            let network = world.network().expect("it is the same world");
            let name = |vertex| network.name(vertex).text();
            let names: Vec<_> = (0..is_integer.len() as Vertex).map(name).collect();
            let copy = network.renamed(&names).expect("the names are its own");
            copy.with_integer_names(|vertex| is_integer[vertex as usize]).into()
        })
    }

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
        const BYTES: usize = 64;
        let names = self.listed_or_selected(vertices)?;
        memory::check_room(names.len(), BYTES)?;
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

    /// The answer of `work`, from the thread that suits its effort.
    #[inline]
    pub fn ask<T: Send + 'static>(
        &self,
        py: Python,
        effort: Effort,
        keywords: Option<&Bound<PyDict>>,
        work: impl Fn(&World, &Query) -> Result<T, Error> + Send + Sync + 'static,
    ) -> PyResult<T> {
        poll_interpreter(py)?;
        let Options { query, progress } = Options::new(keywords, |avoid| self.names(avoid))?;
        let searches = if let Effort::Searches(searches) = effort { searches } else { 1 };
        let may_stay = progress.is_none() && threads::may_run_here();
        if may_stay && self.size.saturating_mul(searches) < QUICK {
            return catching(|| work(&self.world, &query))?
                .map_err(|error| self.exception(py, error));
        }
        if may_stay && effort == Effort::Local && self.is_warm.load(Relaxed) {
            match catching(|| py.detach(|| work(&self.world.with_control(brief()), &query)))? {
                Err(Error::Stopped(Stop::Cancelled)) => {}
                answer => return answer.map_err(|error| self.exception(py, error)),
            }
        }
        let world = self.world.clone();
        let answer = threads::run(py, progress.as_ref(), move |watch| {
            work(&world.with_control(watch.control()), &query)
        })?;
        self.is_warm.fetch_or(effort == Effort::Local, Relaxed);
        answer.map_err(|error| self.exception(py, error))
    }

    #[cold]
    fn exception(&self, py: Python, mut error: Error) -> PyErr {
        if let (Error::AvoidedSource(name), Naming::Labels(_)) = (&mut error, &self.naming)
            && let Ok(label) = self.naming.object(py, &OwnedName::Number(name.parse().unwrap_or(0)))
        {
            *name = label.to_string();
        }
        exception(error)
    }
}

/// A control that cancels a search once it proves not to be quick.
fn brief() -> Control {
    let cancel = Arc::new(AtomicBool::new(false));
    let flag = cancel.clone();
    let progress = move |so_far: Progress| flag.store(so_far.held > QUICK, Relaxed);
    Control { cancel: Some(cancel), progress: Some(Arc::new(progress)), memory: None }
}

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
    Handle::of_read(py, world.map_err(exception)?)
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
    Ok(Handle::new(world, labels.as_ref().map(Labels::of_distinct).transpose()?).with_text(is_text))
}

#[pyfunction]
pub fn of_cells(py: Python, open: PyReadonlyArray2<bool>, moves: Bound<PyAny>) -> PyResult<Handle> {
    let (moves, [height, width]) = (options::moves(&moves)?, [0, 1].map(|axis| open.shape()[axis]));
    let [width, _] = Cells::check_size([width as u64, height as u64])
        .map_err(|problem| exception(Error::BadQuery(problem)))?;
    let cells = open.as_slice()?;
    let grid = threads::run_borrowed(py, || Grid::from_cells(width, cells))?;
    Ok(Handle::new(Board::new(grid, moves).with_rows_first(true).into(), None))
}
