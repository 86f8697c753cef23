//! The bytes of a Parquet file, which are read in pieces, in any order and on any thread.
//!
//! A file is not mapped, because shortening it would then kill the process. Nor is it held open,
//! because a folder can have more parts than a process has descriptors.

use std::fs::{File, Metadata};
use std::io::Read;
use std::path::{Path, PathBuf};

use bytes::Bytes;
use parquet::file::reader::{ChunkReader, Length};

use super::fault::{Fault, Result};
use super::folder::is_parquet;

pub(super) enum RandomAccess {
    /// With its state when it was first seen.
    File(PathBuf, Metadata),
    Memory(Bytes),
}

impl RandomAccess {
    pub(super) fn of_file(path: &Path) -> Result<Self> {
        Ok(Self::File(path.to_owned(), path.metadata()?))
    }

    /// The parts of a folder, which must all be Parquet.
    pub(super) fn of_parts(paths: &[PathBuf]) -> Result<Vec<Self>> {
        let open = |path: &PathBuf| {
            if !is_parquet(path)? {
                let cause = format!("its parts are Parquet, and {} is not one", path.display());
                return Err(Fault::whole(cause));
            }
            Self::of_file(path)
        };
        paths.iter().map(open).collect()
    }

    pub(super) fn len(&self) -> usize {
        match self {
            Self::File(_, seen) => seen.len() as usize,
            Self::Memory(bytes) => bytes.len(),
        }
    }

    /// Gives `read` a position of its own in the input, and checks afterwards that a file is still
    /// the one that the other pieces came from.
    pub(super) fn read<T>(&self, read: impl FnOnce(Chunks) -> Result<T>) -> Result<T> {
        match self {
            Self::Memory(bytes) => read(Chunks::Memory(bytes.clone())),
            Self::File(path, seen) => {
                let outcome = read(Chunks::File(File::open(path)?));
                let now = path.metadata()?;
                if now.len() != seen.len() || now.modified().ok() != seen.modified().ok() {
                    return Err(Fault::changed());
                }
                outcome
            }
        }
    }
}

/// Either of the inputs that the decoder takes, as one type.
pub(super) enum Chunks {
    File(File),
    Memory(Bytes),
}

impl Length for Chunks {
    fn len(&self) -> u64 {
        match self {
            Self::File(file) => Length::len(file),
            Self::Memory(bytes) => Length::len(bytes),
        }
    }
}

impl ChunkReader for Chunks {
    type T = Box<dyn Read>;

    fn get_read(&self, start: u64) -> parquet::errors::Result<Self::T> {
        Ok(match self {
            Self::File(file) => Box::new(file.get_read(start)?),
            Self::Memory(bytes) => Box::new(bytes.get_read(start)?),
        })
    }

    fn get_bytes(&self, start: u64, length: usize) -> parquet::errors::Result<Bytes> {
        match self {
            // The decoder would make room for whatever length a damaged file states.
            Self::File(_) if length as u64 > self.len() => {
                Err(parquet::errors::ParquetError::EOF(format!("{length} bytes are promised")))
            }
            Self::File(file) => file.get_bytes(start, length),
            Self::Memory(bytes) => bytes.get_bytes(start, length),
        }
    }
}
