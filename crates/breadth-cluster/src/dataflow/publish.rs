//! Puts the parts in place, unless another job gets to the folder first.

use std::path::Path;
use std::time::Duration;
use std::{io, thread};

use breadth::write::AtomicFile;
use timely::worker::Worker;

use super::gather::{barrier, gather};
use crate::error::Error;
use crate::folder::{self, Claim};

/// Jobs whose claims collide each pause for a random time below this, so that one goes first.
const LONGEST_PAUSE_MS: u64 = 250;

/// Commits this process's `part` once every process holds a claim on its `output` folder.
pub(super) fn publish(worker: &mut Worker, output: &Path, part: AtomicFile) -> Result<(), Error> {
    let rank = worker.index();
    loop {
        folder::refuse_output(output)?;
        let random = getrandom::u64().map_err(io::Error::other).map_err(Error::at(output))?;
        let job_id = gather(worker, random)?[0];
        let claim = Claim::try_new(output, job_id, rank).map_err(Error::at(output))?;
        let all_have_claims = gather(worker, claim.is_some())?.into_iter().all(|has| has);
        if all_have_claims && let Some(claim) = &claim {
            claim.check_lease()?;
            return part.commit().map_err(Error::at(folder::part(output, rank)));
        }
        drop(claim);
        // A process that ended the job now would leave the others no time to drop their claims.
        barrier(worker)?;
        thread::sleep(Duration::from_millis(job_id % LONGEST_PAUSE_MS));
    }
}
