//! Turns the rows of a block into edges, once the shape of the table is settled.

use std::borrow::Cow;

use super::split::{BadQuote, Cell, Extent, split_row};
use super::words::{Marker, edge_type, is_attribute, is_spreadsheet_error, marker};
use crate::message::quoted;
use crate::name::plain_number_prefix;
use crate::problem::Problem;
use crate::read::batch::Batch;
use crate::read::fault::{Fault, Result, skip_bad_rows};
use crate::read::input::{LONGEST_NAME, NAME_TOO_LONG, line_ending, not_utf8, split_line};
use crate::read::options::Delimiter;
use crate::read::scan::Tally;
use crate::remedy::{Remedy, Setting};

/// What a row may hold besides its ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rest {
    /// Anything: the caller chose the columns.
    Anything,
    /// Anything, as far as the header goes.
    UnderHeader,
    /// Numbers and the like. A further name would mean that a name holds the delimiter.
    Attributes,
}

/// What became of a row that is not bad.
enum Outcome {
    Edge,
    PassedOver,
}

/// How to read every row of one table.
pub(super) struct Shape {
    pub(super) delimiter: Delimiter,
    pub(super) width: usize,
    pub(super) ends: [usize; 2],
    pub(super) rest: Rest,
    /// The header's names for the ends. Files joined end to end repeat them.
    pub(super) headings: Option<[String; 2]>,
    pub(super) type_column: Option<usize>,
    /// Whether the sampled ends are all integers, which makes any leading `#` or `%` a comment.
    pub(super) integers: bool,
    /// Whether the text was decoded, so that U+FFFD stands for bytes that did not fit.
    pub(super) decoded: bool,
    pub(super) skip_bad_rows: bool,
}

impl Shape {
    /// Adds the edges of `block` to `batch`. It stops at a row whose quote the block does not close.
    pub(super) fn parse(&self, block: &[u8], batch: &mut Batch) -> Result<Tally> {
        let may_be_plain = self.integers && self.ends == [0, 1] && self.type_column.is_none();
        let mut tally = Tally::default();
        let mut cells = Vec::new();
        let mut at = 0;
        // It is worked out at the first row that is not plain, which many blocks never have.
        let mut clean_block = None;
        while at < block.len() {
            if may_be_plain && let Some(edges) = batch.numbers() {
                let before = edges.len();
                while let Some((edge, bytes)) = self.plain_row(&block[at..]) {
                    edges.push(edge);
                    at += bytes;
                }
                tally.lines += (edges.len() - before) as u64;
                if at == block.len() {
                    break;
                }
            }
            let row = &block[at..];
            let marker = marker(row);
            let is_comment = marker == Some(Marker::Comment) || (marker.is_some() && self.integers);
            let (outcome, extent) = match split_row(row, self.delimiter, &mut cells) {
                _ if is_comment => (Ok(Outcome::PassedOver), first_line(row)),
                Ok(extent) if marker.is_none() || cells.len() == self.width => {
                    let clean_block = clean_block.get_or_insert_with(|| self.clean_text(block));
                    let text = clean_block.map(|text| &text[at..]);
                    (self.edge(row, text, &cells, batch), extent)
                }
                // A marked row that does not fit the table is a comment after all.
                _ if marker.is_some() => (Ok(Outcome::PassedOver), first_line(row)),
                Ok(_) | Err(BadQuote::Unclosed) => {
                    tally.unfinished = row.len();
                    break;
                }
                Err(BadQuote::Stray) => {
                    (Err("opens a quote that it never closes".into()), first_line(row))
                }
            };
            match outcome {
                Ok(Outcome::Edge) => {}
                Ok(Outcome::PassedOver) => tally.passed_over += 1,
                Err(_) if self.skip_bad_rows => tally.bad_rows += 1,
                Err(problem) => return Err(bad_row(row, tally.lines + 1, problem)),
            }
            at += extent.bytes;
            tally.lines += extent.lines;
        }
        Ok(tally)
    }

    /// The edge and the length of the commonest kind of row: two plain numbers, then as many
    /// unsigned numbers as the table has columns. Any other row takes the general way.
    #[inline(always)]
    fn plain_row(&self, row: &[u8]) -> Option<([u32; 2], usize)> {
        let separates = |at: usize| match (self.delimiter, row.get(at)) {
            (Delimiter::Blanks, Some(byte)) => matches!(byte, b' ' | b'\t'),
            (Delimiter::Byte(delimiter), byte) => byte == Some(&delimiter),
            _ => false,
        };
        let (from, from_length) = plain_number_prefix(row)?;
        if !separates(from_length) {
            return None;
        }
        let (to, to_length) = plain_number_prefix(&row[from_length + 1..])?;
        let mut at = from_length + 1 + to_length;
        for _ in 2..self.width {
            if !separates(at) {
                return None;
            }
            at += 1;
            while matches!(row.get(at), Some(b'0'..=b'9' | b'.')) && !separates(at) {
                at += 1;
            }
        }
        let ending = line_ending(&row[at..]);
        if ending > 0 { Some(([from, to], at + ending)) } else { None }
    }

