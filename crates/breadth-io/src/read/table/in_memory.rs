//! Applies the rules for columns to a table that is already split into cells.

use super::rules;
use super::sample::Row;
use crate::read::fault::{Fault, Result};
use crate::read::options::ReadOptions;

/// The columns of the ends, and Gephi's `Type`, in a table whose header is certain.
pub(in crate::read) fn columns_of(
    header: &[String],
    rows: impl Iterator<Item = Vec<String>>,
    options: &ReadOptions,
) -> Result<([usize; 2], Option<usize>)> {
    if header.len() < 2 {
        return Err(Fault::whole("a table of edges needs two columns"));
    }
    let rows: Vec<_> = rows
        .map(|cells| Row { line: 0, onwards: &[], bytes: 0, lines: 1, cells, marked: false })
        .collect();
    let rows: Vec<_> = rows.iter().collect();
    let ends = match &options.columns {
        Some(columns) => rules::chosen_ends(columns, header, header.len())?,
        None => rules::ends(header, &rows, header.len())?,
    };
    Ok((ends, rules::type_column(header, &rows)))
}
