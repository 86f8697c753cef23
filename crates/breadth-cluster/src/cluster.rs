//! Where the processes are, and how they reach one another.

use std::net::TcpListener;
use std::time::Duration;

use breadth::Spelling;

use crate::secret::Secret;

/// This process among the others.
#[derive(Debug)]
pub struct Cluster {
    /// The `host:port` of each rank.
    pub hosts: Vec<String>,
    /// This process's index in `hosts`.
    pub rank: usize,
    /// Bound to its address there.
    pub listener: TcpListener,
    /// What admits a process, and protects the traffic.
    pub secret: Secret,
    /// How long to wait for the others to arrive.
    pub wait: Duration,
    /// How long a connection may carry nothing before it counts as lost: a second or more.
    pub silence_limit: Duration,
    /// How to write a setting in the message that tells the others why this process failed.
    pub spelling: Spelling,
}
