//! Writes results as TSV, CSV, JSON, Parquet or aligned text.
//!
//! ```
//! use breadth_io::write::{Format, Output};
//!
//! let mut bytes = Vec::new();
//! Output::new(&mut bytes, Format::Csv).levels(&[1, 8])?;
//! assert_eq!(bytes, b"distance,count\n0,1\n1,8\n");
//! # Ok::<(), std::io::Error>(())
//! ```

mod cell;
mod file;
#[cfg(feature = "parquet")]
mod parquet;
mod stats;
mod table;
mod text;

use std::io::{self, Write};
use std::path::Path;

pub use cell::Cell;
pub use file::{AtomicFile, close_standard_output, follow_links};
pub use stats::Figure;
pub use table::{Kind, Table};

use crate::name::Name;

/// The form of a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Tab-separated, with names exact and quoted where needed.
    Tsv,
    /// For spreadsheets: a name that one would run as a formula gets a leading apostrophe.
    Csv,
    /// An array of row objects, with names as strings.
    Json,
    /// Parquet, with names as strings.
    #[cfg(feature = "parquet")]
    Parquet,
    /// For a terminal: padded columns, with control characters escaped.
    Aligned,
}

impl Format {
    /// The formats that a file can have, with their names, which are also their extensions.
    pub const FOR_FILES: &[(&str, Self)] = &[
        ("tsv", Self::Tsv),
        ("csv", Self::Csv),
        ("json", Self::Json),
        #[cfg(feature = "parquet")]
        ("parquet", Self::Parquet),
    ];

    /// The format that the extension of `path` names.
    pub fn of_file(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        Self::FOR_FILES
            .iter()
            .find(|(name, _)| extension.eq_ignore_ascii_case(name))
            .map(|&(_, format)| format)
    }
}

/// Where results go, and in what form.
pub struct Output<'o> {
    bytes: &'o mut (dyn Write + Send),
    format: Format,
    guarded: u64,
}

impl<'o> Output<'o> {
    /// An output that writes to `bytes` in large pieces, so it needs no buffer.
    pub fn new(bytes: &'o mut (dyn Write + Send), format: Format) -> Self {
        Self { bytes, format, guarded: 0 }
    }

    /// How many names were given an apostrophe, so that a spreadsheet does not run them.
    pub fn guarded(&self) -> u64 {
        self.guarded
    }

    /// Starts a table with these headings, above cells of these kinds.
    pub fn table<'t>(&'t mut self, columns: &[(&str, Kind)]) -> io::Result<Table<'t, 'o>> {
        Table::new(self, columns, true)
    }

    /// Starts the table `vertex, distance, parent`, with `source` if there are `several`.
    pub fn tree<'t>(&'t mut self, several: bool) -> io::Result<Table<'t, 'o>> {
        let columns = [
            ("vertex", Kind::Name),
            ("distance", Kind::Count),
            ("parent", Kind::Name),
            ("source", Kind::Name),
        ];
        self.table(&columns[..3 + usize::from(several)])
    }

    /// Writes the table `distance, count`.
    pub fn levels(&mut self, widths: &[u64]) -> io::Result<()> {
        self.counts(0, widths)
    }

    /// `counts` are for the distances from `first` on. A terminal also gets bars.
    fn counts(&mut self, first: u64, counts: &[u64]) -> io::Result<()> {
        const EIGHTHS: [&str; 8] = ["▏", "▎", "▍", "▌", "▋", "▊", "▉", "█"];
        const LONGEST: usize = 50 * EIGHTHS.len();
        let has_bars = self.format == Format::Aligned;
        let bars: Vec<_> = (0..if has_bars { LONGEST } else { 0 })
            .map(|length| EIGHTHS[7].repeat(length / 8) + EIGHTHS[length % 8])
            .collect();
        let highest = counts.iter().copied().max().unwrap_or(1) as f64;
        let bar = |count: u64| {
            bars.get((count as f64 / highest * (LONGEST - 1) as f64) as usize)
                .map(|bar| Name::Text(bar))
        };
        let mut table = self.table(
            &[("distance", Kind::Count), ("count", Kind::Count), ("", Kind::Name)]
                [..2 + usize::from(has_bars)],
        )?;
        table.rows(counts.len(), |at| {
            Some([Cell::Count(first + at as u64), Cell::Count(counts[at]), bar(counts[at]).into()])
        })?;
        table.finish()
    }

    /// Writes one path a line as it comes, without a header. In JSON each is an object with a `path`.
    pub fn paths<'w>(&mut self, paths: impl Iterator<Item = Vec<Name<'w>>>) -> io::Result<()> {
        const NAMES_AT_A_TIME: usize = 1 << 17;
        let (mut paths, whole) = (paths.peekable(), self.format == Format::Json);
        let length = paths.peek().map_or(1, Vec::len);
        let headings: Vec<_> = if whole {
            vec!["path".to_owned()]
        } else {
            (0..length).map(|step| step.to_string()).collect()
        };
        let mut table = Table::new(
            self,
            &headings.iter().map(|heading| (heading.as_str(), Kind::Name)).collect::<Vec<_>>(),
            false,
        )?;
        while paths.peek().is_some() {
            let piece: Vec<_> = paths.by_ref().take(NAMES_AT_A_TIME.div_ceil(length)).collect();
            table.rows(piece.len(), |at| {
                Some(
                    whole
                        .then(|| Cell::Path(&piece[at]))
                        .into_iter()
                        .chain(piece[at].iter().copied().map(Cell::Name)),
                )
            })?;
        }
        table.finish()
    }

    /// Writes one vertex a line, without a header. In JSON each is an object with a `vertex`.
    pub fn path<'w>(&mut self, mut path: impl Iterator<Item = Name<'w>>) -> io::Result<()> {
        const PIECE: usize = 1 << 16;
        let mut table = Table::new(self, &[("vertex", Kind::Name)], false)?;
        loop {
            let names: Vec<_> = path.by_ref().take(PIECE).collect();
            table.rows(names.len(), |at| Some([Cell::Name(names[at])]))?;
            if names.len() < PIECE {
                return table.finish();
            }
        }
    }

    /// Writes a number alone. Parquet has it in a column called `heading`, as text if 64 signed
    /// bits cannot hold it.
    pub fn number(&mut self, heading: &str, number: impl ToString) -> io::Result<()> {
        let digits = number.to_string();
        if matches!(self.format, Format::Tsv | Format::Csv | Format::Json | Format::Aligned) {
            return writeln!(self.bytes, "{digits}");
        }
        let (kind, cell) =
            digits.parse::<i64>().map_or((Kind::Name, Cell::Name(Name::Text(&digits))), |count| {
                (Kind::Count, Cell::Count(count as u64))
            });
        let mut table = self.table(&[(heading, kind)])?;
        table.rows(1, |_| Some([cell]))?;
        table.finish()
    }
}
