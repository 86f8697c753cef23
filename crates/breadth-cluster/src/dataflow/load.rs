//! Reads this process's piece on other threads, and exchanges the arcs as they come.

use std::cell::RefCell;
use std::panic::resume_unwind;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::mpsc::{self, TryRecvError};
use std::thread;
use std::time::Duration;

use breadth_io::read::PieceTotals;
use serde_bytes::ByteBuf;
use timely::dataflow::InputHandleVec;
use timely::dataflow::operators::{Exchange, Inspect, Probe};
use timely::worker::Worker;

use crate::error::Error;
use crate::job::Job;
use crate::partition::{LocalArcs, Rank, read_and_route};

/// Each batch of arcs has a time of its own. A process gets no further ahead of the slowest than this
/// many for each rank, which bounds what waits in buffers.
const WINDOW_PER_RANK: usize = 12;
/// How long an idle worker sleeps before it looks whether the reader has ended.
const POLL_INTERVAL: Duration = Duration::from_millis(2);

/// The rank that some arcs are for, and the arcs.
type Delivery = (usize, ByteBuf);

/// The arcs that start at this process's vertices, and what it met in its piece of the input.
pub(super) fn load(
    worker: &mut Worker,
    job: &Arc<Job>,
    rank: Rank,
) -> Result<(LocalArcs, PieceTotals), Error> {
    let local_arcs = Rc::new(RefCell::new(Ok(LocalArcs::default())));
    let mut input = InputHandleVec::new();
    let probe = worker.dataflow(|scope| {
        let local_arcs = local_arcs.clone();
        let (probe, _) = input
            .to_stream(scope)
            .exchange(|&(receiver, _): &Delivery| receiver as u64)
            .inspect(move |(_, arcs)| add(&mut local_arcs.borrow_mut(), arcs))
            .probe();
        probe
    });

    let window = WINDOW_PER_RANK * rank.count;
    let (sender, deliveries) = mpsc::sync_channel(window);
    let job = job.clone();
    let worker_thread = thread::current();
    let reader = thread::spawn(move || {
        read_and_route(&job.graph, &job.reading, rank, job.direction, |receiver, arcs| {
            _ = sender.send((receiver, ByteBuf::from(arcs)));
            worker_thread.unpark();
        })
    });
    loop {
        let time: u64 = *input.time();
        if probe.less_than(&time.saturating_sub(window as u64)) {
            worker.step_or_park(Some(POLL_INTERVAL));
            continue;
        }
        match deliveries.try_recv() {
            Ok(delivery) => {
                input.send(delivery);
                input.advance_to(time + 1);
            }
            Err(TryRecvError::Empty) => _ = worker.step_or_park(Some(POLL_INTERVAL)),
            Err(TryRecvError::Disconnected) => break,
        }
    }
    let totals = reader.join().unwrap_or_else(|panic| resume_unwind(panic))?;
    input.close();
    worker.step_or_park_while(None, || !probe.done());
    Ok((local_arcs.replace(Ok(LocalArcs::default()))?, totals))
}

/// An operator cannot fail, so the first error takes the place of the arcs.
fn add(local_arcs: &mut Result<LocalArcs, Error>, arcs: &[u8]) {
    if let Ok(held) = local_arcs
        && let Err(error) = held.add(arcs)
    {
        *local_arcs = Err(error);
    }
}
