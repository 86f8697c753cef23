//! A file that appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

/// Collects what is written in a temporary file, which replaces the target on [`Self::commit`].
/// If it is dropped first, the target stays as it was.
pub struct AtomicFile {
    file: File,
    /// The temporary file and its target. A device or a pipe is written directly.
    rename: Option<(TempPath, PathBuf)>,
}

impl AtomicFile {
    /// Starts a file that is to replace `target`, or what a link there points to.
    pub fn create(target: &Path) -> io::Result<Self> {
        let existing = fs::metadata(target).ok();
        if let Some(metadata) = &existing {
            // Opening it also refuses a file that the user has protected from writing.
            let file = File::options().write(true).open(target)?;
            if !metadata.is_file() {
                return Ok(Self { file, rename: None });
            }
        }
        let target = fs::canonicalize(target).or_else(|_| std::path::absolute(target))?;
        let folder = target.parent().unwrap_or(&target);
        let create = |path: &Path| File::create_new(path);
        let (file, temporary) =
            tempfile::Builder::new().prefix(".breadth").make_in(folder, create)?.into_parts();
        if let Some(metadata) = existing {
            file.set_permissions(metadata.permissions())?;
        }
        Ok(Self { file, rename: Some((temporary, target)) })
    }

    /// Puts the file in place.
    pub fn commit(self) -> io::Result<()> {
        let Some((temporary, target)) = self.rename else { return Ok(()) };
        // Without this a crash soon after the rename could leave neither the old file nor the new.
        if target.exists() {
            self.file.sync_data()?;
        }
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
