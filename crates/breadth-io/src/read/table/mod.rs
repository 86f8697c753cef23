//! Edge tables: one edge a row, in any delimiter.

pub(super) mod adjacency;
pub(super) mod lists;
pub(super) mod parts;
mod preamble;
mod rows;
mod rules;
mod sample;
mod split;
mod whole;
mod words;

use preamble::Preamble;
use rows::{Rest, Shape};
use rules::FirstRow;
use sample::{ROWS, Row};
pub(super) use whole::Totals;
#[cfg(feature = "parquet")]
pub(super) use words::edge_type;

use super::fault::{Fault, Result};
use super::input::{Input, split_line};
use super::reading::Reading;
use super::scan::{Tally, scan};
use super::sink::Sink;
use super::{Column, Delimiter, InputFormat, ReadOptions};
use crate::remedy::{Remedy, Setting};

/// Everything that the first rows settle.
pub(super) struct Plan {
    shape: Shape,
    preamble: Preamble,
    first_row: FirstRow,
    header: Vec<String>,
    /// The first row, if it is two numbers that may be a judge's counts, and its line.
    counts: Option<([u64; 2], u64)>,
    /// What comes before the first edge.
    skipped_bytes: usize,
    skipped: Tally,
}

pub(super) fn read(mut input: Input, is_csv: bool, options: &ReadOptions) -> Result<Reading> {
    let (text, whole) = input.peek_rows(20)?;
    let Some(plan) = Plan::new(text, whole, is_csv, options)? else {
        return adjacency::matrix(input, options);
    };
    input.skip(plan.skipped_bytes);
    let mut sink = Sink::new(plan.is_two_sided(options));
    let tally =
        scan(&mut input, &mut sink, plan.skipped, |block, batch| plan.shape.parse(block, batch))?;
    plan.conclude(sink, tally, options)
}

