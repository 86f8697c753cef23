//! A graph whose vertices have names.

use std::fmt::NumBuffer;
use std::sync::Arc;

use breadth_core::graph::{Graph, Searcher, Vertex};
use breadth_core::survey::Survey;
use breadth_core::{Direction, Limits};

use crate::error::{counted, quoted};
use crate::name::is_plain_integer;
use crate::names::{Names, position_of};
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
    pub(crate) graph: Arc<Graph>,
    pub(crate) names: Names,
    /// Why it has its direction, and how it was read.
    pub(crate) provenance: String,
    /// The cells of a row that was taken for a header.
    pub(crate) header: Vec<String>,
    /// Whether the file or the caller said which way edges go.
    pub(crate) direction_declared: bool,
    /// Whether the graph is directed, and holds an undirected edge of its file as two arcs.
    pub(crate) is_mixed: bool,
    /// Which names are integers, where their spelling does not tell.
    pub(crate) integers: Option<Vec<bool>>,
}

impl Network {
    /// The graph itself.
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    pub(crate) fn summary(&self) -> String {
        let (vertices, edges) = (
            counted(self.names.len() as u64, "vertex", "vertices"),
            counted(self.graph.edge_count(), "edge", "edges"),
        );
        format!(
            "{vertices}, {edges}, {} {}",
            if self.graph.is_directed() { "directed" } else { "undirected" },
            self.provenance
        )
    }

    /// The name of `vertex`.
    #[inline]
    pub fn name(&self, vertex: Vertex) -> Name<'_> {
        self.names.get(vertex)
    }

    /// Whether every name is an integer, written the one plain way.
    pub fn has_integer_names(&self) -> bool {
        match (&self.integers, &self.names) {
            (Some(_), _) => false,
            (None, Names::Numbers(_)) => true,
            (None, Names::Texts(names)) => {
                names.texts.iter().all(|name| is_plain_integer(name.as_bytes()))
            }
        }
    }

    /// Records which names are integers, for a language that tells `10` from `"10"`. Without this
    /// they all are if all are spelt so, and otherwise none is. A saved file keeps the record.
    pub fn with_integer_names(mut self, is_integer: impl Fn(Vertex) -> bool) -> Self {
        self.integers = None;
        let by_spelling = self.has_integer_names();
        let spelt_so = |vertex| is_plain_integer(self.name(vertex).text().as_bytes());
        let vertices = 0..self.names.len() as Vertex;
        let integers: Vec<_> =
            vertices.map(|vertex| is_integer(vertex) && spelt_so(vertex)).collect();
        if integers.contains(&!by_spelling) {
            self.integers = Some(integers);
        }
        self
    }

    /// Which names are integers, in vertex order, if some are and some are not.
    pub fn mixed_names(&self) -> Option<&[bool]> {
        self.integers.as_deref().filter(|integers| integers.contains(&true))
    }

    /// The vertex of this name, if there is one.
    #[inline]
    pub fn find(&self, name: &str) -> Option<Vertex> {
        self.names.find(name).or_else(|| self.names.find(name.trim()))
    }

    /// As [`Self::find`], for a name that is a number.
    #[inline]
    pub fn find_number(&self, number: u32) -> Option<Vertex> {
        match &self.names {
            Names::Numbers(numbers) => position_of(number, numbers),
            Names::Texts(names) => names.find(number.format_into(&mut NumBuffer::new())),
        }
    }

    /// The vertex of this name. The error offers near matches.
    pub fn vertex(&self, name: &str) -> Result<Vertex, Error> {
        self.find(name).ok_or_else(|| {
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

    /// The vertices of all `names`, ascending, so that the order of the names decides no tie.
    pub(crate) fn vertices(&self, names: &[impl AsRef<str>]) -> Result<Vec<Vertex>, Error> {
        let mut vertices =
            names.iter().map(|name| self.vertex(name.as_ref())).collect::<Result<Vec<_>, _>>()?;
        vertices.sort_unstable();
        Ok(vertices)
    }

    /// The vertices of `names`, none of which `query` may avoid.
    pub(crate) fn sources(
        &self,
        names: &[impl AsRef<str>],
        query: &Query,
    ) -> Result<Vec<Vertex>, Error> {
        let (sources, avoid) = (self.vertices(names)?, self.vertices(&query.avoid)?);
        match sources.iter().find(|source| avoid.binary_search(source).is_ok()) {
            Some(&both) => Err(Error::AvoidedSource(self.name(both).to_string())),
            None => Ok(sources),
        }
    }

    /// A searcher that does as `query` says.
    #[inline]
    pub fn searcher<'a>(&'a self, query: &Query<'a>) -> Result<Searcher<'a>, Error> {
        let searcher = Searcher::new(&self.graph).direction(self.direction(query)?);
        // A graph is in memory already, so a limit on states would protect nothing.
        let limits = Limits { max_states: None, ..query.limits };
        Ok(searcher.avoid(&self.vertices(&query.avoid)?).limits(limits))
    }

    /// The vertices of `from`, which `query` may not avoid, and of `to`.
    #[inline]
    pub(crate) fn ends(&self, from: &str, to: &str, query: &Query) -> Result<[Vertex; 2], Error> {
        if !query.avoid.is_empty() {
            self.sources(&[from], query)?;
        }
        Ok([self.vertex(from)?, self.vertex(to)?])
    }

    /// A survey that does as `query` says.
    pub fn survey<'a>(&'a self, query: &Query<'a>) -> Result<Survey<'a>, Error> {
        Ok(Survey::with(&self.graph, self.direction(query)?, query.limits)
            .avoid(&self.vertices(&query.avoid)?))
    }

    pub(crate) fn direction(&self, query: &Query) -> Result<Direction, Error> {
        direction_of(query.direction, self.direction_declared)
    }
}

/// The direction to search in, given whether the file or the caller said which way edges go.
#[inline]
pub(crate) fn direction_of(
    asked: Option<Direction>,
    is_declared: bool,
) -> Result<Direction, Error> {
    if !is_declared && matches!(asked, Some(Direction::Out | Direction::In)) {
        let cause = "the file declares no direction, so it was read as undirected; to follow edges one way, give --directed";
        return Err(Error::BadQuery(cause.to_owned()));
    }
    Ok(asked.unwrap_or_default())
}
