//! A relay on loopback between rank 1 and rank 0, which records their traffic and can fail.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use super::hosts::{Hosts, connect, eventually};

/// Only the data connection carries this many bytes.
const BYTES_BEFORE_THE_FAULT: usize = 20_000;
/// One for data, and one for control.
const CONNECTIONS: usize = 2;

/// What happens to the data on its way to rank 0, in the middle of the job.
#[derive(Clone, Copy, PartialEq)]
pub enum Fault {
    None,
    /// The connection is closed at both ends.
    Cut,
    /// Nothing more is passed on.
    Stall,
    /// Nothing more is passed on, on any connection in either direction.
    Blackout,
    /// One bit changes.
    Flip,
    /// A byte is passed on now and then, until [`Relay::mend`].
    Trickle,
}

pub struct Relay {
    fault: Fault,
    has_failed: AtomicBool,
    is_mended: AtomicBool,
    traffic: Mutex<Vec<u8>>,
}

impl Relay {
    /// Has rank 1 of `hosts` reach rank 0 through a new relay.
    pub fn insert(hosts: &Hosts, fault: Fault) -> Arc<Self> {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let mut addresses = hosts.addresses.clone();
        addresses[0] = listener.local_addr().unwrap().to_string();
        hosts.tell(1, &addresses);

        let relay = Arc::new(Self {
            fault,
            has_failed: AtomicBool::new(false),
            is_mended: AtomicBool::new(false),
            traffic: Mutex::default(),
        });
        let serving = relay.clone();
        let target = hosts.addresses[0].clone();
        thread::spawn(move || {
            for caller in listener.incoming().take(CONNECTIONS) {
                let caller = caller.unwrap();
                let called = connect(&target);
                serving.spawn_copy(&caller, &called, fault);
                serving.spawn_copy(&called, &caller, Fault::None);
            }
        });
        relay
    }

    pub fn await_fault(&self) {
        eventually(|| self.has_failed.load(Ordering::Relaxed).then_some(()));
    }

    pub fn mend(&self) {
        self.is_mended.store(true, Ordering::Relaxed);
    }

    /// All that has passed, in both directions.
    pub fn traffic(&self) -> Vec<u8> {
        self.traffic.lock().unwrap().clone()
    }

    fn spawn_copy(self: &Arc<Self>, from: &TcpStream, to: &TcpStream, fault: Fault) {
        let relay = self.clone();
        let from = from.try_clone().unwrap();
        let to = to.try_clone().unwrap();
        to.set_nodelay(true).unwrap();
        thread::spawn(move || {
            _ = relay.copy(&from, &to, fault);
            _ = to.shutdown(Shutdown::Write);
        });
    }

    fn copy(&self, mut from: &TcpStream, mut to: &TcpStream, fault: Fault) -> io::Result<()> {
        self.forward(from.take(BYTES_BEFORE_THE_FAULT as u64), to)?;
        if fault == Fault::None {
            return self.forward(from, to);
        }
        let mut byte = [0];
        from.read_exact(&mut byte)?;
        self.has_failed.store(true, Ordering::Relaxed);
        match fault {
            Fault::Cut => return from.shutdown(Shutdown::Both),
            Fault::Stall | Fault::Blackout => stall(),
            Fault::Flip => byte[0] ^= 1,
            Fault::Trickle | Fault::None => {}
        }
        to.write_all(&byte)?;
        while fault == Fault::Trickle && !self.is_mended.load(Ordering::Relaxed) {
            thread::sleep(Duration::from_millis(20));
            from.read_exact(&mut byte)?;
            to.write_all(&byte)?;
        }
        self.forward(from, to)
    }

    fn forward(&self, mut from: impl Read, mut to: &TcpStream) -> io::Result<()> {
        let mut buffer = vec![0; 1 << 16];
        loop {
            let length = from.read(&mut buffer)?;
            if self.fault == Fault::Blackout && self.has_failed.load(Ordering::Relaxed) {
                stall();
            }
            if length == 0 {
                return Ok(());
            }
            self.traffic.lock().unwrap().extend_from_slice(&buffer[..length]);
            to.write_all(&buffer[..length])?;
        }
    }
}

/// Not even the end of the connection gets through.
fn stall() -> ! {
    loop {
        thread::park();
    }
}
