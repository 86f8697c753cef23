//! Checks that all processes have the same input.

use std::fs::{self, File};
use std::hash::Hasher;
use std::io::{self, BufRead, BufReader};
use std::panic::resume_unwind;
use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};

use breadth_io::read::SplitInput;
use timely::worker::Worker;
use twox_hash::XxHash64;

use super::gather::gather;
use crate::error::{Cause, Error};

/// A block of this size is still in the cache when it is hashed.
const BLOCK_BYTES: usize = 1 << 17;

/// A comparison whose checksums are worked out while the input is parsed.
pub(super) struct Comparison<'c> {
    files: &'c [PathBuf],
    hosts: &'c [String],
    /// A process that is alone has nothing to compare.
    checksums: Option<JoinHandle<Result<Vec<u64>, Error>>>,
}

impl<'c> Comparison<'c> {
    /// Compares at once what needs no reading, so that a copy that was cut short is not taken for
    /// a broken table.
    pub(super) fn start(
        worker: &mut Worker,
        input: &'c SplitInput,
        hosts: &'c [String],
    ) -> Result<Self, Error> {
        let files = input.files();
        let mut comparison = Self { files, hosts, checksums: None };
        if hosts.len() == 1 {
            return Ok(comparison);
        }
        comparison.compare_each(worker, each(files, |path| Ok(fs::metadata(path)?.len()))?)?;
        let extensions = gather(worker, input.extension())?;
        if let Some(rank) = extensions.iter().position(|extension| *extension != extensions[0]) {
            return Err(comparison.differs(rank, "the extension of its name".to_owned()));
        }
        let files = files.to_vec();
        comparison.checksums = Some(thread::spawn(move || each(&files, checksum)));
        Ok(comparison)
    }

    pub(super) fn finish(mut self, worker: &mut Worker) -> Result<(), Error> {
        let Some(checksums) = self.checksums.take() else { return Ok(()) };
        let checksums = checksums.join().unwrap_or_else(|panic| resume_unwind(panic))?;
        self.compare_each(worker, checksums)
    }

    /// Compares a figure for each file with that of rank 0.
    fn compare_each(&self, worker: &mut Worker, own: Vec<u64>) -> Result<(), Error> {
        let all = gather(worker, own)?;
        if let Some(rank) = all.iter().position(|figures| figures.len() != all[0].len()) {
            return Err(self.differs(rank, "the number of its parts".to_owned()));
        }
        for (rank, figures) in all.iter().enumerate() {
            if let Some(file) = (0..figures.len()).find(|&file| figures[file] != all[0][file]) {
                return Err(self.differs(rank, self.files[file].display().to_string()));
            }
        }
        Ok(())
    }

    fn differs(&self, rank: usize, what: String) -> Error {
        Error::peer(self.hosts, rank, Cause::DifferentInput { what })
    }
}

fn each(files: &[PathBuf], figure: impl Fn(&Path) -> io::Result<u64>) -> Result<Vec<u64>, Error> {
    files.iter().map(|path| figure(path).map_err(Error::at(path))).collect()
}

fn checksum(path: &Path) -> io::Result<u64> {
    let mut file = BufReader::with_capacity(BLOCK_BYTES, File::open(path)?);
    let mut hasher = XxHash64::default();
    while !file.fill_buf()?.is_empty() {
        hasher.write(file.buffer());
        file.consume(file.buffer().len());
    }
    Ok(hasher.finish())
}
