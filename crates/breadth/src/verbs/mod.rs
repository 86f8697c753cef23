//! The questions. Each file adds its methods to `World`, holds their result, and is written once for
//! every kind of world.

mod census;
mod distances;
mod explain;
pub mod knight;
mod matrix;
mod pairs;
mod path;
mod routes;
mod search;
mod tour;

pub use census::{Census, Stats};
pub use explain::{Step, Trace, Visit};
pub use matrix::Matrix;
pub use pairs::{Answers, Pairs};
pub use path::Path;
pub use routes::Routes;
pub use search::{Row, Tree};
pub use tour::Tour;