impl Plan {
    /// `None` means that the table is an adjacency matrix.
    fn new(all: &[u8], whole: bool, is_csv: bool, options: &ReadOptions) -> Result<Option<Self>> {
        let (declared, text) = excel_separator(all);
        let lines_above = u64::from(declared.is_some());
        let delimiter = options.delimiter.or(declared).unwrap_or_else(|| rules::delimiter(text));
        let sampled = sample::rows(text, delimiter, ROWS);
        let whole = whole && sampled.len() < ROWS;
        let titles = rules::title_rows(&sampled);
        let mut body = sample::certain(&sampled[titles..]);
        if options.columns.is_none()
            && options.format.is_none()
            && rules::is_adjacency_matrix(&body, whole, options.header)?
        {
            return Ok(None);
        }
        let width = sample::usual_width(&body);
        body.retain(|row| row.filled() >= 2);

        // A marked row of the table's own width starts a name or a header, unless all is integers.
        let integers = |rows: &[&Row], ends: [usize; 2]| {
            ends.iter().all(|&end| sample::holds_only(rows, end, words::is_integer))
        };
        let all_integers = integers(&body[body.len().min(1)..], [0, 1]) || integers(&body, [0, 1]);
        let first = sampled[titles..]
            .iter()
            .find(|row| !row.marked || row.cells.len() == width && !all_integers);
        let first = first.filter(|row| row.filled() >= 2 || options.header == Some(true));
        let below: Vec<_> = body
            .iter()
            .copied()
            .filter(|row| first.is_none_or(|first| row.line > first.line))
            .collect();

        let judge = options.format == Some(InputFormat::Judge);
        let by_name =
            options.columns.iter().flatten().any(|column| matches!(column, Column::Name(_)));
        let first_row = match (first, options.header) {
            (None, _) | (_, Some(false)) => FirstRow::Edge,
            _ if by_name || options.header.is_some() => FirstRow::Header,
            (Some(first), _) => rules::first_row(first, &below, is_csv),
        };
        let heading_row = first.filter(|_| first_row != FirstRow::Edge);
        let mut header = heading_row.map_or(Vec::new(), |row| row.cells.clone());
        // R leaves its column of row names without a heading.
        if header.len() + 1 == width
            && header.len() >= 2
            && first.is_some_and(|row| row.onwards.starts_with(b"\""))
        {
            header.insert(0, String::new());
        }
        let counts = first.and_then(|row| match &row.cells[..] {
            [n, m] => Some(([n.parse().ok()?, m.parse().ok()?], lines_above + row.line)),
            _ => None,
        });
        if judge && counts.is_none() {
            return Err(Fault::whole(
                "a judge's input starts with the numbers of vertices and edges",
            ));
        }
        let top = first.filter(|_| judge).or(heading_row);
        let edges = if top.is_some() { &below } else { &body };
        let width = if header.is_empty() { sample::usual_width(edges) } else { header.len() };

        let ends = match &options.columns {
            Some(columns) => rules::chosen_ends(columns, &header, width)?,
            None if top.is_none() && rules::may_be_adjacency_list(edges) => {
                return Err(Fault::whole("rows of different lengths may be an adjacency list")
                    .with(InputFormat::AdjacencyList.remedy("if so"))
                    .with(Remedy::give_when("if they are edges", [Setting::Columns])));
            }
            None => {
                let ends = rules::ends(&header, edges, width)?;
                rules::check_number_styles(edges, ends)?;
                ends
            }
        };
        let shape = Shape {
            delimiter,
            width,
            ends,
            rest: match (&options.columns, header.is_empty()) {
                (None, true) => Rest::Attributes,
                (Some(_), true) => Rest::Anything,
                (_, false) => Rest::UnderHeader,
            },
            headings: (first_row == FirstRow::Header)
                .then(|| ends.map(|end| header.get(end).cloned().unwrap_or_default())),
            type_column: rules::type_column(&header, edges),
            integers: integers(edges, ends),
            decoded: options.encoding.is_some(),
            skip_bad_rows: options.skip_bad_rows,
        };
        let last_skipped = top.or(titles.checked_sub(1).map(|last| &sampled[last]));
        let rest = last_skipped.map_or(text.len(), |row| row.onwards.len() - row.bytes);
        let lines = lines_above + last_skipped.map_or(0, |row| row.line - 1 + row.lines);
        let skipped = Tally {
            lines,
            passed_over: lines - top.map_or(0, |row| row.lines),
            ..Tally::default()
        };
        let preamble =
            Preamble::read(&text[..text.len() - edges.first().map_or(0, |row| row.onwards.len())]);
        Ok(Some(Self {
            shape,
            preamble,
            first_row,
            header,
            counts,
            skipped_bytes: all.len() - rest,
            skipped,
        }))
    }

    pub(super) fn is_two_sided(&self, options: &ReadOptions) -> bool {
        options.two_sided || self.preamble.two_sided
    }

    /// Whether the file calls its edges one-way. A `Type` column may say otherwise of each.
    pub(super) fn declared_direction(&self) -> Option<bool> {
        self.shape
            .type_column
            .map(|_| true)
            .or(self.preamble.directed.map(|(directed, _)| directed))
    }

    /// The ends in the first row, if that is an edge in case one of them recurs.
    pub(super) fn doubtful_header(&self) -> Option<[String; 2]> {
        (self.first_row == FirstRow::HeaderUnlessNamesRecur)
            .then(|| self.shape.ends.map(|end| self.header[end].clone()))
    }

    pub(super) fn lines_above(&self) -> u64 {
        self.skipped.lines
    }
}

/// The delimiter that a first line such as `sep=;` declares, and the text after that line.
fn excel_separator(text: &[u8]) -> (Option<Delimiter>, &[u8]) {
    match split_line(text) {
        ([b's', b'e', b'p', b'=', byte] | [b'"', b's', b'e', b'p', b'=', byte, b'"'], rest)
            if byte.is_ascii() =>
        {
            (Some(if *byte == b' ' { Delimiter::Blanks } else { Delimiter::Byte(*byte) }), rest)
        }
        _ => (None, text),
    }
}

/// The columns of the ends, and Gephi's `Type`, in a table whose header is certain.
#[cfg(feature = "parquet")]
pub(super) fn columns_of(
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
        Some(columns) => rules::chosen_ends(columns, header, header.len()),
        None => rules::ends(header, &rows, header.len()),
    };
    Ok((ends?, rules::type_column(header, &rows)))
}
