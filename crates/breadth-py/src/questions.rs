//! The steps that several questions share.

use breadth::survey::{Centrality, Survey};
use breadth::{Error, OwnedName, Path, Query, Stop};
use numpy::PyArray1;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

use crate::effort::Effort;
use crate::errors::{InputError, catching, exception};
use crate::handle::Handle;
use crate::memory;
use crate::paths::BYTES_PER_VERTEX;
use crate::tree::flat_array;

pub type Object<'a, 'py> = &'a Bound<'py, PyAny>;
pub type Keywords<'a, 'py> = &'a Bound<'py, PyDict>;
pub type Route<'py> = PyResult<Option<Bound<'py, PyList>>>;
pub type Reals<'py> = Bound<'py, PyArray1<f64>>;

impl Handle {
    /// The number of vertices, which is 0 for the infinite board.
    pub fn vertex_count(&self) -> u64 {
        self.world.vertex_count().unwrap_or(0)
    }

    /// The effort of a search from every vertex.
    pub fn all_pairs(&self) -> Effort {
        Effort::Searches(self.vertex_count().max(1))
    }

    #[inline]
    pub fn ends(&self, source: Object, target: Object) -> PyResult<[OwnedName; 2]> {
        Ok([self.name(source)?, self.name(target)?])
    }

    #[inline]
    pub fn sources(&self, one: Option<Object>, many: Option<Object>) -> PyResult<Vec<OwnedName>> {
        match (one, many) {
            (Some(one), None) => Ok(vec![self.name(one)?]),
            (None, Some(many)) => self.names(many),
            _ => Err(PyTypeError::new_err("give either a source or sources=[...]")),
        }
    }

    /// A shortest path in a world that [`Self::is_quick`]. Its names go straight into the list, since
    /// copying them for another thread would take as long as the search.
    #[inline]
    pub fn quick_path<'py>(&self, py: Python<'py>, [from, to]: &[OwnedName; 2]) -> Route<'py> {
        let found = catching(|| self.world.path(from, to, &Query::default()))?;
        let Some(mut path) = found.map_err(exception)? else { return Ok(None) };
        // In a finite world the hint is exact.
        let names =
            (0..path.size_hint().0).map(|_| path.next().expect("it is as long as it says").into());
        self.naming.list(py, names).map(Some)
    }

    /// The path that `find` gives, as a list.
    #[inline]
    pub fn route<'py>(
        &self,
        py: Python<'py>,
        effort: Effort,
        options: Option<Keywords>,
        find: impl for<'w> Fn(&'w breadth::World, &Query) -> Result<Option<Path<'w>>, Error>
        + Send
        + Sync
        + 'static,
    ) -> Route<'py> {
        let names = self.ask(py, effort, options, move |world, query| {
            let Some(path) = find(world, query)? else { return Ok(None) };
            // A knight's route on the infinite board can be longer than any memory.
            world
                .control()
                .afford((path.size_hint().0 as u64).saturating_mul(BYTES_PER_VERTEX as u64))?;
            Ok(Some(path.map(OwnedName::from).collect::<Vec<_>>()))
        })?;
        names.map(|names| self.naming.list(py, names.into_iter())).transpose()
    }

    /// What `measure` finds for each vertex, with `absent` for one that is avoided.
    pub fn each_vertex<T: Copy + Send + Sync + 'static>(
        &self,
        py: Python,
        effort: Effort,
        options: Option<Keywords>,
        absent: T,
        measure: impl Fn(Survey) -> Result<Vec<T>, Stop> + Send + Sync + 'static,
    ) -> PyResult<Vec<T>> {
        self.ask(py, effort, options, move |world, query| {
            let census = world.census(query)?;
            let values = measure(census.survey())?;
            if query.avoid.is_empty() {
                return Ok(values);
            }
            // The census has the world's vertices in order, less those that are avoided.
            let mut measured = (0..).zip(values).peekable();
            let value = |name| match measured.next_if(|&(at, _)| census.name(at) == name) {
                Some((_, value)) => value,
                None => absent,
            };
            Ok(world.vertices()?.iter().map(value).collect())
        })
    }

    pub fn centrality<'py>(
        &self,
        py: Python<'py>,
        options: Option<Keywords>,
        figure: fn(&Centrality, usize) -> f64,
    ) -> PyResult<Reals<'py>> {
        let values = self.each_vertex(py, self.all_pairs(), options, f64::NAN, move |survey| {
            let all = survey.centrality()?;
            Ok(all.iter().map(|one| figure(one, all.len())).collect())
        })?;
        flat_array(py, values)
    }
}

/// Each of `froms` with the one of `tos` beside it.
pub fn paired<T>(froms: Vec<T>, tos: Vec<T>) -> PyResult<Vec<[T; 2]>> {
    if froms.len() != tos.len() {
        let lengths = format!("{} and {}", froms.len(), tos.len());
        return Err(InputError::new_err(format!("the two lists differ in length: {lengths}")));
    }
    memory::check_room(froms.len(), size_of::<[T; 2]>())?;
    Ok(froms.into_iter().zip(tos).map(Into::into).collect())
}
