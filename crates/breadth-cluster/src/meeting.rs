//! Connects every two processes twice: once for timely, and once as a lifeline.
//!
//! Timely's own set-up has no authentication, and waits for ever.

use std::net::{TcpStream, ToSocketAddrs};
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::{Duration, Instant};

use breadth::Error;

use crate::Cluster;
use crate::handshake::{Greeting, shake};

/// A connection to each rank but this one.
pub(crate) type Sockets = Vec<Option<TcpStream>>;
type Arrival = Result<(Greeting, TcpStream), String>;

const PAUSE: Duration = Duration::from_millis(5);

/// A process calls those of lower rank, and is called by the others.
pub(crate) fn meet(cluster: &Cluster, job: [u8; 32]) -> Result<(Sockets, Sockets), Error> {
    let (deadline, own) =
        (Instant::now() + cluster.patience, Greeting { job, rank: cluster.rank as u32, lane: 0 });
    let (arrivals, arrived) = mpsc::channel();
    for (rank, lane) in (0..cluster.rank).flat_map(|rank| [(rank, 0), (rank, 1)]) {
        let (host, secret, arrivals) =
            (cluster.hosts[rank].clone(), cluster.secret.clone(), arrivals.clone());
        thread::spawn(move || call(&host, &secret, Greeting { lane, ..own }, deadline, &arrivals));
    }
    let listening = cluster.listener.set_nonblocking(true);
    listening.map_err(|source| Error::Io { file: cluster.hosts[cluster.rank].clone(), source })?;

    let mut lanes: [Sockets; 2] = [(); 2].map(|()| cluster.hosts.iter().map(|_| None).collect());
    let is_missing = |lanes: &[Sockets; 2], rank: usize| {
        rank != cluster.rank && lanes.iter().any(|lane| lane[rank].is_none())
    };
    while let Some(missing) = (0..cluster.hosts.len()).find(|&rank| is_missing(&lanes, rank)) {
        if Instant::now() > deadline {
            let (who, seconds) = (cluster.describe(missing), cluster.patience.as_secs());
            return Err(Error::BadQuery(format!(
                "{who} never arrived, in {seconds} s; --wait allows longer"
            )));
        }
        if let Ok((stream, _)) = cluster.listener.accept() {
            let (secret, arrivals) = (cluster.secret.clone(), arrivals.clone());
            // Whoever cannot prove the secret is dropped, and holds up nobody meanwhile.
            let answer = move || {
                shake(&stream, &secret, own, false).map(|other| arrivals.send(Ok((other, stream))))
            };
            _ = thread::Builder::new().spawn(answer);
        }
        let Ok(arrival) = arrived.recv_timeout(PAUSE) else { continue };
        let (Greeting { job: theirs, rank, lane }, stream) = arrival.map_err(Error::BadQuery)?;
        let slot = lanes.get_mut(usize::from(lane)).and_then(|lane| lane.get_mut(rank as usize));
        match slot.filter(|slot| slot.is_none() && rank != own.rank) {
            Some(slot) if theirs == job => *slot = Some(stream),
            _ if theirs == job => {
                return Err(Error::BadQuery(format!("two processes have rank {rank}")));
            }
            _ => {
                return Err(Error::BadQuery(format!(
                    "rank {rank} runs a different job: the version, the hosts, the input, the sources and the options must be the same"
                )));
            }
        }
    }
    Ok(lanes.into())
}

/// Tries until the host listens.
fn call(host: &str, secret: &str, own: Greeting, deadline: Instant, arrivals: &Sender<Arrival>) {
    let connect = |address| TcpStream::connect_timeout(&address, Duration::from_secs(2)).ok();
    while Instant::now() < deadline {
        if let Some(stream) = host.to_socket_addrs().into_iter().flatten().find_map(connect) {
            let refused = |_| {
                format!("{host} did not accept this process: it has another secret, or has ended")
            };
            let other = shake(&stream, secret, own, true).map_err(refused);
            if other.is_err() {
                // The other lane may know why the host has ended, and should be heard first.
                thread::sleep(100 * PAUSE);
            }
            _ = arrivals.send(other.map(|other| (Greeting { lane: own.lane, ..other }, stream)));
            return;
        }
        thread::sleep(4 * PAUSE);
    }
}

impl Cluster {
    pub(crate) fn describe(&self, rank: usize) -> String {
        format!("rank {rank} ({})", self.hosts[rank])
    }
}
