//! A table on its way out, in any format.

use std::io;

use super::text::Text;
use super::{Cell, Output};

/// What a column holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Name,
    Count,
    Real,
    Flag,
}

pub(crate) enum Table<'t, 'o> {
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
                Ok(Self::Parquet(output, Box::new(super::parquet::Parquet::new(columns)?)))
            }
            _ => Text::new(
                output,
                &columns.iter().map(|&(name, _)| name).collect::<Vec<_>>(),
                header,
            )
            .map(Self::Text),
        }
    }

    /// Writes `row(0)` to `row(count - 1)`, leaving out those that are `None`.
    /// Cells that a row lacks are empty, and cells beyond the last column are ignored.
    pub(crate) fn rows<'w, R: IntoIterator<Item = Cell<'w>>>(
        &mut self,
        count: usize,
        row: impl Fn(usize) -> Option<R> + Sync,
    ) -> io::Result<()> {
        match self {
            Self::Text(text) => text.rows(count, row),
            #[cfg(feature = "parquet")]
            Self::Parquet(output, parquet) => parquet.rows(output.bytes, count, row),
        }
    }

    pub(crate) fn finish(self) -> io::Result<()> {
        match self {
            Self::Text(text) => text.finish(),
            #[cfg(feature = "parquet")]
            Self::Parquet(output, parquet) => parquet.finish(output.bytes),
        }
    }
}
