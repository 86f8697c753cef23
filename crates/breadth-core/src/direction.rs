//! Forwards, backwards or either way.

/// Which way a search follows one-way edges or moves.
///
/// ```
/// use breadth_core::Direction;
/// use breadth_core::graph::Graph;
///
/// let graph = Graph::directed(3, [[0, 1], [1, 2]]);
/// assert_eq!(graph.neighbours(1, Direction::Out), [2]);
/// assert_eq!(graph.neighbours(1, Direction::In), [0]);
/// assert_eq!(graph.neighbours(1, Direction::Both), [0, 2]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Direction {
    /// Along them.
    #[default]
    Out,
    /// Against them.
    In,
    /// Either way.
    Both,
}

impl Direction {
    /// Each direction with its name.
    pub const ALL: &[(&str, Self)] = &[("out", Self::Out), ("in", Self::In), ("both", Self::Both)];

    /// The direction that retraces a walk made in this one.
    pub(crate) fn reversed(self) -> Self {
        match self {
            Self::Out => Self::In,
            Self::In => Self::Out,
            Self::Both => Self::Both,
        }
    }
}
