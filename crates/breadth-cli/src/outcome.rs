//! How a verb ends, short of an error.

use breadth::{Depth, Printable};

pub enum Outcome {
    Answered,
    /// With the message that says so.
    NoPath(String),
}

impl Outcome {
    /// `depth` is the limit that stopped the search, if one did.
    pub fn no_path(from: &str, to: &str, depth: Option<Depth>) -> Self {
        let from = Printable(from.trim());
        let to = Printable(to.trim());
        Self::NoPath(match depth {
            Some(depth) => format!("{to} is not within --max-depth {depth} of {from}"),
            None => format!("no path from {from} to {to} exists"),
        })
    }
}
