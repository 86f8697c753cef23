//! Arcs on their way to the owners of their starts.
//!
//! A batch is pairs of little-endian `u32` names and then a 0, or names that each end in the byte
//! 255, which UTF-8 never has.

use std::ops::Range;

use breadth::{Direction, Network};
use breadth_io::read::{Batch, EdgeListBuilder};

use super::owner::{owner, owner_of_number};
use crate::error::Error;

const END_OF_NUMBERS: u8 = 0;
const END_OF_NAME: u8 = 255;
/// Both arcs of an edge between numbers take 16 bytes, and the ranks' shares are not quite even.
const BYTES_PER_EDGE: usize = 20;

/// One batch of arcs for each rank, as they are being filled from the same edges.
pub(super) struct Packer<'e> {
    edges: &'e Batch,
    batches: Vec<Vec<u8>>,
}

impl<'e> Packer<'e> {
    pub(super) fn new(edges: &'e Batch, ranks: usize) -> Self {
        let room = BYTES_PER_EDGE * edges.len() / ranks;
        Self { edges, batches: (0..ranks).map(|_| Vec::with_capacity(room)).collect() }
    }

    /// Adds the arcs that a search in `direction` follows along some of the edges.
    pub(super) fn pack(&mut self, range: Range<usize>, direction: Direction) {
        let edges = self.edges;
        match edges.as_numbers() {
            Some(numbers) => {
                for &edge in &numbers[range] {
                    each_arc(edge, direction, |arc| self.push_numbers(arc));
                }
            }
            None => {
                for edge in range {
                    each_arc(edges.names_of(edge), direction, |arc| self.push_names(arc));
                }
            }
        }
    }

    /// The batches that hold an arc, each with the rank that it is for.
    pub(super) fn finish(self) -> impl Iterator<Item = (usize, Vec<u8>)> {
        let are_numbers = self.edges.as_numbers().is_some();
        let filled = self.batches.into_iter().enumerate().filter(|(_, batch)| !batch.is_empty());
        filled.map(move |(rank, mut batch)| {
            if are_numbers {
                batch.push(END_OF_NUMBERS);
            }
            (rank, batch)
        })
    }

    #[inline(always)]
    fn push_numbers(&mut self, [from, to]: [u32; 2]) {
        let rank = owner_of_number(from, self.batches.len());
        let arc = u64::from(from) | u64::from(to) << 32;
        self.batches[rank].extend_from_slice(&arc.to_le_bytes());
    }

    #[inline(always)]
    fn push_names(&mut self, arc: [&str; 2]) {
        let rank = owner(arc[0], self.batches.len());
        for name in arc {
            self.batches[rank].extend_from_slice(name.as_bytes());
            self.batches[rank].push(END_OF_NAME);
        }
    }
}

#[inline(always)]
fn each_arc<E: Copy>([from, to]: [E; 2], direction: Direction, mut take: impl FnMut([E; 2])) {
    if direction != Direction::In {
        take([from, to]);
    }
    if direction != Direction::Out {
        take([to, from]);
    }
}

/// The arcs that have come to one process.
#[derive(Default)]
pub(crate) struct LocalArcs(EdgeListBuilder);

impl LocalArcs {
    /// Adds a batch that a [`Packer`] made. Any other bytes are an error.
    pub(crate) fn add(&mut self, arcs: &[u8]) -> Result<(), Error> {
        let unpacked = self.0.add(|edges| unpack(arcs, edges))?;
        unpacked.ok_or(Error::BadMessage("a damaged batch of arcs"))
    }

    /// The directed graph of the arcs. Their ends are numbered for this process alone.
    pub(crate) fn finish(self) -> Result<Network, Error> {
        Ok(Network::from_edges(self.0.finish(true)?).map_err(breadth::Error::from)?)
    }
}

fn unpack(bytes: &[u8], edges: &mut Batch) -> Option<()> {
    match bytes.split_last()? {
        (&END_OF_NUMBERS, arcs) => {
            let (arcs, []) = arcs.as_chunks() else { return None };
            let arcs = arcs.iter().map(|&arc| u64::from_le_bytes(arc));
            edges.extend_numbers(arcs.map(|arc| [arc as u32, (arc >> 32) as u32]));
        }
        (&END_OF_NAME, names) => {
            let mut names = names.split(|&byte| byte == END_OF_NAME).map(str::from_utf8);
            while let Some(from) = names.next() {
                edges.push(from.ok()?, names.next()?.ok()?);
            }
        }
        _ => return None,
    }
    Some(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_malformed_batch_is_an_error() {
        let is_taken = |arcs| LocalArcs::default().add(arcs).is_ok();
        assert!(is_taken(b"\x01\0\0\0\x02\0\0\0\0") && is_taken(b"a\xffb\xff"));
        let half_an_arc = b"\x01\0\0\0\0";
        for arcs in [&b""[..], half_an_arc, b"a\xffb", b"a\xffb\xffc\xff", b"\xc3\xffb\xff"] {
            assert!(!is_taken(arcs), "{arcs:?}");
        }
    }
}
