//! What a full search found, as arrays.

use breadth_core::Depth;

/// What a full search found. The arrays have an entry for each position of the world, or, if the
/// search stayed so local that it `listed` its places, for each of those.
pub(crate) struct Reached<P> {
    /// In vertex order.
    pub(crate) listed: Option<Vec<P>>,
    /// [`breadth_core::NONE`] where nothing was reached.
    pub(crate) distances: Vec<Depth>,
    /// The entry of each parent. It is `NONE` also at a source.
    pub(crate) parents: Vec<u32>,
    /// The number of vertices at each distance, from 0 up.
    pub(crate) widths: Vec<u64>,
}
