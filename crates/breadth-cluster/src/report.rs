//! The figures of a finished job.

/// What all processes did, added up.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Report {
    /// The edges read, with repeats.
    pub rows: u64,
    /// The rows passed over as bad.
    pub bad_rows: u64,
    /// The vertices reached.
    pub reached: u64,
    /// The bytes sent from one process to another.
    pub bytes: u64,
}
