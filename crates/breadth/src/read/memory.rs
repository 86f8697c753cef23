//! Graphs whose edges are in memory already.

use std::sync::Arc;

use breadth_core::graph::{Edge, Graph};

use super::fault::Result;
use super::sink::Sink;
use crate::name::plain_number;
use crate::names::{Interner, Names};
use crate::{Error, Network};

impl Network {
    /// A graph whose vertices are named by their numbers.
    ///
    /// ```
    /// let graph = breadth::graph::Graph::undirected(3, [[0, 1], [1, 2]]);
    /// let network = breadth::Network::numbered(graph).renamed(&["ash", "birch", "cedar"]);
    /// let world = breadth::World::from(network.expect("the names differ"));
    /// assert_eq!(world.distance("ash", "cedar", &Default::default())?, Some(2));
    /// # Ok::<(), breadth::Error>(())
    /// ```
    pub fn numbered(graph: Graph) -> Self {
        let names = Names::Numbers((0..graph.vertex_count() as u32).collect());
        Self::in_memory(Arc::new(graph), names)
    }

    /// The graph of `edges`, whose ends are names. Only the numbers that occur are vertices.
    pub fn of_numbers(edges: Vec<Edge>, directed: bool) -> Result<Self, Error> {
        Self::of_sink(Ok(Sink::of_numbers(edges)), directed)
    }

    /// The graph of two columns of integers or text.
    #[cfg(feature = "parquet")]
    pub fn of_arrow(ends: &[[arrow_array::ArrayRef; 2]], directed: bool) -> Result<Self, Error> {
        Self::of_sink(super::arrow::sink_of(ends), directed)
    }

    /// The same graph with other names in vertex order, if there is one for each and none repeats.
    pub fn renamed(&self, names: &[impl AsRef<str>]) -> Option<Self> {
        let texts = || names.iter().map(AsRef::as_ref);
        let numbers: Option<Vec<_>> = texts().map(|name| plain_number(name.as_bytes())).collect();
        let names = match numbers.filter(|numbers| numbers.is_sorted_by(|a, b| a < b)) {
            Some(numbers) => Names::Numbers(numbers),
            None => Names::Texts(Interner::of_distinct(texts().collect()).ok()?),
        };
        (names.len() == self.names.len()).then(|| Self::in_memory(self.graph.clone(), names))
    }

    pub(super) fn of_sink(sink: Result<Sink>, directed: bool) -> Result<Self, Error> {
        let built = sink.and_then(|sink| sink.finish(directed, false));
        let (graph, names) = built.map_err(|fault| fault.in_file("the edges"))?;
        Ok(Self::in_memory(Arc::new(graph), names))
    }

    fn in_memory(graph: Arc<Graph>, names: Names) -> Self {
        let provenance = "(as given)".to_owned();
        Self {
            graph,
            names,
            provenance,
            header: Vec::new(),
            direction_declared: true,
            is_mixed: false,
            integers: None,
        }
    }
}
