//! What an output lends to the table that it is writing.

use std::fmt;
use std::io::Write;

use super::format::Format;

pub(super) struct Destination<'o> {
    pub(super) bytes: &'o mut (dyn Write + Send),
    pub(super) format: Format,
    /// How many names were given an apostrophe.
    pub(super) guarded: u64,
}

impl fmt::Debug for Destination<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Destination")
            .field("format", &self.format)
            .field("guarded", &self.guarded)
            .finish_non_exhaustive()
    }
}
