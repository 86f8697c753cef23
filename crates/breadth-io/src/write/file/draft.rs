//! A new file beside its target, which takes the target's place by being renamed.

use std::fs::{File, Metadata};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempPath};

use super::descriptor::close;

#[derive(Debug)]
pub(super) struct Draft {
    pub(super) file: File,
    /// Absent while the file has no name, in which state not even a kill leaves it behind.
    name: Option<TempPath>,
    target: PathBuf,
}

impl Draft {
    /// `target` is an absolute name, and no link.
    pub(super) fn new(target: PathBuf) -> io::Result<Self> {
        // Opening the old file also refuses one that the user has protected from writing.
        let old = match File::options().write(true).open(&target) {
            Ok(old) => old,
            Err(error) if error.kind() == ErrorKind::NotFound => return Self::empty(target),
            Err(error) => return Err(error),
        };
        #[cfg(target_os = "linux")]
        if linux::is_mount_point(&old) {
            return Err(irreplaceable("it is mounted", ErrorKind::ResourceBusy.into()));
        }
        let draft = Self::empty(target)
            .map_err(|error| irreplaceable("its folder takes no new file", error))?;
        let metadata = old.metadata()?;
        keep_owner(&metadata, &draft.file)
            .map_err(|error| irreplaceable("it would lose its owner", error))?;
        #[cfg(target_os = "linux")]
        linux::copy_attributes(&old, &draft.file);
        draft.file.set_permissions(metadata.permissions())?;
        Ok(draft)
    }

    fn empty(target: PathBuf) -> io::Result<Self> {
        #[cfg(target_os = "linux")]
        if let Some(file) = target.parent().and_then(linux::create_unnamed) {
            return Ok(Self { file, name: None, target });
        }
        let (file, name) = beside(&target, |name| File::create_new(name))?.into_parts();
        Ok(Self { file, name: Some(name), target })
    }

    pub(super) fn commit(self) -> io::Result<()> {
        // Without this a crash soon after the rename could leave neither the old file nor the new.
        if self.target.exists() {
            self.file.sync_data()?;
        }
        let name = match self.name {
            Some(name) => name,
            None => cfg_select! {
                target_os = "linux" => {
                    beside(&self.target, |name| linux::link(&self.file, name))?.into_temp_path()
                }
                _ => unreachable!("only Linux has files without a name"),
            },
        };
        close(self.file)?;
        Ok(name.persist(self.target)?)
    }
}

/// Has `create` make something under a fresh name beside `target`.
fn beside<T>(
    target: &Path,
    create: impl FnMut(&Path) -> io::Result<T>,
) -> io::Result<NamedTempFile<T>> {
    tempfile::Builder::new().prefix(".breadth").make_in(target.parent().unwrap_or(target), create)
}

fn irreplaceable(reason: &str, error: io::Error) -> io::Error {
    let message =
        format!("this file cannot be replaced whole, because {reason} ({error}); name another");
    io::Error::new(error.kind(), message)
}

#[cfg(unix)]
fn keep_owner(old: &Metadata, new: &File) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};

    let made = new.metadata()?;
    if (made.uid(), made.gid()) == (old.uid(), old.gid()) {
        return Ok(());
    }
    fchown(new, Some(old.uid()), Some(old.gid()))
}

#[cfg(not(unix))]
fn keep_owner(_: &Metadata, _: &File) -> io::Result<()> {
    Ok(())
}

#[cfg(target_os = "linux")]
mod linux {
    use std::fs::File;
    use std::io;
    use std::os::fd::AsRawFd;
    use std::path::Path;

    use rustix::fs::{self, AtFlags, CWD, Mode, OFlags, StatxAttributes, StatxFlags, XattrFlags};

    /// Linux's limit on the value of an extended attribute, and on the list of their names.
    const LONGEST_ATTRIBUTE: usize = 1 << 16;
    const ACCESS_LIST: &str = "system.posix_acl_access";

    /// A file without a name, if the file system has such and [`link`] can name it.
    pub(super) fn create_unnamed(folder: &Path) -> Option<File> {
        if !Path::new("/proc/self/fd").exists() {
            return None;
        }
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        fs::open(folder, flags, Mode::from(0o666)).ok().map(File::from)
    }

    pub(super) fn link(file: &File, name: &Path) -> io::Result<()> {
        let open_file = format!("/proc/self/fd/{}", file.as_raw_fd());
        Ok(fs::linkat(CWD, open_file, CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }

    /// A container often has single files mounted, and nothing can be renamed over those.
    pub(super) fn is_mount_point(file: &File) -> bool {
        let status = fs::statx(file, "", AtFlags::EMPTY_PATH, StatxFlags::empty());
        status.is_ok_and(|status| status.stx_attributes.contains(StatxAttributes::MOUNT_ROOT))
    }

    /// Copies the extended attributes that this user may set. The access list is among them.
    pub(super) fn copy_attributes(old: &File, new: &File) {
        // The list that a new file inherits from its folder might let more people read it.
        _ = fs::fremovexattr(new, ACCESS_LIST);
        let mut names = vec![0; LONGEST_ATTRIBUTE];
        let mut value = vec![0; LONGEST_ATTRIBUTE];
        let listed = fs::flistxattr(old, &mut names[..]).unwrap_or(0);
        for name in names[..listed].split(|&byte| byte == 0) {
            if let Ok(length) = fs::fgetxattr(old, name, &mut value[..]) {
                _ = fs::fsetxattr(new, name, &value[..length], XattrFlags::empty());
            }
        }
    }
}
