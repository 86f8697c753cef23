//! The library's errors as Python's exceptions.

use std::any::Any;
use std::io::ErrorKind;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use breadth::{Error, Stop};
use pyo3::exceptions::{PyMemoryError, PyOSError};
use pyo3::{PyErr, PyResult, import_exception};

import_exception!(breadth._errors, InputError);
import_exception!(breadth._errors, LimitError);
import_exception!(breadth._errors, UnknownVertexError);

/// The library's messages name the options of the command. A longer one comes before its start.
const KEYWORDS: &[(&str, &str)] = &[
    ("--no-header", "header=False"),
    ("--header", "header=True"),
    ("--directed", "directed=True"),
    ("--undirected", "directed=False"),
    ("--two-sided", "two_sided=True"),
    ("--skip-bad-rows", "skip_bad_rows=True"),
    ("--input-format", "input_format"),
    ("--max-depth", "max_depth"),
    ("--columns", "columns"),
    ("--delimiter", "delimiter"),
    ("--direction", "direction"),
    ("--encoding", "encoding"),
    ("--moves", "moves"),
];

pub fn exception(error: Error) -> PyErr {
    let message = KEYWORDS
        .iter()
        .fold(error.to_string(), |text, (flag, keyword)| text.replace(flag, keyword));
    match error {
        Error::Io { source, .. } if source.kind() == ErrorKind::OutOfMemory => {
            PyMemoryError::new_err(message)
        }
        Error::Io { file, source } => match source.raw_os_error() {
            Some(code) => {
                let cause = source.to_string().replace(&format!(" (os error {code})"), "");
                PyOSError::new_err((code, cause, file))
            }
            None => PyOSError::new_err(message),
        },
        Error::UnknownVertex { .. } => UnknownVertexError::new_err(message),
        Error::BadInput { line, .. } => InputError::new_err((message, line)),
        Error::Stopped(Stop::Memory(_)) => PyMemoryError::new_err(message),
        Error::Stopped(_) => LimitError::new_err(message),
        _ => InputError::new_err(message),
    }
}

/// The engine's closures cannot fail, so an exception unwinds through it to [`catching`].
pub fn or_unwind<T>(result: PyResult<T>) -> T {
    result.unwrap_or_else(|error| resume_unwind(Box::new(error)))
}

/// Runs the engine on this thread. It unwinds when it is refused memory.
#[inline]
pub fn catching<T>(work: impl FnOnce() -> T) -> PyResult<T> {
    catch_unwind(AssertUnwindSafe(work)).map_err(unwound)
}

/// The exception that an unwinding stands for. A real panic goes on its way.
pub fn unwound(payload: Box<dyn Any + Send>) -> PyErr {
    match breadth::memory::refusal(&*payload) {
        Some(stop) => exception(stop.into()),
        None => *payload.downcast().unwrap_or_else(|panic| resume_unwind(panic)),
    }
}

/// `None` is also the answer where a path may lie beyond the depth limit.
pub fn within_depth<T>(found: Result<Option<T>, Error>) -> Result<Option<T>, Error> {
    match found {
        Err(Error::Stopped(Stop::MaxDepth)) => Ok(None),
        found => found,
    }
}
