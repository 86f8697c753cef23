//! A TCP connection that is encrypted and authenticated by the Noise protocol.
//!
//! After the handshake each direction is a sequence of records: a big-endian `u16` length, and
//! that many bytes of ciphertext. A record's nonce is its position, so that none can be changed,
//! dropped, repeated or reordered unnoticed. An empty record is a heartbeat.

use std::io::{self, BufReader, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::ops::Range;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;
use snow::{HandshakeState, StatelessTransportState};

use crate::secret::Secret;

/// Both ends know the key beforehand, and fresh Diffie-Hellman keys protect past jobs if it leaks.
/// AES-GCM runs on the processor's own instructions.
const PROTOCOL: &str = "Noise_NNpsk0_25519_AESGCM_SHA256";
const TAG_BYTES: usize = 16;
/// Each of the two messages of the handshake is a public key and a tag.
const HANDSHAKE_BYTES: usize = 32 + TAG_BYTES;
const LENGTH_BYTES: usize = size_of::<u16>();
const MAX_CIPHERTEXT: usize = u16::MAX as usize;
const MAX_PLAINTEXT: usize = MAX_CIPHERTEXT - TAG_BYTES;

/// Which end of a connection this is.
#[derive(Clone, Copy)]
pub(crate) enum Role {
    Initiator,
    Responder,
}

pub(crate) struct Connection {
    pub(crate) sender: Sender,
    pub(crate) receiver: Receiver,
}

impl Connection {
    /// Shakes hands. Any read fails after `silence_limit` without a byte.
    ///
    /// An initiator's half of the handshake can be played back, so only its first record proves
    /// that it holds the secret.
    pub(crate) fn open(
        stream: TcpStream,
        role: Role,
        secret: &Secret,
        silence_limit: Duration,
    ) -> io::Result<Self> {
        // On some systems a socket inherits the mode of its listener.
        stream.set_nonblocking(false)?;
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(silence_limit))?;
        let cipher = Arc::new(shake_hands(&stream, role, secret)?);
        let outgoing = Outgoing {
            stream: stream.try_clone()?,
            cipher: cipher.clone(),
            nonce: 0,
            record: vec![0; LENGTH_BYTES + MAX_CIPHERTEXT],
        };
        let receiver = Receiver {
            stream: BufReader::new(stream),
            cipher,
            nonce: 0,
            ciphertext: vec![0; MAX_CIPHERTEXT],
            plaintext: vec![0; MAX_PLAINTEXT],
            unread: 0..0,
        };
        Ok(Self { sender: Sender(Arc::new(Mutex::new(outgoing))), receiver })
    }
}

fn start_handshake(role: Role, secret: &Secret) -> Result<HandshakeState, snow::Error> {
    let builder = snow::Builder::new(PROTOCOL.parse()?).psk(0, &secret.key)?;
    match role {
        Role::Initiator => builder.build_initiator(),
        Role::Responder => builder.build_responder(),
    }
}

fn shake_hands(
    mut stream: &TcpStream,
    role: Role,
    secret: &Secret,
) -> io::Result<StatelessTransportState> {
    let mut handshake = start_handshake(role, secret).map_err(io::Error::other)?;
    let mut message = [0; HANDSHAKE_BYTES];
    while !handshake.is_handshake_finished() {
        if handshake.is_my_turn() {
            handshake.write_message(&[], &mut message).map_err(io::Error::other)?;
            stream.write_all(&message)?;
        } else {
            stream.read_exact(&mut message)?;
            handshake.read_message(&message, &mut []).map_err(damaged)?;
        }
    }
    handshake.into_stateless_transport_mode().map_err(io::Error::other)
}

fn damaged<E>(_: E) -> io::Error {
    ErrorKind::InvalidData.into()
}

/// The sending half of a connection, which threads can share.
#[derive(Clone)]
pub(crate) struct Sender(Arc<Mutex<Outgoing>>);

struct Outgoing {
    stream: TcpStream,
    cipher: Arc<StatelessTransportState>,
    nonce: u64,
    record: Vec<u8>,
}

impl Outgoing {
    fn send_record(&mut self, plaintext: &[u8]) -> io::Result<()> {
        let (prefix, ciphertext) = self.record.split_at_mut(LENGTH_BYTES);
        let length = self
            .cipher
            .write_message(self.nonce, plaintext, ciphertext)
            .map_err(io::Error::other)?;
        self.nonce += 1;
        prefix.copy_from_slice(&(length as u16).to_be_bytes());
        self.stream.write_all(&self.record[..LENGTH_BYTES + length])
    }
}

