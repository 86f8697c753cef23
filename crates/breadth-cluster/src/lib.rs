//! One breadth-first search across several processes, on timely dataflow.
//!
//! The processes first prove to one another that they hold one secret and run one job. Then each
//! reads its share of the input, and timely carries every arc to the process that owns its start.
//! The search goes round a loop of the dataflow, one level a turn.
#![forbid(unsafe_code)]

mod dataflow;
mod folder;
mod handshake;
mod lifeline;
mod meeting;
mod shard;

use std::fs::File;
use std::io::Read;
use std::net::TcpListener;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use breadth::share::{Rank, Share};
use breadth::{Depth, Direction, Error, ReadOptions};
pub use handshake::new_secret;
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
pub struct Cluster {
    /// The `host:port` of each rank.
    pub hosts: Vec<String>,
    /// This process's place in `hosts`.
    pub rank: usize,
    /// Bound to its address there.
    pub listener: TcpListener,
    /// What a process must prove that it knows.
    pub secret: String,
    /// How long to wait for the others to arrive.
    pub patience: Duration,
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
    /// Finds the mistakes that show before any work is done. Returns a digest of all that the
    /// processes must agree on, which leaves out where each machine keeps the files.
    pub fn check(&self) -> Result<[u8; 32], Error> {
        const SAMPLE: u64 = 1 << 12;
        let share = Share::open(&self.graph, &self.reading)?;
        folder::prepare(&self.output, &self.graph)?;
        let Self { reading, sources, max_depth, direction, .. } = self;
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
        } = reading;
        let reading =
            (directed, header, columns, delimiter, encoding, format, two_sided, skip_bad_rows);
        let version = env!("CARGO_PKG_VERSION");
        let mut digest = Sha256::new_with_prefix(format!(
            "{:?}",
            (version, reading, sources, max_depth, direction)
        ));
        for path in share.files() {
            let sample = |file: File| {
                let mut bytes = file.metadata()?.len().to_le_bytes().to_vec();
                file.take(SAMPLE).read_to_end(&mut bytes).map(|_| bytes)
            };
            digest.update(File::open(path).and_then(sample).map_err(folder::failed(path))?);
        }
        Ok(digest.finalize().into())
    }

    /// Takes part in the search. After an error, threads are left behind, so the process should end.
    pub fn run(self, cluster: Cluster) -> Result<Report, Error> {
        let rank = Rank { index: cluster.rank, count: cluster.hosts.len() };
        let job =
            Sha256::new_with_prefix(self.check()?).chain_update(cluster.hosts.len().to_string());
        let (data, lifelines) = meeting::meet(&cluster, job.finalize().into())?;
        let success = self.output.join(folder::SUCCESS);
        let report = lifeline::watch(&cluster, lifelines, move || {
            dataflow::run(Arc::new(self), rank, data)
        })?;
        File::create(&success).map(|_| report).map_err(folder::failed(&success))
    }
}
