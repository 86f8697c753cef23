//! The search engine of Breadth. It knows no names and no files, and never prints.
//!
//! A *kernel* advances a search by one level. One level loop drives every kernel, and owns the
//! goals, the [`Limits`] and the search from both ends.
//!
//! - [`graph`] holds graphs in compressed rows, and their tuned kernel.
//! - [`grid`] holds boards and mazes, and searches them without an edge list.
//! - [`survey`] asks what takes many searches of a graph, and [`tour`] orders stops.
//! - [`states`] searches what exists only as a closure, with the classic queue.
//!
//! Parallel steps run on the current [rayon] pool. No result depends on its size.

mod avoided;
mod bitmap;
mod control;
pub mod graph;
pub mod grid;
#[doc(hidden)]
pub mod index;
mod levels;
mod limits;
#[doc(hidden)]
pub mod memory;
mod meter;
mod parents;
mod progress;
mod routes;
mod simd;
pub mod states;
pub mod survey;
pub mod tour;

pub use avoided::Avoided;
pub use control::Control;
pub use limits::{Limits, Stop};
pub use meter::Meter;
pub use num_bigint::BigUint;
pub use parents::path_by_parents;
pub use progress::{Progress, Unit};
pub use routes::Routes;
pub use simd::Vectors;
pub use states::{Search, Space};

/// A number of steps from the nearest source.
pub type Depth = u32;

/// Stands for "unreached" in an array of depths, and for "no parent" in an array of parents.
/// Read as a signed integer it is -1.
pub const NONE: u32 = u32::MAX;

/// Which way a search follows one-way edges or moves.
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
