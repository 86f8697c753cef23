//! The file that a result goes to. A plain file appears whole or not at all.

mod descriptor;
mod draft;

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

pub use descriptor::close_standard_output;
use draft::Draft;

/// As many links in a row as Linux follows.
const MOST_LINKS: usize = 40;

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

/// What a name leads to, past all its links.
enum Target {
    /// A plain file, or nothing yet.
    Plain(PathBuf),
    /// A device or a named pipe.
    Special(PathBuf),
    /// An entry of a folder such as `/dev/fd`.
    Descriptor(PathBuf),
}

impl Target {
    fn of(name: &Path) -> io::Result<Self> {
        let path = follow_links(name)?;
        if descriptor::is_named_by(&path) {
            return Ok(Self::Descriptor(path));
        }
        match fs::metadata(&path) {
            Ok(metadata) if metadata.is_dir() => Err(ErrorKind::IsADirectory.into()),
            Ok(metadata) if !metadata.is_file() => Ok(Self::Special(path)),
            Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
            _ => Ok(Self::Plain(path)),
        }
    }
}

/// The absolute name that writing to `name` would write to. It need not exist, but its folder must.
///
/// The link of a descriptor is not followed: it stands for an open file, whatever name that has.
pub fn follow_links(name: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(name)?;
    for _ in 0..MOST_LINKS {
        let names_a_folder = path.to_string_lossy().ends_with(std::path::is_separator);
        let (Some(folder), Some(file), false) = (path.parent(), path.file_name(), names_a_folder)
        else {
            return Err(ErrorKind::IsADirectory.into());
        };
        let folder = folder.canonicalize()?;
        path = folder.join(file);
        if descriptor::is_named_by(&path) || !path.is_symlink() {
            return Ok(path);
        }
        path = folder.join(fs::read_link(&path)?);
    }
    Err(io::Error::other("its links lead round in a circle"))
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
