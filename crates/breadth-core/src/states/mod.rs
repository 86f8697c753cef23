//! State spaces: graphs that exist only as a rule for what follows a state.
//!
//! [`Search`] asks questions of a closure. [`Textbook`] is the queue beneath it, with its colours.

mod crew;
mod discovered;
mod form;
mod frontier;
mod lookup;
mod observed;
mod search;
mod sieve;
mod space;
mod textbook;
mod tree;

pub use discovered::Discovered;
pub use observed::Event;
pub use search::Search;
pub use space::Space;
pub use textbook::{Colour, Textbook};
pub use tree::Tree;
