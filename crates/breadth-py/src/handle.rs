//! A world with its naming, which is how its names appear in Python.

use std::sync::atomic::AtomicBool;

use breadth::World;
use breadth::graph::Vertex;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

use crate::errors::{InputError, catching};
use crate::interpreter::items;
use crate::naming::{Labels, Naming, is_integer};
use crate::{memory, threads};

/// What a `Graph` or a `Grid` is made from.
#[pyclass(frozen, module = "breadth._native")]
pub struct Handle {
    pub world: World,
    pub naming: Naming,
    /// The vertices and edges.
    pub size: u64,
    /// Whether a search has built what later ones share.
    pub is_warm: AtomicBool,
    spelled_out: PyOnceLock<Option<World>>,
}

#[pymethods]
impl Handle {
    #[getter]
    pub fn is_grid(&self) -> bool {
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
        let read_as_integers = network.has_integer_names();
        if is_integer.iter().all(|&is_integer| is_integer == read_as_integers) {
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
}
