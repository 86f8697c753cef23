//! The names of a graph's vertices, in vertex order, and the way back from a name.

mod interner;
mod near;
mod position;
mod texts;
mod vertex_names;

pub(crate) use interner::Interner;
pub(crate) use texts::Texts;
pub use vertex_names::{NameArrays, Names};
