//! The secret that the processes of a job share.

use std::{fmt, io};

use sha2::{Digest, Sha256};

use crate::error::{Error, MIN_SECRET_LENGTH};

/// The key that admits a process to a job.
///
/// ```
/// use breadth_cluster::Secret;
///
/// assert!(Secret::new(&Secret::generate().unwrap()).is_ok());
/// assert!(Secret::new("password").is_err());
/// ```
#[derive(Clone)]
pub struct Secret {
    pub(crate) key: [u8; 32],
}

impl Secret {
    /// The fewest characters in a secret. Whoever records a handshake can try guesses at leisure.
    pub const MIN_LENGTH: usize = MIN_SECRET_LENGTH;

    /// Derives the key from `text`.
    pub fn new(text: &str) -> Result<Self, Error> {
        let length = text.chars().count();
        if length < Self::MIN_LENGTH {
            return Err(Error::ShortSecret { length });
        }
        let key = Sha256::new_with_prefix("breadth cluster secret\0").chain_update(text).finalize();
        Ok(Self { key: key.into() })
    }

    /// Random text for [`Self::new`].
    pub fn generate() -> io::Result<String> {
        let mut bytes = [0; 32];
        getrandom::fill(&mut bytes).map_err(io::Error::other)?;
        Ok(bytes.iter().map(|byte| format!("{byte:02x}")).collect())
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Secret").finish_non_exhaustive()
    }
}
