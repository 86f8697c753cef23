//! Parquet: one file, or a folder of parts. Row groups are decoded on all threads.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use arrow_array::RecordBatch;
use parquet::arrow::ProjectionMask;
use parquet::arrow::arrow_reader::{ArrowReaderMetadata, ParquetRecordBatchReaderBuilder};

use crate::read::arrow::{Columns, SAMPLE_ROWS, in_rounds};
use crate::read::batch::Batch;
use crate::read::fault::{Fault, Result};
use crate::read::options::ReadOptions;
use crate::read::random_access::{Chunks, RandomAccess};
use crate::read::reading::Reading;
use crate::read::scan::{Absorb, Tally};
use crate::read::sink::Sink;

/// The rows that are decoded at a time.
const BATCH_ROWS: usize = 1 << 13;
/// The rows that one task reads.
const TASK_ROWS: usize = 1 << 21;
/// No encoding packs more rows than this into a byte, whatever a damaged count says.
const MOST_ROWS_PER_BYTE: usize = 1 << 16;

type ReaderBuilder = ParquetRecordBatchReaderBuilder<Chunks>;

struct Part {
    source: RandomAccess,
    metadata: ArrowReaderMetadata,
}

/// Consecutive rows of one row group, which one thread decodes.
struct Task<'p> {
    part: &'p Part,
    row_group: usize,
    first_row: usize,
}

fn damaged(error: impl std::fmt::Display) -> Fault {
    Fault::whole(format!("the Parquet data is damaged or cut off ({error})"))
}

/// The decoder panics on some damaged files.
fn guarded<T>(decode: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(decode)).unwrap_or_else(|payload| {
        if breadth_core::memory::refusal(&*payload).is_some() {
            resume_unwind(payload);
        }
        Err(damaged("it cannot be decoded"))
    })
}

impl Part {
    fn new(source: RandomAccess) -> Result<Self> {
        let load = |chunks| ArrowReaderMetadata::load(&chunks, Default::default()).map_err(damaged);
        let metadata = source.read(|chunks| guarded(|| load(chunks)))?;
        Ok(Self { source, metadata })
    }

    fn decode<T>(&self, decode: impl FnOnce(ReaderBuilder) -> Result<T>) -> Result<T> {
        self.source.read(|chunks| {
            guarded(|| decode(ReaderBuilder::new_with_metadata(chunks, self.metadata.clone())))
        })
    }

    fn first_rows(&self) -> Result<RecordBatch> {
        let first = self.decode(|reader| {
            let mut batches = reader.with_limit(SAMPLE_ROWS).build().map_err(damaged)?;
            batches.next().transpose().map_err(damaged)
        })?;
        Ok(first.unwrap_or_else(|| RecordBatch::new_empty(self.metadata.schema().clone())))
    }

    /// The row groups, cut into tasks.
    fn tasks(&self) -> impl Iterator<Item = Task<'_>> {
        let row_groups = self.metadata.metadata().row_groups().iter().enumerate();
        row_groups.flat_map(move |(row_group, metadata)| {
            let rows = (metadata.num_rows() as usize).min(self.source.len() * MOST_ROWS_PER_BYTE);
            (0..rows).step_by(TASK_ROWS).map(move |first_row| Task {
                part: self,
                row_group,
                first_row,
            })
        })
    }
}

impl Task<'_> {
    /// Returns the rows read, and how many of them were skipped.
    fn read(&self, columns: &Columns, batch: &mut Batch) -> Result<Tally> {
        let metadata = &self.part.metadata;
        let place = |name: &String| {
            metadata
                .schema()
                .index_of(name)
                .map_err(|_| Fault::whole("its parts have different columns"))
        };
        let roots = columns.used().map(place).collect::<Result<Vec<_>>>()?;
        let projection = ProjectionMask::roots(metadata.parquet_schema(), roots);
        self.part.decode(|reader| {
            let reader = reader
                .with_projection(projection)
                .with_row_groups(vec![self.row_group])
                .with_offset(self.first_row)
                .with_limit(TASK_ROWS)
                .with_batch_size(BATCH_ROWS);
            let mut tally = Tally::default();
            for rows in reader.build().map_err(damaged)? {
                columns.push(&rows.map_err(damaged)?, batch, &mut tally)?;
            }
            Ok(tally)
        })
    }
}

/// The parts of one table, and its columns that matter.
pub(in crate::read) struct Parts {
    parts: Vec<Part>,
    columns: Columns,
}

impl Parts {
    pub(in crate::read) fn new(files: Vec<RandomAccess>, options: &ReadOptions) -> Result<Self> {
        let parts = files.into_iter().map(Part::new).collect::<Result<Vec<_>>>()?;
        let filled = parts.iter().find(|part| part.tasks().next().is_some()).unwrap_or(&parts[0]);
        let columns = Columns::choose(&filled.first_rows()?, options)?;
        Ok(Self { parts, columns })
    }

    /// Whether a column says which edges are directed.
    pub(in crate::read) fn has_types(&self) -> bool {
        self.columns.kind.is_some()
    }

    /// Feeds `sink` the rows of every `stride`th task, from the `first` on.
    pub(in crate::read) fn scan(
        &self,
        sink: &mut impl Absorb,
        [first, stride]: [usize; 2],
        options: &ReadOptions,
    ) -> Result<Tally> {
        let Self { parts, columns } = self;
        let tasks: Vec<_> =
            parts.iter().flat_map(Part::tasks).skip(first).step_by(stride).collect();
        let size: usize = parts.iter().map(|part| part.source.len()).sum();
        let decode = |task: &Task, batch: &mut Batch| task.read(columns, batch);
        let report =
            |done| Ok(options.report((size * done / tasks.len()) as u64, Some(size as u64))?);
        let scanned = in_rounds(&tasks, sink, decode, report);
        // A row's number is known only to a reader of all rows.
        scanned.map_err(|fault| if stride > 1 { fault.unplaced() } else { fault })
    }
}

pub(in crate::read) fn read(files: Vec<RandomAccess>, options: &ReadOptions) -> Result<Reading> {
    let parts = Parts::new(files, options)?;
    let mut sink = Sink::new(options.two_sided);
    let tally = parts.scan(&mut sink, [0, 1], options)?;
    Ok(parts.columns.reading("Parquet", sink, tally))
}
