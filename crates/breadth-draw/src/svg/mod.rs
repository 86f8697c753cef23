//! A diagram as SVG. The templates escape all text.
//!
//! Vertex `n` is the group `vn`, and the edge from its parent is the path `en`. A lesson's script
//! finds them by those ids.

mod board;
mod extras;
mod figure;
mod graph;
mod pixel;

pub(crate) use extras::Extras;
pub(crate) use figure::{figure, picture};
