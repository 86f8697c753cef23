//! Starts timely on connections that have passed the handshake.

use std::io::{self, Read, Write};
use std::mem::ManuallyDrop;
use std::net::{Shutdown, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use breadth::Error;
use timely::communication::allocator::ProcessBuilder;
use timely::communication::allocator::zero_copy::initialize::initialize_networking_from_sockets;
use timely::communication::allocator::zero_copy::stream::Stream;
use timely::communication::{Allocator, Hooks};
use timely::worker::Worker;

use crate::meeting::Sockets;

/// Runs `work` with this process's worker. `sent` counts the bytes that go out.
pub(super) fn with_worker<T>(
    rank: usize,
    sockets: Sockets,
    sent: &Arc<AtomicU64>,
    work: impl FnOnce(&mut Worker) -> Result<T, Error>,
) -> Result<T, Error> {
    let wire = |stream| Wire { stream, sent: sent.clone() };
    let (wires, hooks) =
        (sockets.into_iter().map(|socket| socket.map(wire)).collect(), Hooks::default());
    let local = ProcessBuilder::new_typed_vector(1, hooks.refill.clone(), hooks.spill.clone());
    let (mut builders, threads) = initialize_networking_from_sockets(local, wires, rank, 1, hooks)
        .map_err(|source| Error::Io { file: "the cluster's connections".to_owned(), source })?;
    let allocator = Allocator::Tcp(builders.remove(0).build());
    // A worker without a clock never sleeps.
    let worker = Worker::new(Default::default(), allocator, Some(Instant::now()));
    // Winding timely down would wait for processes that may have failed. The lifelines say when
    // all are done instead.
    work(&mut ManuallyDrop::new((worker, threads)).0)
}

/// A connection that never fails. Timely would panic, so when it breaks, its thread sleeps until
/// the lifeline ends the process with the cause.
struct Wire {
    stream: TcpStream,
    sent: Arc<AtomicU64>,
}

fn or_sleep<T>(result: io::Result<T>) -> io::Result<T> {
    while result.as_ref().is_err_and(|error| error.kind() != io::ErrorKind::Interrupted) {
        std::thread::park();
    }
    result
}

impl Read for Wire {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        or_sleep(self.stream.read(buffer).and_then(|read| match read {
            0 => Err(io::ErrorKind::UnexpectedEof.into()),
            _ => Ok(read),
        }))
    }
}

impl Write for Wire {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = or_sleep(self.stream.write(bytes))?;
        self.sent.fetch_add(written as u64, Ordering::Relaxed);
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Stream for Wire {
    fn try_clone(&self) -> io::Result<Self> {
        Ok(Self { stream: self.stream.try_clone()?, sent: self.sent.clone() })
    }

    fn set_nonblocking(&self, nonblocking: bool) -> io::Result<()> {
        self.stream.set_nonblocking(nonblocking)
    }

    fn shutdown(&self, _: Shutdown) -> io::Result<()> {
        Ok(())
    }
}
