//! Vertices and edges.

/// A vertex, numbered from 0.
pub type Vertex = u32;

/// An edge: from, then to.
pub type Edge = [Vertex; 2];

/// Neither a vertex nor the number of vertices may equal [`crate::NONE`].
pub(super) const MAX_VERTICES: usize = Vertex::MAX as usize - 1;
