//! Writes a table as text, formatting its rows on all threads.

use std::io::{self, Write};
use std::sync::Arc;

use rayon::prelude::*;
use tabwriter::TabWriter;

use super::cell::Cell;
use super::destination::Destination;
use super::format::Format;
use crate::name::Name;

/// The cells that one task formats.
const CELLS_PER_TASK: usize = 1 << 15;
/// Tasks for each thread in a round, which evens out their loads.
const TASKS_PER_THREAD: usize = 4;
/// Columns are aligned over about this many bytes at a time, so that a long table is not held whole.
const ALIGNED_BYTES: usize = 1 << 20;

/// The rows that one task has formatted.
#[derive(Clone, Default)]
struct Piece {
    text: Vec<u8>,
    /// How many of its names were given an apostrophe.
    guarded: u64,
}

pub(super) struct Text<'t, 'o> {
    destination: &'t mut Destination<'o>,
    /// What goes before each cell of a row, and then what ends the row.
    joints: Arc<[Vec<u8>]>,
    /// Text that waits to be aligned.
    unaligned: Vec<u8>,
    empty: bool,
}

impl<'t, 'o> Text<'t, 'o> {
    pub(super) fn new(
        destination: &'t mut Destination<'o>,
        columns: &[&str],
        header: bool,
    ) -> io::Result<Self> {
        let format = destination.format;
        let joints = joints(columns, format).into();
        let mut table = Self { destination, joints, unaligned: Vec::new(), empty: true };
        if format == Format::Json {
            table.destination.bytes.write_all(b"[")?;
        } else if header {
            table.rows(1, |_| Some(columns.iter().map(|column| Cell::Name(Name::Text(column)))))?;
        }
        Ok(table)
    }

    pub(super) fn rows<'w, R: IntoIterator<Item = Cell<'w>>>(
        &mut self,
        count: usize,
        row: impl Fn(usize) -> Option<R> + Sync,
    ) -> io::Result<()> {
        let format = self.destination.format;
        let joints = self.joints.clone();
        let (end, before) = joints.split_last().expect("a row has an end");
        let task_rows = CELLS_PER_TASK.div_ceil(before.len());
        let format_task = |first: usize, piece: &mut Piece| {
            // A local vector keeps its length in a register, and off other threads' cache lines.
            let mut text = std::mem::take(&mut piece.text);
            text.clear();
            let mut guarded = 0;
            for at in first..count.min(first + task_rows) {
                let Some(mut cells) = row(at).map(R::into_iter) else { continue };
                for joint in before {
                    append(&mut text, joint);
                    let cell = cells.next().unwrap_or(Cell::Empty);
                    let is_guarded = cell.write(format, &mut text);
                    guarded += u64::from(is_guarded);
                }
                append(&mut text, end);
            }
            *piece = Piece { text, guarded };
        };
        let tasks =
            count.div_ceil(task_rows).clamp(1, rayon::current_num_threads() * TASKS_PER_THREAD);
        // One round is written while the next is formatted.
        let mut formatting = vec![Piece::default(); tasks];
        let mut ready = vec![Piece::default(); tasks];
        for first in (0..count).step_by(tasks * task_rows) {
            let mut format_round = || {
                let pieces = formatting.par_iter_mut().enumerate();
                pieces.for_each(|(task, piece)| format_task(first + task * task_rows, piece));
            };
            if first == 0 {
                format_round();
            } else {
                let (written, ()) = rayon::join(|| self.emit(&ready), format_round);
                written?;
            }
            std::mem::swap(&mut formatting, &mut ready);
        }
        self.emit(&ready)
    }

    fn emit(&mut self, pieces: &[Piece]) -> io::Result<()> {
        for Piece { text, guarded } in pieces.iter().filter(|piece| !piece.text.is_empty()) {
            self.destination.guarded += guarded;
            match self.destination.format {
                Format::Aligned => self.unaligned.extend_from_slice(text),
                // The first object has no comma before it.
                Format::Json if self.empty => self.destination.bytes.write_all(&text[1..])?,
                _ => self.destination.bytes.write_all(text)?,
            }
            self.empty = false;
            if self.unaligned.len() > ALIGNED_BYTES {
                self.align()?;
            }
        }
        Ok(())
    }

    fn align(&mut self) -> io::Result<()> {
        let mut aligner = TabWriter::new(io::BufWriter::new(&mut self.destination.bytes));
        aligner.write_all(&std::mem::take(&mut self.unaligned))?;
        aligner.flush()?;
        aligner.into_inner().map_err(|error| error.error().kind())?.flush()
    }

    pub(super) fn finish(mut self) -> io::Result<()> {
        match self.destination.format {
            Format::Json => self.destination.bytes.write_all(b"\n]\n"),
            Format::Aligned => self.align(),
            _ => Ok(()),
        }
    }
}

/// What goes before each cell of a row, and then what ends the row.
fn joints(columns: &[&str], format: Format) -> Vec<Vec<u8>> {
    let mut joints = Vec::new();
    for (at, &column) in columns.iter().enumerate() {
        let key = serde_json::Value::from(column);
        joints.push(match (format, at) {
            (Format::Json, 0) => format!(",\n{{{key}:").into_bytes(),
            (Format::Json, _) => format!(",{key}:").into_bytes(),
            (_, 0) => Vec::new(),
            (Format::Csv, _) => b",".to_vec(),
            _ => b"\t".to_vec(),
        });
    }
    let end = if format == Format::Json { b"}" } else { b"\n" };
    joints.push(end.to_vec());
    joints
}

/// Most joints are one byte, for which a call to `memcpy` costs more than the cell.
#[inline(always)]
fn append(out: &mut Vec<u8>, joint: &[u8]) {
    match joint {
        [] => {}
        &[byte] => out.push(byte),
        _ => out.extend_from_slice(joint),
    }
}
