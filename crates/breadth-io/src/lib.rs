//! The files of Breadth: from bytes to edges, names and cells, and from rows to bytes. It knows no
//! search.
//!
//! ```
//! use breadth_io::read::{self, Content, ReadOptions};
//!
//! let text = "from,to\nash,birch\n".as_bytes();
//! let Content::Edges(list) = read::bytes("trees.csv", text, &ReadOptions::default())? else { panic!() };
//! assert_eq!((list.edges, list.names.get(1).text()), (vec![[0, 1]], "birch".into()));
//! # Ok::<(), read::ReadError>(())
//! ```

pub mod memory;
mod message;
mod name;
mod names;
mod owned_name;
mod problem;
pub mod read;
mod remedy;
pub mod write;

pub use message::{Printable, counted, quoted};
pub use name::{Name, plain_number};
pub use names::{NameArrays, Names};
pub use owned_name::{AsName, OwnedName};
pub use problem::Problem;
pub use remedy::{Remedy, Setting, Spelling};
