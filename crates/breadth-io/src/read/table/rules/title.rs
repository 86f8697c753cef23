//! Which rows stand above the table.

use super::header::best_fits;
use crate::read::table::sample::{Row, mentions};
use crate::read::table::words::{Fit, is_attribute, is_integer};

/// A title may run to this many rows.
const LONGEST_TITLE: usize = 5;

/// The number of rows above the table that have one filled cell and are no edges in disguise.
pub(in crate::read) fn title_rows(rows: &[Row]) -> usize {
    let Some(start) = rows.iter().position(|row| row.filled() >= 2 && !row.marked) else {
        return 0;
    };
    let above = &rows[..start];
    let table: Vec<_> = rows[start..].iter().collect();
    let title: Vec<_> = above.iter().filter(|row| !row.marked).collect();
    if title.len() > LONGEST_TITLE || title.iter().any(|row| is_damaged_edge(row, &table)) {
        return 0;
    }
    if starts_with_group_headings(&table) {
        return start + 1;
    }
    above.iter().rposition(|row| !row.marked).map_or(0, |last| last + 1)
}

/// Whether a row with one filled cell is an edge that has another delimiter, or has lost an end.
fn is_damaged_edge(row: &Row, table: &[&Row]) -> bool {
    let text = row.cells.concat();
    let words: Vec<_> =
        text.split([' ', '\t', ',', ';', '|']).filter(|word| !word.is_empty()).collect();
    let names_a_vertex =
        words.len() == table[0].filled() && words[..2].iter().any(|word| mentions(table, word));
    let is_integers = words.len() >= 2 && words.iter().all(|word| is_integer(word));
    let has_one_end = row.cells.len() >= 2 && (is_integer(&text) || mentions(table, &text));
    names_a_vertex || is_integers || has_one_end
}

/// A spreadsheet may group its columns under a row of wider headings, above the real header.
fn starts_with_group_headings(table: &[&Row]) -> bool {
    let [groups, header, edges @ ..] = table else { return false };
    let names_the_ends =
        |row: &Row| best_fits(&row.cells).iter().any(|&(fit, _)| fit == Fit::Exact);
    let is_heading = |cell: &str| !is_attribute(cell) && !mentions(edges, cell);
    groups.cells.len() > 2
        && names_the_ends(header)
        && !names_the_ends(groups)
        && groups.cells.iter().all(|cell| cell.is_empty() || is_heading(cell))
}
