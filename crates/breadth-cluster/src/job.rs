//! The search that the processes agree on.

use std::path::PathBuf;

use breadth::{Depth, Direction, ReadOptions};
use breadth_io::read::SplitInput;
use sha2::{Digest, Sha256};

use crate::error::Error;
use crate::folder;
use crate::meeting::JobDigest;

/// What all processes do together.
#[derive(Debug)]
pub struct Job {
    /// A graph file or a folder of parts, of which every process sees a whole copy.
    pub graph: PathBuf,
    /// How to read it.
    pub reading: ReadOptions<'static>,
    /// The vertices to start from.
    pub sources: Vec<String>,
    /// Look no further than this distance.
    pub max_depth: Option<Depth>,
    /// Which way to follow one-way edges.
    pub direction: Option<Direction>,
    /// The folder for `part-N.tsv` and `_SUCCESS`.
    pub output: PathBuf,
}

impl Job {
    /// Finds the mistakes that show without waiting for the other processes, and makes the output
    /// folder. [`Self::run`] finds them too, and tells the others.
    pub fn check(&self) -> Result<(), Error> {
        self.open()?;
        Ok(())
    }

    pub(crate) fn open(&self) -> Result<SplitInput<'_>, Error> {
        let input = SplitInput::open(&self.graph, &self.reading)?;
        folder::prepare(&self.output, &self.graph)?;
        Ok(input)
    }

    /// It leaves out paths and addresses, which may differ from one machine to the next.
    pub(crate) fn digest(&self, processes: usize) -> JobDigest {
        let ReadOptions {
            directed,
            header,
            columns,
            delimiter,
            encoding,
            format,
            two_sided,
            skip_bad_rows,
            ..
        } = &self.reading;
        let reading =
            (directed, header, columns, delimiter, encoding, format, two_sided, skip_bad_rows);
        let search = (&self.sources, self.max_depth, self.direction);
        let version = env!("CARGO_PKG_VERSION");
        Sha256::digest(format!("{version} {processes} {reading:?} {search:?}")).into()
    }
}
