//! The progress of a long job.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::{Limits, Progress, Stop, Unit};

/// Counts the steps of a long job, on any thread, and reports them.
#[derive(Debug)]
pub struct Meter<'a> {
    limits: Limits<'a>,
    done: AtomicU64,
    total: u64,
}

impl<'a> Meter<'a> {
    /// A job of `total` steps.
    pub fn new(limits: Limits<'a>, total: usize) -> Self {
        Self { limits, done: AtomicU64::new(0), total: total as u64 }
    }

    /// Reports more steps, and says whether the job was cancelled.
    pub fn add(&self, steps: usize) -> Result<(), Stop> {
        if let Some(report) = self.limits.progress {
            let done = self.done.fetch_add(steps as u64, Ordering::Relaxed) + steps as u64;
            report(Progress::new(Unit::Steps, done, Some(self.total)));
        }
        self.limits.allow(0)
    }
}
