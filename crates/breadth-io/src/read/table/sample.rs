//! The first rows of a table, split by one delimiter, as evidence for the rules.

use std::collections::BTreeMap;

use super::split::split_row;
use super::words::{Marker, marker};
use crate::read::input::split_line;
use crate::read::options::Delimiter;

/// The rules look at no more rows than this.
pub(super) const MOST_ROWS: usize = 1000;
/// They are shown at least this many, however long the rows or the comments above them are.
pub(super) const FEWEST_ROWS: usize = 20;

#[derive(Clone)]
pub(in crate::read) struct Row<'t> {
    /// Where it starts, counted from 1.
    pub(super) line: u64,
    /// The row's own text and all that follows it.
    pub(super) onwards: &'t [u8],
    /// How much of that is its own.
    pub(super) bytes: usize,
    pub(super) lines: u64,
    pub(super) cells: Vec<String>,
    /// Whether it starts with `#` or `%`, and so may be a comment.
    pub(super) marked: bool,
}

impl Row<'_> {
    pub(super) fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }

    pub(super) fn starts_with_quote(&self) -> bool {
        self.onwards.starts_with(b"\"")
    }

    pub(super) fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }
}

/// The first rows of `text` that are neither blank nor certainly comments.
pub(super) fn rows(mut text: &[u8], delimiter: Delimiter) -> Vec<Row<'_>> {
    let mut rows = Vec::new();
    let mut cells = Vec::new();
    let mut line = 1;
    while !text.is_empty() && rows.len() < MOST_ROWS {
        let marker = marker(text);
        let (bytes, lines) = match split_row(text, delimiter, &mut cells) {
            Ok(extent) if marker != Some(Marker::Comment) => (extent.bytes, extent.lines),
            _ => {
                cells.clear();
                (text.len() - split_line(text).1.len(), 1)
            }
        };
        if cells.iter().any(|cell| !cell.is_empty()) {
            let cells = cells.iter().map(|cell| cell.text(text)).collect();
            rows.push(Row { line, onwards: text, bytes, lines, cells, marked: marker.is_some() });
        }
        text = &text[bytes..];
        line += lines;
    }
    rows
}

/// The rows that cannot be comments, or all rows if there are none such.
pub(super) fn certain<'r, 't>(rows: &'r [Row<'t>]) -> Vec<&'r Row<'t>> {
    let any = rows.iter().any(|row| !row.marked && row.filled() >= 2);
    rows.iter().filter(|row| !row.marked || !any).collect()
}

/// The most common number of cells, and of two equally common the larger.
pub(super) fn usual_width(rows: &[&Row]) -> usize {
    let mut counts = BTreeMap::new();
    for row in rows.iter().filter(|row| row.filled() >= 2) {
        *counts.entry(row.cells.len()).or_insert(0) += 1;
    }
    counts.into_iter().max_by_key(|&(_, count)| count).map_or(2, |(width, _)| width)
}

/// Whether a column has something in it, and all of that passes `test`.
pub(super) fn holds_only(rows: &[&Row], column: usize, test: impl Fn(&str) -> bool) -> bool {
    let mut cells =
        rows.iter().map(|row| row.cell(column)).filter(|cell| !cell.is_empty()).peekable();
    cells.peek().is_some() && cells.all(test)
}

/// Whether `name` is a cell of any of `rows`.
pub(super) fn mentions(rows: &[&Row], name: &str) -> bool {
    !name.is_empty() && rows.iter().any(|row| row.cells.iter().any(|cell| cell == name))
}
