//! Reads this process's share on other threads, and exchanges the arcs as they come.

use std::cell::RefCell;
use std::panic::resume_unwind;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::mpsc::{self, TryRecvError};
use std::thread;
use std::time::Duration;

use breadth::share::{Count, Holding, Rank, Share};
use serde_bytes::ByteBuf;
use timely::dataflow::InputHandleVec;
use timely::dataflow::operators::{Exchange, Inspect, Probe};
use timely::worker::Worker;

use crate::{Error, Job};

/// Each parcel has a time of its own. A process gets no further ahead of the slowest than this
/// many for each rank, which bounds what waits in buffers.
const WINDOW_PER_RANK: usize = 12;
/// How long an idle worker sleeps before it looks whether the reader has ended.
const POLL_INTERVAL: Duration = Duration::from_millis(2);

/// The rank that some arcs are for, and the arcs.
type Parcel = (usize, ByteBuf);

/// The arcs that start at this process's vertices, and what it met in its share of the input.
pub(super) fn load(
    worker: &mut Worker,
    job: &Arc<Job>,
    rank: Rank,
) -> Result<(Holding, Count), Error> {
    let holding = Rc::new(RefCell::new(Ok(Holding::default())));
    let mut input = InputHandleVec::new();
    let probe = worker.dataflow(|scope| {
        let holding = holding.clone();
        let (probe, _) = input
            .to_stream(scope)
            .exchange(|&(receiver, _): &Parcel| receiver as u64)
            .inspect(move |(_, arcs)| add(&mut holding.borrow_mut(), arcs))
            .probe();
        probe
    });

    let window = WINDOW_PER_RANK * rank.count;
    let (sender, parcels) = mpsc::sync_channel(window);
    let job = job.clone();
    let worker_thread = thread::current();
    let reader = thread::spawn(move || {
        Share::open(&job.graph, &job.reading)?.read(rank, job.direction, |receiver, arcs| {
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
        match parcels.try_recv() {
            Ok(parcel) => {
                input.send(parcel);
                input.advance_to(time + 1);
            }
            Err(TryRecvError::Empty) => _ = worker.step_or_park(Some(POLL_INTERVAL)),
            Err(TryRecvError::Disconnected) => break,
        }
    }
    let count = reader.join().unwrap_or_else(|panic| resume_unwind(panic))?;
    input.close();
    worker.step_or_park_while(None, || !probe.done());
    Ok((holding.replace(Ok(Holding::default()))?, count))
}

/// An operator cannot fail, so the first error takes the place of the arcs.
fn add(holding: &mut Result<Holding, breadth::Error>, arcs: &[u8]) {
    if let Ok(held) = holding
        && let Err(error) = held.add(arcs)
    {
        *holding = Err(error);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_malformed_parcel_is_an_error() {
        let is_taken = |parcel| {
            let mut holding = Ok(Holding::default());
            add(&mut holding, parcel);
            holding.is_ok()
        };
        assert!(is_taken(b"\x01\0\0\0\x02\0\0\0\0") && is_taken(b"a\xffb\xff"));
        let half_an_arc = b"\x01\0\0\0\0";
        for parcel in [&b""[..], half_an_arc, b"a\xffb", b"a\xffb\xffc\xff", b"\xc3\xffb\xff"] {
            assert!(!is_taken(parcel), "{parcel:?}");
        }
    }
}
