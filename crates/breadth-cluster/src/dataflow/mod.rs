//! What the one timely worker of a process does: load, search, write.

mod wire;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use breadth::share::{Count, Holding, Rank, Share, owner};
use breadth::write::{AtomicFile, Format, Output};
use breadth::{Depth, Error, Network};
use serde_bytes::ByteBuf;
use timely::ExchangeData;
use timely::dataflow::InputHandleVec;
use timely::dataflow::channels::pact::Exchange as ByKey;
use timely::dataflow::operators::{
    Concat, ConnectLoop, Exchange, Feedback, Inspect, Operator, Probe, ToStream,
};
use timely::worker::Worker;

use crate::folder::failed;
use crate::meeting::Sockets;
use crate::shard::{Claim, Shard};
use crate::{Job, Report};

pub(crate) fn run(job: Arc<Job>, rank: Rank, sockets: Sockets) -> Result<Report, Error> {
    let sent = Arc::new(AtomicU64::new(0));
    wire::with_worker(rank.index, sockets, &sent, |worker| {
        let share = Share::open(&job.graph, &job.reading)?;
        let (holding, count) = load(worker, &job, rank)?;
        let [rows, bad_rows] = share.check(&gather(worker, count))?;
        let network = holding.finish()?;
        let sources = sources(worker, &job, &network)?;
        let shard = search(worker, Shard::new(network), &sources, job.max_depth);

        let part = job.output.join(format!("part-{}.tsv", rank.index));
        let mut file = AtomicFile::create(&part).map_err(failed(&part))?;
        shard.write(&sources, &mut Output::new(&mut file, Format::Tsv)).map_err(failed(&part))?;
        // No part appears until all are written.
        let figures = gather(worker, [shard.reached.len() as u64, sent.load(Ordering::Relaxed)]);
        file.commit().map_err(failed(&part))?;
        let [reached, bytes] = [0, 1].map(|at| figures.iter().map(|figures| figures[at]).sum());
        Ok(Report { rows, bad_rows, reached, bytes })
    })
}

/// Reads this process's share on other threads, and exchanges the arcs as they come.
fn load(worker: &mut Worker, job: &Arc<Job>, rank: Rank) -> Result<(Holding, Count), Error> {
    /// Each parcel has a time of its own. A process gets no further ahead of the slowest than this
    /// many for each rank, which bounds what waits in buffers.
    const WINDOW: u64 = 12;
    let (holding, mut input) =
        (Rc::new(RefCell::new(Ok(Holding::default()))), InputHandleVec::new());
    let kept = holding.clone();
    let keep = move |(_, parcel): &(usize, ByteBuf)| {
        let kept = &mut *kept.borrow_mut();
        if let Some(error) =
            kept.as_mut().ok().and_then(|holding: &mut Holding| holding.add(parcel).err())
        {
            *kept = Err(error);
        }
    };
    let probe = worker.dataflow(|scope| {
        input
            .to_stream(scope)
            .exchange(|&(rank, _): &(usize, ByteBuf)| rank as u64)
            .inspect(keep)
            .probe()
            .0
    });

    let window = WINDOW * rank.count as u64;
    let ((parcels, packed), job, waiting) =
        (mpsc::sync_channel(window as usize), job.clone(), thread::current());
    let reader = thread::spawn(move || {
        Share::open(&job.graph, &job.reading)?.read(rank, job.direction, |rank, parcel| {
            _ = parcels.send((rank, ByteBuf::from(parcel)));
            waiting.unpark();
        })
    });
    loop {
        let (time, pause) = (*input.time(), Some(Duration::from_millis(2)));
        match (!probe.less_than(&u64::saturating_sub(time, window))).then(|| packed.try_recv()) {
            Some(Ok(parcel)) => {
                input.send(parcel);
                input.advance_to(time + 1);
            }
            Some(Err(mpsc::TryRecvError::Disconnected)) => break,
            _ => _ = worker.step_or_park(pause),
        }
    }
    let count = reader.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
    input.close();
    worker.step_or_park_while(None, || !probe.done());
    Ok((holding.replace(Ok(Holding::default()))?, count))
}

/// The values that all processes give, once all have.
fn gather<T: ExchangeData + Clone>(worker: &mut Worker, value: T) -> Vec<T> {
    let (values, copies) = (
        Rc::new(RefCell::new(Vec::new())),
        (0..worker.peers() as u64).zip(std::iter::repeat(value)),
    );
    let heard = values.clone();
    let probe = worker.dataflow::<u64, _, _>(|scope| {
        let copies = copies.to_stream(scope).container::<Vec<_>>().exchange(|&(rank, _)| rank);
        copies.inspect(move |(_, value)| heard.borrow_mut().push(value.clone())).probe().0
    });
    worker.step_or_park_while(None, || !probe.done());
    values.take()
}

/// The distinct sources, which some process must know.
fn sources(worker: &mut Worker, job: &Job, network: &Network) -> Result<Vec<String>, Error> {
    let known = |name: &String| network.find(name).map(|vertex| network.name(vertex).to_string());
    let known = gather(worker, job.sources.iter().map(known).collect::<Vec<_>>());
    let source = |(at, name): (usize, &String)| match known
        .iter()
        .filter_map(|names| names[at].clone())
        .max_by_key(String::len)
    {
        Some(name) => Ok(name),
        None => network.vertex(name).map(|_| name.clone()),
    };
    let mut sources = job.sources.iter().enumerate().map(source).collect::<Result<Vec<_>, _>>()?;
    sources.sort_unstable();
    sources.dedup();
    Ok(sources)
}

/// Time is depth. Timely says when all claims at a depth have come, and when there are no more.
fn search(
    worker: &mut Worker,
    shard: Shard,
    sources: &[String],
    max_depth: Option<Depth>,
) -> Shard {
    let (shard, peers) = (Rc::new(RefCell::new(Some(shard))), worker.peers());
    let start =
        |(source, name): (u32, &String)| Claim { vertex: name.into(), source, ..Claim::default() };
    let starts: Vec<_> = (0..).zip(sources).map(start).filter(|_| worker.index() == 0).collect();
    let searching = shard.clone();
    let probe = worker.dataflow::<Depth, _, _>(|scope| {
        let (next_level, claims) = scope.feedback(1);
        let to_owner = ByKey::new(move |claim: &Claim| owner(&claim.vertex, peers) as u64);
        let claims = starts.to_stream(scope).container::<Vec<_>>().concat(claims);
        let onwards = claims.unary_frontier(to_owner, "Advance", |_, _| {
            let mut waiting = BTreeMap::new();
            move |(input, frontier), output| {
                input.for_each_stamp(|stamp, batches| {
                    let Some(turn) = stamp.retain_least(output.output_index()) else { return };
                    let (_, claims) = waiting.entry(*turn.time()).or_insert((turn, Vec::new()));
                    batches.for_each(|batch| claims.append(batch));
                });
                if let Some(level) =
                    waiting.first_entry().filter(|level| !frontier.less_equal(level.key()))
                {
                    let (depth, (turn, claims)) = level.remove_entry();
                    let mut session = output.session(&turn);
                    let onwards = (max_depth != Some(depth)).then_some(|claim| session.give(claim));
                    searching
                        .borrow_mut()
                        .as_mut()
                        .expect("it is here until the end")
                        .advance(depth, claims, onwards);
                }
            }
        });
        let (probe, onwards) = onwards.container::<Vec<Claim>>().probe();
        onwards.connect_loop(next_level);
        probe
    });
    worker.step_or_park_while(None, || !probe.done());
    shard.take().expect("only this takes it")
}
