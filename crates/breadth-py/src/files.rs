//! Files that appear whole or not at all.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;

use breadth::Error;
use breadth::write::AtomicFile;
use pyo3::prelude::*;

use crate::errors::exception;
use crate::{memory, threads};

/// Has `fill` write the file at `path`. After Ctrl-C the old file stays.
pub fn write_whole(
    py: Python,
    path: PathBuf,
    fill: impl FnOnce(&mut AtomicFile) -> io::Result<()> + Send + 'static,
) -> PyResult<()> {
    let file = path.display().to_string();
    let written = threads::run(py, None, move |watch| {
        let mut out = AtomicFile::create(&path)?;
        fill(&mut out)?;
        if watch.cancel.load(Relaxed) { Ok(()) } else { out.commit() }
    })?;
    written.map_err(|source| exception(Error::Io { file, source }))
}

#[pyfunction]
pub fn write_text(py: Python, path: PathBuf, text: &str) -> PyResult<()> {
    memory::check_room(text.len(), 1)?;
    let text = text.to_owned();
    write_whole(py, path, move |out| out.write_all(text.as_bytes()))
}
