//! `breadth._native`. It converts arguments and results; the library does the rest.
#![forbid(unsafe_code)]

mod edges;
mod errors;
mod files;
mod handle;
mod masks;
mod naming;
mod options;
mod paths;
mod states;
mod threads;
mod tree;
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
    use crate::handle::{Handle, of_bytes, of_cells, of_file};
    #[pymodule_export]
    use crate::states::{find_path, levels};
    #[pymodule_export]
    use crate::tree::Tree;
    #[pymodule_export]
    use crate::world::World;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the command line. `launcher` is what starts it again.
    #[pyfunction]
    fn run_command(py: Python, launcher: Vec<OsString>, args: Vec<OsString>) -> u8 {
        py.detach(|| breadth_cli::run(&launcher, args))
    }
}
