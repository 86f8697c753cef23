//! Writes a table as Parquet. Names are strings, counts are signed integers, and empty is null.

use std::io::{self, Write};
use std::sync::Arc;

use arrow_array::builder::{BooleanBuilder, Float64Builder, Int64Builder, StringBuilder};
use arrow_array::{ArrayRef, RecordBatch};
use arrow_schema::{DataType, Field, Schema};
use parquet::arrow::ArrowWriter;
use parquet::basic::Compression;
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use rayon::prelude::*;

use super::cell::{Cell, Kind};

const CELLS_PER_TASK: usize = 1 << 16;
/// The writer holds a row group in memory until it is full.
const CELLS_PER_GROUP: usize = 1 << 22;
/// Each column of each group has its own metadata, which would swamp a very wide table.
const LEAST_ROWS_PER_GROUP: usize = 256;
/// The tasks of each thread in a round, whose batches are all in memory at once.
const TASKS_PER_THREAD: usize = 8;

pub(crate) struct Parquet {
    /// Its bytes are handed on after each round.
    writer: ArrowWriter<Vec<u8>>,
    schema: Arc<Schema>,
    kinds: Vec<Kind>,
}

enum Column {
    Texts(StringBuilder),
    Counts(Int64Builder),
    Reals(Float64Builder),
    Flags(BooleanBuilder),
}

impl Parquet {
    pub(super) fn new(columns: &[(&str, Kind)]) -> io::Result<Self> {
        let field = |&(name, kind): &(&str, Kind)| match kind {
            Kind::Name => Field::new(name, DataType::Utf8, true),
            Kind::Count => Field::new(name, DataType::Int64, true),
            Kind::Flag => Field::new(name, DataType::Boolean, true),
            Kind::Real => Field::new(name, DataType::Float64, true),
        };
        let schema = Arc::new(Schema::new(columns.iter().map(field).collect::<Vec<_>>()));
        let mut settings = WriterProperties::builder()
            .set_compression(Compression::SNAPPY)
            .set_statistics_enabled(EnabledStatistics::Chunk);
        for (name, _) in columns.iter().filter(|(_, kind)| *kind == Kind::Name) {
            settings = settings.set_column_dictionary_enabled((*name).into(), false);
        }
        let group_rows = CELLS_PER_GROUP.div_ceil(columns.len()).max(LEAST_ROWS_PER_GROUP);
        let settings = settings.set_max_row_group_row_count(Some(group_rows));
        let writer = ArrowWriter::try_new(Vec::new(), schema.clone(), Some(settings.build()))?;
        Ok(Self { writer, schema, kinds: columns.iter().map(|&(_, kind)| kind).collect() })
    }

    pub(super) fn rows<'w, R: IntoIterator<Item = Cell<'w>>>(
        &mut self,
        out: &mut dyn Write,
        count: usize,
        row: impl Fn(usize) -> Option<R> + Sync,
    ) -> io::Result<()> {
        let task_rows = CELLS_PER_TASK.div_ceil(self.kinds.len());
        let first_rows: Vec<_> = (0..count).step_by(task_rows).collect();
        let schema = &self.schema;
        let kinds = &self.kinds;
        let batch = |&first: &usize| {
            let rows = (first..count.min(first + task_rows)).filter_map(&row);
            RecordBatch::try_new(schema.clone(), arrays(kinds, rows))
        };
        for round in first_rows.chunks(TASKS_PER_THREAD * rayon::current_num_threads()) {
            for batch in round.par_iter().map(batch).collect::<Vec<_>>() {
                self.writer.write(&batch.map_err(io::Error::other)?)?;
            }
            out.write_all(&std::mem::take(self.writer.inner_mut()))?;
        }
        Ok(())
    }

    pub(super) fn finish(self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(&self.writer.into_inner()?)
    }
}

fn arrays<'w>(
    kinds: &[Kind],
    rows: impl Iterator<Item = impl IntoIterator<Item = Cell<'w>>>,
) -> Vec<ArrayRef> {
    let start = |kind: &Kind| match kind {
        Kind::Name => Column::Texts(StringBuilder::with_capacity(0, 0)),
        Kind::Count => Column::Counts(Int64Builder::with_capacity(0)),
        Kind::Flag => Column::Flags(BooleanBuilder::with_capacity(0)),
        Kind::Real => Column::Reals(Float64Builder::with_capacity(0)),
    };
    let mut columns: Vec<_> = kinds.iter().map(start).collect();
    let mut text = Vec::new();
    for row in rows {
        for pair in columns.iter_mut().zip(row.into_iter().chain(std::iter::repeat(Cell::Empty))) {
            match pair {
                (Column::Texts(texts), Cell::Name(name)) => {
                    text.clear();
                    name.write(&mut text);
                    texts.append_value(str::from_utf8(&text).expect("a name is text"));
                }
                (Column::Counts(counts), Cell::Count(count)) => {
                    counts.append_option(i64::try_from(count).ok())
                }
                (Column::Texts(texts), Cell::Path(path)) => {
                    texts.append_value(super::cell::path_text(path))
                }
                (Column::Reals(reals), Cell::Real(real)) => reals.append_value(real),
                (Column::Flags(flags), cell) => {
                    flags.append_value(matches!(cell, Cell::Flag(true)))
                }
                (Column::Texts(texts), _) => texts.append_null(),
                (Column::Counts(counts), _) => counts.append_null(),
                (Column::Reals(reals), _) => reals.append_null(),
            }
        }
    }
    let finish = |column| match column {
        Column::Texts(mut texts) => Arc::new(texts.finish()) as ArrayRef,
        Column::Counts(mut counts) => Arc::new(counts.finish()),
        Column::Flags(mut flags) => Arc::new(flags.finish()),
        Column::Reals(mut reals) => Arc::new(reals.finish()),
    };
    columns.into_iter().map(finish).collect()
}
