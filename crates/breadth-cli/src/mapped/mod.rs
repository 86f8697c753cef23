//! A saved world that is mapped into memory, which opens quicker than a copy.
//!
//! Another program can overwrite the file in place, and a search of what is then mapped can fault,
//! loop or go wrong. So the process ends with status 2 at any sign of that. The file is looked at
//! when a fault is signalled, before anything is written, and from time to time.

use std::io::{self, Write};

cfg_select! {
    unix => {
        mod unix;
        pub use unix::{exit_if_changed, map_saved};
    }
    _ => {
        pub fn map_saved(_: &std::path::Path) -> Option<Vec<u8>> {
            None
        }

        pub fn exit_if_changed() {}
    }
}

/// Passes bytes on only while the mapped file, should there be one, is as it was opened.
pub struct WhileUnchanged<W>(pub W);

impl<W: Write> Write for WhileUnchanged<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        exit_if_changed();
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
