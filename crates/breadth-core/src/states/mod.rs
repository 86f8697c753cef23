//! State spaces: graphs that exist only as a rule for what follows a state.
//!
//! [`Search`] asks questions of a [`Space`], which is most often a closure. [`Textbook`] is the
//! queue beneath it, with its colours.

mod budget;
mod dedup;
mod discovered;
mod encoding;
mod executor;
mod expand;
mod failure;
mod frontier;
mod lazy_levels;
mod lookup;
mod observed;
mod search;
mod shards;
mod space;
mod textbook;
mod tree;
mod workers;

pub use budget::{DefaultBudget, Unlimited};
pub use discovered::Discovered;
pub use encoding::{Encoding, Indexed, Packed, Plain};
pub use executor::{Executor, Parallel, Runs, Serial};
pub use failure::{Outcome, SearchError};
pub use observed::Event;
pub use search::{BudgetedSearch, Search};
pub use space::Space;
pub use textbook::{Colour, Textbook};
pub use tree::Tree;
