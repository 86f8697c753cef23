//! Which process owns a vertex.

use breadth_io::plain_number;

/// A process, and how many there are.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rank {
    /// Counted from 0.
    pub(crate) index: usize,
    pub(crate) count: usize,
}

/// The rank that owns the vertex `name` among `ranks`. It is the same on every machine.
pub(crate) fn owner(name: &str, ranks: usize) -> usize {
    let number = plain_number(name.as_bytes()).unwrap_or_else(|| crc32fast::hash(name.as_bytes()));
    owner_of_number(number, ranks)
}

#[inline(always)]
pub(super) fn owner_of_number(number: u32, ranks: usize) -> usize {
    /// 2^32 over the golden ratio. Multiplying by it spreads any run or stride of numbers evenly.
    const FIBONACCI: u32 = 0x9e37_79b9;
    let mixed = (number ^ number >> 16).wrapping_mul(FIBONACCI);
    ((u64::from(mixed) * ranks as u64) >> 32) as usize
}
