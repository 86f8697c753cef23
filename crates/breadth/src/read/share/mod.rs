//! One process's share of a graph that several hold between them.
//!
//! A process *owns* the vertices that [`owner`] gives it. It reads a part of the input, and sends
//! each arc to the owner of its start. What it is sent makes its [`Holding`].

mod parcel;

use std::fs;
use std::path::{Path, PathBuf};

use breadth_core::Direction;
use breadth_core::graph::Vertex;
use parcel::Router;
pub use parcel::{Holding, owner};

use super::fault::{Fault, Result};
use super::scan::{Absorb, Tally};
use super::sink::Batch;
use super::table::parts::{self, Table};
use super::table::{Plan, Totals};
use super::{ReadOptions, folder, format, refuse_unused_options};
use crate::network::direction_of;
use crate::{Error, InputFormat, World};

/// A process, and how many there are.
#[derive(Clone, Copy, Debug)]
pub struct Rank {
    /// Counted from 0.
    pub index: usize,
    /// The number of processes.
    pub count: usize,
}

/// The files of a graph, and how they are to be read.
pub struct Share<'s> {
    path: &'s Path,
    files: Vec<PathBuf>,
    options: &'s ReadOptions<'s>,
    /// Present for a table of text.
    table: Option<Table>,
}

/// What one process met in its share. Only those of all processes together can be checked.
pub type Count = [u64; 5];

impl<'s> Share<'s> {
    /// Settles the delimiter, the header and the columns, from the first rows.
    pub fn open(path: &'s Path, options: &'s ReadOptions<'s>) -> Result<Self, Error> {
        let open = || {
            let kind = fs::metadata(path)?;
            let (files, table) = if kind.is_dir() {
                let files = folder::files(path)?;
                let is_text = !folder::is_parquet(&files[0])?;
                let table = is_text.then(|| parts::of_parts(&files, options)).transpose()?;
                (files, table)
            } else if kind.is_file() {
                (vec![path.to_owned()], Table::of_first(path, options)?)
            } else {
                return Err(Fault::whole("several processes can share only a file or a folder"));
            };
            // A judge's counts declare vertices, which no share of the rows does.
            let table = table.filter(|_| options.format != Some(InputFormat::Judge));
            table.iter().try_for_each(|_| refuse_unused_options(InputFormat::Edges, options))?;
            Ok(Self { path, files, options, table })
        };
        open().map_err(|fault| fault.in_file(&path.display().to_string()))
    }

    /// The files, in order.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// The part of the first file's name that has a say in how the input is read.
    pub fn extension(&self) -> String {
        format::extension(&self.files[0].file_name().unwrap_or_default().to_string_lossy())
    }

    /// Reads the share of `rank`. `send` is given parcels of the arcs that a search in `direction`
    /// follows, each with the rank that it is for.
    pub fn read(
        &self,
        rank: Rank,
        direction: Option<Direction>,
        send: impl FnMut(usize, Vec<u8>) + Send + Sync,
    ) -> Result<Count, Error> {
        let mut router = Router::new(rank, self.options, send);
        let orient = |router: &mut Router<_>, declared: Option<bool>| {
            let directed = self.options.directed.or(declared.filter(|_| !self.options.two_sided));
            let direction = direction_of(direction, directed.is_some())?;
            router.direction = if directed == Some(true) { direction } else { Direction::Both };
            Ok::<_, Error>(())
        };
        let tally = match &self.table {
            Some(table) => {
                orient(&mut router, table.plan.declared_direction())?;
                self.read_table(table, rank, &mut router)
            }
            #[cfg(feature = "parquet")]
            None if folder::is_parquet(&self.files[0]).unwrap_or(false) => {
                let in_file = |fault: Fault| self.in_file(fault.by_row());
                let parts = super::random_access::RandomAccess::of_parts(&self.files)
                    .and_then(|parts| super::formats::parquet::Parts::new(parts, self.options));
                let parts = parts.map_err(in_file)?;
                orient(&mut router, parts.has_types().then_some(true))?;
                parts
                    .scan(&mut router, [rank.index, rank.count], self.options)
                    .map_err(Fault::by_row)
            }
            None => return self.read_whole(rank, direction, router),
        };
        let (tally, Totals { rows, largest }) =
            (tally.map_err(|fault| self.in_file(fault))?, router.totals);
        // Where all read everything, the first one counts.
        let counts = !router.keeps_own || rank.index == 0;
        let count = [
            rows,
            largest.unwrap_or(u64::MAX),
            tally.lines,
            tally.bad_rows,
            tally.ends_abruptly.into(),
        ];
        Ok(if counts { count } else { Count::default() })
    }

