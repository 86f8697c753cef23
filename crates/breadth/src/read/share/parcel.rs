//! Arcs on their way to the owners of their starts.
//!
//! A parcel is pairs of little-endian `u32` names and then a 0, or names that each end in the byte
//! 255, which UTF-8 never has.

use breadth_core::Direction;

use super::Rank;
use crate::name::plain_number;
use crate::read::ReadOptions;
use crate::read::fault::{Fault, Result};
use crate::read::scan::Absorb;
use crate::read::sink::{Batch, Sink};
use crate::read::table::Totals;
use crate::{Error, Network};

const NUMBERS: u8 = 0;
const END_OF_NAME: u8 = 255;

/// The rank that owns the vertex `name` among `of` processes. It is the same on every machine.
pub fn owner(name: &str, of: usize) -> usize {
    owner_of_number(
        plain_number(name.as_bytes()).unwrap_or_else(|| crc32fast::hash(name.as_bytes())),
        of,
    )
}

/// Multiplying by 2^32 over the golden ratio spreads any run or stride of numbers evenly.
#[inline(always)]
fn owner_of_number(number: u32, of: usize) -> usize {
    let mixed = (number ^ number >> 16).wrapping_mul(0x9e37_79b9);
    ((u64::from(mixed) * of as u64) >> 32) as usize
}

/// Stands in the place of the sink, and passes every edge on.
pub(super) struct Router<S> {
    rank: Rank,
    send: S,
    pub(super) direction: Direction,
    /// Whether an edge that the file calls undirected goes both ways.
    heeds_types: bool,
    pub(super) two_sided: bool,
    /// Whether every process reads every edge, so that none need be sent to another.
    pub(super) keeps_own: bool,
    /// A first row that is an edge if one of its names recurs.
    pub(super) doubtful: Option<[String; 2]>,
    pub(super) totals: Totals,
}

impl<S> Router<S> {
    pub(super) fn new(rank: Rank, options: &ReadOptions, send: S) -> Self {
        Self {
            rank,
            send,
            direction: Direction::Out,
            heeds_types: options.directed.is_none(),
            two_sided: options.two_sided,
            keeps_own: false,
            doubtful: None,
            totals: Totals { rows: 0, largest: Some(0) },
        }
    }

    /// Has `pack` add each arc of `batch` to the parcel for its start, given its ends' positions.
    #[inline(always)]
    fn each_arc(&self, batch: &Batch, mut pack: impl FnMut(usize, usize)) {
        let mut along = |edges: std::ops::Range<usize>, direction| {
            for from in edges.map(|edge| 2 * edge) {
                if direction != Direction::In {
                    pack(from, from + 1);
                }
                if direction != Direction::Out {
                    pack(from + 1, from);
                }
            }
        };
        along(0..batch.len(), self.direction);
        if self.heeds_types && self.direction != Direction::Both {
            batch.two_way.iter().for_each(|run| along(run.clone(), Direction::Both));
        }
    }
}

impl<S: FnMut(usize, Vec<u8>) + Send + Sync> Absorb for Router<S> {
    fn reset(&self, batch: &mut Batch) {
        batch.clear(self.two_sided, self.two_sided);
    }

    fn absorb(&mut self, batch: &mut Batch) -> Result<()> {
        let is_top = self.totals.rows == 0 && (self.rank.index == 0 || self.keeps_own);
        self.totals.add(batch.len(), batch.numbers().map(|edges| &edges[..]), is_top);
        let recurs = |header: &mut [String; 2]| {
            batch.names.iter().any(|name| header.iter().any(|end| end == name))
        };
        if let Some([from, to]) = self.doubtful.take_if(recurs) {
            batch.push(&from, &to);
        }
        let (of, room) = (self.rank.count, 20 * batch.len() / self.rank.count);
        let mut parcels: Vec<Vec<u8>> = (0..of).map(|_| Vec::with_capacity(room)).collect();
        if batch.named {
            self.each_arc(batch, |from, to| {
                let parcel = &mut parcels[owner(batch.names.get(from), of)];
                for end in [from, to] {
                    parcel.extend_from_slice(batch.names.get(end).as_bytes());
                    parcel.push(END_OF_NAME);
                }
            });
        } else {
            let ends = batch.edges.as_flattened();
            self.each_arc(batch, |from, to| {
                let arc = u64::from(ends[from]) | u64::from(ends[to]) << 32;
                parcels[owner_of_number(ends[from], of)].extend_from_slice(&arc.to_le_bytes());
            });
        }
        for (receiver, mut parcel) in parcels.into_iter().enumerate() {
            if !parcel.is_empty() && (receiver == self.rank.index || !self.keeps_own) {
                parcel.extend((!batch.named).then_some(NUMBERS));
                (self.send)(receiver, parcel);
            }
        }
        Ok(())
    }
}

/// The arcs that have come to one process.
#[derive(Default)]
pub struct Holding {
    sink: Sink,
    batch: Batch,
}

impl Holding {
    /// Adds a parcel that [`super::Share::read`] made. Any other bytes are an error.
    pub fn add(&mut self, parcel: &[u8]) -> Result<(), Error> {
        self.sink.reset(&mut self.batch);
        let added = unpack(parcel, &mut self.batch).and_then(|()| {
            self.sink.resolve(&mut self.batch);
            self.sink.absorb(&mut self.batch)
        });
        added.map_err(|fault| fault.in_file("the edges"))
    }

    /// The directed graph of the arcs. Their ends are numbered for this process alone.
    pub fn finish(self) -> Result<Network, Error> {
        Network::of_sink(Ok(self.sink), true)
    }
}

fn unpack(parcel: &[u8], batch: &mut Batch) -> Result<()> {
    let damaged = || Fault::whole("a message from another process is damaged");
    match parcel.split_last() {
        Some((&NUMBERS, arcs)) => {
            let (arcs, []) = arcs.as_chunks() else { return Err(damaged()) };
            let arcs = arcs.iter().map(|&arc| u64::from_le_bytes(arc));
            let arcs = arcs.map(|arc| [arc as u32, (arc >> 32) as u32]);
            match batch.numbers() {
                Some(edges) => edges.extend(arcs),
                None => arcs.for_each(|[from, to]| batch.push_numbers(from, to)),
            }
        }
        Some((&END_OF_NAME, names)) => {
            let mut names = names.split(|&byte| byte == END_OF_NAME).map(str::from_utf8);
            while let Some(from) = names.next() {
                let (Ok(from), Some(Ok(to))) = (from, names.next()) else { return Err(damaged()) };
                batch.push(from, to);
            }
        }
        _ => return Err(damaged()),
    }
    Ok(())
}
