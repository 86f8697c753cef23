//! Which columns hold the two ends of an edge.

use std::collections::HashSet;

use super::header::best_fits;
use crate::message::quoted;
use crate::read::fault::{Fault, Result};
use crate::read::options::Column;
use crate::read::table::sample::{Row, holds_only, usual_width};
use crate::read::table::words::{edge_type, heads_no_end, is_attribute, is_date, is_integer};
use crate::remedy::{Remedy, Setting};

/// Gephi's column of `Directed` and `Undirected`.
pub(in crate::read) fn type_column(header: &[String], rows: &[&Row]) -> Option<usize> {
    let column = header.iter().position(|heading| heading.eq_ignore_ascii_case("type"));
    column.filter(|&column| holds_only(rows, column, |cell| edge_type(cell.as_bytes()).is_some()))
}

fn ask_for_columns(cause: impl Into<String>) -> Fault {
    let remedy = Remedy::give_when("to say which two are the ends", [Setting::Columns]);
    Fault::whole(cause.into()).with(remedy)
}

/// The columns that the caller chose.
pub(in crate::read) fn chosen_ends(
    columns: &[Column; 2],
    header: &[String],
    width: usize,
) -> Result<[usize; 2]> {
    let from = find_column(&columns[0], header, width)?;
    let to = find_column(&columns[1], header, width)?;
    if from == to {
        return Err(ask_for_columns("one column is given twice"));
    }
    Ok([from, to])
}

fn find_column(column: &Column, header: &[String], width: usize) -> Result<usize> {
    match column {
        Column::Number(number) if (1..=width).contains(number) => Ok(number - 1),
        Column::Number(number) => {
            Err(ask_for_columns(format!("there is no column {number}: they run from 1 to {width}")))
        }
        Column::Name(name) => {
            let exact = header.iter().position(|heading| heading == name);
            let in_any_case =
                header.iter().position(|heading| heading.to_lowercase() == name.to_lowercase());
            exact.or(in_any_case).ok_or_else(|| {
                let header = quoted(header.join(", "));
                ask_for_columns(format!(
                    "there is no column {}: the header is {header}",
                    quoted(name)
                ))
            })
        }
    }
}

/// The columns that the header names, or else the first two that can be ends.
pub(in crate::read) fn ends(header: &[String], rows: &[&Row], width: usize) -> Result<[usize; 2]> {
    guess_ends(header, rows, width).map_err(|doubt| {
        let shown = match rows.first() {
            Some(row) if header.is_empty() => &row.cells,
            _ => header,
        };
        ask_for_columns(format!("{doubt} in {}", quoted(shown.join(", "))))
    })
}

/// The error says what leaves the ends in doubt.
fn guess_ends(header: &[String], rows: &[&Row], width: usize) -> Result<[usize; 2], String> {
    let mut named = best_fits(header);
    named.retain(|(_, ends)| !ends.iter().any(|&end| holds_only(rows, end, is_date)));
    match named[..] {
        [] => {}
        [(_, ends)] => return Ok(ends),
        _ => return Err("several pairs of columns could be the ends".into()),
    }

    let columns = possible_ends(header, rows, width)?;
    let [from, to, ref later @ ..] = columns[..] else { return Ok([0, 1]) };
    let holds_integers = |column| holds_only(rows, column, is_integer);
    let holds_fractions = |column| {
        holds_only(rows, column, |cell| cell.parse::<f64>().is_ok()) && !holds_integers(column)
    };
    // A row that is too wide is refused later, with its line.
    let holds_names =
        |column| rows.iter().any(|row| row.cells.len() <= width && !is_attribute(row.cell(column)));
    let has_later_integers = later.iter().copied().any(holds_integers);
    if later.iter().copied().any(holds_names) {
        Err("more than two columns hold names".into())
    } else if has_later_integers && !header.is_empty() && holds_integers(from) && holds_integers(to)
    {
        Err("more than two columns hold integers".into())
    } else if has_later_integers && holds_fractions(from) != holds_fractions(to) {
        Err("one of the first columns holds fractions".into())
    } else {
        Ok([from, to])
    }
}

/// The columns that are no weights, dates or types. If fewer than two are left, all that are filled.
fn possible_ends(header: &[String], rows: &[&Row], width: usize) -> Result<Vec<usize>, String> {
    let type_column = type_column(header, rows);
    let is_empty = |column: usize| rows.iter().all(|row| row.cell(column).is_empty());
    let is_no_end = |column: usize| {
        let is_ruled_out = match header.get(column) {
            Some(heading) => heads_no_end(heading),
            None => is_empty(column),
        };
        is_ruled_out || holds_only(rows, column, is_date) || Some(column) == type_column
    };
    let columns: Vec<_> = (0..width).filter(|&column| !is_no_end(column)).collect();
    // Passing over an end that has no values would put the next column in its place.
    if let Some(&empty) = columns.iter().take(2).find(|&&column| is_empty(column))
        && width > 2
        && !rows.is_empty()
    {
        return Err(format!("the column {} is empty or null", quoted(&header[empty])));
    }
    if columns.len() >= 2 {
        return Ok(columns);
    }
    let filled: Vec<_> = (0..width).filter(|&column| !is_empty(column)).collect();
    if filled.len() > 2 {
        return Err("fewer than two columns look like ends".into());
    }
    Ok(filled)
}

/// Whether rows of uneven length could each be a vertex followed by its neighbours.
pub(in crate::read) fn may_be_adjacency_list(rows: &[&Row]) -> bool {
    let width = usual_width(rows);
    let is_uneven = rows.iter().any(|row| row.filled() != width && row.filled() >= 2);
    if !is_uneven || !rows.iter().flat_map(|row| &row.cells).all(|cell| is_integer(cell)) {
        return false;
    }
    let vertices: HashSet<_> = rows.iter().map(|row| row.cell(0)).collect();
    let mut later_cells = rows.iter().flat_map(|row| row.cells.iter().skip(2));
    vertices.len() == rows.len() && later_cells.any(|cell| vertices.contains(cell.as_str()))
}

/// Refuses ends such as `1` and `2.0`, which pandas writes once a column has held a gap.
pub(in crate::read) fn check_number_styles(rows: &[&Row], [from, to]: [usize; 2]) -> Result<()> {
    let is_whole_float = |cell: &str| cell.strip_suffix(".0").is_some_and(is_integer);
    let differ = |floats, integers| {
        holds_only(rows, floats, is_whole_float) && holds_only(rows, integers, is_integer)
    };
    if differ(from, to) || differ(to, from) {
        return Err(Fault::whole(
            "one end is written like 7 and the other like 7.0, which are different names",
        )
        .with(Remedy::Do("save both as integers"))
        .with(Remedy::give_when("to keep them apart", [Setting::Columns])));
    }
    Ok(())
}
