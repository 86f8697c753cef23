//! What the name of an output file leads to.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::descriptor;

/// As many links in a row as Linux follows.
const MOST_LINKS: usize = 40;

/// What a name leads to, past all its links.
pub(super) enum Target {
    /// A plain file, or nothing yet.
    Plain(PathBuf),
    /// A device or a named pipe.
    Special(PathBuf),
    /// An entry of a folder such as `/dev/fd`.
    Descriptor(PathBuf),
}

impl Target {
    pub(super) fn of(name: &Path) -> io::Result<Self> {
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
