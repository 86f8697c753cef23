//! Asks the rules about the first rows of a table of edges, and gathers their answers.

use super::head::Head;
use super::preamble::Preamble;
use super::rows::{Rest, Shape};
use super::rules::{self, FirstRow};
use super::sample::{self, MOST_ROWS, Row};
use super::words::is_integer;
use crate::read::fault::{Fault, Result};
use crate::read::format::InputFormat;
use crate::read::options::{Column, Delimiter, ReadOptions};
use crate::read::scan::Tally;
use crate::remedy::{Remedy, Setting};

/// Everything that the first rows settle.
pub(in crate::read) struct Plan {
    pub(super) shape: Shape,
    pub(super) preamble: Preamble,
    first_row: FirstRow,
    pub(super) header: Vec<String>,
    /// The first row, if it is two numbers.
    pub(super) counts: Option<Counts>,
    /// What comes before the first edge.
    pub(super) skipped_bytes: usize,
    pub(super) skipped: Tally,
}

/// A row that may be the `n m` with which a judge's input starts.
#[derive(Clone, Copy)]
pub(super) struct Counts {
    pub(super) vertices: u64,
    pub(super) edges: u64,
    pub(super) line: u64,
}

impl Counts {
    fn of(row: &Row, lines_above: u64) -> Option<Self> {
        let [vertices, edges] = &row.cells[..] else { return None };
        Some(Self {
            vertices: vertices.parse().ok()?,
            edges: edges.parse().ok()?,
            line: lines_above + row.line,
        })
    }
}

impl Plan {
    /// The plan for a table that begins with `start`, which is all of it if `is_whole`.
    /// `None` means that the table is an adjacency matrix.
    pub(super) fn new(
        start: &[u8],
        is_whole: bool,
        is_csv: bool,
        options: &ReadOptions,
    ) -> Result<Option<Self>> {
        let head = Head::new(start, options.delimiter);
        if is_matrix(&head, is_whole, options)? {
            return Ok(None);
        }
        let mut body = head.body();
        body.retain(|row| row.filled() >= 2);

        let first = find_first_row(&head, &body, options);
        let mut below = body.clone();
        if let Some(first) = first {
            below.retain(|row| row.line > first.line);
        }
        let first_row = classify_first_row(first, &below, is_csv, options);
        let header_row = first.filter(|_| first_row != FirstRow::Edge);
        let header = header_row.map_or_default(|row| headings(row, &body));

        let counts = first.and_then(|row| Counts::of(row, head.lines_above));
        let is_judged = options.format == Some(InputFormat::Judge);
        if is_judged && counts.is_none() {
            return Err(Fault::whole(
                "a judge's input starts with the numbers of vertices and edges",
            ));
        }

        // The row that stands above the edges, if one does.
        let top = if is_judged { first } else { header_row };
        let edges = if top.is_some() { &below } else { &body };
        if top.is_none() && options.columns.is_none() {
            refuse_adjacency_list(edges)?;
        }
        let shape = shape_of(head.delimiter, &header, first_row, edges, options)?;
        let (skipped_bytes, skipped) = above_edges(start, &head, top);
        let preamble = Preamble::read(text_above(&head, edges));
        Ok(Some(Self { shape, preamble, first_row, header, counts, skipped_bytes, skipped }))
    }

    pub(in crate::read) fn is_two_sided(&self, options: &ReadOptions) -> bool {
        options.two_sided || self.preamble.two_sided
    }

    /// Whether the file calls its edges one-way. A `Type` column may say otherwise of each.
    pub(in crate::read) fn declared_direction(&self) -> Option<bool> {
        if self.shape.type_column.is_some() {
            return Some(true);
        }
        self.preamble.directed.map(|(directed, _)| directed)
    }

    /// The ends in the first row, if that is an edge in case one of them recurs.
    pub(in crate::read) fn doubtful_header(&self) -> Option<[String; 2]> {
        if self.first_row != FirstRow::HeaderUnlessNamesRecur {
            return None;
        }
        Some(self.shape.ends.map(|end| self.header[end].clone()))
    }

    pub(in crate::read) fn lines_above(&self) -> u64 {
        self.skipped.lines
    }
}

fn is_matrix(head: &Head, is_whole: bool, options: &ReadOptions) -> Result<bool> {
    if options.columns.is_some() || options.format.is_some() {
        return Ok(false);
    }
    let has_every_row = is_whole && head.rows.len() < MOST_ROWS;
    rules::is_adjacency_matrix(&head.body(), has_every_row, options.header)
}

