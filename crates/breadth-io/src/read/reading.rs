//! What a reader made of a graph file, and the list of edges that follows from it.

use super::content::{EdgeList, Orientation};
use super::fault::{Fault, Result};
use super::options::ReadOptions;
use super::scan::Tally;
use super::sink::Sink;
use crate::message::counted;

#[derive(Default)]
pub(super) struct Reading {
    pub(super) sink: Sink,
    /// Whether the file calls its edges one-way, and what in it does.
    pub(super) directed: Option<(bool, &'static str)>,
    /// Phrases for the summary.
    pub(super) notes: Vec<String>,
    pub(super) tally: Tally,
    /// The cells of a row that was taken for a header.
    pub(super) header: Vec<String>,
}

impl Reading {
    /// The reading of a file in the format called `kind`.
    pub(super) fn new(
        kind: &str,
        sink: Sink,
        directed: Option<(bool, &'static str)>,
        tally: Tally,
    ) -> Self {
        Self { sink, directed, notes: vec![kind.to_owned()], tally, header: Vec::new() }
    }

    /// Settles the direction, and words the summary.
    pub(super) fn conclude(self, options: &ReadOptions) -> Result<EdgeList> {
        let Self { mut sink, directed: declared, mut notes, tally, header } = self;
        let (directed, reason) = match (options.directed, declared) {
            (Some(directed), _) => (Some(directed), "as asked".to_owned()),
            _ if options.two_sided => (declared.map(|_| false), "two-sided".to_owned()),
            (None, Some((directed, source))) => (Some(directed), format!("by {source}")),
            (None, None) => (None, "no direction declared".to_owned()),
        };
        let mut orientation = Orientation::of(directed);
        if orientation.is_directed() && options.directed.is_none() && sink.reverse_two_way() {
            orientation = Orientation::Mixed;
        }
        let (edges, names) = sink.into_parts()?;
        if names.is_empty() {
            return Err(Fault::empty());
        }
        if tally.passed_over > 0 {
            notes.push(format!("{} passed over", counted(tally.passed_over, "line", "lines")));
        }
        if tally.bad_rows > 0 {
            notes.push(format!("{} skipped", counted(tally.bad_rows, "bad row", "bad rows")));
        }
        let provenance = format!("({reason}), {}", notes.join(", "));
        Ok(EdgeList { edges, names, orientation, provenance, header })
    }
}

/// Checks the number of things in a file against its header, which is on `line`.
pub(super) fn check_count(
    line: u64,
    promised: u64,
    found: u64,
    [one, many]: [&str; 2],
) -> Result<()> {
    if promised == found {
        return Ok(());
    }
    let cut = if found < promised { ", so it may be cut off" } else { "" };
    Err(Fault::at(
        line,
        format!(
            "the header promises {}, but the file has {found}{cut}",
            counted(promised, one, many)
        ),
    ))
}
