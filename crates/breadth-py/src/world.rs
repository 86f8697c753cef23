//! The questions that a `Graph` and a `Grid` answer.

use std::path::PathBuf;
use std::sync::Mutex;

use breadth::survey::Centrality;
use breadth::{BigUint, Depth, Error, NONE, OwnedName, Pairs, Query, Tour, within_depth};
use breadth_draw::{Language, Lesson};
use numpy::PyArray1;
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{IntoPyDict, PyBytes, PyDict, PyInt, PyList};

use crate::effort::Effort;
use crate::errors::exception;
use crate::files::write_whole;
use crate::handle::Handle;
use crate::naming::Naming;
use crate::options::one_of;
use crate::paths::{OwnedPaths, Paths};
use crate::questions::{Keywords, Object, Reals, Route, paired};
use crate::tree::{Integers, OwnedTree, Tree, array, array_over, flat_array};
use crate::{memory, threads};

const ONE_SEARCH: Effort = Effort::Searches(1);

/// What a `Graph` and a `Grid` have in common.
///
/// Every question takes the keywords `max_depth`, `avoid` (vertices never to enter), `direction`
/// ("out", "in" or "both"), `max_states` (on the infinite board), and `progress` (True, or a
/// function of the steps done and the steps in all).
#[pyclass(frozen, subclass, module = "breadth")]
pub struct World {
    handle: Py<Handle>,
    vertices: PyOnceLock<Py<PyList>>,
}

#[pymethods]
impl World {
    #[new]
    fn new(handle: Py<Handle>) -> Self {
        Self { handle, vertices: PyOnceLock::new() }
    }

    /// The vertices in the order that arrays have. On a grid they are the open cells, row by row.
    #[getter]
    fn vertices(&self, py: Python) -> PyResult<&Py<PyList>> {
        let Handle { world, naming, .. } = self.handle.get();
        self.vertices.get_or_try_init(py, || {
            let vertices = world.vertices().map_err(exception)?;
            Ok(naming.list(py, vertices.iter().map(OwnedName::from))?.unbind())
        })
    }

    /// The position of `vertex` in `vertices`.
    fn index(&self, vertex: Object) -> PyResult<usize> {
        let py = vertex.py();
        let handle = self.handle.get();
        let name = handle.known_name(vertex)?;
        let world = &handle.world;
        if world.vertex_count() == world.position_count() {
            return Ok(world.position(&name).map_err(exception)? as usize);
        }
        // Walls have positions too, so the cell is looked for among the open ones.
        let cell = handle.naming.object(py, &world.resolve(&name).map_err(exception)?[0].into())?;
        py.import("bisect")?.call_method1("bisect_left", (self.vertices(py)?, cell))?.extract()
    }

