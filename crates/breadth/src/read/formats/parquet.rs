//! Parquet: one file, or a folder of parts. Row groups are decoded on all threads.

use std::panic::{AssertUnwindSafe, catch_unwind};

use arrow_array::RecordBatch;
use parquet::arrow::ProjectionMask;
use parquet::arrow::arrow_reader::{ArrowReaderMetadata, ParquetRecordBatchReaderBuilder};
use rayon::prelude::*;

use crate::read::ReadOptions;
use crate::read::arrow::Columns;
use crate::read::fault::{Fault, Result};
use crate::read::reading::Reading;
use crate::read::scan::Tally;
use crate::read::sink::{Batch, Sink};
use crate::saved::Mapped;

/// The rows that are decoded at a time, and those that one task reads.
const BATCH_ROWS: usize = 1 << 13;
const TASK_ROWS: usize = 1 << 21;

struct Part {
    bytes: bytes::Bytes,
    metadata: ArrowReaderMetadata,
}

fn damaged(error: impl std::fmt::Display) -> Fault {
    Fault::whole(format!("the Parquet data is damaged or cut off ({error})"))
}

/// The decoder panics on some damaged files.
fn guarded<T>(decode: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(decode)).unwrap_or_else(|_| Err(damaged("it cannot be decoded")))
}

impl Part {
    fn new(bytes: Mapped) -> Result<Self> {
        let bytes = bytes::Bytes::from_owner(bytes);
        let metadata =
            guarded(|| ArrowReaderMetadata::load(&bytes, Default::default()).map_err(damaged))?;
        Ok(Self { bytes, metadata })
    }

    fn reader(&self) -> ParquetRecordBatchReaderBuilder<bytes::Bytes> {
        ParquetRecordBatchReaderBuilder::new_with_metadata(
            self.bytes.clone(),
            self.metadata.clone(),
        )
    }

    fn first_rows(&self) -> Result<RecordBatch> {
        let first = guarded(|| {
            self.reader()
                .with_limit(1000)
                .build()
                .map_err(damaged)?
                .next()
                .transpose()
                .map_err(damaged)
        })?;
        Ok(first.unwrap_or_else(|| RecordBatch::new_empty(self.metadata.schema().clone())))
    }

    /// The row groups, cut into tasks: a part, a row group and a first row.
    fn tasks(&self) -> impl Iterator<Item = (&Self, usize, usize)> {
        self.metadata.metadata().row_groups().iter().enumerate().flat_map(
            move |(group, metadata)| {
                // No encoding packs more rows than this into a byte, whatever a damaged count says.
                let rows = (metadata.num_rows() as usize).min(self.bytes.len() << 16);
                (0..rows).step_by(TASK_ROWS).map(move |first| (self, group, first))
            },
        )
    }

    /// Returns the rows read, and how many of them were skipped.
    fn read(
        &self,
        group: usize,
        first: usize,
        columns: &Columns,
        batch: &mut Batch,
    ) -> Result<Tally> {
        let place = |name: &String| {
            self.metadata
                .schema()
                .index_of(name)
                .map_err(|_| Fault::whole("its parts have different columns"))
        };
        let roots = columns.used().map(place).collect::<Result<Vec<_>>>()?;
        let reader = self
            .reader()
            .with_projection(ProjectionMask::roots(self.metadata.parquet_schema(), roots));
        let reader = reader
            .with_row_groups(vec![group])
            .with_offset(first)
            .with_limit(TASK_ROWS)
            .with_batch_size(BATCH_ROWS);
        let mut tally = Tally::default();
        for rows in reader.build().map_err(damaged)? {
            columns.push(&rows.map_err(damaged)?, batch, &mut tally)?;
        }
        Ok(tally)
    }
}

pub(in crate::read) fn read(files: Vec<Mapped>, options: &ReadOptions) -> Result<Reading> {
    let parts = files.into_iter().map(Part::new).collect::<Result<Vec<_>>>()?;
    let filled = parts.iter().find(|part| part.tasks().next().is_some()).unwrap_or(&parts[0]);
    let columns = Columns::choose(&filled.first_rows()?, options)?;
    let tasks: Vec<_> = parts.iter().flat_map(Part::tasks).collect();
    let (mut sink, mut tally) = (Sink::new(options.two_sided), Tally::default());
    let mut batches: Vec<_> = (0..rayon::current_num_threads()).map(|_| Batch::default()).collect();
    for (done, round) in tasks.chunks(batches.len()).enumerate() {
        let decode = |(&(part, group, first), batch): (&(&Part, usize, usize), &mut Batch)| {
            sink.reset(batch);
            guarded(|| part.read(group, first, &columns, batch)).inspect(|_| sink.resolve(batch))
        };
        let outcomes: Vec<_> = round.par_iter().zip(&mut batches).map(decode).collect();
        for (outcome, batch) in outcomes.into_iter().zip(&mut batches) {
            let read = outcome.map_err(|fault| fault.after(tally.lines))?;
            (tally.lines, tally.bad_rows) =
                (tally.lines + read.lines, tally.bad_rows + read.bad_rows);
            sink.absorb(batch)?;
        }
        let size: usize = parts.iter().map(|part| part.bytes.len()).sum();
        options.progress.inspect(|progress| {
            progress(
                (size * (done + 1) / tasks.len().div_ceil(batches.len())) as u64,
                Some(size as u64),
            )
        });
    }
    Ok(columns.reading("Parquet", sink, tally))
}
