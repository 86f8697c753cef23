//! `breadth._native`. It converts arguments and results; the library does the rest.
#![allow(missing_debug_implementations, reason = "its types are public only to Python")]

mod allocator;
mod edges;
mod effort;
mod errors;
mod files;
mod handle;
mod interpreter;
mod lookup;
mod masks;
mod memory;
mod naming;
mod opening;
mod options;
mod paths;
mod pools;
mod questions;
mod reserve;
mod shutdown;
mod states;
mod threads;
mod tree;
mod watch;
mod world;

#[pyo3::pymodule(gil_used = true)]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::edges::{choose_columns, of_adjacency, of_arrow, of_integers, of_pairs, of_texts};
    #[pymodule_export]
    use crate::files::write_text;
    #[pymodule_export]
    use crate::handle::Handle;
    #[pymodule_export]
    use crate::opening::{of_bytes, of_cells, of_file};
    #[pymodule_export]
    use crate::states::{find_path, levels};
    #[pymodule_export]
    use crate::tree::Tree;
    #[pymodule_export]
    use crate::world::World;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_init]
    fn start(module: &Bound<PyModule>) -> PyResult<()> {
        breadth_core::memory::catch_refusals();
        // Taken while there is room. Without it, a call asks again and raises `MemoryError`.
        crate::reserve::CALLERS_RESERVE.restore();
        // The first call may come at exit, when nothing can be imported.
        crate::interpreter::checkpoint(module.py()).map(drop)
    }

    /// Runs the command line. `launcher` is what starts it again.
    #[pyfunction]
    fn run_command(py: Python, launcher: Vec<OsString>, args: Vec<OsString>) -> u8 {
        crate::allocator::serve_command();
        py.detach(|| breadth_cli::run(&launcher, args))
    }
}
