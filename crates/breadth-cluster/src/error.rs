//! Why a search across processes failed.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use breadth::Printable;
use serde::{Deserialize, Serialize};

/// The secret's own limit, which is here because the error states it.
pub(crate) const MIN_SECRET_LENGTH: usize = 32;

/// Why a job has no result.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// This process could not read the input, find a source or write its part.
    #[error(transparent)]
    Local(#[from] breadth::Error),
    /// The trouble is with one process, or with a connection to it.
    #[error("rank {rank} ({}) {cause}", Printable(address))]
    Peer {
        /// That process's index among the hosts.
        rank: usize,
        /// Its `host:port`.
        address: String,
        /// What happened to it.
        cause: Cause,
    },
    /// The secret is short enough to be guessed.
    #[error("the secret needs {MIN_SECRET_LENGTH} characters or more, and has {length}")]
    ShortSecret {
        /// The characters that it has.
        length: usize,
    },
    /// The output folder lies in the input.
    #[error("{} is in the input", .0.display())]
    OutputInInput(PathBuf),
    /// The output folder holds parts or `_SUCCESS`.
    #[error("{} holds another run's output", .0.display())]
    OutputInUse(PathBuf),
    /// The job stalled for so long that another may have taken the output folder.
    #[error("the claim on {} expired before the parts were in place", .0.display())]
    ClaimExpired(PathBuf),
    /// A message that passed authentication holds what no process sends.
    #[error("another process sent {0}")]
    BadMessage(&'static str),
    /// A thread panicked, with this message.
    #[error("this is a fault in Breadth: {}", Printable(.0))]
    Panic(String),
}

/// What happened to a process. A `witness` is the rank at the other end of the connection.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// It did not connect in the time allowed.
    #[error("never arrived, in {} s", waited.as_secs())]
    NeverArrived {
        /// The time allowed.
        waited: Duration,
    },
    /// It did not complete the handshake.
    #[error("did not accept this process: it has another secret or version, or has ended")]
    Refused,
    /// Two processes have its rank, or its address leads to another rank.
    #[error("is not one process: each needs a rank of its own, and the same order of hosts")]
    RankConflict,
    /// It was started with other arguments.
    #[error(
        "runs a different job: the version, the number of hosts, the sources and the options must be the same"
    )]
    DifferentJob,
    /// Its copy of the input is not that of rank 0.
    #[error("has a copy of the input that differs from rank 0's, in {}", Printable(what))]
    DifferentInput {
        /// The first file that differs, or what else does.
        what: String,
    },
    /// A connection to it was closed or broke.
    #[error("was lost: its connection to rank {witness} broke")]
    Disconnected {
        /// The rank that saw it.
        witness: usize,
    },
    /// A connection from it carried nothing for too long.
    #[error("was lost: its connection to rank {witness} was silent for {} s", limit.as_secs())]
    Silent {
        /// The rank that saw it.
        witness: usize,
        /// How long that rank waited.
        limit: Duration,
    },
    /// What came from it failed authentication, or was malformed.
    #[error("sent data that reached rank {witness} damaged")]
    Damaged {
        /// The rank that saw it.
        witness: usize,
    },
    /// It ended with this error of its own.
    #[error("failed: {}", Printable(.0))]
    Failed(String),
}

impl Error {
    pub(crate) fn peer(hosts: &[String], rank: usize, cause: Cause) -> Self {
        Self::Peer { rank, address: hosts[rank].clone(), cause }
    }

    /// Names `path` in an error of the system.
    pub(crate) fn at(path: impl AsRef<Path>) -> impl Fn(io::Error) -> Self {
        move |source| {
            Self::Local(breadth::Error::Io { file: path.as_ref().display().to_string(), source })
        }
    }
}

impl From<breadth::ReadError> for Error {
    fn from(error: breadth::ReadError) -> Self {
        Self::Local(error.into())
    }
}
