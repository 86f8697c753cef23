//! Starts timely on the encrypted connections.

use std::collections::BTreeMap;
use std::io::{self, Read, Write};
use std::mem::{self, ManuallyDrop};
use std::net::Shutdown;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Instant;

use timely::communication::allocator::ProcessBuilder;
use timely::communication::allocator::zero_copy::initialize::initialize_networking_from_sockets;
use timely::communication::allocator::zero_copy::stream::Stream;
use timely::communication::{Allocator, Hooks};
use timely::worker::Worker;

use super::frames::FrameChecker;
use crate::connection::{Connection, Receiver, Sender};
use crate::error::Error;
use crate::heartbeat::Alarm;
use crate::partition::Rank;

const WORKERS_PER_PROCESS: usize = 1;

/// This process's worker. It is never wound down, which would wait for processes that may have
/// failed. The control connections say when all are done instead.
pub(super) fn start_worker(
    rank: Rank,
    connections: BTreeMap<usize, Connection>,
    alarm: &Alarm,
    bytes_sent: &Arc<AtomicU64>,
) -> Result<ManuallyDrop<Worker>, Error> {
    let mut wires = vec![None; rank.count];
    for (peer, Connection { sender, receiver }) in connections {
        let incoming = Incoming { receiver, frames: FrameChecker::new(peer, rank.index) };
        wires[peer] = Some(Wire {
            peer,
            sender,
            incoming: Arc::new(Mutex::new(incoming)),
            alarm: alarm.clone(),
            bytes_sent: bytes_sent.clone(),
        });
    }
    let hooks = Hooks::default();
    let local = ProcessBuilder::new_typed_vector(
        WORKERS_PER_PROCESS,
        hooks.refill.clone(),
        hooks.spill.clone(),
    );
    let (mut builders, threads) =
        initialize_networking_from_sockets(local, wires, rank.index, WORKERS_PER_PROCESS, hooks)
            .map_err(Error::at("the cluster's connections"))?;
    // Dropping them would join them.
    mem::forget(threads);
    let allocator = Allocator::Tcp(builders.remove(0).build());
    // A worker without a clock never sleeps.
    Ok(ManuallyDrop::new(Worker::new(Default::default(), allocator, Some(Instant::now()))))
}

/// A connection that never returns an error, at which timely would panic. It raises the alarm, and
/// its thread sleeps until the process ends.
#[derive(Clone)]
struct Wire {
    peer: usize,
    sender: Sender,
    /// Timely clones a stream for each of its two threads, of which one reads.
    incoming: Arc<Mutex<Incoming>>,
    alarm: Alarm,
    bytes_sent: Arc<AtomicU64>,
}

struct Incoming {
    receiver: Receiver,
    frames: FrameChecker,
}

impl Incoming {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.receiver.receive(buffer)?;
        self.frames.check(&buffer[..length])?;
        Ok(length)
    }
}

impl Wire {
    fn fail(&self, error: &io::Error) -> ! {
        self.alarm.raise(self.peer, error);
        loop {
            thread::park();
        }
    }
}

impl Read for Wire {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.incoming.lock().expect("one thread reads").read(buffer);
        read.or_else(|error| self.fail(&error))
    }
}

impl Write for Wire {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if let Err(error) = self.sender.send(bytes) {
            self.fail(&error);
        }
        self.bytes_sent.fetch_add(bytes.len() as u64, Ordering::Relaxed);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for Wire {
    /// Heartbeats would go on without timely's thread, and hide its loss.
    fn drop(&mut self) {
        if thread::panicking() {
            self.alarm.raise(self.peer, &io::ErrorKind::ConnectionAborted.into());
        }
    }
}

impl Stream for Wire {
    fn try_clone(&self) -> io::Result<Self> {
        Ok(self.clone())
    }

    /// Timely asks only for blocking, which a connection does already.
    fn set_nonblocking(&self, _: bool) -> io::Result<()> {
        Ok(())
    }

    fn shutdown(&self, _: Shutdown) -> io::Result<()> {
        Ok(())
    }
}
