//! A file that appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

/// Collects what is written in a temporary file, which replaces the target on [`Self::commit`].
/// If it is dropped first, the target stays as it was.
pub struct AtomicFile {
    file: File,
    /// A device or a pipe has none, and is written directly.
    target: Option<PathBuf>,
    /// Absent while the file has no name, in which state not even a kill leaves it behind.
    temporary: Option<TempPath>,
}

/// Has `create` make something under a fresh name beside `target`.
fn beside<T>(
    target: &Path,
    create: impl FnMut(&Path) -> io::Result<T>,
) -> io::Result<(T, TempPath)> {
    Ok(tempfile::Builder::new()
        .prefix(".breadth")
        .make_in(target.parent().unwrap_or(target), create)?
        .into_parts())
}

#[cfg(target_os = "linux")]
mod nameless {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    use super::*;

    pub(super) fn create(folder: &Path) -> Option<File> {
        let file = rustix::fs::open(
            folder,
            OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC,
            Mode::from(0o666),
        )
        .ok()?;
        Path::new("/proc/self/fd").exists().then(|| file.into())
    }

    pub(super) fn link(file: &File, name: &Path) -> io::Result<()> {
        Ok(rustix::fs::linkat(
            CWD,
            format!("/proc/self/fd/{}", file.as_raw_fd()),
            CWD,
            name,
            AtFlags::SYMLINK_FOLLOW,
        )?)
    }
}

#[cfg(not(target_os = "linux"))]
mod nameless {
    use super::*;

    pub(super) fn create(_: &Path) -> Option<File> {
        None
    }

    pub(super) fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

impl AtomicFile {
    /// Starts a file that is to replace `target`, or what a link there points to.
    pub fn create(target: &Path) -> io::Result<Self> {
        let existing = fs::metadata(target).ok();
        if let Some(metadata) = &existing {
            // Opening it also refuses a file that the user has protected from writing.
            let file = File::options().write(true).open(target)?;
            if !metadata.is_file() {
                return Ok(Self { file, target: None, temporary: None });
            }
        }
        let target = fs::canonicalize(target).or_else(|_| std::path::absolute(target))?;
        let (file, temporary) = match target.parent().and_then(nameless::create) {
            Some(file) => (file, None),
            None => beside(&target, |name| File::create_new(name))
                .map(|(file, name)| (file, Some(name)))?,
        };
        if let Some(metadata) = existing {
            file.set_permissions(metadata.permissions())?;
        }
        Ok(Self { file, target: Some(target), temporary })
    }

    /// Puts the file in place.
    pub fn commit(self) -> io::Result<()> {
        let Some(target) = self.target else { return Ok(()) };
        // Without this a crash soon after the rename could leave neither the old file nor the new.
        if target.exists() {
            self.file.sync_data()?;
        }
        let temporary = self.temporary.map_or_else(
            || beside(&target, |name| nameless::link(&self.file, name)).map(|((), name)| name),
            Ok,
        )?;
        drop(self.file);
        Ok(temporary.persist(target)?)
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
