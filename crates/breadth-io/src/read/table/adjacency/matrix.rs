//! Adjacency matrices: a value other than zero or blank is an edge from its row to its column.
//! Rows and columns may have labels. Without any, vertices are numbered from 1.

use breadth_core::graph::Edge;

use crate::message::quoted;
use crate::names::Texts;
use crate::problem::Problem;
use crate::read::cursor::is_nonzero;
use crate::read::fault::{Fault, Result};
use crate::read::input::{Input, lines};
use crate::read::options::{Delimiter, ReadOptions};
use crate::read::reading::Reading;
use crate::read::scan::{Tally, unclosed_quote};
use crate::read::sink::Sink;
use crate::read::table::head::Head;
use crate::read::table::rules::{self, Frame};
use crate::read::table::split::{Cell, split_row};
use crate::read::table::words::{Marker, marker};
use crate::remedy::{Remedy, Setting};

/// The rows of a matrix are long, and this many show where its labels are.
const FEWEST_ROWS: usize = 3;

struct Matrix {
    frame: Frame,
    delimiter: Delimiter,
    /// The line of the first row of values.
    first_line: u64,
    column_labels: Texts,
    row_labels: Texts,
    rows: u32,
    /// The row and the column of each value that is an edge.
    entries: Vec<Edge>,
}

pub(in crate::read) fn read(mut input: Input, options: &ReadOptions) -> Result<Reading> {
    let (start, _) = input.peek_rows(FEWEST_ROWS)?;
    let mut matrix = Matrix::new(start, options)?;
    let tally = matrix.read_rows(&mut input)?;

    let Matrix { rows, frame: Frame { columns, .. }, .. } = matrix;
    let is_square = rows as usize == columns;
    if !is_square && options.format.is_none() && !options.two_sided {
        let cause =
            format!("this matrix has {rows} rows and {columns} columns, so it may be cut off");
        return Err(
            Fault::whole(cause).with(Remedy::give_when("if it is whole", [Setting::TwoSided]))
        );
    }
    const KIND: &str = "an adjacency matrix";
    if options.two_sided || !is_square {
        return Ok(Reading::new(
            KIND,
            matrix.into_two_sided()?,
            Some((false, "its two sides")),
            tally,
        ));
    }
    let mut reading = Reading::new(KIND, matrix.into_square()?, None, tally);
    if options.directed.is_none() && !reading.sink.looks_symmetric() {
        let note = "not symmetric, so reading it as directed would give other distances";
        reading.notes.push(note.to_owned());
    }
    Ok(reading)
}

impl Matrix {
    /// A matrix without rows, in the frame that `start` shows.
    fn new(start: &[u8], options: &ReadOptions) -> Result<Self> {
        let head = Head::new(start, options.delimiter);
        let body = head.body();
        let frame = rules::matrix_frame(&body, options.header)
            .ok_or_else(|| Fault::whole("the file is empty"))?;
        let mut first_values = body[0];
        let mut column_labels = Texts::default();
        if frame.headed {
            let headings = &body[0].cells;
            let Some(corner) = headings.len().checked_sub(frame.columns) else {
                return Err(Fault::whole(format!(
                    "this matrix has {} columns, but {} headings",
                    frame.columns,
                    headings.len()
                )));
            };
            column_labels = headings[corner..].iter().map(String::as_str).collect();
            first_values = body.get(1).unwrap_or(&body[0]);
        }
        Ok(Self {
            frame,
            delimiter: head.delimiter,
            first_line: head.lines_above + first_values.line,
            column_labels,
            row_labels: Texts::default(),
            rows: 0,
            entries: Vec::new(),
        })
    }

    fn read_rows(&mut self, input: &mut Input) -> Result<Tally> {
        let mut tally = Tally::default();
        let mut block = Vec::new();
        let mut cells = Vec::new();
        loop {
            input.next_block(&mut block)?;
            if block.is_empty() {
                return Ok(tally);
            }
            for line in lines(&block) {
                tally.lines += 1;
                if tally.lines < self.first_line || marker(line) == Some(Marker::Comment) {
                    continue;
                }
                split_row(line, self.delimiter, &mut cells)
                    .map_err(|_| unclosed_quote(tally.lines))?;
                self.push_row(line, &cells)
                    .map_err(|problem| Fault::at(tally.lines, problem.about("this row")))?;
            }
        }
    }

    fn push_row(&mut self, line: &[u8], cells: &[Cell]) -> Result<(), Problem> {
        if cells.iter().all(|cell| cell.is_empty()) {
            return Ok(());
        }
        let columns = self.frame.columns;
        let values = &cells[usize::from(self.frame.labelled)..];
        if values.len() < columns || values[columns..].iter().any(|cell| !cell.is_empty()) {
            return Err(
                format!("has {} values in a matrix of {columns} columns", values.len()).into()
            );
        }
        if self.frame.labelled {
            self.row_labels.push("", &cells[0].name(line)?);
        }
        for (column, cell) in (0..).zip(values).filter(|(_, cell)| !cell.is_empty()) {
            let value = cell.raw(line);
            match is_nonzero(value) {
                Some(true) => self.entries.push([self.rows, column]),
                Some(false) => {}
                None => return Err(format!("has {} where a number belongs", quoted(value)).into()),
            }
        }
        self.rows += 1;
        Ok(())
    }

    /// Rows and columns are different vertices.
    fn into_two_sided(self) -> Result<Sink> {
        let mut sink = Sink::of_two_sides(self.rows.into(), self.frame.columns as u64)?;
        if self.frame.headed || self.frame.labelled {
            return Ok(self.push_by_label(Sink::new(true)));
        }
        for [row, column] in self.entries {
            sink.push_vertices([row, self.rows + column]);
        }
        Ok(sink)
    }

    /// Rows and columns are the same vertices, in the same order unless their labels say otherwise.
    fn into_square(self) -> Result<Sink> {
        let Frame { headed, labelled, .. } = self.frame;
        let mut sink = Sink::of_numbered(self.rows.into())?;
        if headed && labelled && !self.row_labels.iter().eq(self.column_labels.iter()) {
            return Ok(self.push_by_label(Sink::new(false)));
        }
        for edge in self.entries {
            sink.push_vertices(edge);
        }
        if headed || labelled {
            let labels = if headed { self.column_labels } else { self.row_labels };
            if !sink.rename(labels) {
                return Err(Fault::whole("the labels of this matrix are not all different"));
            }
        }
        Ok(sink)
    }

    fn push_by_label(&self, mut sink: Sink) -> Sink {
        let name = |labels: &Texts, at: u32| {
            if labels.len() > 0 { labels.get(at as usize).to_owned() } else { (at + 1).to_string() }
        };
        for &[row, column] in &self.entries {
            sink.push_names(&name(&self.row_labels, row), &name(&self.column_labels, column));
        }
        sink
    }
}
