//! A graph whose vertices have names.

use breadth_core::Direction;
use breadth_core::graph::{Graph, Searcher, Vertex};

use crate::error::quoted;
use crate::names::Names;
use crate::{Error, Name, Query};

/// A graph that was read from a file, with the names of its vertices.
///
/// Vertices are numbered in ascending order where every name is an integer, and otherwise in order
/// of first appearance.
///
/// ```
/// let world = breadth::World::read("-", &b"10 30\n30 20\n"[..], &Default::default())?;
/// let network = world.network().expect("an edge table is a graph");
/// assert_eq!(network.vertex("30")?, 2);
/// assert_eq!(network.name(1).to_string(), "20");
/// assert_eq!(network.graph().edge_count(), 2);
/// # Ok::<(), breadth::Error>(())
/// ```
pub struct Network {
    pub(crate) graph: Graph,
    pub(crate) names: Names,
    pub(crate) summary: String,
    /// The cells of a row that was taken for a header.
    pub(crate) header: Vec<String>,
    /// Whether the file or the caller said which way edges go.
    pub(crate) direction_declared: bool,
}

impl Network {
    /// The graph itself.
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// The name of `vertex`.
    pub fn name(&self, vertex: Vertex) -> Name<'_> {
        self.names.get(vertex)
    }

    /// The vertex of this name. The error offers near matches.
    pub fn vertex(&self, name: &str) -> Result<Vertex, Error> {
        self.names.find(name).or_else(|| self.names.find(name.trim())).ok_or_else(|| {
            let near: Vec<_> = self.names.near(name).iter().map(|near| quoted(near.to_string())).collect();
            let hint = if self.header.iter().any(|heading| heading == name) {
                ": it stands in the first row, which was read as a header; if that is an edge, give --no-header".to_owned()
            } else if near.is_empty() {
                String::new()
            } else {
                format!("; did you mean {}?", near.join(" or "))
            };
            Error::UnknownVertex { name: name.to_owned(), hint }
        })
    }

    /// A searcher that does as `query` says. `avoid` holds the vertices that it names.
    pub(crate) fn searcher<'a>(
        &'a self,
        query: &Query<'a>,
        avoid: &'a [Vertex],
    ) -> Result<Searcher<'a>, Error> {
        if !self.direction_declared
            && matches!(query.direction, Some(Direction::Out | Direction::In))
        {
            let cause = "the file declares no direction, so it was read as undirected; to follow edges one way, give --directed";
            return Err(Error::BadQuery(cause.to_owned()));
        }
        Ok(Searcher::new(&self.graph)
            .direction(query.direction.unwrap_or_default())
            .avoid(avoid)
            .limits(query.limits))
    }
}
