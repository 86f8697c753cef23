//! The rules that need all of a table's rows.

use breadth_core::graph::Edge;

use super::Plan;
use crate::message::{counted, quoted};
use crate::read::fault::{Fault, Result};
use crate::read::reading::Reading;
use crate::read::scan::Tally;
use crate::read::sink::Sink;
use crate::read::{InputFormat, ReadOptions};
use crate::remedy::{Remedy, Setting};

/// What those rules need to know of the edges.
#[derive(Clone, Copy)]
pub(in crate::read) struct Totals {
    pub(in crate::read) rows: u64,
    /// The largest end below the first row, as long as all are plain numbers.
    pub(in crate::read) largest: Option<u64>,
}

impl Totals {
    /// Counts more rows, which are `numbers` unless some are text. `is_top` says that the file
    /// starts with them.
    pub(in crate::read) fn add(&mut self, rows: usize, numbers: Option<&[Edge]>, is_top: bool) {
        let largest = |(so_far, edges): (u64, &[Edge])| {
            let below = edges.get(usize::from(is_top)..).unwrap_or_default();
            so_far.max(below.as_flattened().iter().copied().fold(0, u32::max).into())
        };
        *self =
            Self { rows: self.rows + rows as u64, largest: self.largest.zip(numbers).map(largest) };
    }
}

impl Plan {
    /// Applies the rules, and describes what was read.
    pub(super) fn conclude(
        mut self,
        mut sink: Sink,
        tally: Tally,
        options: &ReadOptions,
    ) -> Result<Reading> {
        if let Some([from, to]) =
            self.doubtful_header().filter(|ends| ends.iter().any(|end| sink.knows(end)))
        {
            sink.prepend(&from, &to)?;
            self.header.clear();
        }
        let mut totals = Totals { rows: 0, largest: Some(0) };
        totals.add(
            sink.len(),
            sink.numbers().filter(|_| self.may_be_judged(sink.len() as u64, options)),
            true,
        );
        if let Some((counts, line)) =
            self.counts.filter(|_| options.format == Some(InputFormat::Judge))
        {
            declare_judged(&mut sink, counts, line)?;
        }
        let [from, to] =
            self.shape.ends.map(|end| self.header.get(end).map_or((end + 1).to_string(), quoted));
        let header = if self.header.is_empty() { "no header" } else { "a header" };
        let mut notes = vec![header.to_owned(), format!("columns {from} and {to}")];
        notes.extend(self.check(totals, tally, options)?);
        let typed = self.shape.type_column.map(|_| (sink.one_way() > 0, "its Type column"));
        Ok(Reading {
            sink,
            directed: typed.or(self.preamble.directed),
            notes,
            tally,
            header: self.header,
        })
    }

    /// Whether the first of `rows` counts the others, and nobody has said what it is.
    fn may_be_judged(&self, rows: u64, options: &ReadOptions) -> bool {
        let is_open = options.header.is_none() && options.format.is_none();
        is_open && self.counts.is_some_and(|([_, m], _)| m > 0 && m == rows.saturating_sub(1))
    }

    /// Refuses a table that can be read in two ways or is cut off. It may have a note on a shortfall.
    pub(in crate::read) fn check(
        &self,
        totals: Totals,
        tally: Tally,
        options: &ReadOptions,
    ) -> Result<Option<String>> {
        if let Some(([n, m], line)) =
            self.counts.filter(|_| self.may_be_judged(totals.rows, options))
            && totals.largest.is_some_and(|largest| largest <= n)
        {
            let readings = [InputFormat::Judge.setting(), Setting::Header(false)];
            let cause = format!("\"{n} {m}\" may be a judge's counts or an edge");
            return Err(Fault::at(line, cause).with(Remedy::give(readings)));
        }
        let promised =
            self.preamble.rows.filter(|&promised| promised > totals.rows + tally.bad_rows);
        let Some(promised) = promised else { return Ok(None) };
        let shortfall = format!(
            "{} of the {promised} that its comment promises",
            counted(totals.rows, "row", "rows")
        );
        if tally.ends_abruptly && !options.skip_bad_rows {
            return Err(Fault::at(
                tally.lines,
                format!("the file is cut off: it stops after {shortfall}"),
            ));
        }
        Ok(Some(format!("only {shortfall}")))
    }
}

/// Checks a judge's edges against its counts, and adds the vertices that no edge mentions.
/// They run from 1 to `n`, or from 0 to `n - 1` if an edge mentions 0.
fn declare_judged(sink: &mut Sink, [n, m]: [u64; 2], line: u64) -> Result<()> {
    Sink::of_numbered(n).map_err(|fault| fault.placed(line))?;
    if sink.len() as u64 != m {
        return Err(Fault::at(
            line,
            format!("this line promises {m} edges, but {} follow", sink.len()),
        ));
    }
    let Some(ends) = sink.numbers().map(<[_]>::as_flattened) else { return Ok(()) };
    if let Some(beyond) = ends.iter().find(|&&end| u64::from(end) > n) {
        return Err(Fault::at(
            line,
            format!("this line promises {n} vertices, but an edge mentions {beyond}"),
        ));
    }
    let first = u32::from(!ends.contains(&0));
    sink.add(|batch| {
        (first..first + n as u32).for_each(|vertex| batch.push_numbers(vertex, vertex))
    })
}
