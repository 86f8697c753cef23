//! The bytes of a whole file, mapped or copied, at an address fit for any integer.
#![allow(unsafe_code)]

use std::fs::File;
use std::io;

use memmap2::Mmap;

pub(crate) enum Mapped {
    File(Mmap),
    /// With the number of bytes.
    Copy(Vec<u64>, usize),
}

impl Mapped {
    pub(crate) fn of_file(file: &File) -> io::Result<Self> {
        // SAFETY: this is sound while nothing changes the file in place, which the manual asks of
        // users. Breadth itself only ever replaces a file by renaming another over it.
        Ok(Self::File(unsafe { Mmap::map(file) }?))
    }

    pub(crate) fn of_bytes(bytes: Vec<u8>) -> Self {
        let mut words = vec![0; bytes.len().div_ceil(8)];
        bytemuck::cast_slice_mut(&mut words)[..bytes.len()].copy_from_slice(&bytes);
        Self::Copy(words, bytes.len())
    }
}

impl AsRef<[u8]> for Mapped {
    fn as_ref(&self) -> &[u8] {
        match self {
            Self::File(map) => map,
            Self::Copy(words, length) => &bytemuck::cast_slice(words)[..*length],
        }
    }
}
