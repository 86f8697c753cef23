//! Ends every process soon after one fails, with the cause, however busy they are.
//!
//! Every connection carries heartbeats, so that silence on any is a failure. Timely has no way to
//! report one, so the control connections say how each process ended.

use std::any::Any;
use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::cluster::Cluster;
use crate::connection::{Connection, Receiver, Sender};
use crate::error::{Cause, Error};
use crate::meeting::Connections;
use crate::report::Report;

/// Several heartbeats fit in a second, which is the least silence limit that makes sense.
const INTERVAL: Duration = Duration::from_millis(250);
/// A process that fails closes its data connections too. Its reason has this long to arrive.
const GRACE: Duration = Duration::from_secs(1);
/// The characters of an error that are passed on. So many fit in a record, even when escaped.
const LONGEST_MESSAGE: usize = 4000;

/// What a control connection carries.
#[derive(Serialize, Deserialize)]
enum Notice {
    /// The sender's part is in place.
    Done,
    /// The job has failed, because of `rank`.
    Failed { rank: usize, cause: Cause },
}

#[derive(Debug)]
enum Event {
    Finished(Result<Report, Error>),
    PeerDone,
    PeerFailed { rank: usize, cause: Cause },
    ControlFailed { rank: usize, kind: ErrorKind },
    DataFailed { rank: usize, kind: ErrorKind },
}

/// Takes the failures of data connections.
#[derive(Clone)]
pub(crate) struct Alarm(mpsc::Sender<Event>);

impl Alarm {
    /// Reports `error` on the connection to `rank`. It may wait for a better explanation first.
    pub(crate) fn raise(&self, rank: usize, error: &io::Error) {
        let kind = error.kind();
        if kind != ErrorKind::InvalidData && !is_timeout(kind) {
            thread::sleep(GRACE);
        }
        _ = self.0.send(Event::DataFailed { rank, kind });
    }
}

/// Runs `work` on the data connections, and returns its result once all processes are done, or
/// the first failure of any.
pub(crate) fn supervise(
    cluster: &Cluster,
    connections: Connections,
    work: impl FnOnce(BTreeMap<usize, Connection>, Alarm) -> Result<Report, Error> + Send + 'static,
) -> Result<Report, Error> {
    let Connections { data, control } = connections;
    let senders = control.values().chain(data.values()).map(|connection| connection.sender.clone());
    let _heartbeats = start_heartbeats(senders.collect());

    let (events, inbox) = mpsc::channel();
    let mut peers = Vec::new();
    for (rank, Connection { sender, receiver }) in control {
        peers.push(sender);
        let events = events.clone();
        let count = cluster.hosts.len();
        thread::spawn(move || listen(receiver, rank, count, &events));
    }
    thread::spawn(move || {
        let alarm = Alarm(events.clone());
        let outcome = catch_unwind(AssertUnwindSafe(|| work(data, alarm)));
        _ = events.send(Event::Finished(outcome.unwrap_or_else(|panic| Err(panicked(&*panic)))));
    });

    let outcome = await_all(cluster, &inbox, &peers);
    if let Err(error) = &outcome {
        // Passing on another's failure lets it reach a process that sees this one end first.
        broadcast(&peers, &notice_of(error, cluster));
    }
    outcome
}

/// Heartbeats go out until the value returned is dropped.
fn start_heartbeats(senders: Vec<Sender>) -> mpsc::Sender<()> {
    let (guard, dropped) = mpsc::channel();
    thread::spawn(move || {
        while dropped.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout) {
            for sender in &senders {
                sender.send_heartbeat();
            }
        }
    });
    guard
}

