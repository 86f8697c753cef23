//! Connects every two processes twice: once for timely's data, and once for control messages.
//!
//! Timely's own set-up has no authentication, and waits for ever.

use std::collections::BTreeMap;
use std::net::{SocketAddr, TcpStream, ToSocketAddrs};
use std::sync::mpsc;
use std::time::{Duration, Instant};
use std::{io, thread};

use serde::{Deserialize, Serialize};

use crate::cluster::Cluster;
use crate::connection::{Connection, Role};
use crate::error::{Cause, Error};
use crate::secret::Secret;

/// The standard library cannot wait for a connection with a deadline, so the listener is polled.
const ACCEPT_INTERVAL: Duration = Duration::from_millis(5);
const CONNECT_INTERVAL: Duration = Duration::from_millis(20);
const CONNECT_TIMEOUT: Duration = Duration::from_secs(2);

/// A digest of all that the processes must agree on before they read the input.
pub(crate) type JobDigest = [u8; 32];

/// A connection of each kind to every other process, by rank.
#[derive(Default)]
pub(crate) struct Connections {
    pub(crate) data: BTreeMap<usize, Connection>,
    pub(crate) control: BTreeMap<usize, Connection>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum Purpose {
    Data,
    Control,
}

/// The first message in each direction.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Greeting {
    job: JobDigest,
    rank: usize,
    purpose: Purpose,
}

/// A process that holds the secret.
struct Arrival {
    greeting: Greeting,
    connection: Connection,
    address: SocketAddr,
    /// The rank whose address this process called, if it was the initiator.
    called: Option<usize>,
}

/// What a thread needs to open a connection for this process.
#[derive(Clone)]
struct Identity {
    job: JobDigest,
    rank: usize,
    secret: Secret,
    silence_limit: Duration,
}

/// A process calls those of lower rank, and is called by the others.
pub(crate) fn meet(cluster: &Cluster, job: JobDigest) -> Result<Connections, Error> {
    let deadline = Instant::now() + cluster.wait;
    let identity = Identity {
        job,
        rank: cluster.rank,
        secret: cluster.secret.clone(),
        silence_limit: cluster.silence_limit,
    };
    let (arrivals, arrived) = mpsc::channel();
    for (rank, host) in cluster.hosts[..cluster.rank].iter().enumerate() {
        let host = host.clone();
        let identity = identity.clone();
        let arrivals = arrivals.clone();
        let refused = move |host| Error::Peer { rank, address: host, cause: Cause::Refused };
        // One call follows the other, so a host's reason to end is heard before its absence.
        thread::spawn(move || {
            for purpose in [Purpose::Control, Purpose::Data] {
                let Some(stream) = connect(&host, deadline) else { return };
                let arrival = identity.call(stream, rank, purpose);
                if arrivals.send(arrival.map_err(|_| refused(host.clone()))).is_err() {
                    return;
                }
            }
        });
    }
    cluster.listener.set_nonblocking(true).map_err(Error::at(&cluster.hosts[cluster.rank]))?;

    let mut connections = Connections::default();
    while let Some(missing) = connections.first_missing(cluster) {
        if Instant::now() > deadline {
            let cause = Cause::NeverArrived { waited: cluster.wait };
            return Err(Error::peer(&cluster.hosts, missing, cause));
        }
        if let Ok((stream, _)) = cluster.listener.accept() {
            let identity = identity.clone();
            let arrivals = arrivals.clone();
            // Whoever lacks the secret is dropped, and holds up nobody meanwhile.
            _ = thread::Builder::new().spawn(move || {
                if let Ok(arrival) = identity.answer(stream) {
                    _ = arrivals.send(Ok(arrival));
                }
            });
        }
        if let Ok(arrival) = arrived.recv_timeout(ACCEPT_INTERVAL) {
            connections.admit(arrival?, cluster, job)?;
        }
    }
    Ok(connections)
}

/// Tries until `host` listens.
fn connect(host: &str, deadline: Instant) -> Option<TcpStream> {
    while Instant::now() < deadline {
        for address in host.to_socket_addrs().into_iter().flatten() {
            if let Ok(stream) = TcpStream::connect_timeout(&address, CONNECT_TIMEOUT) {
                return Some(stream);
            }
        }
        thread::sleep(CONNECT_INTERVAL);
    }
    None
}

impl Identity {
    fn call(&self, stream: TcpStream, rank: usize, purpose: Purpose) -> io::Result<Arrival> {
        let address = stream.peer_addr()?;
        let mut connection =
            Connection::open(stream, Role::Initiator, &self.secret, self.silence_limit)?;
        connection.sender.send_message(&Greeting { job: self.job, rank: self.rank, purpose })?;
        let greeting = connection.receiver.receive_message()?;
        Ok(Arrival { greeting, connection, address, called: Some(rank) })
    }

    fn answer(&self, stream: TcpStream) -> io::Result<Arrival> {
        let address = stream.peer_addr()?;
        let mut connection =
            Connection::open(stream, Role::Responder, &self.secret, self.silence_limit)?;
        let greeting: Greeting = connection.receiver.receive_message()?;
        connection.sender.send_message(&Greeting { job: self.job, rank: self.rank, ..greeting })?;
        Ok(Arrival { greeting, connection, address, called: None })
    }
}

impl Connections {
    fn first_missing(&self, cluster: &Cluster) -> Option<usize> {
        let mut others = (0..cluster.hosts.len()).filter(|&rank| rank != cluster.rank);
        others.find(|rank| !self.data.contains_key(rank) || !self.control.contains_key(rank))
    }

    fn admit(&mut self, arrival: Arrival, cluster: &Cluster, job: JobDigest) -> Result<(), Error> {
        let Arrival { greeting, connection, address, called } = arrival;
        let rank = called.unwrap_or(greeting.rank);
        if greeting.job != job || rank >= cluster.hosts.len() {
            let address = cluster.hosts.get(rank).cloned().unwrap_or_else(|| address.to_string());
            return Err(Error::Peer { rank, address, cause: Cause::DifferentJob });
        }
        let is_expected = match called {
            Some(called) => greeting.rank == called,
            None => greeting.rank > cluster.rank,
        };
        let connections = match greeting.purpose {
            Purpose::Data => &mut self.data,
            Purpose::Control => &mut self.control,
        };
        if !is_expected || connections.contains_key(&rank) {
            return Err(Error::peer(&cluster.hosts, rank, Cause::RankConflict));
        }
        connections.insert(rank, connection);
        Ok(())
    }
}
