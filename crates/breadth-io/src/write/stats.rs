//! Writes named figures: one row, one object, or on a terminal one line a figure.

use std::io;

use super::cell::{Cell, Kind};
use super::format::Format;
use super::output::Output;
use crate::name::Name;

/// One figure of a summary.
#[derive(Clone, Copy, Debug)]
pub struct Figure<'f> {
    /// Its heading.
    pub name: &'f str,
    /// What it is, also if it has no value.
    pub kind: Kind,
    /// Its value.
    pub value: Cell<'f>,
}

impl<'f> Figure<'f> {
    /// A whole number.
    pub fn count(name: &'f str, count: u64) -> Self {
        Self { name, kind: Kind::Count, value: Cell::Count(count) }
    }

    /// Yes or no.
    pub fn flag(name: &'f str, flag: bool) -> Self {
        Self { name, kind: Kind::Flag, value: Cell::Flag(flag) }
    }

    /// A measure, if there is one.
    pub fn real(name: &'f str, real: Option<f64>) -> Self {
        Self { name, kind: Kind::Real, value: real.map_or(Cell::Empty, Cell::Real) }
    }
}

impl Output<'_> {
    /// Writes `figures`. A `histogram` has the number of pairs at each distance from 1 up. It becomes
    /// columns `pairs_at_1`, ..., and in JSON an array of objects with a `distance` and a `count`.
    pub fn figures(&mut self, figures: &[Figure], histogram: Option<&[u64]>) -> io::Result<()> {
        match self.destination.format {
            Format::Json => self.figures_as_object(figures, histogram),
            Format::Aligned => self.figures_as_lines(figures, histogram.unwrap_or_default()),
            _ => self.figures_as_row(figures, histogram.unwrap_or_default()),
        }
    }

    fn figures_as_object(
        &mut self,
        figures: &[Figure],
        histogram: Option<&[u64]>,
    ) -> io::Result<()> {
        let mut text = Vec::new();
        for figure in figures {
            let opening = if text.is_empty() { '{' } else { ',' };
            text.extend(format!("{opening}\"{}\":", figure.name).bytes());
            figure.value.write(Format::Json, &mut text);
        }
        if let Some(histogram) = histogram {
            let row = |(distance, count)| format!("{{\"distance\":{distance},\"count\":{count}}}");
            let rows: Vec<_> = (1..).zip(histogram).map(row).collect();
            text.extend(format!(",\"histogram\":[{}]", rows.join(",")).bytes());
        }
        text.extend(b"}\n");
        self.destination.bytes.write_all(&text)
    }

    fn figures_as_lines(&mut self, figures: &[Figure], histogram: &[u64]) -> io::Result<()> {
        let mut table = self.headless_table(&[("figure", Kind::Name), ("value", Kind::Name)])?;
        table.rows(figures.len(), |at| {
            Some([Cell::Name(Name::Text(figures[at].name)), figures[at].value])
        })?;
        table.finish()?;
        if !histogram.is_empty() {
            writeln!(self.destination.bytes)?;
            self.counts(1, histogram)?;
        }
        Ok(())
    }

    fn figures_as_row(&mut self, figures: &[Figure], histogram: &[u64]) -> io::Result<()> {
        let headings: Vec<_> =
            (1..=histogram.len()).map(|distance| format!("pairs_at_{distance}")).collect();
        let pairs =
            headings.iter().zip(histogram).map(|(heading, &pairs)| Figure::count(heading, pairs));
        let figures: Vec<_> = figures.iter().copied().chain(pairs).collect();
        let columns: Vec<_> = figures.iter().map(|figure| (figure.name, figure.kind)).collect();
        let mut table = self.table(&columns)?;
        table.rows(1, |_| Some(figures.iter().map(|figure| figure.value)))?;
        table.finish()
    }
}
