//! A graph whose vertices have names.

use std::fmt;
use std::sync::Arc;

use breadth_core::graph::{Edge, Graph, Searcher, Vertex};
use breadth_core::survey::{BoundedSurvey, Survey};
use breadth_core::{Depth, Direction, NONE, Routes, Space, Stop};
use breadth_io::memory::afford;
use breadth_io::read::{EdgeList, Orientation};
use breadth_io::{AsName, Name, Names, Problem, Remedy, Setting, counted};

use super::kind::{Ends, FillRows, Kind};
use super::places::Places;
use super::reached::Reached;
use super::scope::Scope;
use crate::error::{Error, Hint};

/// A graph with the names of its vertices.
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
    pub(crate) orientation: Orientation,
    /// Why it has its direction, and how it was read.
    provenance: String,
    /// The cells of a row that was taken for a header.
    header: Vec<String>,
    /// Which names are integers, where their spelling does not tell.
    pub(crate) integers: Option<Vec<bool>>,
}

impl Network {
    pub(crate) fn new(
        graph: Arc<Graph>,
        names: Names,
        orientation: Orientation,
        provenance: String,
    ) -> Self {
        Self { graph, names, orientation, provenance, header: Vec::new(), integers: None }
    }

    /// The graph of a list of edges, if there is room for it.
    pub fn from_edges(list: EdgeList) -> Result<Self, Stop> {
        let EdgeList { edges, names, orientation, provenance, header } = list;
        afford(size_of_val(&edges[..]) as u64)?;
        let graph = if orientation.is_directed() {
            Graph::directed(names.len(), edges)
        } else {
            Graph::undirected(names.len(), edges)
        };
        Ok(Self { header, ..Self::new(graph.into(), names, orientation, provenance) })
    }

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
        let names = Names::numbered(graph.vertex_count());
        Self::as_given(graph.into(), names)
    }

    /// The same graph with other names in vertex order, if there is one for each and none repeats.
    pub fn renamed(&self, names: &[impl AsRef<str>]) -> Option<Self> {
        let names = Names::of_texts(names.iter().map(AsRef::as_ref))?;
        (names.len() == self.names.len()).then(|| Self::as_given(self.graph.clone(), names))
    }

    fn as_given(graph: Arc<Graph>, names: Names) -> Self {
        let orientation = Orientation::of(Some(graph.is_directed()));
        Self::new(graph, names, orientation, "(as given)".to_owned())
    }

    /// The graph itself.
    #[inline]
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// Which way its edges go.
    pub fn orientation(&self) -> Orientation {
        self.orientation
    }

    /// The name of `vertex`.
    #[inline]
    pub fn name(&self, vertex: Vertex) -> Name<'_> {
        self.names.get(vertex)
    }

    /// The vertex of this name, if there is one. Blanks round a typed name need not be part of it.
    #[inline]
    pub fn find(&self, name: impl AsName) -> Option<Vertex> {
        match name.as_name() {
            name @ Name::Text(text) => {
                self.names.find(name).or_else(|| self.names.find(Name::Text(text.trim())))
            }
            name => self.names.find(name),
        }
    }

    /// The vertex of this name. The error offers near matches.
    pub fn vertex(&self, name: impl AsName) -> Result<Vertex, Error> {
        Ok(self.places(name.as_name())?[0])
    }

    /// Whether every name is an integer, written the one plain way.
    pub fn has_integer_names(&self) -> bool {
        self.integers.is_none() && self.names.are_integers()
    }

    /// Records which names are integers, for a language that tells `10` from `"10"`. Without this
    /// they all are if all are spelt so, and otherwise none is. A saved file keeps the record.
    pub fn with_integer_names(self, is_integer: impl Fn(Vertex) -> bool) -> Self {
        let vertices = 0..self.names.len() as Vertex;
        let integers: Vec<_> =
            vertices.map(|vertex| is_integer(vertex) && self.name(vertex).is_integer()).collect();
        let differs_from_spelling = integers.contains(&!self.names.are_integers());
        Self { integers: differs_from_spelling.then_some(integers), ..self }
    }

    /// Which names are integers, in vertex order, if some are and some are not.
    pub fn mixed_names(&self) -> Option<&[bool]> {
        self.integers.as_deref().filter(|integers| integers.contains(&true))
    }

    #[inline]
    fn searcher<'s>(&'s self, scope: &Scope<'s, Vertex>) -> Searcher<'s> {
        let searcher = Searcher::new(&self.graph).direction(scope.direction).limits(scope.limits);
        if scope.avoid.is_empty() { searcher } else { searcher.avoid(&avoided(scope)) }
    }

    fn survey<'s>(&'s self, scope: &Scope<'s, Vertex>) -> BoundedSurvey<'s> {
        let survey = Survey::new(&self.graph).direction(scope.direction).control(scope.control);
        survey.bounded(&avoided(scope), scope.limits.max_depth)
    }
}

fn avoided(scope: &Scope<Vertex>) -> Vec<Vertex> {
    scope.avoid.iter().copied().collect()
}

/// A name in a graph has one vertex.
#[inline]
fn edge(ends: Ends<Vertex>) -> Edge {
    ends.map(|vertices| vertices[0])
}

impl Kind for Network {
    type Place = Vertex;

