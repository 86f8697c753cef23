//! The library's errors as Python's exceptions.

use std::any::Any;
use std::io::ErrorKind;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use breadth::{Error, Setting, Stop};
use pyo3::exceptions::{PyMemoryError, PyOSError};
use pyo3::import_exception;
use pyo3::prelude::*;

import_exception!(breadth._errors, InputError);
import_exception!(breadth._errors, LimitError);
import_exception!(breadth._errors, UnknownVertexError);

/// The keyword that holds a setting, as it is typed.
pub fn keyword(setting: &Setting) -> String {
    let truth = |value: &bool| if *value { "True" } else { "False" };
    match setting {
        Setting::Columns => "columns=(A, B)".to_owned(),
        Setting::Delimiter => "delimiter".to_owned(),
        Setting::Directed(directed) => format!("directed={}", truth(directed)),
        Setting::Direction => "direction".to_owned(),
        Setting::Encoding(label) => with_value("encoding", label),
        Setting::Header(header) => format!("header={}", truth(header)),
        Setting::InputFormat(name) => with_value("input_format", name),
        Setting::MaxDepth(depth) => with_value("max_depth", depth),
        Setting::MaxStates => "max_states".to_owned(),
        Setting::Moves => "moves".to_owned(),
        Setting::SkipBadRows => "skip_bad_rows=True".to_owned(),
        Setting::TwoSided => "two_sided=True".to_owned(),
    }
}

fn with_value(keyword: &str, value: &Option<impl std::fmt::Debug>) -> String {
    match value {
        Some(value) => format!("{keyword}={value:?}"),
        None => keyword.to_owned(),
    }
}

pub fn exception(error: impl Into<Error>) -> PyErr {
    let error = error.into();
    let message = error.worded(keyword);
    match error {
        Error::Io { source, .. } if source.kind() == ErrorKind::OutOfMemory => {
            PyMemoryError::new_err(message)
        }
        Error::Io { file, source } => match source.raw_os_error() {
            Some(code) => Python::attach(|py| match system_message(py, code) {
                Ok(cause) => PyOSError::new_err((code, cause, file)),
                Err(error) => error,
            }),
            None => PyOSError::new_err(message),
        },
        Error::UnknownVertex { .. } => UnknownVertexError::new_err(message),
        Error::BadInput { line, .. } => InputError::new_err((message, line)),
        Error::Stopped(Stop::Memory(_)) => PyMemoryError::new_err(message),
        Error::Stopped(_) => LimitError::new_err(message),
        _ => InputError::new_err(message),
    }
}

/// Python's own words for an error of the system.
fn system_message(py: Python, code: i32) -> PyResult<String> {
    py.import("os")?.call_method1("strerror", (code,))?.extract()
}

/// Runs the engine on this thread. It unwinds when it is refused memory.
#[inline]
pub fn catching<T>(work: impl FnOnce() -> T) -> PyResult<T> {
    catch_unwind(AssertUnwindSafe(work)).map_err(unwound)
}

/// The exception that an unwinding stands for. A real panic goes on its way.
pub fn unwound(payload: Box<dyn Any + Send>) -> PyErr {
    match breadth_core::memory::refusal(&*payload) {
        Some(stop) => exception(stop),
        None => resume_unwind(payload),
    }
}
