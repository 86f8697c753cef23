//! What a caller can say about a file, where the file does not say it itself.

use std::fmt;
use std::str::FromStr;
use std::sync::atomic::{AtomicBool, Ordering};

use breadth_core::grid::Moves;
use breadth_core::{Progress, Stop, Unit};

use super::format::InputFormat;
use crate::message::quoted;

/// How to read a file. By default everything is taken from the file.
#[derive(Clone, Default)]
pub struct ReadOptions<'a> {
    /// Whether edges go one way, whatever the file declares.
    pub directed: Option<bool>,
    /// Whether a table's first row is a header.
    pub header: Option<bool>,
    /// The columns of a table that hold the two ends of an edge.
    pub columns: Option<[Column; 2]>,
    /// What separates the cells of a table.
    pub delimiter: Option<Delimiter>,
    /// The label of the text's encoding, such as `windows-1252`. A byte-order mark outranks it.
    pub encoding: Option<String>,
    /// Whether lists of vertices are to be read too, so that `encoding` may be meant for them alone.
    pub has_lists: bool,
    /// The kind of file.
    pub format: Option<InputFormat>,
    /// Whether the two ends are different kinds of thing, to be named `r...` and `c...`.
    pub two_sided: bool,
    /// Pass over rows that are not edges, instead of refusing the file.
    pub skip_bad_rows: bool,
    /// The moves on a board, map or maze. The default is up, down, left and right.
    pub moves: Option<Moves>,
    /// Whether the cells of a grid are named `row,column`, as in an array, and not `x,y`.
    pub rows_first: bool,
    /// Hears now and then how many bytes of the file have been read.
    pub progress: Option<&'a (dyn Fn(Progress) + Sync)>,
    /// Give up soon after this flag is set.
    pub cancel: Option<&'a AtomicBool>,
}

impl fmt::Debug for ReadOptions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("ReadOptions")
            .field("directed", &self.directed)
            .field("header", &self.header)
            .field("columns", &self.columns)
            .field("delimiter", &self.delimiter)
            .field("encoding", &self.encoding)
            .field("format", &self.format)
            .field("two_sided", &self.two_sided)
            .field("skip_bad_rows", &self.skip_bad_rows)
            .field("moves", &self.moves)
            .finish_non_exhaustive()
    }
}

impl ReadOptions<'_> {
    /// Reports progress, and says whether to go on.
    pub(super) fn report(&self, read: u64, size: Option<u64>) -> Result<(), Stop> {
        if let Some(report) = self.progress {
            report(Progress::new(Unit::Bytes, read, size));
        }
        let is_cancelled = self.cancel.is_some_and(|flag| flag.load(Ordering::Relaxed));
        if is_cancelled { Err(Stop::Cancelled) } else { Ok(()) }
    }
}

/// A column of a table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Column {
    /// By position, counted from 1.
    Number(usize),
    /// By its heading.
    Name(String),
}

impl Column {
    /// Two columns with a comma between them.
    pub fn pair(text: &str) -> Result<[Self; 2], &'static str> {
        match text.split(',').collect::<Vec<_>>()[..] {
            [from, to] => Ok([from.into(), to.into()]),
            _ => Err("give two columns, as in 1,3 or source,target"),
        }
    }
}

impl From<&str> for Column {
    fn from(text: &str) -> Self {
        text.trim().parse().map_or_else(|_| Self::Name(text.trim().to_owned()), Self::Number)
    }
}

/// What separates the cells of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delimiter {
    /// Any run of spaces and tabs.
    Blanks,
    /// One ASCII character.
    Byte(u8),
}

impl FromStr for Delimiter {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.as_bytes() {
            b" " | b"space" | b"blanks" => Ok(Self::Blanks),
            b"\\t" | b"tab" => Ok(Self::Byte(b'\t')),
            &[byte] if !b"\"\r\n".contains(&byte) && !byte.is_ascii_digit() => Ok(Self::Byte(byte)),
            _ => Err(format!("{} is no delimiter: give one character, tab or space", quoted(text))),
        }
    }
}