    fn summary(&self) -> String {
        let vertices = counted(self.names.len() as u64, "vertex", "vertices");
        let edges = counted(self.graph.edge_count(), "edge", "edges");
        let direction = if self.is_directed() { "directed" } else { "undirected" };
        format!("{vertices}, {edges}, {direction} {}", self.provenance)
    }

    #[inline]
    fn find(&self, name: Name) -> Option<Places<'_, Vertex>> {
        Network::find(self, name).map(Places::One)
    }

    fn hint(&self, name: Name) -> Hint {
        let name = name.text();
        if self.header.iter().any(|heading| *heading == name) {
            let reason = Problem::from("it stands in the first row, which was read as a header");
            return Hint::Reason(
                reason.with(Remedy::give_when("if that is an edge", [Setting::Header(false)])),
            );
        }
        Hint::Near(self.names.near(&name).iter().map(Name::to_string).collect())
    }

    #[inline(always)]
    fn name(&self, vertex: Vertex) -> Name<'_> {
        self.names.get(vertex)
    }

    fn order(vertex: Vertex) -> impl Ord + Send {
        vertex
    }

    fn has_name_starting_with(&self, mark: char) -> bool {
        self.names.any_starts_with(mark)
    }

    fn shape(&self) -> Option<Vec<usize>> {
        Some(vec![self.names.len()])
    }

    #[inline]
    fn position_count(&self) -> Option<u64> {
        Some(self.names.len() as u64)
    }

    #[inline(always)]
    fn position(&self, vertex: Vertex) -> u32 {
        vertex
    }

    #[inline(always)]
    fn place_at(&self, position: u32) -> Vertex {
        position
    }

    fn is_directed(&self) -> bool {
        self.graph.is_directed()
    }

    #[inline]
    fn direction(&self, asked: Option<Direction>) -> Result<Direction, Error> {
        self.orientation.follow(asked).map_err(Error::BadQuery)
    }

    fn space<'s>(&'s self, scope: &'s Scope<Vertex>) -> impl Space<Vertex> {
        |&vertex: &Vertex| {
            let neighbours = self.graph.neighbours(vertex, scope.direction).iter().copied();
            neighbours.filter(|neighbour| !scope.avoid.contains(neighbour))
        }
    }

    fn stored_graph(&self) -> Option<&Graph> {
        Some(&self.graph)
    }

    fn search(&self, sources: &[Vertex], scope: &Scope<Vertex>) -> Result<Reached<Vertex>, Error> {
        let mut searcher = self.searcher(scope);
        let tree = searcher.search(sources)?;
        Ok(Reached {
            listed: None,
            widths: tree.widths(),
            distances: tree.distances(),
            parents: tree.into_parents(),
        })
    }

    fn distances(&self, sources: &[Vertex], scope: &Scope<Vertex>) -> Result<Vec<Depth>, Error> {
        Ok(self.searcher(scope).search(sources)?.distances())
    }

    fn levels(&self, sources: &[Vertex], scope: &Scope<Vertex>) -> Result<Vec<u64>, Error> {
        Ok(self.searcher(scope).search(sources)?.widths())
    }

    #[inline]
    fn path(
        &self,
        ends: Ends<Vertex>,
        scope: &Scope<Vertex>,
    ) -> Result<Option<impl Iterator<Item = Vertex> + use<>>, Stop> {
        let [from, to] = edge(ends);
        Ok(self.searcher(scope).path(from, to)?.map(Vec::into_iter))
    }

    #[inline]
    fn distance(&self, ends: Ends<Vertex>, scope: &Scope<Vertex>) -> Result<Option<u64>, Stop> {
        let [from, to] = edge(ends);
        Ok(self.searcher(scope).distance(from, to)?.map(u64::from))
    }

    fn routes<'w>(
        &'w self,
        ends: Ends<Vertex>,
        scope: &Scope<'w, Vertex>,
    ) -> Result<Option<Routes<'w, Vertex>>, Stop> {
        let [from, to] = edge(ends);
        self.searcher(scope).routes(from, to)
    }

    fn pair_distances(
        &self,
        pairs: &[Ends<Vertex>],
        scope: &Scope<Vertex>,
    ) -> Result<Vec<Option<u64>>, Error> {
        let pairs: Vec<_> = pairs.iter().copied().map(edge).collect();
        let distances = self.survey(scope).distances(&pairs)?.into_iter();
        Ok(distances.map(|distance| (distance != NONE).then_some(distance.into())).collect())
    }

    fn pair_paths(
        &self,
        pairs: &[Ends<Vertex>],
        scope: &Scope<Vertex>,
    ) -> Result<Vec<Option<Vec<Vertex>>>, Error> {
        let pairs: Vec<_> = pairs.iter().copied().map(edge).collect();
        Ok(self.survey(scope).paths(&pairs)?)
    }

    fn matrix<'w>(
        &'w self,
        sources: Vec<Vertex>,
        targets: Vec<Vertex>,
        scope: &Scope<'w, Vertex>,
    ) -> Result<FillRows<'w>, Error> {
        // A row for all vertices is written straight from the search.
        let is_every_vertex = targets.iter().copied().eq(0..self.names.len() as Vertex);
        let targets = if is_every_vertex { None } else { Some(targets) };
        let mut matrix = self.survey(scope).matrix(sources, targets)?;
        Ok(Box::new(move |cells| Ok(matrix.fill(cells)?)))
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Network({})", self.summary())
    }
}