    /// The distance of each vertex from `source`, or from the nearest of `sources`, or else -1.
    /// On a grid the array has the grid's shape.
    #[pyo3(signature = (source=None, *, sources=None, **options))]
    fn distances<'py>(
        &self,
        py: Python<'py>,
        source: Option<Object>,
        sources: Option<Object>,
        options: Option<Keywords>,
    ) -> PyResult<Bound<'py, Integers>> {
        let handle = self.handle.get();
        let sources = handle.sources(source, sources)?;
        let distances = handle
            .ask(py, ONE_SEARCH, options, move |world, query| world.distances(&sources, query))?;
        array_over(py, &handle.world, distances)
    }

    /// The tree of shortest paths from `source`, or from `sources`.
    #[pyo3(signature = (source=None, *, sources=None, **options))]
    fn search(
        &self,
        py: Python,
        source: Option<Object>,
        sources: Option<Object>,
        options: Option<Keywords>,
    ) -> PyResult<Tree> {
        let handle = self.handle.get();
        let sources = handle.sources(source, sources)?;
        let tree = handle.ask(py, ONE_SEARCH, options, move |world, query| {
            OwnedTree::try_new(world.clone(), |world| world.search(&sources, query))
        })?;
        Ok(Tree::new(self.handle.clone_ref(py), tree))
    }

    /// A shortest path with both of its ends, or None if there is none.
    #[pyo3(signature = (source, target, **options))]
    fn path<'py>(
        &self,
        source: Object<'_, 'py>,
        target: Object,
        options: Option<Keywords>,
    ) -> Route<'py> {
        let handle = self.handle.get();
        let ends = handle.ends(source, target)?;
        if options.is_none() && handle.is_quick() {
            return handle.quick_path(source.py(), &ends);
        }
        let [from, to] = ends;
        handle.route(source.py(), Effort::Local, options, move |world, query| {
            within_depth(world.path(&from, &to, query))
        })
    }

    /// The number of steps on a shortest path, or None if there is none.
    #[pyo3(signature = (source, target, **options))]
    fn distance(
        &self,
        source: Object,
        target: Object,
        options: Option<Keywords>,
    ) -> PyResult<Option<u64>> {
        let handle = self.handle.get();
        let [from, to] = handle.ends(source, target)?;
        handle.ask(source.py(), Effort::Local, options, move |world, query| {
            within_depth(world.distance(&from, &to, query))
        })
    }

    /// An iterator of every shortest path, each worked out when it is asked for.
    #[pyo3(signature = (source, target, **options))]
    fn all_paths(
        &self,
        source: Object,
        target: Object,
        options: Option<Keywords>,
    ) -> PyResult<Paths> {
        let handle = self.handle.get();
        let py = source.py();
        let [from, to] = handle.ends(source, target)?;
        let paths = handle.ask(py, handle.all_pairs(), options, move |world, query| {
            OwnedPaths::between(world, &from, &to, query)
        })?;
        Ok(Paths { handle: self.handle.clone_ref(py), remaining: Mutex::new(paths) })
    }

    /// The exact number of shortest paths.
    #[pyo3(signature = (source, target, **options))]
    fn count_paths<'py>(
        &self,
        source: Object<'_, 'py>,
        target: Object,
        options: Option<Keywords>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let handle = self.handle.get();
        let py = source.py();
        let [from, to] = handle.ends(source, target)?;
        let count = handle.ask(py, handle.all_pairs(), options, move |world, query| {
            let routes = within_depth(world.routes(&from, &to, query))?;
            routes.map_or(Ok(BigUint::ZERO), |routes| routes.count())
        })?;
        py.get_type::<PyInt>().call_method1("from_bytes", (count.to_bytes_be(), "big"))
    }

    /// The distance from each of `froms` to the one of `tos` beside it, or -1.
    #[pyo3(signature = (froms, tos, **options))]
    fn pairs<'py>(
        &self,
        froms: Object<'_, 'py>,
        tos: Object,
        options: Option<Keywords>,
    ) -> PyResult<Bound<'py, PyArray1<i64>>> {
        let py = froms.py();
        let handle = self.handle.get();
        let pairs = paired(handle.each_name(froms)?, handle.each_name(tos)?)?;
        let effort = Effort::Searches(pairs.len() as u64);
        let distances = handle.ask(py, effort, options, move |world, query| {
            let pairs: Pairs = pairs.iter().map(<[_; 2]>::each_ref).collect();
            let signed = |distance: Option<u64>| distance.map_or(Ok(-1), i64::try_from);
            let distances = world.pairs(&pairs, query)?.distances.into_iter().map(signed);
            let too_long = |_| Error::BadQuery("a distance is too long for an array".into());
            distances.collect::<Result<Vec<_>, _>>().map_err(too_long)
        })?;
        flat_array(py, distances)
    }

    /// The distances from `sources`, one a row, to `targets`, or -1. None stands for every vertex.
    #[pyo3(signature = (sources=None, targets=None, **options))]
    fn matrix<'py>(
        &self,
        py: Python<'py>,
        sources: Option<Object>,
        targets: Option<Object>,
        options: Option<Keywords>,
    ) -> PyResult<Bound<'py, Integers>> {
        let handle = self.handle.get();
        let names = |vertices: Option<Object>| vertices.map(|some| handle.names(some)).transpose();
        let sources = names(sources)?;
        let targets = names(targets)?;
        let [height, width] = [&sources, &targets]
            .map(|names| names.as_ref().map_or(handle.vertex_count(), |names| names.len() as u64));
        let bytes = height.saturating_mul(width).saturating_mul(size_of::<Depth>() as u64);
        if breadth_io::memory::afford(bytes).is_err() {
            return Err(PyMemoryError::new_err(format!(
                "a matrix of {height} x {width} takes {:.1} GB, which is not free; ask for fewer rows at a time",
                bytes as f64 / 1e9
            )));
        }
        let (shape, cells) =
            handle.ask(py, Effort::Searches(height), options, move |world, query| {
                let mut matrix = world.matrix(sources.as_deref(), targets.as_deref(), query)?;
                let mut cells = breadth_core::memory::zeroed(matrix.shape().iter().product());
                matrix.fill(&mut cells)?;
                Ok((matrix.shape(), cells))
            })?;
        array(py, &shape, cells)
    }

    /// The counts of vertices, edges and components, and more, as a dict. `histogram` adds
    /// `mean_distance`, and a dict from each distance to its number of ordered pairs.
    #[pyo3(signature = (*, diameter=false, histogram=false, **options))]
    fn stats<'py>(
        &self,
        py: Python<'py>,
        diameter: bool,
        histogram: bool,
        options: Option<Keywords>,
    ) -> PyResult<Bound<'py, PyDict>> {
        let handle = self.handle.get();
        let stats = handle.ask(py, handle.all_pairs(), options, move |world, query| {
            world.census(query)?.stats(diameter, histogram)
        })?;
        let figures = PyDict::new(py);
        figures.set_item("vertices", stats.vertices)?;
        figures.set_item("edges", stats.edges)?;
        figures.set_item("directed", stats.directed)?;
        figures.set_item("components", stats.components)?;
        figures.set_item("largest_component", stats.largest_component)?;
        figures.set_item("bipartite", stats.bipartite)?;
        if let Some(diameter) = stats.diameter {
            figures.set_item("diameter", diameter)?;
        }
        if let Some(pairs) = &stats.histogram {
            figures.set_item("mean_distance", stats.mean_distance())?;
            figures.set_item("histogram", (1..).zip(pairs).into_py_dict(py)?)?;
        }
        Ok(figures)
    }

    /// The component of each vertex, with direction ignored. The largest is 0.
    #[pyo3(signature = (**options))]
    fn components<'py>(
        &self,
        py: Python<'py>,
        options: Option<Keywords>,
    ) -> PyResult<Bound<'py, Integers>> {
        let labels = self
            .handle
            .get()
            .each_vertex(py, ONE_SEARCH, options, NONE, |survey| Ok(survey.components()?.labels))?;
        array(py, &[labels.len()], labels)
    }

    /// The largest finite distance.
    #[pyo3(signature = (**options))]
    fn diameter(&self, py: Python, options: Option<Keywords>) -> PyResult<u32> {
        let handle = self.handle.get();
        handle.ask(py, handle.all_pairs(), options, |world, query| {
            Ok(world.census(query)?.survey().diameter()?)
        })
    }

    /// The largest finite distance from each vertex.
    #[pyo3(signature = (**options))]
    fn eccentricity<'py>(
        &self,
        py: Python<'py>,
        options: Option<Keywords>,
    ) -> PyResult<Bound<'py, Integers>> {
        let handle = self.handle.get();
        let values = handle
            .each_vertex(py, handle.all_pairs(), options, NONE, |survey| survey.eccentricities())?;
        array(py, &[values.len()], values)
    }

    /// The closeness of Wasserman and Faust, measured from each vertex.
    #[pyo3(signature = (**options))]
    fn closeness<'py>(&self, py: Python<'py>, options: Option<Keywords>) -> PyResult<Reals<'py>> {
        self.handle.get().centrality(py, options, Centrality::closeness)
    }

    /// The sum of the reciprocals of the distances from each vertex.
    #[pyo3(signature = (**options))]
    fn harmonic<'py>(&self, py: Python<'py>, options: Option<Keywords>) -> PyResult<Reals<'py>> {
        self.handle.get().centrality(py, options, |one, _| one.harmonic())
    }

    /// The shortest closed walk that calls at each of at most 20 stops, or None if there is none.
    #[pyo3(signature = (stops, **options))]
    fn tour<'py>(&self, stops: Object<'_, 'py>, options: Option<Keywords>) -> Route<'py> {
        let handle = self.handle.get();
        let names = handle.names(stops)?;
        // Ordering the stops is long work on any world: it doubles with each stop.
        let effort = Effort::Searches(1 << names.len().min(32));
        handle.route(stops.py(), effort, options, move |world, query| {
            Ok(if let Tour::Walk(walk) = world.tour(&names, query)? { Some(walk) } else { None })
        })
    }

    /// The textbook search from `source` as a lesson, which ends with the path to `to` if that is
    /// given. A notebook shows its page, and `print` its narration. `lang` is "en" or "zh".
    #[pyo3(signature = (source, *, to=None, lang="en", **options))]
    fn explain<'py>(
        &self,
        source: Object<'_, 'py>,
        to: Option<Object>,
        lang: &str,
        options: Option<Keywords>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let py = source.py();
        let handle = self.handle.get();
        let from = handle.name(source)?;
        let to = to.map(|to| handle.name(to)).transpose()?;
        let named = handle.spelled_out(py)?;
        let language = one_of(Language::ALL, lang)?;
        let has_labels = matches!(handle.naming, Naming::Labels(_));
        let texts = handle.ask(py, handle.all_pairs(), options, move |world, query| {
            let named = named.with_control(world.control().clone());
            let spell = |name: &OwnedName| match name {
                &OwnedName::Number(position) if has_labels => {
                    named.vertex_at(position).expect("each label has a name").into()
                }
                name => name.clone(),
            };
            let query = Query { avoid: query.avoid.iter().map(spell).collect(), ..*query };
            let goal = to.as_ref().map(|to| spell(to).to_string());
            let trace = named.explain(spell(&from), goal.as_deref(), &query)?;
            let lesson = Lesson::new(&named, &trace, &query, language);
            Ok((lesson.page()?, anstream::adapter::strip_str(&lesson.narration()).to_string()))
        })?;
        py.import("breadth._lesson")?.call_method1("Lesson", texts)
    }

    /// Writes a file that `breadth.read` opens without parsing. It appears whole or not at all.
    /// A vertex that is neither a string nor an integer is saved as its text.
    fn save(&self, py: Python, path: PathBuf) -> PyResult<()> {
        breadth::check_save_target(&path).map_err(exception)?;
        let world = self.handle.get().for_saving(py)?;
        write_whole(py, path, move |out| world.save(out))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<impl IntoPyObject<'py> + use<'py>> {
        let Handle { world, naming, .. } = self.handle.get();
        let world = world.clone();
        let saved = threads::run(py, None, move |_| {
            let mut saved = Vec::new();
            world.save(&mut saved).map(|()| saved)
        })??;
        memory::check_room(saved.len(), 1)?;
        let labels = if let Naming::Labels(labels) = naming {
            Some(labels.list.clone_ref(py))
        } else {
            None
        };
        Ok((
            py.import("breadth._worlds")?.getattr("unpickle")?,
            (PyBytes::new(py, &saved), labels, matches!(naming, Naming::Texts)),
        ))
    }

    fn __repr__(this: &Bound<Self>) -> PyResult<String> {
        let summary = this.get().handle.get().world.summary();
        Ok(format!("<breadth.{}: {summary}>", this.get_type().name()?))
    }
}
