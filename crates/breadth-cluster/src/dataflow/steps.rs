//! The steps of the worker, in order.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use breadth::write::{AtomicFile, Format, Output};
use breadth_io::read::RowCounts;

use super::gather::gather;
use super::totals::Totals;
use super::{copies, load, publish, search, wire};
use crate::connection::Connection;
use crate::error::Error;
use crate::folder;
use crate::heartbeat::Alarm;
use crate::job::Job;
use crate::partition::Rank;
use crate::report::Report;
use crate::shard::Shard;

pub(crate) fn run(
    job: &Arc<Job>,
    rank: Rank,
    hosts: &[String],
    connections: BTreeMap<usize, Connection>,
    alarm: &Alarm,
) -> Result<Report, Error> {
    let input = job.open()?;
    let bytes_sent = Arc::new(AtomicU64::new(0));
    let worker = &mut *wire::start_worker(rank, connections, alarm, &bytes_sent)?;

    let comparison = copies::Comparison::start(worker, &input, hosts)?;
    let (arcs, totals) = load::load(worker, job, rank)?;
    comparison.finish(worker)?;
    let totals = gather(worker, Totals(totals))?;
    let RowCounts { rows, bad_rows } =
        input.check(&Vec::from_iter(totals.iter().map(|totals| totals.0)))?;
    let network = arcs.finish()?;

    let sources = search::distinct_sources(worker, &job.sources, &network)?;
    let shard = search::search(worker, Shard::new(network), &sources, job.max_depth)?;

    let part = folder::part(&job.output, rank.index);
    let mut file = AtomicFile::create(&part).map_err(Error::at(&part))?;
    shard.write(&sources, &mut Output::new(&mut file, Format::Tsv)).map_err(Error::at(&part))?;
    let reached = sum(gather(worker, shard.reached.len() as u64)?);
    let bytes = sum(gather(worker, bytes_sent.load(Ordering::Relaxed))?);
    publish::publish(worker, &job.output, file)?;
    Ok(Report { rows, bad_rows, reached, bytes })
}

fn sum(figures: Vec<u64>) -> u64 {
    figures.into_iter().fold(0, u64::saturating_add)
}
