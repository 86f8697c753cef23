//! What a process met in its piece of the input, on its way to the others.

use breadth_io::read::PieceTotals;
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Totals(#[serde(with = "Fields")] pub(super) PieceTotals);

/// Serde's way to derive its traits for a type of another crate.
#[derive(Serialize, Deserialize)]
#[serde(remote = "PieceTotals")]
struct Fields {
    rows: u64,
    bad_rows: u64,
    lines: u64,
    largest: u64,
    has_text: bool,
    ends_abruptly: bool,
}
