//! From bytes to edges, names and cells.
//!
//! [`file()`] recognises the format and hands the bytes to its reader. The reader of a graph fills
//! batches of edges, and the sink gives their ends numbers.

#[cfg(feature = "parquet")]
mod arrow;
#[cfg(feature = "parquet")]
mod arrow_column;
mod batch;
mod codec;
mod content;
mod cursor;
mod detect;
mod edge_list;
mod fault;
mod feature;
mod folder;
mod format;
mod formats;
mod input;
mod maps;
mod open;
mod options;
#[cfg(feature = "png")]
mod picture;
#[cfg(feature = "parquet")]
mod random_access;
mod ranks;
mod reading;
mod scan;
mod sink;
mod split;
mod table;
#[cfg(feature = "parquet")]
pub mod table_ends;
mod unused;
mod whole_file;

pub use batch::Batch;
pub use content::{Cells, Content, EdgeList, Orientation};
pub use edge_list::EdgeListBuilder;
pub use fault::{Fault, ReadError};
pub use folder::parts_of;
pub use format::InputFormat;
pub use input::text_stream;
pub use open::{bytes, file, input_name, list_of_pairs, list_of_vertices};
pub use options::{Column, Delimiter, ReadOptions};
pub use split::{Piece, PieceTotals, RowCounts, SplitInput};
pub use table::lists::KnownNames;
pub use whole_file::SavedBytes;
