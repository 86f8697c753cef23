//! Whether a table is an adjacency matrix, and where its labels are.

use super::header::best_fits;
use crate::read::fault::{Fault, Result};
use crate::read::format::InputFormat;
use crate::read::table::sample::Row;
use crate::read::table::words::is_number;
use crate::remedy::Remedy;

/// A narrower square is as likely to be a few edges.
const SMALLEST_SQUARE: usize = 3;
/// A table of edges with this many columns of 0s and 1s is less likely than part of a matrix.
const TOO_WIDE_FOR_EDGES: usize = 5;
/// A damaged matrix has at most one stray cell in this many: one in the smallest square.
const CELLS_PER_STRAY: usize = SMALLEST_SQUARE * SMALLEST_SQUARE;

/// The labels around a matrix.
pub(in crate::read) struct Frame {
    /// Whether the first row labels the columns.
    pub(in crate::read) headed: bool,
    /// Whether the first column labels the rows.
    pub(in crate::read) labelled: bool,
    /// The number of columns of values.
    pub(in crate::read) columns: usize,
}

fn is_bit(cell: &str) -> bool {
    cell.parse::<f64>().is_ok_and(|value| value == 0.0 || value == 1.0)
}

/// The frame that `rows` have if they are a matrix.
pub(in crate::read) fn matrix_frame(rows: &[&Row], header: Option<bool>) -> Option<Frame> {
    let first = &rows.first()?.cells;
    let last = rows.last()?;
    let is_text = |cell: &String| !cell.is_empty() && !is_number(cell);
    let has_empty_corner = first[0].is_empty()
        && first[1..].iter().all(|cell| !cell.is_empty())
        && !last.cell(0).is_empty();
    let lacks_corner = first.len() + 1 == last.cells.len();
    let has_both = has_empty_corner || lacks_corner;
    let headed = header
        .unwrap_or_else(|| has_both || first[1..].iter().any(is_text) || numbers_its_columns(rows));
    let labelled = is_text(&last.cells[0]) || (headed && (has_both || repeats_headings(rows)));
    Some(Frame { headed, labelled, columns: last.cells.len() - usize::from(labelled) })
}

/// Whether the first row counts up from 0 or 1, above nothing but 0s and 1s.
fn numbers_its_columns(rows: &[&Row]) -> bool {
    let first = &rows[0].cells;
    let counts_from =
        |start: usize| first.iter().zip(start..).all(|(cell, at)| *cell == at.to_string());
    first.len() >= SMALLEST_SQUARE
        && (counts_from(0) || counts_from(1))
        && rows[1..].iter().flat_map(|row| &row.cells).all(|cell| is_bit(cell))
}

/// Whether the first column repeats the headings of the others.
fn repeats_headings(rows: &[&Row]) -> bool {
    let corner = usize::from(rows[0].cells.len() == rows[rows.len() - 1].cells.len());
    rows.len() > 2
        && rows[1..].iter().enumerate().all(|(at, row)| row.cell(0) == rows[0].cell(at + corner))
}

/// Whether the rows, which are all there are if `is_whole`, are a matrix.
pub(in crate::read) fn is_adjacency_matrix(
    rows: &[&Row],
    is_whole: bool,
    header: Option<bool>,
) -> Result<bool> {
    if is_sound_matrix(rows, is_whole, header)? {
        return Ok(true);
    }
    if is_whole && let Some(line) = damaged_line(rows) {
        return Err(Fault::at(
            line,
            "this looks like an adjacency matrix with a cell that is no number",
        )
        .with(Remedy::Do("mend it"))
        .with(InputFormat::Edges.remedy("if it lists edges")));
    }
    Ok(false)
}

/// A square of 0s and 1s with a few cells that are no numbers is a damaged matrix, and must not
/// pass for edges. This is the line of the first such cell.
fn damaged_line(rows: &[&Row]) -> Option<u64> {
    let cells = rows.iter().flat_map(|row| row.cells.iter().map(|cell| (row.line, cell)));
    let strays: Vec<_> = cells.filter(|(_, cell)| !is_bit(cell)).collect();
    let is_damaged = rows.iter().all(|row| row.cells.len() == rows.len())
        && strays.len() * CELLS_PER_STRAY <= rows.len().pow(2)
        && !strays.iter().any(|(_, cell)| is_number(cell));
    if is_damaged { strays.first().map(|&(line, _)| line) } else { None }
}

/// 0s and 1s in a square, or any numbers with the same labels down the side as along the top.
fn is_sound_matrix(rows: &[&Row], is_whole: bool, header: Option<bool>) -> Result<bool> {
    let Some(Frame { headed, labelled, columns }) = matrix_frame(rows, header) else {
        return Ok(false);
    };
    let body = &rows[usize::from(headed)..];
    let first_value = usize::from(labelled);
    let all_values = |test: fn(&str) -> bool| {
        body.iter().flat_map(|row| &row.cells[first_value..]).all(|cell| test(cell))
    };
    let labels_match = headed && repeats_headings(rows);
    let header_names_ends = headed && !labels_match && !best_fits(&rows[0].cells).is_empty();
    if body.is_empty() || header_names_ends {
        return Ok(false);
    }
    if labels_match && labelled && all_values(|cell| cell.is_empty() || is_number(cell)) {
        return Ok(true);
    }

    let rows_fit = if is_whole { body.len() == columns } else { body.len() <= columns };
    let is_square = columns >= SMALLEST_SQUARE && rows_fit;
    if all_values(is_bit) {
        return Ok(is_square || columns >= TOO_WIDE_FOR_EDGES);
    }
    let has_zero_diagonal =
        body.iter().enumerate().all(|(at, row)| row.cell(first_value + at).parse() == Ok(0.0));
    if is_square && has_zero_diagonal && all_values(is_number) {
        return Err(Fault::whole("this may be a matrix of weights or a table of edges")
            .with(Remedy::give([InputFormat::Matrix.setting(), InputFormat::Edges.setting()])));
    }
    Ok(false)
}
