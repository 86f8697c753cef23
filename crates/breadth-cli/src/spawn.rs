//! Starting a thread under a cap on address space.
//!
//! If the stack takes the last of it, glibc ends the process for want of thread-local data. So
//! under a cap threads start one at a time, and only where there is room to spare.
#![allow(unsafe_code)]

use std::sync::mpsc;
use std::{io, thread};

/// Runs `work` on a new thread. Without room for one, the error is [`io::ErrorKind::OutOfMemory`].
pub fn spawn(work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    /// Twice the size of a stack.
    const ROOM: usize = 4 << 20;
    if !is_capped() {
        return thread::Builder::new().spawn(work).map(drop);
    }
    if !can_map(ROOM) {
        return Err(io::ErrorKind::OutOfMemory.into());
    }
    let (started, start) = mpsc::sync_channel(1);
    thread::Builder::new().spawn(move || {
        _ = started.send(());
        work();
    })?;
    start.recv().map_err(io::Error::other)
}

cfg_select! {
    target_os = "linux" => {
        fn is_capped() -> bool {
            let mut limit = libc::rlimit { rlim_cur: libc::RLIM_INFINITY, rlim_max: 0 };
            // SAFETY: it writes only to `limit`.
            unsafe { libc::getrlimit(libc::RLIMIT_AS, &raw mut limit) };
            limit.rlim_cur != libc::RLIM_INFINITY
        }

        /// The allocator cannot tell, since it may have room of its own that a stack cannot use.
        fn can_map(bytes: usize) -> bool {
            let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS;
            // SAFETY: the mapping is new, and is removed untouched.
            unsafe {
                let start = libc::mmap(std::ptr::null_mut(), bytes, libc::PROT_NONE, flags, -1, 0);
                start != libc::MAP_FAILED && libc::munmap(start, bytes) == 0
            }
        }
    }
    _ => {
        fn is_capped() -> bool {
            false
        }

        fn can_map(_: usize) -> bool {
            true
        }
    }
}
