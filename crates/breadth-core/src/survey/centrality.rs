//! A summary of the distances from one vertex.

use std::fmt;

use crate::Depth;

/// Reciprocals are added as multiples of 2^-63, so the order of the additions changes nothing.
const FIXED_POINT_ONE: u64 = 1 << 63;

/// The distances from one vertex to the others that it reaches.
///
/// ```
/// use breadth_core::graph::Graph;
/// use breadth_core::survey::Survey;
///
/// let chain = Graph::undirected(3, [[0, 1], [1, 2]]);
/// let centrality = Survey::new(&chain).centrality()?;
/// assert_eq!(centrality[0].harmonic(), 1.5);
/// assert_eq!(centrality[1].closeness(3), 1.0);
/// # Ok::<(), breadth_core::Stop>(())
/// ```
#[derive(Clone, Copy, Default)]
pub struct Centrality {
    reciprocals: u128,
    /// Their sum.
    pub total: u64,
    /// Their number.
    pub reached: u32,
    /// The largest.
    pub eccentricity: Depth,
}

impl Centrality {
    /// The closeness of Wasserman and Faust, in a graph of this many vertices.
    pub fn closeness(&self, vertices: usize) -> f64 {
        if self.reached == 0 {
            return 0.0;
        }
        let reached = f64::from(self.reached);
        let share_reached = reached / (vertices - 1) as f64;
        reached / self.total as f64 * share_reached
    }

    /// The sum of the reciprocals.
    pub fn harmonic(&self) -> f64 {
        self.reciprocals as f64 / FIXED_POINT_ONE as f64
    }

    /// Counts `count` vertices at `depth`. At depth 0 there is only the vertex itself.
    #[inline(always)]
    pub(super) fn add(&mut self, count: u64, depth: Depth) {
        if depth > 0 {
            let rounded_reciprocal = (FIXED_POINT_ONE + u64::from(depth / 2)) / u64::from(depth);
            self.reciprocals += u128::from(count) * u128::from(rounded_reciprocal);
            self.total += count * u64::from(depth);
            self.reached += count as u32;
            self.eccentricity = self.eccentricity.max(depth);
        }
    }
}

impl fmt::Debug for Centrality {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Centrality")
            .field("total", &self.total)
            .field("reached", &self.reached)
            .field("eccentricity", &self.eccentricity)
            .field("harmonic", &self.harmonic())
            .finish()
    }
}
