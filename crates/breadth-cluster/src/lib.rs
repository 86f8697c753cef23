//! One breadth-first search across several processes, on timely dataflow.
//!
//! The processes first open encrypted connections from one secret, and check that they run one
//! job. Then each reads its share of the input, and timely carries every arc to the process that
//! owns its start. The search goes round a loop of the dataflow, one level a turn.
#![forbid(unsafe_code)]

mod connection;
mod dataflow;
mod error;
mod folder;
mod heartbeat;
mod meeting;
mod partition;
mod secret;
mod shard;

use std::net::TcpListener;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use breadth::{Depth, Direction, ReadOptions, Spelling};
use breadth_io::read::SplitInput;
pub use error::{Cause, Error};
use meeting::JobDigest;
use partition::Rank;
pub use secret::Secret;
use sha2::{Digest, Sha256};

/// What all processes do together.
pub struct Job {
    /// A graph file or a folder of parts, of which every process sees a whole copy.
    pub graph: PathBuf,
    /// How to read it.
    pub reading: ReadOptions<'static>,
    /// The vertices to start from.
    pub sources: Vec<String>,
    /// Look no further than this distance.
    pub max_depth: Option<Depth>,
    /// Which way to follow one-way edges.
    pub direction: Option<Direction>,
    /// The folder for `part-N.tsv` and `_SUCCESS`.
    pub output: PathBuf,
}

/// This process among the others.
#[derive(Debug)]
pub struct Cluster {
    /// The `host:port` of each rank.
    pub hosts: Vec<String>,
    /// This process's place in `hosts`.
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

/// What all processes did, added up.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Report {
    /// The edges read, with repeats.
    pub rows: u64,
    /// The rows passed over as bad.
    pub bad_rows: u64,
    /// The vertices reached.
    pub reached: u64,
    /// The bytes sent from one process to another.
    pub bytes: u64,
}

impl Job {
    /// Finds the mistakes that show without waiting for the other processes, and makes the output
    /// folder. [`Self::run`] finds them too, and tells the others.
    pub fn check(&self) -> Result<(), Error> {
        self.open()?;
        Ok(())
    }

    /// Takes part in the search. It leaves threads behind, so the process should end afterwards.
    pub fn run(self, cluster: Cluster) -> Result<Report, Error> {
        let rank = Rank { index: cluster.rank, count: cluster.hosts.len() };
        let connections = meeting::meet(&cluster, self.digest(rank.count))?;
        let output = self.output.clone();
        let hosts = cluster.hosts.clone();
        let report = heartbeat::supervise(&cluster, connections, move |data, alarm| {
            dataflow::run(&Arc::new(self), rank, &hosts, data, &alarm)
        })?;
        folder::mark_success(&output)?;
        Ok(report)
    }

    fn open(&self) -> Result<SplitInput<'_>, Error> {
        let input = SplitInput::open(&self.graph, &self.reading)?;
        folder::prepare(&self.output, &self.graph)?;
        Ok(input)
    }

    /// It leaves out paths and addresses, which may differ from one machine to the next.
    fn digest(&self, processes: usize) -> JobDigest {
        let ReadOptions {
            directed,
            header,
            columns,
            delimiter,
            encoding,
            format,
            two_sided,
            skip_bad_rows,
            ..
        } = &self.reading;
        let reading =
            (directed, header, columns, delimiter, encoding, format, two_sided, skip_bad_rows);
        let search = (&self.sources, self.max_depth, self.direction);
        let version = env!("CARGO_PKG_VERSION");
        Sha256::digest(format!("{version} {processes} {reading:?} {search:?}")).into()
    }
}
