//! The file that a result goes to. A plain file appears whole or not at all.

mod atomic;
mod descriptor;
mod draft;
mod target;

pub use atomic::AtomicFile;
pub use descriptor::close_standard_output;
pub use target::follow_links;