fn are_integers(rows: &[&Row], ends: [usize; 2]) -> bool {
    ends.iter().all(|&end| sample::holds_only(rows, end, is_integer))
}

/// The row that is the header, if there is a header. A marked row of the table's own width starts a
/// name or a header, unless the ends are all integers.
fn find_first_row<'h, 't>(
    head: &'h Head<'t>,
    body: &[&Row],
    options: &ReadOptions,
) -> Option<&'h Row<'t>> {
    let width = sample::usual_width(body);
    let after_first = body.get(1..).unwrap_or_default();
    let all_integers = are_integers(after_first, [0, 1]) || are_integers(body, [0, 1]);
    let is_comment = |row: &Row| row.marked && (all_integers || row.cells.len() != width);
    let first = head.below_title().iter().find(|row| !is_comment(row));
    first.filter(|row| row.filled() >= 2 || options.header == Some(true))
}

/// The options decide where they can. Columns that are chosen by name imply a header.
fn classify_first_row(
    first: Option<&Row>,
    below: &[&Row],
    is_csv: bool,
    options: &ReadOptions,
) -> FirstRow {
    let Some(first) = first else { return FirstRow::Edge };
    let by_name = options.columns.iter().flatten().any(|column| matches!(column, Column::Name(_)));
    match options.header {
        Some(false) => FirstRow::Edge,
        Some(true) => FirstRow::Header,
        None if by_name => FirstRow::Header,
        None => rules::first_row(first, below, is_csv),
    }
}

fn headings(header_row: &Row, body: &[&Row]) -> Vec<String> {
    let mut header = header_row.cells.clone();
    // R quotes its headings, and leaves its column of row names without one.
    let is_one_short = header.len() + 1 == sample::usual_width(body);
    if is_one_short && header.len() >= 2 && header_row.starts_with_quote() {
        header.insert(0, String::new());
    }
    header
}

fn refuse_adjacency_list(rows: &[&Row]) -> Result<()> {
    if rules::may_be_adjacency_list(rows) {
        return Err(Fault::whole("rows of different lengths may be an adjacency list")
            .with(InputFormat::AdjacencyList.remedy("if so"))
            .with(Remedy::give_when("if they are edges", [Setting::Columns])));
    }
    Ok(())
}

fn shape_of(
    delimiter: Delimiter,
    header: &[String],
    first_row: FirstRow,
    edges: &[&Row],
    options: &ReadOptions,
) -> Result<Shape> {
    let width = if header.is_empty() { sample::usual_width(edges) } else { header.len() };
    let ends = match &options.columns {
        Some(columns) => rules::chosen_ends(columns, header, width)?,
        None => {
            let ends = rules::ends(header, edges, width)?;
            rules::check_number_styles(edges, ends)?;
            ends
        }
    };
    let rest = if !header.is_empty() {
        Rest::UnderHeader
    } else if options.columns.is_some() {
        Rest::Anything
    } else {
        Rest::Attributes
    };
    let headings = match first_row {
        FirstRow::Header => Some(ends.map(|end| header.get(end).cloned().unwrap_or_default())),
        FirstRow::Edge | FirstRow::HeaderUnlessNamesRecur => None,
    };
    Ok(Shape {
        delimiter,
        width,
        ends,
        rest,
        headings,
        type_column: rules::type_column(header, edges),
        integers: are_integers(edges, ends),
        decoded: options.encoding.is_some(),
        skip_bad_rows: options.skip_bad_rows,
    })
}

/// The bytes and lines of `start` up to the end of `top`, or else of the title.
fn above_edges(start: &[u8], head: &Head, top: Option<&Row>) -> (usize, Tally) {
    let mut bytes_left = head.text.len();
    let mut lines = head.lines_above;
    if let Some(last) = top.or(head.title().last()) {
        bytes_left = last.onwards.len() - last.bytes;
        lines += last.line - 1 + last.lines;
    }
    let passed_over = lines - top.map_or(0, |row| row.lines);
    (start.len() - bytes_left, Tally { lines, passed_over, ..Tally::default() })
}

/// The text before the first of `edges`.
fn text_above<'t>(head: &Head<'t>, edges: &[&Row]) -> &'t [u8] {
    let from_first_edge = edges.first().map_or(0, |row| row.onwards.len());
    &head.text[..head.text.len() - from_first_edge]
}
