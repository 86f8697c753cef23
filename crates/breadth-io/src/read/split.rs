//! A table of edges that several processes read between them, each a piece.

use std::fmt;
use std::fs;
use std::path::{Path, PathBuf};

use super::batch::Batch;
use super::content::Orientation;
use super::fault::{Fault, ReadError, Result};
use super::folder;
use super::format::{self, InputFormat};
use super::options::ReadOptions;
use super::scan::{Absorb, Tally};
use super::table::Totals;
use super::table::parts::{self, Table};

/// Which piece, and of how many.
#[derive(Clone, Copy, Debug)]
pub struct Piece {
    /// Counted from 0.
    pub index: usize,
    /// The number of pieces.
    pub count: usize,
}

/// What one piece held. Only those of all pieces together can be checked.
#[derive(Clone, Copy, Debug, Default)]
pub struct PieceTotals {
    /// Its edges, with repeats.
    pub rows: u64,
    /// The rows that were passed over as bad.
    pub bad_rows: u64,
    /// All its lines.
    pub lines: u64,
    /// The largest end below the first row of the input.
    pub largest: u64,
    /// Whether some end is no plain number, so that `largest` says nothing.
    pub has_text: bool,
    /// Whether it stops without a line ending.
    pub ends_abruptly: bool,
}

/// The rows of a whole input.
#[derive(Clone, Copy, Debug)]
pub struct RowCounts {
    /// Its edges, with repeats.
    pub rows: u64,
    /// The rows that were passed over as bad.
    pub bad_rows: u64,
}

/// A file or a folder of parts, with what its first rows settle.
pub struct SplitInput<'s> {
    path: &'s Path,
    files: Vec<PathBuf>,
    options: &'s ReadOptions<'s>,
    layout: Layout,
}

enum Layout {
    Text(Box<Table>),
    #[cfg(feature = "parquet")]
    Parquet(super::formats::parquet::Parts),
    /// A format that declares its vertices has no pieces.
    Whole,
}

impl fmt::Debug for SplitInput<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("SplitInput").field("files", &self.files).finish_non_exhaustive()
    }
}

impl Layout {
    fn of(files: &[PathBuf], is_folder: bool, options: &ReadOptions) -> Result<Self> {
        if folder::is_parquet(&files[0])? {
            options.refuse_unused(InputFormat::Parquet)?;
            return cfg_select! {
                feature = "parquet" => {{
                    let parts = super::random_access::RandomAccess::of_parts(files)?;
                    let parts = super::formats::parquet::Parts::new(parts, options);
                    parts.map(Self::Parquet).map_err(Fault::by_row)
                }}
                _ => Ok(Self::Whole),
            };
        }
        let table = if is_folder {
            Some(parts::of_parts(files, options)?)
        } else {
            Table::of_first(&files[0], options)?
        };
        // A judge's counts declare vertices, which no piece of the rows does.
        match table.filter(|_| options.format != Some(InputFormat::Judge)) {
            Some(table) => {
                options.refuse_unused(InputFormat::Edges)?;
                Ok(Self::Text(Box::new(table)))
            }
            None => Ok(Self::Whole),
        }
    }
}

impl<'s> SplitInput<'s> {
    /// Settles the delimiter, the header and the columns, from the first rows.
    pub fn open(path: &'s Path, options: &'s ReadOptions<'s>) -> Result<Self, ReadError> {
        let open = || {
            let metadata = fs::metadata(path)?;
            let files = if metadata.is_dir() {
                folder::files(path)?
            } else if metadata.is_file() {
                vec![path.to_owned()]
            } else {
                return Err(Fault::whole("several processes can share only a file or a folder"));
            };
            let layout = Layout::of(&files, metadata.is_dir(), options)?;
            Ok(Self { path, files, options, layout })
        };
        open().map_err(|fault| fault.in_file(&path.display().to_string()))
    }

    /// The files, in order.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// The part of the first file's name that has a say in how the input is read.
    pub fn extension(&self) -> String {
        format::extension(&self.files[0].file_name().unwrap_or_default().to_string_lossy())
    }

    /// Which way the edges go, or `None` if the input has no pieces and must be read whole. Where
    /// it is [`Orientation::Mixed`], each batch says which of its edges go both ways.
    pub fn orientation(&self) -> Option<Orientation> {
        let declared = match &self.layout {
            Layout::Text(table) => table.plan.declared_direction(),
            #[cfg(feature = "parquet")]
            Layout::Parquet(parts) => parts.has_types().then_some(true),
            Layout::Whole => return None,
        };
        Some(match (self.options.directed, declared) {
            (Some(asked), _) => Orientation::of(Some(asked)),
            _ if self.options.two_sided => Orientation::Undeclared,
            (None, Some(true)) => Orientation::Mixed,
            (None, declared) => Orientation::of(declared),
        })
    }

    /// Whether every piece is the whole table, as in one compressed file, which cannot be cut.
    pub fn pieces_overlap(&self) -> bool {
        matches!(&self.layout, Layout::Text(table) if self.files.len() == 1 && table.splits_from.is_none())
    }

