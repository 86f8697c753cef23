//! Worlds in the `.breadth` format, which opens without parsing. `docs/saved-format.md` defines it.
//!
//! `sections` is the container, and each kind of world has a file that says what it puts there.

mod any;
mod board;
mod network;
mod sections;
mod target;

pub(crate) use any::open;
pub use target::check_save_target;
