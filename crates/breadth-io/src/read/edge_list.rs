//! Edges that come from memory, and not from a file.

use breadth_core::graph::Edge;

use super::batch::Batch;
use super::content::{EdgeList, Orientation};
use super::fault::{ReadError, Result};
use super::scan::Absorb;
use super::sink::Sink;

/// What messages call them.
const NAME: &str = "the edges";

impl EdgeList {
    /// The ends of `edges` are names. Only the numbers that occur are vertices.
    pub fn of_numbers(edges: Vec<Edge>, directed: bool) -> Result<Self, ReadError> {
        Self::of_sink(Sink::of_numbers(edges), directed)
    }

    /// The edges in pairs of columns, which hold integers or text.
    #[cfg(feature = "parquet")]
    pub fn of_arrow(
        ends: &[[arrow_array::ArrayRef; 2]],
        directed: bool,
    ) -> Result<Self, ReadError> {
        Self::of_sink(super::arrow::sink_of(ends).map_err(|fault| fault.in_file(NAME))?, directed)
    }

    fn of_sink(sink: Sink, directed: bool) -> Result<Self, ReadError> {
        let (edges, names) = sink.into_parts().map_err(|fault| fault.in_file(NAME))?;
        Ok(Self {
            edges,
            names,
            orientation: Orientation::of(Some(directed)),
            provenance: "(as given)".to_owned(),
            header: Vec::new(),
        })
    }
}

/// Gathers edges batch by batch, and numbers their ends.
///
/// ```
/// let mut builder = breadth_io::read::EdgeListBuilder::default();
/// builder.add(|batch| batch.push("30", "10"))?;
/// assert_eq!(builder.finish(true)?.edges, [[1, 0]]);
/// # Ok::<(), breadth_io::read::ReadError>(())
/// ```
#[derive(Default)]
pub struct EdgeListBuilder {
    sink: Sink,
    batch: Batch,
}

impl EdgeListBuilder {
    /// Adds the edges that `fill` pushes, and returns what it returns.
    pub fn add<T>(&mut self, fill: impl FnOnce(&mut Batch) -> T) -> Result<T, ReadError> {
        self.sink.reset(&mut self.batch);
        let filled = fill(&mut self.batch);
        self.sink.resolve(&mut self.batch);
        self.sink.absorb(&mut self.batch).map_err(|fault| fault.in_file(NAME))?;
        Ok(filled)
    }

    /// All that was added.
    pub fn finish(self, directed: bool) -> Result<EdgeList, ReadError> {
        EdgeList::of_sink(self.sink, directed)
    }
}

impl std::fmt::Debug for EdgeListBuilder {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("EdgeListBuilder").field("edges", &self.sink.len()).finish_non_exhaustive()
    }
}
