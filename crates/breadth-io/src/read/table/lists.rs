//! Lists of vertices and of pairs.

use std::cell::LazyCell;

use breadth_core::graph::{Edge, Vertex};
use rayon::prelude::*;

use super::head::{Head, excel_separator};
use super::plan::Plan;
use super::sample::{FEWEST_ROWS, Row};
use super::words::{Marker, is_integer};
use super::{split, words};
use crate::name::Name;
use crate::names::Names;
use crate::problem::Problem;
use crate::read::batch::Batch;
use crate::read::fault::{Fault, Result};
use crate::read::format::InputFormat;
use crate::read::input::{Input, lines};
use crate::read::options::{Delimiter, ReadOptions};
use crate::read::scan::{scan, unclosed_quote};
use crate::read::sink::Sink;
use crate::remedy::Remedy;

/// The names that a list may hold: those of the world that it is for.
pub trait KnownNames: Sync {
    /// Whether there is a vertex of this name.
    fn has(&self, name: Name) -> bool;

    /// What to say of a name that is no vertex.
    fn why_unknown(&self, name: Name) -> Problem;

    /// Whether some name starts with `mark`, which then starts no comment.
    fn any_starts_with(&self, mark: char) -> bool;

    /// Whether names are cells such as `3,4`, whose commas are no delimiters.
    fn are_cells(&self) -> bool;

    /// Whether `text` has the form of a name, be it a vertex or not. Such a text is no heading.
    fn has_form_of_name(&self, text: &str) -> bool;
}

/// The names of a list with one a line. A name that is no vertex is an error, unless it is the
/// first and a known heading: a misspelt name that passed for a header would be lost in silence.
pub(in crate::read) fn vertices(text: &str, known: &dyn KnownNames) -> Result<Vec<String>> {
    let name_markers = LazyCell::new(|| {
        ['#', '%'].into_iter().filter(|&mark| known.any_starts_with(mark)).collect::<Vec<_>>()
    });
    let is_comment = |line: &[u8], name: &str| match words::marker(line) {
        Some(Marker::Comment) => true,
        Some(Marker::Doubtful) => !name.starts_with(name_markers.as_slice()),
        None => false,
    };
    let mut names = Vec::new();
    let mut cells = Vec::new();
    let mut is_first = true;
    for (number, line) in (1..).zip(lines(text.as_bytes())) {
        split::split_row(line, Delimiter::Byte(b'\n'), &mut cells)
            .map_err(|_| unclosed_quote(number))?;
        if cells[0].is_empty() {
            continue;
        }
        let name = cells[0].text(line);
        if known.has(Name::Text(&name)) {
            names.push(name);
        } else if is_comment(line, &name) {
            continue;
        } else if !is_first {
            return Err(Fault::at(number, known.why_unknown(Name::Text(&name))));
        } else if !words::heads_vertices(&name) {
            let remedy = Remedy::Do("if this line is a heading, delete it");
            return Err(Fault::at(number, known.why_unknown(Name::Text(&name)).with(remedy)));
        }
        is_first = false;
    }
    Ok(names)
}

/// A number or a cell in the first row is a mistake, and no heading.
fn is_like_a_vertex(text: &str, known: &dyn KnownNames) -> bool {
    known.has(Name::Text(text)) || words::is_number(text) || known.has_form_of_name(text)
}

/// Two cells `x,y` hold commas, which would pass for the delimiter. A line of four integers is
/// therefore rewritten with a tab in its middle, and so is a header above it.
fn with_tabs_between_cells(text: &str) -> String {
    lines(text.as_bytes()).map(|line| with_tab(&String::from_utf8_lossy(line))).collect()
}

fn with_tab(line: &str) -> String {
    if words::marker(line.as_bytes()).is_some() || line.starts_with("sep=") {
        return "\n".to_owned();
    }
    let parts: Vec<_> =
        line.split([',', ';', ' ', '\t', '"', '(', ')']).filter(|part| !part.is_empty()).collect();
    match parts[..] {
        [x, y, to_x, to_y] => format!("{x},{y}\t{to_x},{to_y}\n"),
        [x, y, to] if is_integer(x) && !is_integer(to) => format!("{x},{y}\t{to}\n"),
        [from, x, y] if !is_integer(from) && is_integer(y) => format!("{from}\t{x},{y}\n"),
        [from, to] => format!("{from}\t{to}\n"),
        _ => format!("{line}\n"),
    }
}

/// The pairs of a file that is laid out as a table of edges. Its first row is a header only if none
/// of its cells is a vertex.
pub(in crate::read) fn pairs(text: &str, known: &dyn KnownNames) -> Result<(Vec<Edge>, Names)> {
    let rewritten = known.are_cells().then(|| with_tabs_between_cells(text));
    let text = rewritten.as_deref().unwrap_or(text).as_bytes();
    let mut input = Input::new(text);
    let (start, is_whole) = input.peek_rows(FEWEST_ROWS)?;
    let plan = plan_of_pairs(start, is_whole, known)?;
    input.skip(plan.skipped_bytes);
    let mut sink = Sink::default();
    scan(&mut input, &mut sink, plan.skipped, |block, batch| plan.shape.parse(block, batch))?;
    let (pairs, names) = sink.into_parts()?;
    let vertices = (0..names.len() as Vertex).into_par_iter();
    let is_known: Vec<_> = vertices.map(|vertex| known.has(names.get(vertex))).collect();
    let Some(end) = pairs.as_flattened().iter().position(|&end| !is_known[end as usize]) else {
        return Ok((pairs, names));
    };

    let line = line_of_pair(text, &plan, end / 2);
    let name = names.get(pairs.as_flattened()[end]);
    Err(Fault::at(line, known.why_unknown(name)))
}

fn plan_of_pairs(start: &[u8], is_whole: bool, known: &dyn KnownNames) -> Result<Plan> {
    let (mut delimiter, _) = excel_separator(start);
    if known.are_cells() {
        delimiter.get_or_insert(Delimiter::Byte(b'\t'));
    }
    let head = Head::new(start, delimiter);
    let is_header = |row: &Row| {
        row.filled() >= 2 && !row.cells.iter().any(|cell| is_like_a_vertex(cell, known))
    };
    let options = ReadOptions {
        header: head.body().first().map(|row| is_header(row)),
        delimiter: Some(head.delimiter),
        format: Some(InputFormat::Edges),
        ..ReadOptions::default()
    };
    Ok(Plan::new(start, is_whole, false, &options)?.expect("the format was given"))
}

/// The line of the pair at position `pair`. Rows do not keep their line numbers, so it is found by
/// a binary search over the prefixes of `text`.
fn line_of_pair(text: &[u8], plan: &Plan, pair: usize) -> u64 {
    let body = &text[plan.skipped_bytes..];
    let line_ends: Vec<_> =
        lines(body).map(|line| line.as_ptr().addr() - body.as_ptr().addr() + line.len()).collect();
    let lines_before = line_ends.partition_point(|&length| {
        let mut batch = Batch::default();
        _ = plan.shape.parse(&body[..length], &mut batch);
        batch.len() <= pair
    });
    plan.skipped.lines + lines_before as u64 + 1
}
