//! Challenge and response, by which both ends of a connection prove that they hold the secret.
//!
//! Each end sends a greeting with a fresh nonce. The caller then sends an HMAC of both greetings,
//! and only if that is right does the other end send its own. An HMAC names its sender's side, so
//! none can be played back.

use std::io::{self, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;

/// A stranger who stays silent is dropped after this long.
const PATIENCE: Duration = Duration::from_secs(5);

/// What one end says of itself.
#[derive(Clone, Copy)]
pub(crate) struct Greeting {
    pub(crate) job: [u8; 32],
    pub(crate) rank: u32,
    /// What the caller wants the connection for.
    pub(crate) lane: u8,
}

/// A secret for processes that this one starts.
pub fn new_secret() -> io::Result<String> {
    Ok(nonce()?.iter().map(|byte| format!("{byte:02x}")).collect())
}

fn nonce() -> io::Result<[u8; 32]> {
    let mut nonce = [0; 32];
    getrandom::fill(&mut nonce).map(|()| nonce).map_err(|error| io::Error::other(error.to_string()))
}

fn take<const N: usize>(mut stream: &TcpStream) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    stream.read_exact(&mut bytes).map(|()| bytes)
}

/// The other end's greeting, once it has proved the secret.
pub(crate) fn shake(
    mut stream: &TcpStream,
    secret: &str,
    own: Greeting,
    is_caller: bool,
) -> io::Result<Greeting> {
    stream.set_nonblocking(false)?;
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(PATIENCE))?;
    let sent = [&nonce()?[..], &own.job, &own.rank.to_le_bytes(), &[own.lane]].concat();
    stream.write_all(&sent)?;
    let (nonce, job, rank, lane) =
        (take::<32>(stream)?, take(stream)?, take(stream)?, take::<1>(stream)?);
    let heard = [&nonce[..], &job, &rank, &lane].concat();

    let proof = |by_caller: bool, first: &[u8], second: &[u8]| {
        let mac =
            Hmac::<Sha256>::new_from_slice(secret.as_bytes()).expect("any length of key will do");
        mac.chain_update([u8::from(by_caller)]).chain_update(first).chain_update(second)
    };
    let prove = || { stream }.write_all(&proof(is_caller, &sent, &heard).finalize().into_bytes());
    let verify = || {
        let verdict = proof(!is_caller, &heard, &sent).verify_slice(&take::<32>(stream)?);
        verdict.map_err(|_| io::Error::from(io::ErrorKind::PermissionDenied))
    };
    if is_caller { prove().and_then(|()| verify()) } else { verify().and_then(|()| prove()) }?;
    stream.set_read_timeout(None)?;
    Ok(Greeting { job, rank: u32::from_le_bytes(rank), lane: lane[0] })
}
