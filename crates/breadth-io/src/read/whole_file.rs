//! The bytes of a whole saved file, at an address fit for any integer.

use std::fs::File;
use std::io;
use std::sync::Arc;

use breadth_core::memory::zeroed;

use crate::memory::afford;
use crate::read::fault::{Fault, Result};

/// The bytes of a saved world. The arrays of a graph borrow from them, and keep them alive.
pub struct SavedBytes(pub Arc<dyn AsRef<[u8]> + Send + Sync>);

impl std::fmt::Debug for SavedBytes {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("SavedBytes").field("len", &(*self.0).as_ref().len()).finish()
    }
}

/// Bytes that are aligned because they are held in words.
struct Aligned {
    words: Vec<u64>,
    length: usize,
}

impl Aligned {
    fn zeroed(length: usize) -> Result<Self> {
        afford(length as u64)?;
        Ok(Self { words: zeroed(length.div_ceil(size_of::<u64>())), length })
    }

    fn bytes_mut(&mut self) -> &mut [u8] {
        &mut bytemuck::cast_slice_mut(&mut self.words)[..self.length]
    }
}

impl AsRef<[u8]> for Aligned {
    fn as_ref(&self) -> &[u8] {
        &bytemuck::cast_slice(&self.words)[..self.length]
    }
}

impl SavedBytes {
    /// `bytes` themselves if they are aligned, and otherwise a copy.
    pub fn aligned(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Self, Fault> {
        let bytes = Arc::new(bytes);
        let given: &[u8] = (*bytes).as_ref();
        if given.as_ptr().cast::<u64>().is_aligned() {
            return Ok(Self(bytes));
        }
        let mut copy = Aligned::zeroed(given.len())?;
        copy.bytes_mut().copy_from_slice(given);
        Ok(Self(Arc::new(copy)))
    }

    /// A copy of all of `file`, which stays whole whatever happens to the file.
    pub(super) fn copy_of(file: &File) -> Result<Self> {
        let mut copy = Aligned::zeroed(file.metadata()?.len() as usize)?;
        match read_from_start(file, copy.bytes_mut()) {
            Ok(()) => Ok(Self(Arc::new(copy))),
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Err(Fault::changed()),
            Err(error) => Err(error.into()),
        }
    }
}

#[cfg(unix)]
fn read_from_start(file: &File, bytes: &mut [u8]) -> io::Result<()> {
    use std::os::unix::fs::FileExt;

    use rayon::prelude::*;

    const TASK_BYTES: usize = 4 << 20;
    let tasks = bytes.par_chunks_mut(TASK_BYTES).enumerate();
    tasks.try_for_each(|(task, piece)| file.read_exact_at(piece, (task * TASK_BYTES) as u64))
}

#[cfg(not(unix))]
fn read_from_start(mut file: &File, bytes: &mut [u8]) -> io::Result<()> {
    io::Seek::rewind(&mut file)?;
    io::Read::read_exact(&mut file, bytes)
}
