//! The walk back along parents: the textbook's PRINT-PATH.

/// The path from a source to `end`. `parent` gives what comes before a vertex, or `None` at a source.
///
/// ```
/// let path = breadth_core::path_by_parents(6, |&n| (n > 1).then_some(n / 2));
/// assert_eq!(path, [1, 3, 6]);
/// ```
#[inline]
pub fn path_by_parents<V>(end: V, parent: impl FnMut(&V) -> Option<V>) -> Vec<V> {
    /// Most paths are shorter, and then the vector never grows.
    const USUAL_LENGTH: usize = 16;
    let mut path = Vec::with_capacity(USUAL_LENGTH);
    path.push(end);
    walk_back(&mut path, parent);
    path.reverse();
    path
}

/// Extends `path` with the ancestors of its last vertex.
#[inline]
pub(crate) fn walk_back<V>(path: &mut Vec<V>, mut parent: impl FnMut(&V) -> Option<V>) {
    while let Some(next) = path.last().and_then(&mut parent) {
        path.push(next);
    }
}
