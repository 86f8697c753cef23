//! The mapping, and the watch on its file.
#![allow(unsafe_code)]

use std::fs::File;
use std::os::unix::fs::FileExt;
use std::path::Path;
use std::sync::OnceLock;
use std::time::{Duration, SystemTime};
use std::{ptr, thread};

use breadth::{InputFormat, Printable};
use libc::{SIGABRT, SIGBUS, SIGILL, SIGSEGV, c_int};
use memmap2::Mmap;

const HEADER_BYTES: usize = 32;
const BETWEEN_CHECKS: Duration = Duration::from_millis(200);

/// A command has one world.
static MAPPED: OnceLock<MappedFile> = OnceLock::new();

/// What tells one content of a saved file from another.
#[derive(PartialEq)]
struct Stamp {
    length: u64,
    modified: SystemTime,
    /// Its checksum covers those of all sections. `cp -p` may leave the other two as they were.
    header: [u8; HEADER_BYTES],
}

impl Stamp {
    fn of(file: &File) -> Option<Self> {
        let metadata = file.metadata().ok()?;
        let mut header = [0; HEADER_BYTES];
        file.read_exact_at(&mut header, 0).ok()?;
        Some(Self { length: metadata.len(), modified: metadata.modified().ok()?, header })
    }
}

struct MappedFile {
    file: File,
    opened: Stamp,
    /// Made beforehand, because a signal handler must not allocate.
    message: String,
}

impl MappedFile {
    fn is_changed(&self) -> bool {
        Stamp::of(&self.file).is_none_or(|now| now != self.opened)
    }

    fn exit(&self) -> ! {
        // SAFETY: the pointer and the length are those of the message. Both calls may be made in a
        // signal handler.
        unsafe {
            libc::write(libc::STDERR_FILENO, self.message.as_ptr().cast(), self.message.len());
            libc::_exit(2)
        }
    }
}

/// The bytes at `path`, if it is a saved world that can be mapped.
pub fn map_saved(path: &Path) -> Option<Mmap> {
    // Opening a pipe would disturb it.
    if path == Path::new("-") || !path.is_file() {
        return None;
    }
    let file = File::open(path).ok()?;
    let opened =
        Stamp::of(&file).filter(|stamp| stamp.header.starts_with(InputFormat::SAVED_SIGNATURE))?;
    // SAFETY: this is sound while the file is unchanged. No result of a changed one is let out.
    let bytes = unsafe { Mmap::map(&file) }.ok()?;
    let message = format!(
        "error: {}: the file changed or became unreadable while it was being searched\n",
        Printable(&path.display().to_string())
    );
    MAPPED.set(MappedFile { file, opened, message }).ok()?;
    handle_faults();
    thread::Builder::new().spawn(watch).ok()?;
    Some(bytes)
}

/// Ends the process if the mapped file, should there be one, is no longer as it was opened.
pub fn exit_if_changed() {
    if let Some(mapped) = MAPPED.get()
        && mapped.is_changed()
    {
        mapped.exit();
    }
}

fn watch() {
    loop {
        thread::sleep(BETWEEN_CHECKS);
        exit_if_changed();
    }
}

fn handle_faults() {
    extern "C" fn on_fault(signal: c_int) {
        if let Some(mapped) = MAPPED.get()
            && (signal == SIGBUS || mapped.is_changed())
        {
            mapped.exit();
        }
        // SAFETY: both calls may be made in a signal handler. The fault has another cause, and
        // ends the process as it would have.
        unsafe {
            libc::signal(signal, libc::SIG_DFL);
            libc::raise(signal);
        }
    }

    // SAFETY: zeros are a valid `sigaction`, and the handler takes no lock and allocates nothing.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        action.sa_sigaction = on_fault as extern "C" fn(c_int) as usize;
        action.sa_flags = libc::SA_ONSTACK;
        for signal in [SIGBUS, SIGSEGV, SIGILL, SIGABRT] {
            libc::sigaction(signal, &action, ptr::null_mut());
        }
    }
}
