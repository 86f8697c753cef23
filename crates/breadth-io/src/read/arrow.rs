//! Edges in Arrow record batches, which Parquet files and data frames both give.

use std::fmt::NumBuffer;

use arrow_array::cast::AsArray;
use arrow_array::types::{Float64Type, Int64Type, UInt32Type};
use arrow_array::{Array, ArrayRef, RecordBatch};
use arrow_cast::display::{ArrayFormatter, FormatOptions};
use arrow_cast::{CastOptions, cast, cast_with_options};
use arrow_schema::DataType;
use breadth_core::graph::Vertex;
use breadth_core::memory::reserve;
use foldhash::HashMap;
use rayon::prelude::*;

use super::ReadOptions;
use super::fault::{Fault, Result, skip_bad_rows};
use super::input::check_name;
use super::reading::Reading;
use super::scan::{Absorb, Tally};
use super::sink::{Batch, Sink};
use super::table::{self, edge_type};
use crate::message::quoted;
use crate::names::{Interner, Texts};
use crate::remedy::{Remedy, Setting};

/// The names of the columns that matter.
pub(super) struct Columns {
    pub(super) ends: [String; 2],
    /// Gephi's `Type`.
    pub(super) kind: Option<String>,
    skip_bad_rows: bool,
}

impl Columns {
    /// Applies the rules of edge tables to the first rows.
    pub(super) fn choose(first_rows: &RecordBatch, options: &ReadOptions) -> Result<Self> {
        let names: Vec<_> =
            first_rows.schema().fields().iter().map(|field| field.name().clone()).collect();
        // pandas stores an index under such a name.
        let header: Vec<_> = names
            .iter()
            .map(
                |name| {
                    if name.starts_with("__index_level_") { String::new() } else { name.clone() }
                },
            )
            .collect();
        let style = FormatOptions::new();
        let cell = |column: &ArrayRef, row| match column.data_type() {
            kind if kind.is_temporal() => "2000-01-01".to_owned(),
            kind if kind.is_nested() => "{}".to_owned(),
            _ => ArrayFormatter::try_new(column, &style)
                .map_or(String::new(), |cells| cells.value(row).to_string()),
        };
        let rows = (0..first_rows.num_rows().min(1000))
            .map(|row| first_rows.columns().iter().map(|column| cell(column, row)).collect());
        let (ends, kind) = table::columns_of(&header, rows, options)?;
        let ends = ends.map(|end| names[end].clone());
        if ends.iter().any(|end| names.iter().filter(|name| *name == end).count() > 1) {
            return Err(Fault::whole("two columns have the name of an end"));
        }
        Ok(Self {
            ends,
            kind: kind.map(|at| names[at].clone()),
            skip_bad_rows: options.skip_bad_rows,
        })
    }

    pub(super) fn used(&self) -> impl Iterator<Item = &String> {
        self.ends.iter().chain(&self.kind)
    }

    /// Adds the edges of `rows` to `batch`. The tally counts rows as lines.
    pub(super) fn push(
        &self,
        rows: &RecordBatch,
        batch: &mut Batch,
        tally: &mut Tally,
    ) -> Result<()> {
        let column = |name: &String| {
            rows.column_by_name(name)
                .ok_or_else(|| Fault::whole(format!("the column {} is missing", quoted(name))))
        };
        let (from, to) = (column(&self.ends[0])?, column(&self.ends[1])?);
        if let (None, Some(edges), Some(from), Some(to)) =
            (&self.kind, batch.numbers(), plain_numbers(from), plain_numbers(to))
        {
            let [from, to] = [&from, &to].map(|ends| ends.as_primitive::<UInt32Type>().values());
            edges.extend(from.iter().zip(to).map(|(&from, &to)| [from, to]));
            tally.lines += rows.num_rows() as u64;
            return Ok(());
        }
        let (from, to, kinds) = (
            texts(from)?,
            texts(to)?,
            self.kind.as_ref().map(|name| texts(column(name)?)).transpose()?,
        );
        for (row, ends) in from.as_string_view().iter().zip(to.as_string_view()).enumerate() {
            tally.lines += 1;
            let flaw = match ends {
                (Some(from), Some(to)) if !from.is_empty() && !to.is_empty() => {
                    check_name(from).and(check_name(to)).map(|_| batch.push(from, to)).err()
                }
                _ => Some("has a null or empty end".into()),
            };
            match (flaw, &kinds) {
                (Some(_), _) if self.skip_bad_rows => tally.bad_rows += 1,
                (Some(flaw), _) => {
                    return Err(Fault::at(
                        tally.lines,
                        flaw.about("this row").with(skip_bad_rows()),
                    ));
                }
                (None, Some(kinds))
                    if edge_type(kinds.as_string_view().value(row).as_bytes()) == Some(false) =>
                {
                    batch.mark_two_way()
                }
                _ => {}
            }
        }
        Ok(())
    }

    pub(super) fn reading(&self, kind: &str, sink: Sink, tally: Tally) -> Reading {
        let directed = self.kind.as_ref().map(|_| (sink.one_way() > 0, "its Type column"));
        let kind =
            format!("{kind}, columns {} and {}", quoted(&self.ends[0]), quoted(&self.ends[1]));
        Reading::new(&kind, sink, directed, tally)
    }
}

