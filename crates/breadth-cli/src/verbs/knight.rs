//! `knight`: the judge problem Knight Moves.

use std::io;

use breadth::Error;
use breadth::knight::{answer, answer_pair};

use crate::outcome::Outcome;

pub fn knight(from: Option<&str>, to: Option<&str>) -> Result<Outcome, Error> {
    match (from, to) {
        (Some(from), Some(to)) => answer_pair(from, to, io::stdout())?,
        _ => answer("standard input", io::stdin().lock(), io::stdout().lock())?,
    }
    Ok(Outcome::Answered)
}
