//! Writes results as TSV, CSV, JSON, Parquet or aligned text.
//!
//! ```
//! use breadth_io::write::{Format, Output};
//!
//! let mut bytes = Vec::new();
//! Output::new(&mut bytes, Format::Csv).levels(&[1, 8])?;
//! assert_eq!(bytes, b"distance,count\n0,1\n1,8\n");
//! # Ok::<(), std::io::Error>(())
//! ```

mod cell;
mod destination;
mod file;
mod format;
mod output;
#[cfg(feature = "parquet")]
mod parquet;
mod stats;
mod table;
mod text;

pub use cell::{Cell, Kind};
pub use file::{AtomicFile, close_standard_output, follow_links};
pub use format::Format;
pub use output::Output;
pub use stats::Figure;
pub use table::Table;
