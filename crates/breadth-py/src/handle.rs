//! A world with its naming, and the way that questions are put to it.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use breadth::graph::Vertex;
use breadth::grid::Grid;
use breadth::{Board, Error, Limits, Name, Network, Progress, Query, ReadOptions, Stop, World};
use compact_str::{CompactString, ToCompactString};
use numpy::{PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyInt};

use crate::errors::{InputError, UnknownVertexError, catching, exception};
use crate::naming::{Key, Labels, Naming, collection, is_bool, is_integer};
use crate::options::{self, Options};
use crate::threads::{self, attend, items};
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
    pub world: Arc<World>,
    pub naming: Naming,
    /// The vertices and edges.
    size: u64,
    /// Whether a search has built what later ones share.
    is_warm: AtomicBool,
    spelled_out: PyOnceLock<Option<Arc<World>>>,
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
        let world = world.with_rows_first();
        let edges = world.network().map_or(0, |network| network.graph().edge_count());
        Self {
            naming: labels.map_or_else(|| Naming::of(&world), Naming::Labels),
            size: world.places().map_or(u64::MAX, |places| places + edges),
            world: Arc::new(world),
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
            attend(py)?;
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
    pub fn spelled_out(&self, py: Python) -> PyResult<Arc<World>> {
        let Naming::Labels(labels) = &self.naming else {
            return Ok(self.world.clone());
        };
        let spell = || {
            let names = items(labels.list.bind(py))?.map(|label| label?.str()?.extract());
            let names: Vec<String> = memory::collect(names)?;
            let world = self.world.clone();
            threads::run_sized(py, names.len(), move || {
                Some(Arc::new(world.network()?.renamed(&names)?.into()))
            })
        };
        self.spelled_out.get_or_try_init(py, spell)?.clone().ok_or_else(|| {
            InputError::new_err("two vertices look the same as text, so they cannot be written")
        })
    }

    /// The world to save: it is spelled out, and knows which of its names are integers.
    pub fn for_saving(&self, py: Python) -> PyResult<Arc<World>> {
        let world = self.spelled_out(py)?;
        let Some(network) = world.network() else { return Ok(world) };
        let is_integer = match &self.naming {
            Naming::Labels(labels) => {
                let labels = items(labels.list.bind(py))?;
                memory::collect(labels.map(|label| is_integer(&label?)))?
            }
            Naming::Texts => catching(|| breadth::zeroed(network.graph().vertex_count()))?,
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
            Arc::new(copy.with_integer_names(|vertex| is_integer[vertex as usize]).into())
        })
    }

    /// The name of `vertex` in the world.
    #[inline]
    pub fn name(&self, vertex: &Bound<PyAny>) -> PyResult<CompactString> {
        attend(vertex.py())?;
        self.naming.name(vertex)?.ok_or_else(|| self.unknown(vertex))
    }

    /// The vertices that `vertex` stands for. Only a letter of a maze has several.
    pub fn resolve(&self, vertex: &Bound<PyAny>) -> PyResult<Vec<Name<'_>>> {
        let name = self.name(vertex)?;
        if self.world.has(&name) {
            self.world.resolve(&name).map_err(exception)
        } else {
            Err(self.unknown(vertex))
        }
    }

    /// The names of a collection of vertices, or of those that a mask selects.
    pub fn names(&self, vertices: &Bound<PyAny>) -> PyResult<Vec<String>> {
        /// What a question may take for each name, on the caller's thread.
        const BYTES: usize = 64;
        let names = self.listed_or_selected(vertices)?;
        memory::check_room(names.len(), BYTES)?;
        Ok(names)
    }

    fn listed_or_selected(&self, vertices: &Bound<PyAny>) -> PyResult<Vec<String>> {
        let mut listed = collection(vertices)?;
        let was_array = !listed.is(vertices);
        if was_array && masks::holds_bools(&listed) {
            listed =
                vertices.py().import("breadth._masks")?.call_method1("labels_of", (vertices,))?;
            if listed.is_none() {
                return masks::selected(&self.world, vertices);
            }
        }
        memory::collect(items(&listed)?.map(|vertex| Ok(self.name(&vertex?)?.into())))
    }

    #[cold]
    fn unknown(&self, vertex: &Bound<PyAny>) -> PyErr {
        let (py, text) = (vertex.py(), vertex.to_string());
        let near = |world: Arc<World>| threads::run(py, None, move |_| world.resolve(&text).err());
        let hint = match self.spelled_out(py).and_then(near) {
            _ if is_bool(vertex) => ": a mask of bools must be an array".to_owned(),
            _ if self.is_grid() => ": a cell is (row, column)".to_owned(),
            Ok(Some(Error::UnknownVertex { hint, .. })) => hint,
            _ => String::new(),
        };
        UnknownVertexError::new_err(format!("there is no vertex {vertex:?}{hint}"))
    }

    /// The graph and its two vertices, if it is so small that [`Self::ask`] would outlast a search.
    #[inline]
    pub fn small(&self, ends: [&Bound<PyAny>; 2]) -> Option<(&Network, [Vertex; 2])> {
        let network =
            self.world.network().filter(|_| self.size < QUICK && threads::may_run_here())?;
        Some((network, [self.vertex(network, ends[0])?, self.vertex(network, ends[1])?]))
    }

    /// The position of `object` in this handle's graph, without the way round by its name.
    #[inline]
    fn vertex(&self, network: &Network, object: &Bound<PyAny>) -> Option<Vertex> {
        match (
            &self.naming,
            object.cast_exact::<PyInt>().ok().and_then(|number| number.extract().ok()),
        ) {
            (Naming::Labels(labels), _) => labels.find(object).ok()?,
            (_, Some(number)) => network.find_number(number),
            (naming, None) => network.find(&naming.name(object).ok()??),
        }
    }

    /// The positions of `objects` in this handle's graph.
    pub fn vertices(&self, network: &Network, objects: &Bound<PyAny>) -> PyResult<Vec<Vertex>> {
        let vertex = |object: Bound<PyAny>| {
            self.vertex(network, &object).ok_or_else(|| self.unknown(&object))
        };
        memory::collect(items(&collection(objects)?)?.map(|object| vertex(object?)))
    }

    /// The answer of `work`, from the thread that suits its effort.
    #[inline]
    pub fn ask<T: Send + 'static>(
        &self,
        py: Python,
        effort: Effort,
        keywords: Option<&Bound<PyDict>>,
        work: impl Fn(&Arc<World>, &Query) -> Result<T, Error> + Send + Sync + 'static,
    ) -> PyResult<T> {
        attend(py)?;
        let Options { query, progress } = Options::new(self, keywords)?;
        let searches = if let Effort::Searches(searches) = effort { searches } else { 1 };
        let may_stay = progress.is_none() && threads::may_run_here();
        if may_stay && self.size.saturating_mul(searches) < QUICK {
            return catching(|| work(&self.world, &query))?
                .map_err(|error| self.exception(py, error));
        }
        if may_stay && effort == Effort::Local && self.is_warm.load(Relaxed) {
            match catching(|| py.detach(|| briefly(&query, |query| work(&self.world, query))))? {
                Err(Error::Stopped(Stop::Cancelled)) => {}
                answer => return answer.map_err(|error| self.exception(py, error)),
            }
        }
        let world = self.world.clone();
        let answer = threads::run(py, progress.as_ref(), move |watch| {
            let done = |done, total| watch.report(done, total);
            let limits = Limits { cancel: Some(&watch.cancel), done: Some(&done), ..query.limits };
            work(&world, &Query { limits, ..query })
        })?;
        self.is_warm.fetch_or(effort == Effort::Local, Relaxed);
        answer.map_err(|error| self.exception(py, error))
    }

    #[cold]
    fn exception(&self, py: Python, mut error: Error) -> PyErr {
        if let (Error::AvoidedSource(name), Naming::Labels(_)) = (&mut error, &self.naming)
            && let Ok(label) = self.naming.object(py, &Key::Number(name.parse().unwrap_or(0)))
        {
            *name = label.to_string();
        }
        exception(error)
    }
}

