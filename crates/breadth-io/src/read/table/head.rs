//! The start of a table, with its delimiter settled and its title told from its rows.

use super::rules;
use super::sample::{self, Row};
use crate::read::input::split_line;
use crate::read::options::Delimiter;

pub(super) struct Head<'t> {
    pub(super) delimiter: Delimiter,
    /// The lines above `text`: one if the file declares its delimiter, and otherwise none.
    pub(super) lines_above: u64,
    pub(super) text: &'t [u8],
    /// The first rows of `text`.
    pub(super) rows: Vec<Row<'t>>,
    /// How many of those stand above the table.
    title_rows: usize,
}

impl<'t> Head<'t> {
    /// A delimiter that is `given` outranks one that the file declares.
    pub(super) fn new(start: &'t [u8], given: Option<Delimiter>) -> Self {
        let (declared, text) = excel_separator(start);
        let delimiter = given.or(declared).unwrap_or_else(|| rules::delimiter(text));
        let rows = sample::rows(text, delimiter);
        let title_rows = rules::title_rows(&rows);
        Self { delimiter, lines_above: u64::from(declared.is_some()), text, rows, title_rows }
    }

    pub(super) fn title(&self) -> &[Row<'t>] {
        &self.rows[..self.title_rows]
    }

    pub(super) fn below_title(&self) -> &[Row<'t>] {
        &self.rows[self.title_rows..]
    }

    /// The rows below the title that cannot be comments.
    pub(super) fn body(&self) -> Vec<&Row<'t>> {
        sample::certain(self.below_title())
    }
}

/// The delimiter that a first line such as `sep=;` declares, and the text after that line.
pub(super) fn excel_separator(text: &[u8]) -> (Option<Delimiter>, &[u8]) {
    let (line, rest) = split_line(text);
    let unquoted = line.strip_prefix(b"\"").and_then(|line| line.strip_suffix(b"\""));
    match unquoted.unwrap_or(line).strip_prefix(b"sep=") {
        Some(b" ") => (Some(Delimiter::Blanks), rest),
        Some(&[byte]) if byte.is_ascii() => (Some(Delimiter::Byte(byte)), rest),
        _ => (None, text),
    }
}
