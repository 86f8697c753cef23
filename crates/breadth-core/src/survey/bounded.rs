//! Surveys whose paths avoid some vertices, or have a longest length.

use super::matrix::Matrix;
use super::settings::Survey;
use crate::graph::{Edge, Vertex};
use crate::{Depth, Limits, Stop};

/// A survey of paths that avoid some vertices, or have a longest length. It has none of the
/// questions about the whole graph, which could not honour those.
///
/// ```
/// use breadth_core::graph::Graph;
/// use breadth_core::survey::Survey;
///
/// let ring = Graph::undirected(5, [[0, 1], [1, 2], [2, 3], [3, 4], [4, 0]]);
/// assert_eq!(Survey::new(&ring).bounded(&[1], None).distances(&[[0, 2]])?, [3]);
/// # Ok::<(), breadth_core::Stop>(())
/// ```
#[derive(Debug)]
pub struct BoundedSurvey<'a>(Survey<'a>);

impl<'a> Survey<'a> {
    /// Has paths go round `avoid`, and be no longer than `max_depth`.
    pub fn bounded(self, avoid: &[Vertex], max_depth: Option<Depth>) -> BoundedSurvey<'a> {
        let limits = Limits { max_depth, ..self.limits };
        BoundedSurvey(Self { avoid: avoid.to_vec(), limits, ..self })
    }
}

impl<'a> BoundedSurvey<'a> {
    /// As [`Survey::distances`].
    pub fn distances(&self, pairs: &[Edge]) -> Result<Vec<Depth>, Stop> {
        self.0.distances(pairs)
    }

    /// As [`Survey::paths`].
    pub fn paths(&self, pairs: &[Edge]) -> Result<Vec<Option<Vec<Vertex>>>, Stop> {
        self.0.paths(pairs)
    }

    /// As [`Survey::matrix`].
    pub fn matrix(
        self,
        sources: Vec<Vertex>,
        targets: Option<Vec<Vertex>>,
    ) -> Result<Matrix<'a>, Stop> {
        self.0.matrix(sources, targets)
    }
}
