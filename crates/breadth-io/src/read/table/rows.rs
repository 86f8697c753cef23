//! Turns the rows of a block into edges, once the shape of the table is settled.

use super::split::{BadQuote, Cell, split_row};
use super::words::{Marker, edge_type, is_attribute, is_spreadsheet_error, marker};
use crate::message::quoted;
use crate::name::plain_number_prefix;
use crate::problem::Problem;
use crate::read::Delimiter;
use crate::read::fault::{Fault, Result, skip_bad_rows};
use crate::read::input::{LONGEST_NAME, NAME_TOO_LONG, line_ending, not_utf8, split_line};
use crate::read::scan::Tally;
use crate::read::sink::Batch;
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
    pub(super) fn parse(&self, block: &[u8], batch: &mut Batch) -> Result<Tally> {
        let (mut tally, mut cells, mut at) = (Tally::default(), Vec::new(), 0);
        let plain = self.integers && self.ends == [0, 1] && self.type_column.is_none();
        let mut text = None;
        while at < block.len() {
            if plain && let Some(edges) = batch.numbers() {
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
            let comment = marker == Some(Marker::Comment) || marker.is_some() && self.integers;
            let first_line = || (row.len() - split_line(row).1.len(), 1);
            let (outcome, (bytes, lines)) = match split_row(row, self.delimiter, &mut cells) {
                _ if comment => (Ok(false), first_line()),
                Ok(extent) if marker.is_none() || cells.len() == self.width => {
                    let text =
                        text.get_or_insert_with(|| self.clean_text(block)).map(|text| &text[at..]);
                    (self.edge(row, text, &cells, batch), (extent.bytes, extent.lines))
                }
                _ if marker.is_some() => (Ok(false), first_line()),
                Ok(_) | Err(BadQuote::Unclosed) => {
                    tally.unfinished = row.len();
                    break;
                }
                Err(BadQuote::Stray) => {
                    (Err("opens a quote that it never closes".into()), first_line())
                }
            };
            match outcome {
                Ok(is_edge) => tally.passed_over += u64::from(!is_edge),
                Err(_) if self.skip_bad_rows => tally.bad_rows += 1,
                Err(cause) => {
                    let shown = quoted(split_line(row).0.trim_ascii());
                    let problem =
                        cause.about(format_args!("the row {shown}")).with(skip_bad_rows());
                    return Err(Fault::at(tally.lines + 1, problem));
                }
            }
            at += bytes;
            tally.lines += lines;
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
        let (from, first) = plain_number_prefix(row)?;
        let (to, second) = plain_number_prefix(separates(first).then(|| &row[first + 1..])?)?;
        let mut at = first + 1 + second;
        for _ in 2..self.width {
            separates(at).then_some(())?;
            at += 1;
            while matches!(row.get(at), Some(b'0'..=b'9' | b'.')) && !separates(at) {
                at += 1;
            }
        }
        let ending = line_ending(&row[at..]);
        (ending > 0).then_some(([from, to], at + ending))
    }

    /// The block as text, if none of its names can be malformed.
    fn clean_text<'b>(&self, block: &'b [u8]) -> Option<&'b str> {
        str::from_utf8(block).ok().filter(|text| !self.is_garbled(text))
    }

    fn is_garbled(&self, text: &str) -> bool {
        text.as_bytes().contains(&0) || self.decoded && text.contains('\u{fffd}')
    }

    /// Adds the row's edge to `batch` and returns true, or returns false for a row to pass over.
    /// The error says what is wrong with a bad row. `text` is the row, if it is known to be clean.
    #[inline(always)]
    fn edge(
        &self,
        row: &[u8],
        text: Option<&str>,
        cells: &[Cell],
        batch: &mut Batch,
    ) -> Result<bool, Problem> {
        let ends = self.ends.map(|column| cells.get(column).copied().unwrap_or_default());
        if ends[0].is_empty() || ends[1].is_empty() {
            let blank = cells.iter().all(|cell| cell.is_empty());
            return if blank { Ok(false) } else { Err("does not have two ends".into()) };
        }
        if ends.iter().any(|end| is_spreadsheet_error(end.raw(row))) {
            return Err("has a spreadsheet's error for an end".into());
        }
        if cells.len() > 2 {
            self.check_rest(row, cells)?;
        }
        let name = |cell: Cell| match text {
            _ if cell.end - cell.start > LONGEST_NAME => Err(NAME_TOO_LONG.into()),
            Some(text) => Ok(cell.unescape(&text[cell.start..cell.end])),
            None => match str::from_utf8(cell.raw(row)) {
                Ok(name) if !self.is_garbled(name) => Ok(cell.unescape(name)),
                _ if self.decoded => Err(Problem::from("does not fit the encoding that was given")
                    .with(Remedy::give_when("to name another", [Setting::Encoding(None)]))),
                _ => Err(not_utf8()),
            },
        };
        let (from, to) = (name(ends[0])?, name(ends[1])?);
        if self.headings.as_ref().is_some_and(|headings| headings[0] == from && headings[1] == to) {
            return Ok(false);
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
        Ok(true)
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
