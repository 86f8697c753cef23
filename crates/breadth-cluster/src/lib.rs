//! One breadth-first search across several processes, on timely dataflow.
//!
//! The processes first open encrypted connections from one secret, and check that they run one
//! job. Then each reads its share of the input, and timely carries every arc to the process that
//! owns its start. The search goes round a loop of the dataflow, one level a turn.
#![forbid(unsafe_code)]

mod cluster;
mod connection;
mod dataflow;
mod error;
mod folder;
mod heartbeat;
mod job;
mod meeting;
mod partition;
mod report;
mod run;
mod secret;
mod shard;

pub use cluster::Cluster;
pub use error::{Cause, Error};
pub use job::Job;
pub use report::Report;
pub use secret::Secret;
