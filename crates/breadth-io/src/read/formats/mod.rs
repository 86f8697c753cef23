//! One reader for each graph format that is not a table of edges. All feed the edge sink.

pub(super) mod dimacs;
pub(super) mod dot;
#[cfg(feature = "gml")]
pub(super) mod gml;
#[cfg(feature = "graphml")]
pub(super) mod graphml;
pub(super) mod market;
pub(super) mod metis;
pub(super) mod pajek;
#[cfg(feature = "parquet")]
pub(super) mod parquet;
mod tokens;
