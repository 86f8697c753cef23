//! A table on its way out, in any format.

use std::{fmt, io};

use super::cell::{Cell, Kind};
use super::destination::Destination;
use super::text::Text;
#[cfg(feature = "parquet")]
use super::{format::Format, parquet::Parquet};

/// A table that is being written.
///
/// ```
/// use breadth_io::write::{Cell, Format, Kind, Output};
///
/// let mut bytes = Vec::new();
/// let mut output = Output::new(&mut bytes, Format::Tsv);
/// let mut table = output.table(&[("square", Kind::Count)])?;
/// table.rows(3, |at| Some([Cell::Count((at * at) as u64)]))?;
/// table.finish()?;
/// assert_eq!(bytes, b"square\n0\n1\n4\n");
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Table<'t, 'o>(Writer<'t, 'o>);

impl fmt::Debug for Table<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Table").finish_non_exhaustive()
    }
}

enum Writer<'t, 'o> {
    Text(Text<'t, 'o>),
    #[cfg(feature = "parquet")]
    Parquet(&'t mut Destination<'o>, Box<Parquet>),
}

impl<'t, 'o> Table<'t, 'o> {
    /// Without `header`, TSV and CSV have no row of headings.
    pub(super) fn new(
        destination: &'t mut Destination<'o>,
        columns: &[(&str, Kind)],
        header: bool,
    ) -> io::Result<Self> {
        #[cfg(feature = "parquet")]
        if destination.format == Format::Parquet {
            let parquet = Box::new(Parquet::new(columns)?);
            return Ok(Self(Writer::Parquet(destination, parquet)));
        }
        let headings: Vec<_> = columns.iter().map(|&(heading, _)| heading).collect();
        Ok(Self(Writer::Text(Text::new(destination, &headings, header)?)))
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
            Writer::Parquet(destination, parquet) => parquet.rows(destination.bytes, count, row),
        }
    }

    /// Ends the table.
    pub fn finish(self) -> io::Result<()> {
        match self.0 {
            Writer::Text(text) => text.finish(),
            #[cfg(feature = "parquet")]
            Writer::Parquet(destination, parquet) => parquet.finish(destination.bytes),
        }
    }
}
