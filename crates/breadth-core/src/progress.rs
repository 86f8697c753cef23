//! How far long work has come.

use crate::Depth;

/// What a report of [`Progress`] counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unit {
    /// Of a file that is being read.
    Bytes,
    /// Of one search. A grid or a chain reports only every few.
    Levels,
    /// Of a longer job: the searches of a survey, or the layers whose paths are counted.
    Steps,
}

/// How far a reading, a search or a job of many searches has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// What `done` and `total` count.
    pub unit: Unit,
    /// How many are done.
    pub done: u64,
    /// How many there are in all, if that is known.
    pub total: Option<u64>,
    /// In one search, the depth of the newest level. From both ends, the sum of the two depths.
    pub depth: Depth,
    /// In one search, the number of states found since the last report.
    pub width: u64,
    /// In one search, the number of states in memory.
    pub held: u64,
}

impl Progress {
    /// The progress of work other than one search.
    pub fn new(unit: Unit, done: u64, total: Option<u64>) -> Self {
        Self { unit, done, total, depth: 0, width: 0, held: 0 }
    }

    /// The progress of one search.
    #[inline]
    pub fn of_level(depth: Depth, width: u64, held: u64) -> Self {
        Self { unit: Unit::Levels, done: depth.into(), total: None, depth, width, held }
    }
}
