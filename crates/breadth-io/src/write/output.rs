//! The shapes of result that can be written: tables, levels, paths and single numbers.

use std::io::{self, Write};

use super::cell::{Cell, Kind};
use super::destination::Destination;
use super::format::Format;
use super::table::Table;
use crate::name::Name;

/// Where results go, and in what form.
#[derive(Debug)]
pub struct Output<'o> {
    pub(super) destination: Destination<'o>,
}

impl<'o> Output<'o> {
    /// An output that writes to `bytes` in large pieces, so it needs no buffer.
    pub fn new(bytes: &'o mut (dyn Write + Send), format: Format) -> Self {
        Self { destination: Destination { bytes, format, guarded: 0 } }
    }

    /// How many names were given an apostrophe, so that a spreadsheet does not run them.
    pub fn guarded(&self) -> u64 {
        self.destination.guarded
    }

    /// Starts a table with these headings, above cells of these kinds.
    pub fn table<'t>(&'t mut self, columns: &[(&str, Kind)]) -> io::Result<Table<'t, 'o>> {
        Table::new(&mut self.destination, columns, true)
    }

    /// As [`Self::table`], but TSV and CSV have no row of headings.
    pub(super) fn headless_table<'t>(
        &'t mut self,
        columns: &[(&str, Kind)],
    ) -> io::Result<Table<'t, 'o>> {
        Table::new(&mut self.destination, columns, false)
    }

    /// Starts the table `vertex, distance, parent`, with `source` if there are `several`.
    pub fn tree<'t>(&'t mut self, several: bool) -> io::Result<Table<'t, 'o>> {
        let mut columns =
            vec![("vertex", Kind::Name), ("distance", Kind::Count), ("parent", Kind::Name)];
        if several {
            columns.push(("source", Kind::Name));
        }
        self.table(&columns)
    }

    /// Writes the table `distance, count`.
    pub fn levels(&mut self, widths: &[u64]) -> io::Result<()> {
        self.counts(0, widths)
    }

    /// `counts` are for the distances from `first` on. A terminal also gets bars.
    pub(super) fn counts(&mut self, first: u64, counts: &[u64]) -> io::Result<()> {
        let mut columns = vec![("distance", Kind::Count), ("count", Kind::Count)];
        let mut all_bars = Vec::new();
        if self.destination.format == Format::Aligned {
            columns.push(("", Kind::Name));
            all_bars = bars();
        }
        let highest = counts.iter().copied().max().unwrap_or(1) as f64;
        let longest = all_bars.len().saturating_sub(1) as f64;
        let mut table = self.table(&columns)?;
        table.rows(counts.len(), |at| {
            let length = (counts[at] as f64 / highest * longest) as usize;
            let bar = all_bars.get(length).map(|bar| Name::Text(bar));
            Some([Cell::Count(first + at as u64), Cell::Count(counts[at]), bar.into()])
        })?;
        table.finish()
    }

    /// Writes one path a line as it comes, without a header. In JSON each is an object with a `path`.
    pub fn paths<'w>(&mut self, paths: impl Iterator<Item = Vec<Name<'w>>>) -> io::Result<()> {
        const NAMES_AT_A_TIME: usize = 1 << 17;
        let mut paths = paths.peekable();
        let is_one_cell = self.destination.format == Format::Json;
        let length = paths.peek().map_or(1, Vec::len);
        let headings = if is_one_cell {
            vec!["path".to_owned()]
        } else {
            Vec::from_fn(length, |step| step.to_string())
        };
        let columns: Vec<_> =
            headings.iter().map(|heading| (heading.as_str(), Kind::Name)).collect();
        let mut table = self.headless_table(&columns)?;
        while paths.peek().is_some() {
            let piece: Vec<_> = paths.by_ref().take(NAMES_AT_A_TIME.div_ceil(length)).collect();
            if is_one_cell {
                table.rows(piece.len(), |at| Some([Cell::Path(&piece[at])]))?;
            } else {
                table.rows(piece.len(), |at| Some(piece[at].iter().copied().map(Cell::Name)))?;
            }
        }
        table.finish()
    }

    /// Writes one vertex a line, without a header. In JSON each is an object with a `vertex`.
    pub fn path<'w>(&mut self, mut path: impl Iterator<Item = Name<'w>>) -> io::Result<()> {
        const NAMES_AT_A_TIME: usize = 1 << 16;
        let mut table = self.headless_table(&[("vertex", Kind::Name)])?;
        loop {
            let names: Vec<_> = path.by_ref().take(NAMES_AT_A_TIME).collect();
            table.rows(names.len(), |at| Some([Cell::Name(names[at])]))?;
            if names.len() < NAMES_AT_A_TIME {
                return table.finish();
            }
        }
    }

    /// Writes a number alone. Parquet has it in a column called `heading`, as text if 64 signed
    /// bits cannot hold it.
    pub fn number(&mut self, heading: &str, number: impl ToString) -> io::Result<()> {
        let digits = number.to_string();
        if matches!(
            self.destination.format,
            Format::Tsv | Format::Csv | Format::Json | Format::Aligned
        ) {
            return writeln!(self.destination.bytes, "{digits}");
        }
        let (kind, cell) = match digits.parse::<i64>() {
            Ok(count) => (Kind::Count, Cell::Count(count as u64)),
            Err(_) => (Kind::Name, Cell::Name(Name::Text(&digits))),
        };
        let mut table = self.table(&[(heading, kind)])?;
        table.rows(1, |_| Some([cell]))?;
        table.finish()
    }
}

/// The bars of a histogram, from the shortest to the longest, in steps of an eighth of a character.
fn bars() -> Vec<String> {
    const EIGHTHS: [&str; 8] = ["▏", "▎", "▍", "▌", "▋", "▊", "▉", "█"];
    const FULL: &str = "█";
    /// The characters of the longest, which leave room for two numbers on a line of 80.
    const WIDEST: usize = 50;
    (0..WIDEST).flat_map(|full| EIGHTHS.map(|tip| FULL.repeat(full) + tip)).collect()
}
