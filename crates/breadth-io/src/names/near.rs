//! The names that a person who typed another may have meant.

use breadth_core::graph::Vertex;
use rayon::prelude::*;

use super::texts::Texts;

/// One slip of the finger is allowed for this many bytes that were typed, up to [`MOST_SLIPS`].
const BYTES_PER_SLIP: usize = 3;
const MOST_SLIPS: usize = 3;
/// The edit distance takes quadratic time, so it is not worked out for longer names.
const LONGEST_COMPARED: usize = 200;
/// A shorter text is part of too many names to mean any of them.
const SHORTEST_PART: usize = 3;

/// Candidates sort with the likeliest first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Candidate {
    distance: usize,
    pub(super) vertex: Vertex,
}

/// The two of the ascending `numbers` that `wanted` lies between.
pub(super) fn numbers(wanted: &str, numbers: &[u32]) -> Vec<Candidate> {
    let Ok(wanted) = wanted.parse::<f64>() else { return Vec::new() };
    let above = numbers.partition_point(|&number| f64::from(number) < wanted);
    let candidate = |at: usize| Candidate {
        distance: (f64::from(numbers[at]) - wanted).abs() as usize,
        vertex: at as Vertex,
    };
    (above.saturating_sub(1)..numbers.len().min(above + 1)).map(candidate).collect()
}

/// The `texts` that are like `wanted`, which is in lower case.
pub(super) fn texts(wanted: &str, texts: &Texts) -> Vec<Candidate> {
    let candidate = |at: usize| {
        let distance = typing_distance(wanted, texts.get(at))?;
        Some(Candidate { distance, vertex: at as Vertex })
    };
    (0..texts.len()).into_par_iter().filter_map(candidate).collect()
}

/// How far `name` is from `wanted`, if it is near enough to offer.
fn typing_distance(wanted: &str, name: &str) -> Option<usize> {
    if wanted.parse::<f64>().is_ok_and(|number| name.parse() == Ok(number)) {
        return Some(0);
    }
    let slips = (wanted.len() / BYTES_PER_SLIP).clamp(1, MOST_SLIPS);
    let name = name.to_lowercase();
    if name.len().abs_diff(wanted.len()) <= slips && name.len() <= LONGEST_COMPARED {
        let distance = strsim::osa_distance(wanted, &name);
        if distance <= slips {
            return Some(distance);
        }
    }
    // A name that only contains what was typed ranks after every slip.
    if wanted.len() >= SHORTEST_PART && name.contains(wanted) {
        return Some(slips + name.len());
    }
    None
}
