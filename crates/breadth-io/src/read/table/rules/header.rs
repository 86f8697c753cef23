//! Whether the first row is a header, and which of its headings name the ends.

use crate::read::table::sample::{Row, holds_only, mentions};
use crate::read::table::words::{Fit, fit, heads_no_end, is_attribute, is_date, is_number};

/// Every pair of headings is tried, so only this many columns are looked at.
const MOST_HEADINGS: usize = 200;

/// What the first row is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::read) enum FirstRow {
    Edge,
    Header,
    /// A header, unless one of its names turns up further down than the sample goes.
    HeaderUnlessNamesRecur,
}

pub(in crate::read) fn first_row(first: &Row, below: &[&Row], is_csv: bool) -> FirstRow {
    let cells = &first.cells;
    let all_text = cells.iter().all(|cell| cell.is_empty() || !is_attribute(cell));
    let heads_numbers = |column: usize| !cells[column].is_empty() && holds_numbers(below, column);
    let is_text_above_numbers = all_text && (0..cells.len()).any(heads_numbers);
    let none_recurs = !below.is_empty() && !cells.iter().any(|cell| mentions(below, cell));
    let is_from_pandas = is_csv && is_pandas_header(cells, below, none_recurs);

    if names_the_ends(first, below) || is_text_above_numbers || is_from_pandas {
        FirstRow::Header
    } else if none_recurs && all_text && (is_csv || !best_fits(cells).is_empty()) {
        FirstRow::HeaderUnlessNamesRecur
    } else {
        FirstRow::Edge
    }
}

fn holds_numbers(rows: &[&Row], column: usize) -> bool {
    holds_only(rows, column, |cell| is_number(cell) || is_date(cell))
}

fn names_the_ends(first: &Row, below: &[&Row]) -> bool {
    let recurs = |column: usize| mentions(below, first.cell(column));
    // Files that are joined end to end repeat their header.
    let is_repeated = below.iter().any(|row| row.cells == first.cells);
    best_fits(&first.cells).iter().any(|&(fit, [from, to])| match fit {
        Fit::Exact => true,
        Fit::Qualified => is_repeated || !(recurs(from) || recurs(to)),
        Fit::Likely => false,
    })
}

/// pandas heads unnamed columns 0, 1, ... and its index with nothing.
fn is_pandas_header(cells: &[String], below: &[&Row], none_recurs: bool) -> bool {
    let has_index = cells.first().is_some_and(String::is_empty);
    let headings = &cells[usize::from(has_index)..];
    let counts_columns = headings.iter().enumerate().all(|(at, cell)| *cell == at.to_string());
    let is_no_edge = || none_recurs && !holds_numbers(below, 0) && !holds_numbers(below, 1);
    counts_columns && (has_index || is_no_edge())
}

/// The pairs of columns whose headings fit the ends of an edge best.
pub(super) fn best_fits(header: &[String]) -> Vec<(Fit, [usize; 2])> {
    let candidates: Vec<_> =
        (0..header.len().min(MOST_HEADINGS)).filter(|&at| !heads_no_end(&header[at])).collect();
    let mut fits = Vec::new();
    for &from in &candidates {
        for &to in &candidates {
            if let Some(fit) = fit(&header[from], &header[to]) {
                fits.push((fit, [from, to]));
            }
        }
    }
    let best = fits.iter().map(|&(fit, _)| fit).max();
    fits.retain(|&(fit, _)| Some(fit) == best);
    fits
}
