//! Writes the summary of a world: one row, one object, or on a terminal one line a figure.

use std::io;

use super::{Cell, Format, Kind, Output, table::Table};
use crate::{Name, Stats};

impl Output<'_> {
    /// Writes `stats`. Its histogram becomes columns `pairs_at_1`, ..., and in JSON an array of
    /// objects with a `distance` and a `count`.
    pub fn stats(&mut self, stats: &Stats) -> io::Result<()> {
        let count = |name, count| (name, Kind::Count, Cell::Count(count));
        let flag = |name, flag| (name, Kind::Flag, Cell::Flag(flag));
        let mut figures = vec![
            count("vertices", stats.vertices),
            count("edges", stats.edges),
            flag("directed", stats.directed),
            count("components", stats.components),
            count("largest_component", stats.largest_component),
            flag("bipartite", stats.bipartite),
        ];
        figures.extend(stats.diameter.map(|diameter| count("diameter", diameter.into())));
        figures.extend(stats.histogram.as_ref().map(|_| {
            ("mean_distance", Kind::Real, stats.mean_distance().map_or(Cell::Empty, Cell::Real))
        }));
        let histogram = stats.histogram.as_deref().unwrap_or_default();
        match self.format {
            Format::Json => {
                let mut text = Vec::new();
                for (name, _, cell) in figures {
                    text.extend(
                        format!("{}\"{name}\":", if text.is_empty() { '{' } else { ',' }).bytes(),
                    );
                    cell.write(Format::Json, &mut text);
                }
                let rows: Vec<_> = (1..)
                    .zip(histogram)
                    .map(|(distance, count)| {
                        format!("{{\"distance\":{distance},\"count\":{count}}}")
                    })
                    .collect();
                text.extend(
                    stats
                        .histogram
                        .iter()
                        .flat_map(|_| format!(",\"histogram\":[{}]", rows.join(",")).into_bytes()),
                );
                self.bytes.write_all(&[&text[..], b"}\n"].concat())
            }
            Format::Aligned => {
                let mut table =
                    Table::new(self, &[("figure", Kind::Name), ("value", Kind::Name)], false)?;
                table.rows(figures.len(), |at| {
                    Some([Cell::Name(Name::Text(figures[at].0)), figures[at].2])
                })?;
                table.finish()?;
                if histogram.is_empty() {
                    Ok(())
                } else {
                    writeln!(self.bytes).and_then(|()| self.counts(1, histogram))
                }
            }
            _ => {
                let headings: Vec<_> =
                    (1..=histogram.len()).map(|distance| format!("pairs_at_{distance}")).collect();
                figures.extend(
                    headings.iter().zip(histogram).map(|(heading, &pairs)| count(heading, pairs)),
                );
                let mut table = self.table(
                    &figures.iter().map(|&(name, kind, _)| (name, kind)).collect::<Vec<_>>(),
                )?;
                table.rows(1, |_| Some(figures.iter().map(|&(.., cell)| cell)))?;
                table.finish()
            }
        }
    }
}
