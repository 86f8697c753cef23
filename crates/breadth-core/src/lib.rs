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
mod depth;
mod direction;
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
pub use depth::{Depth, NONE};
pub use direction::Direction;
pub use limits::{Limits, Stop};
pub use meter::Meter;
pub use num_bigint::BigUint;
pub use parents::path_by_parents;
pub use progress::{Progress, Unit};
pub use routes::Routes;
pub use simd::Vectors;
pub use states::{Search, Space};
