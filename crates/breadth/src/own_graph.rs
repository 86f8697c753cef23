//! A program's own graph, whose vertices are its own values.

use std::fmt;
use std::hash::Hash;
use std::sync::Arc;

use breadth_core::graph::{self, Edge};
use breadth_core::survey::{Centrality, Survey};
use breadth_core::{BigUint, Control, Depth, Direction, NONE, Stop};
use breadth_io::{Name, OwnedName};
use foldhash::fast::RandomState;
use indexmap::{Equivalent, IndexMap, IndexSet};

use crate::error::{Error, within_depth};
use crate::query::Query;
use crate::verbs::{Pairs, Stats, Tour};
use crate::world::{Network, World};

/// A value for each of some vertices, in the order that the method states.
pub type VertexMap<V, T> = IndexMap<V, T, RandomState>;

/// An unweighted graph whose vertices are integers, or any other values that can be hashed. Vertex
/// order is that of first appearance. It never changes, and a clone shares its data.
///
/// Where there is no path, or none within [`Self::max_depth`], the answer is `None`.
///
/// ```
/// let graph = breadth::Graph::from_edges([("ash", "birch"), ("birch", "cedar")]);
/// assert_eq!(graph.path(&"ash", &"cedar")?, Some(vec!["ash", "birch", "cedar"]));
/// assert_eq!(graph.distances(&"cedar")?[&"ash"], 2);
/// # Ok::<(), breadth::Error>(())
/// ```
#[derive(Clone)]
pub struct Graph<V> {
    vertices: Arc<IndexSet<V, RandomState>>,
    /// Its names are indices in `vertices`.
    world: World,
    query: Query,
}

impl<V: Hash + Eq + Clone> Graph<V> {
    /// A graph whose edges go both ways. An edge is a tuple or an array of two vertices.
    pub fn from_edges(edges: impl IntoIterator<Item: Into<(V, V)>>) -> Self {
        Self::new([], edges, false)
    }

    /// A graph whose edges go one way.
    pub fn from_directed_edges(edges: impl IntoIterator<Item: Into<(V, V)>>) -> Self {
        Self::new([], edges, true)
    }

    /// A graph of `vertices`, which need have no edge, and of any others that `edges` mention.
    ///
    /// # Panics
    /// If there are more than [`graph::Graph::MAX_VERTICES`].
    pub fn new(
        vertices: impl IntoIterator<Item = V>,
        edges: impl IntoIterator<Item: Into<(V, V)>>,
        directed: bool,
    ) -> Self {
        let mut vertices: IndexSet<V, RandomState> = vertices.into_iter().collect();
        let mut numbered = Vec::<Edge>::new();
        for edge in edges {
            let (from, to) = edge.into();
            numbered.push([from, to].map(|end| vertices.insert_full(end).0 as u32));
        }
        let graph = if directed {
            graph::Graph::directed(vertices.len(), numbered)
        } else {
            graph::Graph::undirected(vertices.len(), numbered)
        };
        Self {
            vertices: Arc::new(vertices),
            world: Network::numbered(graph).into(),
            query: Query::default(),
        }
    }