    /// The block as text, if none of its names can be malformed.
    fn clean_text<'b>(&self, block: &'b [u8]) -> Option<&'b str> {
        str::from_utf8(block).ok().filter(|text| !self.is_garbled(text))
    }

    fn is_garbled(&self, text: &str) -> bool {
        text.as_bytes().contains(&0) || self.decoded && text.contains('\u{fffd}')
    }

    /// Adds the row's edge to `batch`, if it has one. The error says what is wrong with a bad row.
    /// `text` is the row, if it is known to be clean.
    #[inline(always)]
    fn edge(
        &self,
        row: &[u8],
        text: Option<&str>,
        cells: &[Cell],
        batch: &mut Batch,
    ) -> Result<Outcome, Problem> {
        let ends = self.ends.map(|column| cells.get(column).copied().unwrap_or_default());
        if ends[0].is_empty() || ends[1].is_empty() {
            let blank = cells.iter().all(|cell| cell.is_empty());
            return if blank {
                Ok(Outcome::PassedOver)
            } else {
                Err("does not have two ends".into())
            };
        }
        if ends.iter().any(|end| is_spreadsheet_error(end.raw(row))) {
            return Err("has a spreadsheet's error for an end".into());
        }
        if cells.len() > 2 {
            self.check_rest(row, cells)?;
        }
        let from = self.name(ends[0], row, text)?;
        let to = self.name(ends[1], row, text)?;
        if self.headings.as_ref().is_some_and(|headings| headings[0] == from && headings[1] == to) {
            return Ok(Outcome::PassedOver);
        }
        let kind =
            self.type_column.map(|column| cells.get(column).copied().unwrap_or_default().raw(row));
        if kind.is_some_and(|kind| !kind.is_empty() && edge_type(kind).is_none()) {
            return Err("has a Type that is neither Directed nor Undirected".into());
        }
        batch.push(&from, &to);
        if kind.and_then(edge_type) == Some(false) {
            batch.mark_two_way();
        }
        Ok(Outcome::Edge)
    }

    #[inline(always)]
    fn name<'r>(
        &self,
        cell: Cell,
        row: &'r [u8],
        text: Option<&'r str>,
    ) -> Result<Cow<'r, str>, Problem> {
        if cell.end - cell.start > LONGEST_NAME {
            return Err(NAME_TOO_LONG.into());
        }
        if let Some(text) = text {
            return Ok(cell.unescape(&text[cell.start..cell.end]));
        }
        match str::from_utf8(cell.raw(row)) {
            Ok(name) if !self.is_garbled(name) => Ok(cell.unescape(name)),
            _ if self.decoded => Err(Problem::from("does not fit the encoding that was given")
                .with(Remedy::give_when("to name another", [Setting::Encoding(None)]))),
            _ => Err(not_utf8()),
        }
    }

    #[inline]
    fn check_rest(&self, row: &[u8], cells: &[Cell]) -> Result<(), Problem> {
        // A table of two columns may give some edges a weight.
        let widest = if self.rest == Rest::Attributes { self.width.max(3) } else { self.width };
        let is_name = |(column, cell): (usize, &Cell)| {
            !self.ends.contains(&column) && !str::from_utf8(cell.raw(row)).is_ok_and(is_attribute)
        };
        if self.rest != Rest::Anything && cells.iter().skip(widest).any(|cell| !cell.is_empty()) {
            Err(format!("has {} cells in a table of {}", cells.len(), self.width).into())
        } else if self.rest == Rest::Attributes && cells.iter().enumerate().any(is_name) {
            Err(Problem::from("has more than two names")
                .with(Remedy::Do("quote a name that holds the delimiter"))
                .with(Remedy::give_when("to choose two", [Setting::Columns])))
        } else {
            Ok(())
        }
    }
}

fn first_line(text: &[u8]) -> Extent {
    let (_, rest) = split_line(text);
    Extent { bytes: text.len() - rest.len(), lines: 1 }
}

#[cold]
fn bad_row(row: &[u8], line: u64, problem: Problem) -> Fault {
    let shown = quoted(split_line(row).0.trim_ascii());
    Fault::at(line, problem.about(format_args!("the row {shown}")).with(skip_bad_rows()))
}