/// A sink with the edges of pairs of columns, which must hold integers or text.
pub(super) fn sink_of(ends: &[[ArrayRef; 2]]) -> Result<Sink> {
    const TASK_ROWS: usize = 1 << 15;
    if ends.iter().flatten().any(|column| column.data_type().is_floating()) {
        return Err(Fault::whole("a float cannot name a vertex; convert the ends to integers"));
    }
    let is_narrow =
        |column: &ArrayRef| plain_numbers(&column.slice(0, column.len().min(TASK_ROWS))).is_some();
    if !ends.iter().flatten().all(is_narrow)
        && let Some(sink) = sink_of_wide_integers(ends)
    {
        return Ok(sink);
    }
    let names = ["from", "to"];
    let columns = Columns { ends: names.map(str::to_owned), kind: None, skip_bad_rows: false };
    let tasks = ends
        .iter()
        .flat_map(|pair| (0..pair[0].len()).step_by(TASK_ROWS).map(move |first| (pair, first)));
    let fill = |&(pair, first): &(&[ArrayRef; 2], usize), batch: &mut Batch| {
        let slices =
            pair.iter().map(|column| column.slice(first, TASK_ROWS.min(column.len() - first)));
        let rows = RecordBatch::try_from_iter(names.into_iter().zip(slices));
        let mut tally = Tally::default();
        columns
            .push(&rows.map_err(|error| Fault::whole(error.to_string()))?, batch, &mut tally)
            .map(|()| tally)
    };
    let mut sink = Sink::default();
    let in_words = |fault: Fault| fault.by_row().without_advice();
    in_rounds(&tasks.collect::<Vec<_>>(), &mut sink, fill, |_| Ok(())).map_err(in_words)?;
    Ok(sink)
}

/// Numbers the ends as integers if 64 bits hold them all, which spares writing each out as text.
fn sink_of_wide_integers(ends: &[[ArrayRef; 2]]) -> Option<Sink> {
    let (mut numbers, mut texts, mut edges) = (HashMap::default(), Texts::default(), Vec::new());
    for pair in ends {
        let (from, to) =
            (exactly(&pair[0], &DataType::Int64)?, exactly(&pair[1], &DataType::Int64)?);
        let [from, to] = [&from, &to].map(|ends| ends.as_primitive::<Int64Type>().values());
        let mut number = |id: i64| {
            *numbers.entry(id).or_insert_with(|| {
                texts.push("", id.format_into(&mut NumBuffer::new()));
                (texts.len() - 1) as Vertex
            })
        };
        reserve(&mut edges, from.len());
        edges.extend(from.iter().zip(to).map(|(&from, &to)| [number(from), number(to)]));
    }
    Some(Sink::of_named(Interner::of_distinct(texts).ok()?, edges))
}

/// Has `fill` turn each task into a batch, on all threads, and feeds those to `sink` in order.
/// `report` is told how many are done.
pub(super) fn in_rounds<T: Sync>(
    tasks: &[T],
    sink: &mut impl Absorb,
    fill: impl Fn(&T, &mut Batch) -> Result<Tally> + Sync,
    report: impl Fn(usize) -> Result<()>,
) -> Result<Tally> {
    let (mut tally, mut done) = (Tally::default(), 0);
    let mut batches: Vec<_> = (0..rayon::current_num_threads()).map(|_| Batch::default()).collect();
    for round in tasks.chunks(batches.len()) {
        let work = |(task, batch): (&T, &mut Batch)| {
            sink.reset(batch);
            fill(task, batch).inspect(|_| sink.resolve(batch))
        };
        let outcomes: Vec<_> = round.par_iter().zip(&mut batches).map(work).collect();
        for (outcome, batch) in outcomes.into_iter().zip(&mut batches) {
            tally += outcome.map_err(|fault| fault.after(tally.lines))?;
            sink.absorb(batch)?;
        }
        done += round.len();
        report(done)?;
    }
    Ok(tally)
}

/// The column as `u32`, if all of it is such numbers.
fn plain_numbers(column: &ArrayRef) -> Option<ArrayRef> {
    exactly(column, &DataType::UInt32)
}

/// The column as integers of `kind`, if it holds integers that all fit.
fn exactly(column: &ArrayRef, kind: &DataType) -> Option<ArrayRef> {
    let exact = CastOptions { safe: false, ..CastOptions::default() };
    (column.data_type().is_integer() && column.null_count() == 0)
        .then(|| cast_with_options(column, kind, &exact).ok())?
}

/// The column as text. Floats must be whole numbers that they hold exactly, as where pandas has
/// met a gap in a column of integers.
fn texts(column: &ArrayRef) -> Result<ArrayRef> {
    const EXACT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;
    let kind = column.data_type();
    let unfit = || {
        Fault::whole(format!("a column of {kind} cannot name vertices"))
            .with(Remedy::give_when("to choose others", [Setting::Columns]))
    };
    let mut column = column.clone();
    if column.data_type().is_floating() {
        let exact = if column.data_type() == &DataType::Float64 {
            EXACT
        } else {
            (1 << f32::MANTISSA_DIGITS) as f64
        };
        column = cast(&column, &DataType::Float64).map_err(|_| unfit())?;
        if column
            .as_primitive::<Float64Type>()
            .iter()
            .flatten()
            .any(|value| !value.is_nan() && (value.fract() != 0.0 || value.abs() >= exact))
        {
            return Err(unfit());
        }
        column = cast(&column, &DataType::Int64).map_err(|_| unfit())?;
    } else if column.data_type().is_nested() {
        return Err(unfit());
    }
    cast_with_options(
        &column,
        &DataType::Utf8View,
        &CastOptions { safe: false, ..CastOptions::default() },
    )
    .map_err(|_| unfit())
}
