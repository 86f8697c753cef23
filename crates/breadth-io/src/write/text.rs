//! Writes a table as text, formatting its rows on all threads.

use std::io::{self, Write};
use std::sync::Arc;

use rayon::prelude::*;
use tabwriter::TabWriter;

use super::{Cell, Format, Output};

/// The cells that one task formats.
const CELLS_PER_TASK: usize = 1 << 15;
const TASKS_PER_THREAD: usize = 4;

pub(crate) struct Text<'t, 'o> {
    output: &'t mut Output<'o>,
    /// What goes before each cell of a row, and then what ends the row.
    joints: Arc<[Vec<u8>]>,
    /// Text that waits for the rest of its screenful, to be aligned with it.
    unaligned: Vec<u8>,
    empty: bool,
}

impl<'t, 'o> Text<'t, 'o> {
    pub(super) fn new(
        output: &'t mut Output<'o>,
        columns: &[&str],
        header: bool,
    ) -> io::Result<Self> {
        let format = output.format;
        let joint = |(at, column): (usize, &&str)| match (format, at) {
            (Format::Json, _) => {
                let key = serde_json::Value::from(*column);
                format!("{}{key}:", if at == 0 { ",\n{" } else { "," }).into_bytes()
            }
            (_, 0) => Vec::new(),
            (Format::Csv, _) => b",".to_vec(),
            _ => b"\t".to_vec(),
        };
        let end = if format == Format::Json { b"}" } else { b"\n" };
        let joints = columns.iter().enumerate().map(joint).chain([end.to_vec()]).collect();
        let mut table = Self { output, joints, unaligned: Vec::new(), empty: true };
        if format == Format::Json {
            table.output.bytes.write_all(b"[")?;
        } else if header {
            table.rows(1, |_| {
                Some(columns.iter().map(|column| Cell::Name(crate::Name::Text(column))))
            })?;
        }
        Ok(table)
    }

    pub(crate) fn rows<'w, R: IntoIterator<Item = Cell<'w>>>(
        &mut self,
        count: usize,
        row: impl Fn(usize) -> Option<R> + Sync,
    ) -> io::Result<()> {
        let (format, joints) = (self.output.format, self.joints.clone());
        let (end, before) = joints.split_last().expect("a row has an end");
        let task = CELLS_PER_TASK.div_ceil(before.len());
        let format_task = |first: usize, (text, guarded): &mut (Vec<u8>, u64)| {
            // A local vector keeps its length in a register, and off other threads' cache lines.
            let mut out = std::mem::take(text);
            out.clear();
            let mut guards = 0;
            for at in first..count.min(first + task) {
                let Some(mut cells) = row(at).map(R::into_iter) else { continue };
                for joint in before {
                    append(&mut out, joint);
                    guards +=
                        u64::from(cells.next().unwrap_or(Cell::Empty).write(format, &mut out));
                }
                append(&mut out, end);
            }
            (*text, *guarded) = (out, guards);
        };
        let tasks = count.div_ceil(task).clamp(1, rayon::current_num_threads() * TASKS_PER_THREAD);
        let (mut formatting, mut ready) =
            (vec![(Vec::new(), 0); tasks], vec![(Vec::new(), 0); tasks]);
        for first in (0..count).step_by(tasks * task) {
            let mut format_round = || {
                formatting
                    .par_iter_mut()
                    .enumerate()
                    .for_each(|(at, piece)| format_task(first + at * task, piece));
            };
            if first == 0 {
                format_round()
            } else {
                rayon::join(|| self.emit(&ready), format_round).0?
            }
            std::mem::swap(&mut formatting, &mut ready);
        }
        self.emit(&ready)
    }

    fn emit(&mut self, pieces: &[(Vec<u8>, u64)]) -> io::Result<()> {
        const SCREENFUL: usize = 1 << 20;
        for (text, guarded) in pieces.iter().filter(|(text, _)| !text.is_empty()) {
            self.output.guarded += guarded;
            match self.output.format {
                Format::Aligned => self.unaligned.extend_from_slice(text),
                // The first object has no comma before it.
                Format::Json if self.empty => self.output.bytes.write_all(&text[1..])?,
                _ => self.output.bytes.write_all(text)?,
            }
            self.empty = false;
            if self.unaligned.len() > SCREENFUL {
                self.align()?;
            }
        }
        Ok(())
    }

    fn align(&mut self) -> io::Result<()> {
        let mut aligner = TabWriter::new(io::BufWriter::new(&mut self.output.bytes));
        aligner.write_all(&std::mem::take(&mut self.unaligned))?;
        aligner.flush()?;
        aligner.into_inner().map_err(|error| error.error().kind())?.flush()
    }

    pub(crate) fn finish(mut self) -> io::Result<()> {
        match self.output.format {
            Format::Json => self.output.bytes.write_all(b"\n]\n"),
            Format::Aligned => self.align(),
            _ => Ok(()),
        }
    }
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