    /// The same graph, whose searches never enter `vertices`.
    pub fn avoiding<'v>(&self, vertices: impl IntoIterator<Item = &'v V>) -> Result<Self, Error>
    where
        V: 'v,
    {
        let mut narrowed = self.clone();
        narrowed.query.avoid.extend(self.names(vertices, "vertex to avoid")?);
        Ok(narrowed)
    }

    /// The same graph, whose searches look no further than `depth` steps.
    pub fn max_depth(&self, depth: Depth) -> Self {
        let mut narrowed = self.clone();
        narrowed.query.max_depth = Some(depth);
        narrowed
    }

    /// The same graph, whose searches follow its edges in `direction`.
    pub fn following(&self, direction: Direction) -> Self {
        let mut turned = self.clone();
        turned.query.direction = Some(direction);
        turned
    }

    /// The same graph, whose searches `control` watches and can cancel.
    pub fn with_control(&self, control: Control) -> Self {
        Self { world: self.world.with_control(control), ..self.clone() }
    }

    /// All vertices, in vertex order.
    pub fn vertices(&self) -> impl ExactSizeIterator<Item = &V> {
        self.vertices.iter()
    }

    /// Whether `vertex` is one of them.
    pub fn contains(&self, vertex: &(impl Hash + Equivalent<V> + ?Sized)) -> bool {
        self.vertices.contains(vertex)
    }

    /// A shortest path, with both of its ends.
    pub fn path<Q: Hash + Equivalent<V> + ?Sized>(
        &self,
        from: &Q,
        to: &Q,
    ) -> Result<Option<Vec<V>>, Error> {
        let [from, to] = self.ends(from, to)?;
        Ok(within_depth(self.world.path(from, to, &self.query))?.map(|path| self.values(path)))
    }

    /// The number of steps on a shortest path.
    pub fn distance<Q: Hash + Equivalent<V> + ?Sized>(
        &self,
        from: &Q,
        to: &Q,
    ) -> Result<Option<u64>, Error> {
        let [from, to] = self.ends(from, to)?;
        within_depth(self.world.distance(from, to, &self.query))
    }

    /// Every shortest path, each worked out when it is asked for.
    pub fn all_paths<Q: Hash + Equivalent<V> + ?Sized>(
        &self,
        from: &Q,
        to: &Q,
    ) -> Result<impl Iterator<Item = Vec<V>> + use<'_, V, Q>, Error> {
        let [from, to] = self.ends(from, to)?;
        let routes = within_depth(self.world.routes(from, to, &self.query))?;
        let paths = routes.map(|routes| routes.paths()).transpose()?;
        Ok(paths.into_iter().flatten().map(|path| self.values(path)))
    }

    /// The exact number of shortest paths.
    pub fn count_paths<Q: Hash + Equivalent<V> + ?Sized>(
        &self,
        from: &Q,
        to: &Q,
    ) -> Result<BigUint, Error> {
        let [from, to] = self.ends(from, to)?;
        let routes = within_depth(self.world.routes(from, to, &self.query))?;
        routes.map_or(Ok(BigUint::ZERO), |routes| routes.count())
    }

    /// The distance of each vertex that `source` reaches, in vertex order.
    pub fn distances(
        &self,
        source: &(impl Hash + Equivalent<V> + ?Sized),
    ) -> Result<VertexMap<V, Depth>, Error> {
        let distances = self.world.distances(&[self.number(source, "source")?], &self.query)?;
        let reached = self.vertices.iter().zip(distances).filter(|&(_, distance)| distance != NONE);
        Ok(reached.map(|(vertex, distance)| (vertex.clone(), distance)).collect())
    }

    /// Each vertex that `sources` reach, nearest first, with its distance and its parent.
    pub fn search<'v>(
        &self,
        sources: impl IntoIterator<Item = &'v V>,
    ) -> Result<VertexMap<V, (Depth, Option<V>)>, Error>
    where
        V: 'v,
    {
        let tree = self.world.search(&self.names(sources, "source")?, &self.query)?;
        let rows = tree.rows();
        Ok(rows
            .map(|row| {
                (
                    self.value(row.vertex),
                    (row.distance, row.parent.map(|parent| self.value(parent))),
                )
            })
            .collect())
    }

    /// The vertices at each distance from `source`, from 0 up.
    pub fn levels(
        &self,
        source: &(impl Hash + Equivalent<V> + ?Sized),
    ) -> Result<Vec<Vec<V>>, Error> {
        let tree = self.world.search(&[self.number(source, "source")?], &self.query)?;
        let mut vertices = tree.vertices();
        Ok(tree
            .widths()
            .iter()
            .map(|&width| self.values(vertices.by_ref().take(width as usize)))
            .collect())
    }

    /// The distance between each of many pairs, which is much faster than asking for each.
    pub fn pairs<'v>(
        &self,
        pairs: impl IntoIterator<Item = (&'v V, &'v V)>,
    ) -> Result<Vec<Option<u64>>, Error>
    where
        V: 'v,
    {
        let pairs: Pairs =
            pairs.into_iter().map(|(from, to)| self.ends(from, to)).collect::<Result<_, _>>()?;
        Ok(self.world.pairs(&pairs, &self.query)?.distances)
    }

    /// A row for each of `sources`, with its distance to each of `targets`.
    pub fn matrix(&self, sources: &[V], targets: &[V]) -> Result<Vec<Vec<Option<Depth>>>, Error> {
        let sources = self.names(sources, "source")?;
        let targets = self.names(targets, "target")?;
        let cell_count = sources.len().saturating_mul(targets.len());
        let bytes_per_cell = size_of::<Depth>() + size_of::<Option<Depth>>();
        self.world.control().afford((cell_count as u64).saturating_mul(bytes_per_cell as u64))?;
        let mut cells = vec![NONE; cell_count];
        self.world.matrix(Some(&sources), Some(&targets), &self.query)?.fill(&mut cells)?;
        let mut distances = cells.into_iter().map(|cell| (cell != NONE).then_some(cell));
        Ok(sources.iter().map(|_| distances.by_ref().take(targets.len()).collect()).collect())
    }

    /// The shortest closed walk that calls at each of at most 20 stops.
    pub fn tour(&self, stops: &[V]) -> Result<Option<Vec<V>>, Error> {
        Ok(match self.world.tour(&self.names(stops, "stop")?, &self.query)? {
            Tour::Walk(walk) => Some(self.values(walk)),
            Tour::Impossible(..) => None,
        })
    }

    /// The counts of vertices, edges and components, and more.
    pub fn stats(&self) -> Result<Stats, Error> {
        self.world.census(&self.query)?.stats(false, false)
    }

    /// The largest finite distance.
    pub fn diameter(&self) -> Result<Depth, Error> {
        Ok(self.world.census(&self.query)?.survey().diameter()?)
    }

    /// The component of each vertex, in vertex order, with direction ignored. The largest is 0.
    pub fn components(&self) -> Result<VertexMap<V, u32>, Error> {
        self.each_vertex(|survey| Ok(survey.components()?.labels))
    }

    /// Each vertex's closeness, harmonic centrality and eccentricity, in vertex order.
    pub fn centrality(&self) -> Result<VertexMap<V, Centrality>, Error> {
        self.each_vertex(|survey| survey.centrality())
    }

    fn each_vertex<T>(
        &self,
        measure: impl FnOnce(&Survey) -> Result<Vec<T>, Stop>,
    ) -> Result<VertexMap<V, T>, Error> {
        let census = self.world.census(&self.query)?;
        let figures = measure(&census.survey())?;
        Ok(census.vertices().iter().map(|name| self.value(name)).zip(figures).collect())
    }

    fn number(
        &self,
        vertex: &(impl Hash + Equivalent<V> + ?Sized),
        role: &'static str,
    ) -> Result<u32, Error> {
        self.vertices.get_index_of(vertex).map(|index| index as u32).ok_or(Error::NotInGraph(role))
    }

    fn ends<Q: Hash + Equivalent<V> + ?Sized>(&self, from: &Q, to: &Q) -> Result<[u32; 2], Error> {
        Ok([self.number(from, "source")?, self.number(to, "target")?])
    }

    fn names<'v>(
        &self,
        vertices: impl IntoIterator<Item = &'v V>,
        role: &'static str,
    ) -> Result<Vec<OwnedName>, Error>
    where
        V: 'v,
    {
        vertices.into_iter().map(|vertex| self.number(vertex, role).map(OwnedName::from)).collect()
    }

    fn value(&self, name: Name) -> V {
        let Name::Number(index) = name else { unreachable!("its world is numbered") };
        self.vertices[index as usize].clone()
    }

    fn values<'w>(&self, names: impl IntoIterator<Item = Name<'w>>) -> Vec<V> {
        names.into_iter().map(|name| self.value(name)).collect()
    }
}

impl<V: Hash + Eq + Clone> FromIterator<(V, V)> for Graph<V> {
    fn from_iter<I: IntoIterator<Item = (V, V)>>(edges: I) -> Self {
        Self::from_edges(edges)
    }
}

impl<V> fmt::Debug for Graph<V> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Graph({})", self.world.summary())
    }
}
