//! The search, as a loop of the dataflow whose time is the depth.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use breadth::{Depth, Network};
use timely::dataflow::channels::pact::Exchange;
use timely::dataflow::operators::{Concat, ConnectLoop, Feedback, Operator, Probe, ToStream};
use timely::worker::Worker;

use super::gather::gather;
use crate::error::Error;
use crate::partition::owner;
use crate::shard::{Claim, Shard};

/// The sources as the graph spells them, sorted and without repeats. Some process must know each.
pub(super) fn distinct_sources(
    worker: &mut Worker,
    names: &[String],
    network: &Network,
) -> Result<Vec<String>, Error> {
    let spell = |name: &String| network.find(name).map(|vertex| network.name(vertex).to_string());
    let spellings = gather(worker, names.iter().map(spell).collect::<Vec<_>>())?;
    if spellings.iter().any(|of_rank| of_rank.len() != names.len()) {
        return Err(Error::BadMessage("another number of sources"));
    }
    let mut sources = Vec::new();
    for (index, name) in names.iter().enumerate() {
        // One process may know the name as it was given, and another only without its spaces.
        let known = spellings.iter().filter_map(|of_rank| of_rank[index].clone());
        match known.max_by_key(String::len) {
            Some(spelling) => sources.push(spelling),
            None => return Err(network.vertex(name).expect_err("no process knows it").into()),
        }
    }
    sources.sort_unstable();
    sources.dedup();
    Ok(sources)
}

/// Timely says when all claims at a depth have come, and when there are no more.
pub(super) fn search(
    worker: &mut Worker,
    shard: Shard,
    sources: &[String],
    max_depth: Option<Depth>,
) -> Result<Shard, Error> {
    let mut starts = Vec::new();
    if worker.index() == 0 {
        for (source, name) in (0..).zip(sources) {
            starts.push(Claim { vertex: name.into(), source, ..Claim::default() });
        }
    }
    let peers = worker.peers();
    let shard = Rc::new(RefCell::new(Some(shard)));
    let probe = worker.dataflow::<Depth, _, _>(|scope| {
        let shard = shard.clone();
        let (next_level, claims) = scope.feedback(1);
        let to_owner = Exchange::new(move |claim: &Claim| owner(&claim.vertex, peers) as u64);
        let claims = starts.to_stream(scope).container::<Vec<_>>().concat(claims);
        let onwards = claims.unary_frontier(to_owner, "Advance", |_, _| {
            let mut waiting = BTreeMap::new();
            move |(input, frontier), output| {
                input.for_each_stamp(|stamp, batches| {
                    let Some(turn) = stamp.retain_least(output.output_index()) else { return };
                    let (_, claims) = waiting.entry(*turn.time()).or_insert((turn, Vec::new()));
                    for batch in batches {
                        claims.append(batch);
                    }
                });
                let Some(level) = waiting.first_entry() else { return };
                if frontier.less_equal(level.key()) {
                    return;
                }
                let (depth, (turn, claims)) = level.remove_entry();
                let mut session = output.session(&turn);
                let is_last_level = max_depth == Some(depth);
                let onwards = if is_last_level { None } else { Some(|claim| session.give(claim)) };
                let mut shard = shard.borrow_mut();
                shard.as_mut().expect("it is here until the end").advance(depth, claims, onwards);
            }
        });
        let (probe, onwards) = onwards.container::<Vec<Claim>>().probe();
        onwards.connect_loop(next_level);
        probe
    });
    worker.step_or_park_while(None, || !probe.done());

    let shard = shard.take().expect("only this takes it");
    if shard.reached.iter().any(|(_, claim)| claim.source as usize >= sources.len()) {
        return Err(Error::BadMessage("a vertex from an unknown source"));
    }
    Ok(shard)
}
