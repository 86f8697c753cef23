//! Vertices and edges.

/// A vertex, numbered from 0.
pub type Vertex = u32;

/// An edge: from, then to.
pub type Edge = [Vertex; 2];

/// What [`Graph::from_edges`](super::Graph::from_edges) takes for an edge: a pair or an array of
/// two vertices, or a reference to one.
///
/// ```
/// use breadth_core::graph::{Edge, Graph, IntoEdge};
///
/// struct Flight {
///     from: u32,
///     to: u32,
/// }
///
/// impl IntoEdge for Flight {
///     fn into_edge(self) -> Edge {
///         [self.from, self.to]
///     }
/// }
///
/// assert_eq!(Graph::from_edges([Flight { from: 0, to: 2 }]).vertex_count(), 3);
/// ```
pub trait IntoEdge {
    /// The two ends: from, then to.
    fn into_edge(self) -> Edge;
}

impl IntoEdge for Edge {
    #[inline]
    fn into_edge(self) -> Edge {
        self
    }
}

impl IntoEdge for (Vertex, Vertex) {
    #[inline]
    fn into_edge(self) -> Edge {
        self.into()
    }
}

impl<E: IntoEdge + Copy> IntoEdge for &E {
    #[inline]
    fn into_edge(self) -> Edge {
        (*self).into_edge()
    }
}

/// Neither a vertex nor the number of vertices may equal [`crate::NONE`].
pub(super) const MAX_VERTICES: usize = Vertex::MAX as usize - 1;
