//! A table on its way out, in any format.

use std::io;

use super::text::Text;
use super::{Cell, Output};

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

/// A table that is being written.
pub struct Table<'t, 'o>(Writer<'t, 'o>);

enum Writer<'t, 'o> {
    Text(Text<'t, 'o>),
    #[cfg(feature = "parquet")]
    Parquet(&'t mut Output<'o>, Box<super::parquet::Parquet>),
}

impl<'t, 'o> Table<'t, 'o> {
    /// Without `header`, TSV and CSV have no row of headings.
    pub(super) fn new(
        output: &'t mut Output<'o>,
        columns: &[(&str, Kind)],
        header: bool,
    ) -> io::Result<Self> {
        match output.format {
            #[cfg(feature = "parquet")]
            super::Format::Parquet => {
                Ok(Self(Writer::Parquet(output, Box::new(super::parquet::Parquet::new(columns)?))))
            }
            _ => Text::new(
                output,
                &columns.iter().map(|&(name, _)| name).collect::<Vec<_>>(),
                header,
            )
            .map(|text| Self(Writer::Text(text))),
        }
    }

    /// Writes `row(0)` to `row(count - 1)`, leaving out those that are `None`.
    /// Cells that a row lacks are empty, and cells beyond the last column are ignored.
    pub fn rows<'w, R: IntoIterator<Item = Cell<'w>>>(
        &mut self,
        count: usize,
        row: impl Fn(usize) -> Option<R> + Sync,
    ) -> io::Result<()> {
        match &mut self.0 {
            Writer::Text(text) => text.rows(count, row),
            #[cfg(feature = "parquet")]
            Writer::Parquet(output, parquet) => parquet.rows(output.bytes, count, row),
        }
    }

    /// Ends the table.
    pub fn finish(self) -> io::Result<()> {
        match self.0 {
            Writer::Text(text) => text.finish(),
            #[cfg(feature = "parquet")]
            Writer::Parquet(output, parquet) => parquet.finish(output.bytes),
        }
    }
}
