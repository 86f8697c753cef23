//! Edges in Arrow record batches, which Parquet files and data frames both give.

use std::fmt::NumBuffer;

use arrow_array::types::{Int64Type, UInt32Type};
use arrow_array::{Array, ArrayRef, RecordBatch};
use breadth_core::graph::Vertex;
use breadth_core::memory::reserve;
use foldhash::HashMap;
use rayon::prelude::*;

use super::arrow_column::{self, TextColumn, integers};
use super::batch::Batch;
use super::fault::{Fault, Result, skip_bad_rows};
use super::input::check_name;
use super::options::ReadOptions;
use super::reading::Reading;
use super::scan::{Absorb, Tally};
use super::sink::Sink;
use super::table::{self, edge_type};
use crate::message::quoted;
use crate::names::{Interner, Texts};
use crate::problem::Problem;
use crate::remedy::{Remedy, Setting};

/// The rows that settle which columns are the ends.
pub(super) const SAMPLE_ROWS: usize = 1000;
/// The rows of a table in memory that one thread takes at a time.
const TASK_ROWS: usize = 1 << 15;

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
        let header: Vec<_> = names.iter().map(|name| heading(name).to_owned()).collect();
        let row_count = first_rows.num_rows().min(SAMPLE_ROWS);
        let mut rows = vec![Vec::new(); row_count];
        for column in first_rows.columns() {
            for (row, cell) in rows.iter_mut().zip(arrow_column::sample(column, row_count)) {
                row.push(cell);
            }
        }
        let (ends, kind) = table::columns_of(&header, rows.into_iter(), options)?;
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
        let from = column(&self.ends[0])?;
        let to = column(&self.ends[1])?;
        if self.kind.is_none()
            && let Some(edges) = batch.numbers()
            && let Some(from) = integers::<UInt32Type>(from)
            && let Some(to) = integers::<UInt32Type>(to)
        {
            edges.extend(from.values().iter().zip(to.values()).map(|(&from, &to)| [from, to]));
            tally.lines += rows.num_rows() as u64;
            return Ok(());
        }
        let from = as_text(from)?;
        let to = as_text(to)?;
        let kinds = self.kind.as_ref().map(|name| as_text(column(name)?)).transpose()?;
        let kinds = kinds.as_ref().map(TextColumn::cells);
        for (row, (from, to)) in from.cells().into_iter().zip(to.cells()).enumerate() {
            tally.lines += 1;
            match checked_ends(from, to) {
                Ok([from, to]) => batch.push(from, to),
                Err(_) if self.skip_bad_rows => {
                    tally.bad_rows += 1;
                    continue;
                }
                Err(problem) => {
                    let problem = problem.about("this row").with(skip_bad_rows());
                    return Err(Fault::at(tally.lines, problem));
                }
            }
            if let Some(kinds) = &kinds
                && let Some(kind) = kinds[row]
                && edge_type(kind.as_bytes()) == Some(false)
            {
                batch.mark_two_way();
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

/// The heading that the column would have in a text file, where pandas gives its index none.
fn heading(column_name: &str) -> &str {
    if column_name.starts_with("__index_level_") { "" } else { column_name }
}

fn as_text(column: &ArrayRef) -> Result<TextColumn> {
    TextColumn::new(column).ok_or_else(|| {
        Fault::whole(format!("a column of {} cannot name vertices", column.data_type()))
            .with(Remedy::give_when("to choose others", [Setting::Columns]))
    })
}

/// The error says what is wrong with the row.
#[inline]
fn checked_ends<'t>(from: Option<&'t str>, to: Option<&'t str>) -> Result<[&'t str; 2], Problem> {
    let ends = [from.unwrap_or_default(), to.unwrap_or_default()];
    if ends.iter().any(|end| end.is_empty()) {
        return Err("has a null or empty end".into());
    }
    check_name(ends[0])?;
    check_name(ends[1])?;
    Ok(ends)
}

/// A sink with the edges of pairs of columns, which must hold integers or text.
pub(super) fn sink_of(ends: &[[ArrayRef; 2]]) -> Result<Sink> {
    if ends.iter().flatten().any(|column| column.data_type().is_floating()) {
        return Err(Fault::whole("a float cannot name a vertex; convert the ends to integers"));
    }
    let is_narrow = |column: &ArrayRef| {
        integers::<UInt32Type>(&column.slice(0, column.len().min(TASK_ROWS))).is_some()
    };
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
        let rows = rows.map_err(|error| Fault::whole(error.to_string()))?;
        let mut tally = Tally::default();
        columns.push(&rows, batch, &mut tally)?;
        Ok(tally)
    };
    let mut sink = Sink::default();
    let in_words = |fault: Fault| fault.by_row().without_advice();
    in_rounds(&tasks.collect::<Vec<_>>(), &mut sink, fill, |_| Ok(())).map_err(in_words)?;
    Ok(sink)
}

/// Numbers the ends as integers if 64 bits hold them all, which spares writing each out as text.
fn sink_of_wide_integers(ends: &[[ArrayRef; 2]]) -> Option<Sink> {
    let mut numbers = HashMap::default();
    let mut texts = Texts::default();
    let mut edges = Vec::new();
    for [from, to] in ends {
        let from = integers::<Int64Type>(from)?;
        let to = integers::<Int64Type>(to)?;
        let mut number = |id: i64| {
            *numbers.entry(id).or_insert_with(|| {
                texts.push("", id.format_into(&mut NumBuffer::new()));
                (texts.len() - 1) as Vertex
            })
        };
        reserve(&mut edges, from.len());
        let pairs = from.values().iter().zip(to.values());
        edges.extend(pairs.map(|(&from, &to)| [number(from), number(to)]));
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
    let mut tally = Tally::default();
    let mut done = 0;
    let mut batches: Vec<_> = (0..rayon::current_num_threads()).map(|_| Batch::default()).collect();
    for round in tasks.chunks(batches.len()) {
        let work = |(task, batch): (&T, &mut Batch)| {
            sink.reset(batch);
            let tally = fill(task, batch)?;
            sink.resolve(batch);
            Ok::<_, Fault>(tally)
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