/// Runs `work`, but cancels it once it proves not to be quick.
fn briefly<T>(query: &Query, work: impl FnOnce(&Query) -> T) -> T {
    let cancel = AtomicBool::new(false);
    let progress = |so_far: Progress| cancel.store(so_far.held > QUICK, Relaxed);
    let limits = Limits { cancel: Some(&cancel), progress: Some(&progress), ..query.limits };
    work(&Query { limits, ..query.clone() })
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
        let report = |read, size: Option<u64>| watch.report(read, size.unwrap_or(0));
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
    let read = move |_: &_| World::from_saved("a pickled world", saved, &ReadOptions::default());
    let world = threads::run(py, None, read)?.map_err(exception)?;
    Ok(Handle::new(world, labels.as_ref().map(Labels::of_distinct).transpose()?).with_text(is_text))
}

#[pyfunction]
pub fn of_cells(py: Python, open: PyReadonlyArray2<bool>, moves: Bound<PyAny>) -> PyResult<Handle> {
    let (moves, [height, width]) = (options::moves(&moves)?, [0, 1].map(|axis| open.shape()[axis]));
    let [width, _] =
        Board::check_size([width as u64, height as u64]).map_err(InputError::new_err)?;
    let cells = open.as_slice()?;
    let grid = threads::run_borrowed(py, || Grid::from_cells(width, cells))?;
    Ok(Handle::new(Board::new(grid, moves).into(), None))
}
