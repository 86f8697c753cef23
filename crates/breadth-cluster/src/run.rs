//! One process's part in a job, from meeting the others to marking the output as whole.

use std::sync::Arc;

use crate::cluster::Cluster;
use crate::error::Error;
use crate::job::Job;
use crate::partition::Rank;
use crate::report::Report;
use crate::{dataflow, folder, heartbeat, meeting};

impl Job {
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
}