    fn read_table<S>(&self, table: &Table, rank: Rank, router: &mut Router<S>) -> Result<Tally>
    where
        Router<S>: Absorb,
    {
        router.two_sided = table.plan.is_two_sided(self.options);
        router.doubtful = table.plan.doubtful_header();
        match (&self.files[..], table.splits_from) {
            ([file], Some(first)) => {
                let length = fs::metadata(file)?.len().saturating_sub(first);
                let bound = |index| {
                    first + (u128::from(length) * index as u128 / rank.count as u128) as u64
                };
                let mut tally =
                    table.scan_range(file, bound(rank.index)..bound(rank.index + 1), router)?;
                tally.lines += if rank.index == 0 { table.plan.lines_above() } else { 0 };
                Ok(tally)
            }
            ([file], None) => {
                router.keeps_own = true;
                table.scan_part(file, router, self.options)
            }
            (files, _) => {
                let mut tally = Tally::default();
                for file in files.iter().skip(rank.index).step_by(rank.count) {
                    let scanned = table.scan_part(file, router, self.options);
                    tally += scanned.map_err(|fault| parts::in_part(fault, file))?;
                }
                Ok(tally)
            }
        }
    }

    /// A format that declares its vertices has no shares, so each process reads it all.
    fn read_whole<S: FnMut(usize, Vec<u8>) + Send + Sync>(
        &self,
        rank: Rank,
        direction: Option<Direction>,
        mut router: Router<S>,
    ) -> Result<Count, Error> {
        let world = World::open(self.path, self.options)?;
        let grid = || Error::BadQuery("a cluster searches graphs, and this is a grid".to_owned());
        let network = world.network().ok_or_else(grid)?;
        let direction = direction_of(direction, network.direction_declared)?;
        let (graph, mut batch) = (network.graph(), Batch::default());
        for vertex in 0..graph.vertex_count() as Vertex {
            let from = network.name(vertex).text();
            // The loop declares a vertex that has no arc.
            let row = graph.neighbours(vertex, direction).iter().chain([&vertex]);
            if owner(&from, rank.count) == rank.index {
                row.for_each(|&to| batch.push(&from, &network.name(to).text()));
            }
            if batch.len() > 1 << 15 || vertex as usize + 1 == graph.vertex_count() {
                router
                    .absorb(&mut std::mem::take(&mut batch))
                    .map_err(|fault| self.in_file(fault))?;
            }
        }
        Ok([if rank.index == 0 { graph.edge_count().max(1) } else { 0 }, 0, 0, 0, 0])
    }

    /// Applies the rules that need the whole input, and returns its rows, and those skipped as bad.
    pub fn check(&self, counts: &[Count]) -> Result<[u64; 2], Error> {
        let sum = |at: usize| counts.iter().map(|count| count[at]).sum::<u64>();
        let largest =
            counts.iter().map(|count| count[1]).max().filter(|&largest| largest < u64::MAX);
        let tally = Tally {
            lines: sum(2),
            bad_rows: sum(3),
            ends_abruptly: sum(4) > 0,
            ..Tally::default()
        };
        let totals = Totals { rows: sum(0), largest };
        let check = |plan: &Plan| plan.check(totals, tally, self.options).map(drop);
        self.table
            .iter()
            .try_for_each(|table| check(&table.plan))
            .map_err(|fault| self.in_file(fault))?;
        match totals.rows {
            0 => Err(self.in_file(Fault::empty())),
            rows => Ok([rows, tally.bad_rows]),
        }
    }

    fn in_file(&self, fault: Fault) -> Error {
        fault.in_file(&self.path.display().to_string())
    }
}
