//! The rules that need all of a table's rows.

use breadth_core::graph::Edge;

use super::plan::{Counts, Plan};
use crate::message::{counted, quoted};
use crate::read::fault::{Fault, Result};
use crate::read::format::InputFormat;
use crate::read::options::ReadOptions;
use crate::read::reading::Reading;
use crate::read::scan::Tally;
use crate::read::sink::Sink;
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
        self.rows += rows as u64;
        let (Some(so_far), Some(edges)) = (self.largest, numbers) else {
            self.largest = None;
            return;
        };
        let below_first = edges.get(usize::from(is_top)..).unwrap_or_default();
        let largest = below_first.as_flattened().iter().copied().fold(0, u32::max);
        self.largest = Some(so_far.max(largest.into()));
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
        if let Some([from, to]) = self.doubtful_header()
            && (sink.knows(&from) || sink.knows(&to))
        {
            sink.prepend(&from, &to)?;
            self.header.clear();
        }
        let mut totals = Totals { rows: 0, largest: Some(0) };
        // Finding the largest end takes a pass over the edges, which only a possible judge's input needs.
        let may_be_judged = self.doubtful_counts(sink.len() as u64, options).is_some();
        let numbers = if may_be_judged { sink.numbers() } else { None };
        totals.add(sink.len(), numbers, true);
        if let Some(counts) = self.counts
            && options.format == Some(InputFormat::Judge)
        {
            declare_judged(&mut sink, counts)?;
        }
        let [from, to] =
            self.shape.ends.map(|end| self.header.get(end).map_or((end + 1).to_string(), quoted));
        let header = if self.header.is_empty() { "no header" } else { "a header" };
        let mut notes = vec![header.to_owned(), format!("columns {from} and {to}")];
        if let Some(shortfall) = self.check(totals, tally, options)? {
            notes.push(shortfall);
        }
        let typed = self.shape.type_column.map(|_| (sink.one_way() > 0, "its Type column"));
        Ok(Reading {
            sink,
            directed: typed.or(self.preamble.directed),
            notes,
            tally,
            header: self.header,
        })
    }

    /// The first of `rows`, if it counts the others and nobody has said what it is.
    fn doubtful_counts(&self, rows: u64, options: &ReadOptions) -> Option<Counts> {
        if options.header.is_some() || options.format.is_some() {
            return None;
        }
        self.counts.filter(|counts| counts.edges > 0 && counts.edges == rows.saturating_sub(1))
    }

    /// Refuses a table that can be read in two ways or is cut off. It may have a note on a shortfall.
    pub(in crate::read) fn check(
        &self,
        totals: Totals,
        tally: Tally,
        options: &ReadOptions,
    ) -> Result<Option<String>> {
        if let Some(Counts { vertices, edges, line }) = self.doubtful_counts(totals.rows, options)
            && totals.largest.is_some_and(|largest| largest <= vertices)
        {
            let readings = [InputFormat::Judge.setting(), Setting::Header(false)];
            let cause = format!("\"{vertices} {edges}\" may be a judge's counts or an edge");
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
fn declare_judged(sink: &mut Sink, counts: Counts) -> Result<()> {
    let Counts { vertices, edges, line } = counts;
    Sink::of_numbered(vertices).map_err(|fault| fault.placed(line))?;
    if sink.len() as u64 != edges {
        return Err(Fault::at(
            line,
            format!("this line promises {edges} edges, but {} follow", sink.len()),
        ));
    }
    let Some(ends) = sink.numbers().map(<[_]>::as_flattened) else { return Ok(()) };
    if let Some(beyond) = ends.iter().find(|&&end| u64::from(end) > vertices) {
        return Err(Fault::at(
            line,
            format!("this line promises {vertices} vertices, but an edge mentions {beyond}"),
        ));
    }
    let first = u32::from(!ends.contains(&0));
    sink.add(|batch| {
        for vertex in first..first + vertices as u32 {
            batch.push_numbers(vertex, vertex);
        }
    })
}
