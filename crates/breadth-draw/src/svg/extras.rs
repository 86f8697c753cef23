//! The parts of a figure that only a lesson has.

/// What a lesson adds to its tree.
pub(crate) struct Extras<'e> {
    /// Edges between the diagram's vertices, to be drawn faintly.
    pub(crate) edges: &'e [[usize; 2]],
    pub(crate) directed: bool,
    /// Over the column of a distance.
    pub(crate) heading: &'e dyn Fn(u32) -> String,
}
