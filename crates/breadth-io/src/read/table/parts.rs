//! A table in several files, or in one that is read from several places. Its first rows settle how
//! all are read.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::plan::Plan;
use super::sample::FEWEST_ROWS;
use crate::read::detect::{SIGNATURE_BYTES, TEXT_SAMPLE_BYTES};
use crate::read::fault::{Fault, Result};
use crate::read::format::{self, InputFormat};
use crate::read::input::{Input, LONGEST_ROW};
use crate::read::options::ReadOptions;
use crate::read::reading::Reading;
use crate::read::scan::{Absorb, Tally, scan};
use crate::read::sink::Sink;

pub(in crate::read) struct Table {
    pub(in crate::read) plan: Plan,
    /// What stands above the first edge, which later parts may repeat.
    top: Vec<u8>,
    /// Where the first edge is in the file, if any line can be taken for the start of a row.
    pub(in crate::read) splits_from: Option<u64>,
}

fn text(path: &Path, options: &ReadOptions) -> Result<Input<'static>> {
    Input::decompressed(File::open(path)?)?.into_text(options.encoding.as_deref())
}

impl Table {
    /// `None` means that the file is no table of edges.
    pub(in crate::read) fn of_first(path: &Path, options: &ReadOptions) -> Result<Option<Self>> {
        const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";
        let extension = format::extension(&path.display().to_string());
        let mut raw = Input::decompressed(File::open(path)?)?;
        let is_compressed = raw.was_compressed();
        let start = raw.peek(SIGNATURE_BYTES)?.to_vec();
        if InputFormat::of_bytes(&start, &extension)?.is_some() {
            return Ok(None);
        }
        let mut input = raw.into_text(options.encoding.as_deref())?;
        let format = match options.format {
            Some(format) => format,
            None => InputFormat::of_text(input.peek(TEXT_SAMPLE_BYTES)?, &extension)?,
        };
        if !matches!(format, InputFormat::Edges | InputFormat::Judge) {
            return Ok(None);
        }
        let (rows, whole) = input.peek_rows(FEWEST_ROWS)?;
        let Some(plan) = Plan::new(rows, whole, extension == "csv", options)? else {
            return Ok(None);
        };
        let (top, edges) = rows.split_at(plan.skipped_bytes);
        let bare = start.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&start);
        let is_plain = !is_compressed && options.encoding.is_none() && rows.starts_with(bare);
        // A quoted cell may hold a line ending, which then starts no row.
        let can_split = is_plain && !edges.contains(&b'"');
        let first_edge = (start.len() - bare.len() + top.len()) as u64;
        let splits_from = can_split.then_some(first_edge);
        Ok(Some(Self { top: top.to_vec(), plan, splits_from }))
    }

    /// Feeds the edges of a whole part to `sink`.
    pub(in crate::read) fn scan_part(
        &self,
        path: &Path,
        sink: &mut impl Absorb,
        options: &ReadOptions,
    ) -> Result<Tally> {
        let mut input = text(path, options)?;
        if input.peek(self.top.len())?.starts_with(&self.top) {
            input.skip(self.top.len());
            return self.scan(input, sink, self.plan.skipped);
        }
        // This part has no header, or has its own above other comments or in another order.
        let (rows, whole) = input.peek_rows(FEWEST_ROWS)?;
        let header = &self.plan.header;
        let as_first = ReadOptions {
            header: Some(true),
            delimiter: Some(self.plan.shape.delimiter),
            ..options.clone()
        };
        let names_the_ends = |own: &Plan| {
            self.plan
                .shape
                .ends
                .iter()
                .all(|&end| header.get(end).is_some_and(|heading| own.header.contains(heading)))
        };
        match Plan::new(rows, whole, false, &as_first).ok().flatten().filter(names_the_ends) {
            Some(own) if own.header != *header => {
                Err(Fault::whole("its columns are not those of the first part"))
            }
            Some(own) => {
                input.skip(own.skipped_bytes);
                self.scan(input, sink, own.skipped)
            }
            None => self.scan(input, sink, Tally::default()),
        }
    }

    /// Feeds the edges of the lines that start within `bytes` to `sink`.
    pub(in crate::read) fn scan_range(
        &self,
        path: &Path,
        bytes: Range<u64>,
        sink: &mut impl Absorb,
    ) -> Result<Tally> {
        let mut file = File::open(path)?;
        let start = self.line_start(&file, bytes.start)?;
        let end = self.line_start(&file, bytes.end)?;
        file.seek(SeekFrom::Start(start))?;
        let tally = self.scan(Input::new((&file).take(end - start)), sink, Tally::default());
        tally.or_else(|fault| Err(placed(fault, &file, start)?))
    }

    fn scan(&self, mut input: Input, sink: &mut impl Absorb, tally: Tally) -> Result<Tally> {
        scan(&mut input, sink, tally, |block, batch| self.plan.shape.parse(block, batch))
    }

    /// Where the first line at or after `at` starts.
    fn line_start(&self, mut file: &File, at: u64) -> Result<u64> {
        if Some(at) == self.splits_from {
            return Ok(at);
        }
        file.seek(SeekFrom::Start(at - 1))?;
        // A file whose lines end in `\r` alone goes whole to the first reader.
        Ok(at - 1 + BufReader::new(file).skip_until(b'\n')? as u64)
    }
}

/// The fault as seen from the top of `file`, which is read from byte `start` on.
fn placed(fault: Fault, mut file: &File, start: u64) -> Result<Fault> {
    /// Counting the lines of more bytes would keep the user waiting.
    const MOST_COUNTED: u64 = 64 * LONGEST_ROW as u64;
    if start > MOST_COUNTED {
        return Ok(fault.within(&format!("from byte {start} on")));
    }
    file.rewind()?;
    let mut above = Input::new(file.take(start));
    let mut block = Vec::new();
    let mut lines = 0;
    loop {
        above.next_block(&mut block)?;
        if block.is_empty() {
            return Ok(fault.after(lines));
        }
        lines += memchr::memchr_iter(b'\n', &block).count() as u64;
    }
}

/// The table whose parts are at `paths`.
pub(in crate::read) fn read(paths: &[PathBuf], options: &ReadOptions) -> Result<Reading> {
    let table = of_parts(paths, options)?;
    let mut sink = Sink::new(table.plan.is_two_sided(options));
    let mut tally = Tally::default();
    for (done, path) in (1..).zip(paths) {
        tally += table.scan_part(path, &mut sink, options).map_err(|fault| in_part(fault, path))?;
        options.report(done, Some(paths.len() as u64))?;
    }
    table.plan.conclude(sink, tally, options)
}

pub(in crate::read) fn of_parts(paths: &[PathBuf], options: &ReadOptions) -> Result<Table> {
    let other =
        || Fault::whole("the parts in a folder must be tables of edges, as text or Parquet");
    let table = Table::of_first(&paths[0], options).and_then(|table| table.ok_or_else(other));
    table.map_err(|fault| in_part(fault, &paths[0]))
}

pub(in crate::read) fn in_part(fault: Fault, path: &Path) -> Fault {
    fault.within(&path.file_name().unwrap_or_default().to_string_lossy())
}