    /// Shows `take` the edges of `piece`, batch by batch.
    ///
    /// # Panics
    /// If the input has no pieces.
    pub fn read(
        &self,
        piece: Piece,
        take: &mut (dyn FnMut(&Batch) + Send + Sync),
    ) -> Result<PieceTotals, ReadError> {
        let mut relay = Relay {
            take,
            two_sided: self.options.two_sided,
            starts_at_top: piece.index == 0 || self.pieces_overlap(),
            doubtful_header: None,
            totals: Totals { rows: 0, largest: Some(0) },
        };
        let tally = match &self.layout {
            Layout::Text(table) => self.read_text(table, piece, &mut relay),
            #[cfg(feature = "parquet")]
            Layout::Parquet(parts) => parts
                .scan(&mut relay, [piece.index, piece.count], self.options)
                .map_err(Fault::by_row),
            Layout::Whole => panic!("this input has no pieces"),
        };
        let tally = tally.map_err(|fault| self.in_file(fault))?;
        // Where all read everything, the first one counts.
        if self.pieces_overlap() && piece.index > 0 {
            return Ok(PieceTotals::default());
        }
        Ok(PieceTotals {
            rows: relay.totals.rows,
            bad_rows: tally.bad_rows,
            lines: tally.lines,
            largest: relay.totals.largest.unwrap_or(0),
            has_text: relay.totals.largest.is_none(),
            ends_abruptly: tally.ends_abruptly,
        })
    }

    fn read_text(&self, table: &Table, piece: Piece, relay: &mut Relay) -> Result<Tally> {
        relay.two_sided = table.plan.is_two_sided(self.options);
        relay.doubtful_header = table.plan.doubtful_header();
        match (&self.files[..], table.splits_from) {
            ([file], Some(first)) => {
                let length = u128::from(fs::metadata(file)?.len().saturating_sub(first));
                let start = |index| first + (length * index as u128 / piece.count as u128) as u64;
                let mut tally =
                    table.scan_range(file, start(piece.index)..start(piece.index + 1), relay)?;
                if piece.index == 0 {
                    tally.lines += table.plan.lines_above();
                }
                Ok(tally)
            }
            ([file], None) => table.scan_part(file, relay, self.options),
            (files, _) => {
                let mut tally = Tally::default();
                for file in files.iter().skip(piece.index).step_by(piece.count) {
                    let scanned = table.scan_part(file, relay, self.options);
                    tally += scanned.map_err(|fault| parts::in_part(fault, file))?;
                }
                Ok(tally)
            }
        }
    }

    /// Applies the rules that need the whole input.
    pub fn check(&self, pieces: &[PieceTotals]) -> Result<RowCounts, ReadError> {
        let sum = |figure: fn(&PieceTotals) -> u64| {
            pieces.iter().map(figure).fold(0, u64::saturating_add)
        };
        let counts =
            RowCounts { rows: sum(|piece| piece.rows), bad_rows: sum(|piece| piece.bad_rows) };
        if let Layout::Text(table) = &self.layout {
            let has_text = pieces.iter().any(|piece| piece.has_text);
            let largest = pieces.iter().map(|piece| piece.largest).max().filter(|_| !has_text);
            let tally = Tally {
                lines: sum(|piece| piece.lines),
                bad_rows: counts.bad_rows,
                ends_abruptly: pieces.iter().any(|piece| piece.ends_abruptly),
                ..Tally::default()
            };
            let checked =
                table.plan.check(Totals { rows: counts.rows, largest }, tally, self.options);
            checked.map_err(|fault| self.in_file(fault))?;
        }
        if counts.rows == 0 { Err(self.in_file(Fault::empty())) } else { Ok(counts) }
    }

    fn in_file(&self, fault: Fault) -> ReadError {
        fault.in_file(&self.path.display().to_string())
    }
}

/// Stands in the place of the sink, and passes every batch on.
struct Relay<'r> {
    take: &'r mut (dyn FnMut(&Batch) + Send + Sync),
    two_sided: bool,
    starts_at_top: bool,
    /// A first row that is an edge if one of its names recurs.
    doubtful_header: Option<[String; 2]>,
    totals: Totals,
}

impl Absorb for Relay<'_> {
    fn reset(&self, batch: &mut Batch) {
        batch.clear(self.two_sided, self.two_sided);
    }

    fn absorb(&mut self, batch: &mut Batch) -> Result<()> {
        let is_top = self.starts_at_top && self.totals.rows == 0;
        self.totals.add(batch.len(), batch.as_numbers(), is_top);
        let recurs = |header: &mut [String; 2]| {
            batch.names.iter().any(|name| header.iter().any(|end| end == name))
        };
        if let Some([from, to]) = self.doubtful_header.take_if(recurs) {
            batch.push(&from, &to);
        }
        (self.take)(batch);
        Ok(())
    }
}
