//! Tables with a row for each vertex: adjacency lists and adjacency matrices.

mod list;
mod matrix;

pub(in crate::read) use list::read as lists;
pub(in crate::read) use matrix::read as matrix;
