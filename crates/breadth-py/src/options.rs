//! Keyword arguments as the library's options.

use breadth::grid::Moves;
use breadth::{Column, Direction, InputFormat, OwnedName, Query, ReadOptions};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyTuple};

use crate::errors::InputError;

/// The keywords that every question takes.
#[derive(Default)]
pub struct Options<'py> {
    pub query: Query,
    pub progress: Option<Bound<'py, PyAny>>,
}

impl<'py> Options<'py> {
    /// `names` converts a collection of vertices.
    #[inline]
    pub fn new(
        keywords: Option<&Bound<'py, PyDict>>,
        names: impl Fn(&Bound<PyAny>) -> PyResult<Vec<OwnedName>>,
    ) -> PyResult<Self> {
        let mut options = Self::default();
        for (keyword, value) in keywords.into_iter().flatten() {
            let query = &mut options.query;
            let given = if value.is_none() { None } else { Some(&value) };
            match keyword.extract()? {
                "max_depth" => query.max_depth = count("max_depth", given)?,
                "max_states" => query.max_states = count("max_states", given)?,
                "avoid" => query.avoid = given.map_or(Ok(Vec::new()), &names)?,
                "direction" => {
                    query.direction =
                        given.map(|name| one_of(Direction::ALL, name.extract()?)).transpose()?;
                }
                "progress" => {
                    if value.is_truthy()? {
                        options.progress = Some(value);
                    }
                }
                other => return Err(unexpected(other)),
            }
        }
        Ok(options)
    }
}

pub fn reading(keywords: Option<&Bound<PyDict>>) -> PyResult<ReadOptions<'static>> {
    let mut options = ReadOptions { rows_first: true, ..ReadOptions::default() };
    for (keyword, value) in keywords.into_iter().flatten().filter(|(_, value)| !value.is_none()) {
        match keyword.extract()? {
            "directed" => options.directed = value.extract()?,
            "header" => options.header = value.extract()?,
            "columns" => options.columns = Some(columns(&value)?),
            "delimiter" => {
                options.delimiter =
                    Some(value.extract::<&str>()?.parse().map_err(InputError::new_err)?)
            }
            "encoding" => options.encoding = value.extract()?,
            "input_format" => options.format = Some(one_of(InputFormat::ALL, value.extract()?)?),
            "two_sided" => options.two_sided = value.extract()?,
            "skip_bad_rows" => options.skip_bad_rows = value.extract()?,
            "moves" => options.moves = Some(moves(&value)?),
            other => return Err(unexpected(other)),
        }
    }
    Ok(options)
}

/// Headings or numbers from 1: two of them, or as the command takes them.
pub fn columns(value: &Bound<PyAny>) -> PyResult<[Column; 2]> {
    let column = |one: Bound<PyAny>| {
        one.extract().map(Column::Name).or_else(|_| one.extract().map(Column::Number))
    };
    match value.extract::<&str>() {
        Ok(text) => Column::pair(text).map_err(InputError::new_err),
        Err(_) => {
            let [from, to] = value.extract::<[Bound<PyAny>; 2]>()?;
            Ok([column(from)?, column(to)?])
        }
    }
}

/// A number, a name, or a leap as a pair.
pub fn moves(value: &Bound<PyAny>) -> PyResult<Moves> {
    let text = if value.is_instance_of::<PyTuple>() || value.is_instance_of::<PyList>() {
        value.extract::<[i64; 2]>().map(|[a, b]| format!("{a},{b}"))?
    } else {
        value.to_string()
    };
    text.parse().map_err(|cause| InputError::new_err(format!("moves={value:?}: {cause}")))
}

pub fn count<T: TryFrom<i128>>(keyword: &str, value: Option<&Bound<PyAny>>) -> PyResult<Option<T>> {
    let out_of_range = |_| InputError::new_err(format!("{keyword} is negative or too large"));
    value.map(|value| T::try_from(value.extract()?).map_err(out_of_range)).transpose()
}

/// The value beside `name` in `table`.
pub fn one_of<T: Copy>(table: &[(&str, T)], name: &str) -> PyResult<T> {
    table.iter().find(|(known, _)| *known == name).map(|&(_, value)| value).ok_or_else(|| {
        let known: Vec<_> = table.iter().map(|&(known, _)| known).collect();
        InputError::new_err(format!("{name:?} is not one of {}", known.join(", ")))
    })
}

fn unexpected(keyword: &str) -> PyErr {
    PyTypeError::new_err(format!("unexpected keyword argument '{keyword}'"))
}
