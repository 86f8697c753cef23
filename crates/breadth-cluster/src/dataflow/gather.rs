//! One value from each process, to all.

use std::cell::RefCell;
use std::rc::Rc;

use timely::ExchangeData;
use timely::dataflow::operators::{Exchange, Inspect, Probe, ToStream};
use timely::worker::Worker;

use crate::error::Error;

/// The values that the processes give, by rank. None returns before all have called it.
pub(super) fn gather<T: ExchangeData + Clone>(
    worker: &mut Worker,
    value: T,
) -> Result<Vec<T>, Error> {
    let sender = worker.index();
    let copies = (0..worker.peers() as u64).map(move |receiver| (receiver, sender, value.clone()));
    let received = Rc::new(RefCell::new(Vec::new()));
    let probe = worker.dataflow::<u64, _, _>(|scope| {
        let received = received.clone();
        let (probe, _) = copies
            .to_stream(scope)
            .container::<Vec<_>>()
            .exchange(|&(receiver, ..)| receiver)
            .inspect(move |(_, sender, value)| received.borrow_mut().push((*sender, value.clone())))
            .probe();
        probe
    });
    worker.step_or_park_while(None, || !probe.done());

    let mut received = received.take();
    received.sort_by_key(|&(sender, _)| sender);
    if !received.iter().map(|&(sender, _)| sender).eq(0..worker.peers()) {
        return Err(Error::BadMessage("too many or too few values"));
    }
    Ok(received.into_iter().map(|(_, value)| value).collect())
}

/// Returns once all processes have called it.
pub(super) fn barrier(worker: &mut Worker) -> Result<(), Error> {
    gather(worker, ())?;
    Ok(())
}