/// Turns the notices of `peer`, one of `count` ranks, into events.
fn listen(mut receiver: Receiver, peer: usize, count: usize, events: &mpsc::Sender<Event>) {
    let mut is_done = false;
    let last = loop {
        match receiver.receive_message() {
            Ok(Notice::Done) if !is_done => {
                is_done = true;
                _ = events.send(Event::PeerDone);
            }
            Ok(Notice::Failed { rank, cause }) if rank < count => {
                break Event::PeerFailed { rank, cause };
            }
            Ok(_) => break Event::ControlFailed { rank: peer, kind: ErrorKind::InvalidData },
            Err(_) if is_done => return,
            Err(error) => break Event::ControlFailed { rank: peer, kind: error.kind() },
        }
    };
    _ = events.send(last);
}

/// A process stays until all are done, because what it sent last may still be on its way.
fn await_all(
    cluster: &Cluster,
    inbox: &mpsc::Receiver<Event>,
    peers: &[Sender],
) -> Result<Report, Error> {
    let mut own_report = None;
    let mut peers_working = peers.len();
    loop {
        match inbox.recv().expect("the worker sends an event before it ends") {
            Event::Finished(outcome) => {
                own_report = Some(outcome?);
                broadcast(peers, &Notice::Done);
            }
            Event::PeerDone => peers_working -= 1,
            Event::PeerFailed { rank, cause } => {
                return Err(Error::peer(&cluster.hosts, rank, cause));
            }
            // The others may leave now. One that still needs the connection reports it itself.
            Event::DataFailed { .. } if own_report.is_some() => {}
            Event::DataFailed { rank, kind } | Event::ControlFailed { rank, kind } => {
                return Err(Error::peer(&cluster.hosts, rank, cause_of(kind, cluster)));
            }
        }
        if let Some(report) = own_report
            && peers_working == 0
        {
            return Ok(report);
        }
    }
}

fn broadcast(peers: &[Sender], notice: &Notice) {
    for peer in peers {
        // A peer that misses the notice finds the connection broken.
        _ = peer.send_message(notice);
    }
}

fn is_timeout(kind: ErrorKind) -> bool {
    matches!(kind, ErrorKind::WouldBlock | ErrorKind::TimedOut)
}

fn cause_of(kind: ErrorKind, cluster: &Cluster) -> Cause {
    let witness = cluster.rank;
    if kind == ErrorKind::InvalidData {
        Cause::Damaged { witness }
    } else if is_timeout(kind) {
        Cause::Silent { witness, limit: cluster.silence_limit }
    } else {
        Cause::Disconnected { witness }
    }
}

fn notice_of(error: &Error, cluster: &Cluster) -> Notice {
    let failed = |message: String| {
        let cause = Cause::Failed(message.chars().take(LONGEST_MESSAGE).collect());
        Notice::Failed { rank: cluster.rank, cause }
    };
    match error {
        Error::Peer { rank, cause, .. } => Notice::Failed { rank: *rank, cause: cause.clone() },
        Error::Local(own) => failed(own.worded(cluster.spelling)),
        own => failed(own.to_string()),
    }
}

fn panicked(payload: &(dyn Any + Send)) -> Error {
    let formatted = payload.downcast_ref::<String>().map(String::as_str);
    let message = formatted.or_else(|| payload.downcast_ref().copied());
    Error::Panic(message.unwrap_or("a thread panicked").to_owned())
}

#[cfg(test)]
mod tests {
    use std::assert_matches;

    use super::*;
    use crate::connection::tests::pair;

    #[test]
    fn a_malformed_notice_is_damage() {
        let unknown_rank = r#"{"Failed":{"rank":2,"cause":"Refused"}}"#;
        for notices in [&[unknown_rank][..], &[r#""Done""#, r#""Done""#], &["no notice"]] {
            let (near, far) = pair();
            for notice in notices {
                near.sender.send(notice.as_bytes()).unwrap();
            }
            let (events, inbox) = mpsc::channel();
            listen(far.receiver, 1, 2, &events);
            assert_matches!(
                inbox.try_iter().last(),
                Some(Event::ControlFailed { rank: 1, kind: ErrorKind::InvalidData })
            );
        }
    }
}
