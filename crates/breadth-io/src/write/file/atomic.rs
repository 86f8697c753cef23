//! A file that is written in full before it takes its name.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use super::descriptor;
use super::draft::Draft;
use super::target::Target;

/// Collects what is written in a draft, which replaces the target on [`Self::commit`]. If it is
/// dropped first, the target stays as it was.
///
/// A link is followed, also to a file that does not exist yet. A device, a pipe or an open
/// descriptor such as `/dev/stdout` cannot be replaced, and is written directly.
#[derive(Debug)]
pub struct AtomicFile(Sink);

#[derive(Debug)]
enum Sink {
    Draft(Draft),
    Stream(File),
}

impl AtomicFile {
    /// Starts a file that is to take the place of `name`.
    pub fn create(name: &Path) -> io::Result<Self> {
        Ok(Self(match Target::of(name)? {
            Target::Plain(path) => Sink::Draft(Draft::new(path)?),
            Target::Special(path) => Sink::Stream(File::options().write(true).open(path)?),
            Target::Descriptor(path) => Sink::Stream(descriptor::open(&path)?),
        }))
    }

    /// Fails as [`Self::create`] would, and changes nothing. This lets a mistake show before the work.
    pub fn check(name: &Path) -> io::Result<()> {
        match Target::of(name)? {
            // The reader of a pipe would take a trial for the whole result.
            Target::Special(_) => Ok(()),
            _ => Self::create(name).map(drop),
        }
    }

    /// Puts the file in place.
    pub fn commit(self) -> io::Result<()> {
        match self.0 {
            Sink::Draft(draft) => draft.commit(),
            Sink::Stream(file) => descriptor::close(file),
        }
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match &mut self.0 {
            Sink::Draft(draft) => draft.file.write(bytes),
            Sink::Stream(file) => file.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
