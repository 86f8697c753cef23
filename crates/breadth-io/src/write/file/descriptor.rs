//! Open files: those that a name such as `/dev/stdout` stands for, and a close that can fail.
#![allow(unsafe_code)]

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

/// Whether `path`, whose folder is canonical, is an entry in a process's table of descriptors.
pub(super) fn is_named_by(path: &Path) -> bool {
    path.parent().is_some_and(|folder| {
        folder == Path::new("/dev/fd") || folder.starts_with("/proc") && folder.ends_with("fd")
    })
}

/// The open file that `path` stands for. Opening it by name would start again at its first byte,
/// so a descriptor of this process is duplicated, and another's file is appended to.
pub(super) fn open(path: &Path) -> io::Result<File> {
    #[cfg(target_os = "linux")]
    if path.starts_with(Path::new("/proc/self").canonicalize()?) {
        return duplicate(path);
    }
    File::options().append(true).open(path)
}

#[cfg(target_os = "linux")]
fn duplicate(path: &Path) -> io::Result<File> {
    use std::os::fd::BorrowedFd;

    use rustix::fs::{OFlags, fcntl_getfl};

    path.symlink_metadata()?;
    let number = path.file_name().and_then(|name| name.to_str()?.parse().ok());
    let number = number.ok_or(io::ErrorKind::NotFound)?;
    // SAFETY: the descriptor is open, because it has an entry. The user has named it for the
    // result, and it is borrowed only to be duplicated.
    let file = File::from(unsafe { BorrowedFd::borrow_raw(number) }.try_clone_to_owned()?);
    if !fcntl_getfl(&file)?.intersects(OFlags::WRONLY | OFlags::RDWR) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is open only for reading"));
    }
    Ok(file)
}

/// Closes `file`. A network file system may report a failed write no sooner, and `drop` ignores that.
pub(super) fn close(file: File) -> io::Result<()> {
    cfg_select! {
        unix => {
            use std::os::fd::IntoRawFd;
            // SAFETY: the descriptor was the file's own, and is not used again.
            let status = unsafe { libc::close(file.into_raw_fd()) };
            if status == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
        }
        _ => file.sync_data(),
    }
}

/// Flushes standard output, and reports what closing it would. It stays open.
pub fn close_standard_output() -> io::Result<()> {
    io::stdout().flush()?;
    #[cfg(unix)]
    close(std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned()?.into())?;
    Ok(())
}