impl Sender {
    pub(crate) fn send(&self, bytes: &[u8]) -> io::Result<()> {
        let mut outgoing = self.0.lock().map_err(|_| ErrorKind::BrokenPipe)?;
        bytes.chunks(MAX_PLAINTEXT).try_for_each(|chunk| outgoing.send_record(chunk))
    }

    /// Sends a message, which has to fit in one record.
    pub(crate) fn send_message(&self, message: &impl Serialize) -> io::Result<()> {
        self.send(&serde_json::to_vec(message)?)
    }

    /// Sends an empty record, unless the connection is busy, which shows life as well.
    pub(crate) fn send_heartbeat(&self) {
        if let Ok(mut outgoing) = self.0.try_lock() {
            // The thread that reads the connection reports its failure.
            _ = outgoing.send_record(&[]);
        }
    }
}

/// The receiving half of a connection. It passes over heartbeats, and has no orderly end: a
/// closed connection is an error.
pub(crate) struct Receiver {
    stream: BufReader<TcpStream>,
    cipher: Arc<StatelessTransportState>,
    nonce: u64,
    ciphertext: Vec<u8>,
    /// Holds a record that was too long for the caller's buffer.
    plaintext: Vec<u8>,
    unread: Range<usize>,
}

impl Receiver {
    pub(crate) fn receive_message<T: DeserializeOwned>(&mut self) -> io::Result<T> {
        let mut message = vec![0; MAX_PLAINTEXT];
        let length = self.receive(&mut message)?;
        serde_json::from_slice(&message[..length]).map_err(damaged)
    }

    /// Fills the start of `buffer` from one record, and returns how much of it.
    pub(crate) fn receive(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.unread.is_empty() {
            let mut prefix = [0; LENGTH_BYTES];
            self.stream.read_exact(&mut prefix)?;
            let ciphertext = &mut self.ciphertext[..usize::from(u16::from_be_bytes(prefix))];
            self.stream.read_exact(ciphertext)?;

            // Decrypting straight into the caller's buffer saves a copy of nearly all traffic.
            let fits = ciphertext.len() <= buffer.len();
            let target = if fits { &mut *buffer } else { &mut self.plaintext[..] };
            let length =
                self.cipher.read_message(self.nonce, ciphertext, target).map_err(damaged)?;
            self.nonce += 1;
            if fits && length > 0 {
                return Ok(length);
            }
            self.unread = 0..length;
        }
        let length = (&self.plaintext[self.unread.clone()]).read(buffer)?;
        self.unread.start += length;
        Ok(length)
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use std::net::TcpListener;
    use std::thread;

    use super::*;

    /// The two ends of a connection on loopback.
    pub(crate) fn pair() -> (Connection, Connection) {
        let secret = Secret::new(&Secret::generate().unwrap()).unwrap();
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let calling = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
        let called = listener.accept().unwrap().0;
        let open = |stream, role| Connection::open(stream, role, &secret, Duration::from_secs(20));
        thread::scope(|scope| {
            let initiator = scope.spawn(|| open(calling, Role::Initiator).unwrap());
            let responder = open(called, Role::Responder).unwrap();
            (initiator.join().unwrap(), responder)
        })
    }

    #[test]
    fn bytes_arrive_whole_through_a_buffer_of_any_size() {
        let sent: Vec<u8> = (0..=250).cycle().take(2 * MAX_PLAINTEXT + 1).collect();
        for size in [1, 1000, MAX_PLAINTEXT, MAX_CIPHERTEXT] {
            let (near, mut far) = pair();
            let mut received = Vec::new();
            thread::scope(|scope| {
                scope.spawn(|| {
                    near.sender.send_heartbeat();
                    near.sender.send(&sent).unwrap();
                });
                let mut buffer = vec![0; size];
                while received.len() < sent.len() {
                    let length = far.receiver.receive(&mut buffer).unwrap();
                    assert!(length > 0);
                    received.extend_from_slice(&buffer[..length]);
                }
            });
            assert!(received == sent, "{size}");
        }
    }

    #[test]
    fn a_repeated_record_or_one_without_a_tag_is_refused() {
        for has_tag in [true, false] {
            let (near, mut far) = pair();
            near.sender.send(b"once").unwrap();
            assert_eq!(far.receiver.receive(&mut [0; 100]).unwrap(), 4);

            let outgoing = near.sender.0.lock().unwrap();
            let repeated = &outgoing.record[..LENGTH_BYTES + 4 + TAG_BYTES];
            (&outgoing.stream).write_all(if has_tag { repeated } else { &[0, 0] }).unwrap();
            let error = far.receiver.receive(&mut [0; 100]).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::InvalidData);
        }
    }
}
