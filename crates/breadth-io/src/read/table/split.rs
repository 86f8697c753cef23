//! Splits one row into cells.
//!
//! Quoting follows RFC 4180, with what people really type: blanks around a cell are dropped, and a
//! quote that does not open a cell is an ordinary character.

use std::borrow::Cow;

use crate::problem::Problem;
use crate::read::input::{line_ending, lines, name_text};
use crate::read::options::Delimiter;

/// Where a cell's text lies in its row.
#[derive(Clone, Copy, Default)]
pub(super) struct Cell {
    pub(super) start: usize,
    pub(super) end: usize,
    /// Whether the text holds doubled quotes.
    pub(super) escaped: bool,
}

impl Cell {
    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        self.start == self.end
    }

    #[inline(always)]
    pub(super) fn raw(self, row: &[u8]) -> &[u8] {
        &row[self.start..self.end]
    }

    #[inline(always)]
    pub(super) fn unescape(self, raw: &str) -> Cow<'_, str> {
        if self.escaped { raw.replace("\"\"", "\"").into() } else { raw.into() }
    }

    /// The cell's text, if it can be the name of a vertex.
    #[inline(always)]
    pub(super) fn name(self, row: &[u8]) -> Result<Cow<'_, str>, Problem> {
        Ok(self.unescape(name_text(self.raw(row))?))
    }

    pub(super) fn text(self, row: &[u8]) -> String {
        self.unescape(&String::from_utf8_lossy(self.raw(row))).into_owned()
    }
}

/// How much of the text a row took, with its line ending.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub(super) bytes: usize,
    pub(super) lines: u64,
}

/// Why a row has no cells.
pub(super) enum BadQuote {
    Unclosed,
    /// A quote that opened on an earlier line closes in the middle of a cell.
    Stray,
}

/// Replaces `cells` with those of the row at the start of `text`.
#[inline(always)]
pub(super) fn split_row(
    text: &[u8],
    delimiter: Delimiter,
    cells: &mut Vec<Cell>,
) -> Result<Extent, BadQuote> {
    let (separator, other) = match delimiter {
        Delimiter::Blanks => (b' ', b'\t'),
        Delimiter::Byte(byte) => (byte, byte),
    };
    let is_padding =
        |byte: u8| (byte == b' ' || byte == b'\t') && delimiter != Delimiter::Byte(byte);
    let skip_padding = |mut at: usize| {
        while text.get(at).is_some_and(|&byte| is_padding(byte)) {
            at += 1;
        }
        at
    };
    let ends_cell =
        |at: usize| text.get(at).is_none_or(|byte| [separator, other, b'\n', b'\r'].contains(byte));
    let mut at = 0;
    let mut line_count = 1;
    cells.clear();
    loop {
        let start = skip_padding(at);
        let mut cell = None;
        if text.get(start) == Some(&b'"') {
            let quoted = quoted_cell(text, start + 1).ok_or(BadQuote::Unclosed)?;
            let inner_lines = match memchr::memchr2(b'\n', b'\r', quoted.raw(text)) {
                Some(_) => lines(&text[start..=quoted.end]).count() as u64 - 1,
                None => 0,
            };
            at = if ends_cell(quoted.end + 1) {
                quoted.end + 1
            } else {
                skip_padding(quoted.end + 1)
            };
            if ends_cell(at) {
                line_count += inner_lines;
                cell = Some(quoted);
            } else if inner_lines > 0 {
                return Err(BadQuote::Stray);
            }
        }
        let cell = cell.unwrap_or_else(|| {
            // NetworkX ends a row with a dictionary, which has blanks of its own.
            let dictionary = delimiter == Delimiter::Blanks
                && cells.len() >= 2
                && text.get(start) == Some(&b'{');
            let stops = if dictionary { [b'\n'; 2] } else { [separator, other] };
            at = start + cell_length(&text[start..], stops);
            trimmed(text, start, at)
        });
        if delimiter != Delimiter::Blanks || at > start {
            cells.push(cell);
        }
        if at == text.len() || matches!(text[at], b'\n' | b'\r') {
            return Ok(Extent { bytes: at + line_ending(&text[at..]), lines: line_count });
        }
        at += 1;
    }
}

/// The bytes before the first of `stops` or a line ending. Cells are too short for `memchr` to
/// repay its set-up, but a fixed 16 comparisons compile to a few vector instructions.
#[inline(always)]
fn cell_length(text: &[u8], stops: [u8; 2]) -> usize {
    const GROUP: usize = 16;
    let is_stop =
        |byte: u8| (byte == stops[0]) | (byte == stops[1]) | (byte == b'\n') | (byte == b'\r');
    let (groups, rest) = text.as_chunks::<GROUP>();
    for (at, group) in groups.iter().enumerate() {
        let found = u128::from_le_bytes(group.map(|byte| if is_stop(byte) { 0xff } else { 0 }));
        if found != 0 {
            return at * GROUP + found.trailing_zeros() as usize / 8;
        }
    }
    groups.len() * GROUP + rest.iter().take_while(|&&byte| !is_stop(byte)).count()
}

/// The cell from `start` to its closing quote.
#[inline]
fn quoted_cell(text: &[u8], start: usize) -> Option<Cell> {
    let mut cell = Cell { start, end: start, escaped: false };
    loop {
        cell.end += memchr::memchr(b'"', &text[cell.end..])?;
        if text.get(cell.end + 1) != Some(&b'"') {
            return Some(cell);
        }
        cell.escaped = true;
        cell.end += 2;
    }
}

#[inline(always)]
fn trimmed(text: &[u8], start: usize, end: usize) -> Cell {
    if start == end || text[start].is_ascii_graphic() && text[end - 1].is_ascii_graphic() {
        return Cell { start, end, escaped: false };
    }
    // Joining files leaves byte-order marks inside, and DOS ends a file with Ctrl-Z.
    let is_blank = |c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}');
    let Ok(cell) = str::from_utf8(&text[start..end]) else {
        return Cell { start, end, escaped: false };
    };
    let rest = cell.trim_start_matches(is_blank);
    let start = end - rest.len();
    Cell { start, end: start + rest.trim_end_matches(is_blank).len(), escaped: false }
}
