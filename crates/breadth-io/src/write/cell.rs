//! One cell of a result, and how each format keeps a name text.

use std::io::Write;

use super::format::Format;
use crate::message::Printable;
use crate::name::{Name, write_integer};

const IN_MEMORY: &str = "writing to memory succeeds";

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// [`Cell::Name`] or [`Cell::Path`].
    Name,
    /// [`Cell::Count`].
    Count,
    /// [`Cell::Real`].
    Real,
    /// [`Cell::Flag`].
    Flag,
}

/// One cell of a table.
#[derive(Clone, Copy, Debug)]
pub enum Cell<'w> {
    /// No value, as for a vertex that was not reached.
    Empty,
    /// A distance or a count.
    Count(u64),
    /// A measure.
    Real(f64),
    /// Yes or no.
    Flag(bool),
    /// The name of a vertex, or any other text.
    Name(Name<'w>),
    /// Several names.
    Path(&'w [Name<'w>]),
}

impl<'w> From<Option<Name<'w>>> for Cell<'w> {
    fn from(name: Option<Name<'w>>) -> Self {
        name.map_or(Self::Empty, Self::Name)
    }
}

impl Cell<'_> {
    /// Appends the cell to `out`, and says whether it needed a guard against spreadsheets.
    #[inline(always)]
    pub(super) fn write(self, format: Format, out: &mut Vec<u8>) -> bool {
        match (self, format) {
            (Self::Empty, Format::Json) => out.extend_from_slice(b"null"),
            (Self::Empty, _) => {}
            (Self::Count(digit @ 0..10), _) => out.push(b'0' + digit as u8),
            (Self::Count(count), _) => write_integer(count, out),
            (Self::Real(real), _) => serde_json::to_writer(out, &real).expect(IN_MEMORY),
            (Self::Flag(flag), _) => out.extend_from_slice(if flag { b"true" } else { b"false" }),
            (Self::Path(path), Format::Json) => {
                serde_json::to_writer(out, &path.iter().map(Name::to_string).collect::<Vec<_>>())
                    .expect(IN_MEMORY);
            }
            (Self::Path(path), _) => return write_text(&path_text(path), format, out),
            (Self::Name(Name::Text(text)), _) => return write_text(text, format, out),
            (Self::Name(Name::Cell(point)), Format::Csv) if point[0] < 0 => {
                return write_text(&Name::Cell(point).to_string(), format, out);
            }
            (Self::Name(name), Format::Json) | (Self::Name(name @ Name::Cell(_)), Format::Csv) => {
                out.push(b'"');
                name.write(out);
                out.push(b'"');
            }
            (Self::Name(name), _) => name.write(out),
        }
        false
    }
}

/// The names with a space between them. One that holds a blank or a quote is a JSON string.
pub(super) fn path_text(path: &[Name]) -> String {
    let is_special = |c: char| c.is_whitespace() || matches!(c, '"' | '\'' | '\\');
    let mut text = Vec::new();
    for &name in path {
        if !text.is_empty() {
            text.push(b' ');
        }
        match name {
            Name::Text(name) if name.contains(is_special) => {
                serde_json::to_writer(&mut text, name).expect(IN_MEMORY)
            }
            _ => name.write(&mut text),
        }
    }
    String::from_utf8(text).expect("names are text")
}

#[inline]
fn write_text(text: &str, format: Format, out: &mut Vec<u8>) -> bool {
    // It does not stop at the first find, so that it compiles to vector instructions.
    let holds =
        |special: &[u8]| text.bytes().fold(false, |found, byte| found | special.contains(&byte));
    let padded = text.starts_with(char::is_whitespace) || text.ends_with(char::is_whitespace);
    let guarded = format == Format::Csv && is_formula(text);
    let needs_quotes = match format {
        Format::Json => {
            serde_json::to_writer(out, text).expect(IN_MEMORY);
            return false;
        }
        Format::Aligned => {
            write!(out, "{}", Printable(text)).expect(IN_MEMORY);
            return false;
        }
        // Where the list separator is a semicolon, a spreadsheet starts a new cell after one.
        Format::Csv => padded || holds(b",\"\n\r;\t"),
        _ => padded || text.starts_with('"') || holds(b"\t\n\r"),
    };
    if needs_quotes {
        out.push(b'"');
    }
    if guarded {
        out.push(b'\'');
    }
    if needs_quotes {
        out.extend_from_slice(text.replace('"', "\"\"").as_bytes());
        out.push(b'"');
    } else {
        out.extend_from_slice(text.as_bytes());
    }
    guarded
}

/// Whether a spreadsheet would run `text`. A plain number with a sign is no formula.
fn is_formula(text: &str) -> bool {
    let is_number = || text.parse::<f64>().is_ok() && text.ends_with(|c: char| c.is_ascii_digit());
    text.starts_with(['\t', '\r'])
        || text.trim_start().starts_with(['=', '+', '-', '@']) && !is_number()
}
