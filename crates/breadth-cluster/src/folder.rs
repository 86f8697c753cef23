//! The folder that the parts of the result go to.
//!
//! A process puts its part there only under a [`Claim`]: it makes a file of its own, and then
//! looks for those of other jobs. Of two that do so at once, at least one sees the other. That
//! holds whichever processes share the folder, and needs no locks, which some file systems of
//! clusters lack, or keep to one machine.

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{io, path};

use crate::error::Error;

/// Its presence says that every part is whole.
const SUCCESS: &str = "_SUCCESS";
const PART_PREFIX: &str = "part-";
/// Readers of a folder of parts pass over names that start with a dot.
const CLAIM_PREFIX: &str = ".claim-";
/// A claim is held for one round of messages, so one of this age was left by a job that died.
const LEASE: Duration = Duration::from_secs(60);

pub(crate) fn part(folder: &Path, rank: usize) -> PathBuf {
    folder.join(format!("{PART_PREFIX}{rank}.tsv"))
}

pub(crate) fn mark_success(folder: &Path) -> Result<(), Error> {
    let marker = folder.join(SUCCESS);
    File::create(&marker).map_err(Error::at(&marker))?;
    Ok(())
}

/// Makes `folder`, unless it holds another run's output or lies in the input.
pub(crate) fn prepare(folder: &Path, input: &Path) -> Result<(), Error> {
    let input = input.canonicalize().map_err(Error::at(input))?;
    let absolute = path::absolute(folder).map_err(Error::at(folder))?;
    let existing = absolute.ancestors().find_map(|above| above.canonicalize().ok());
    if existing.is_some_and(|existing| existing.starts_with(input)) {
        return Err(Error::OutputInInput(folder.to_owned()));
    }
    fs::create_dir_all(folder).map_err(Error::at(folder))?;
    refuse_output(folder)
}

/// Fails if `folder` holds a run's output.
pub(crate) fn refuse_output(folder: &Path) -> Result<(), Error> {
    if has_output(folder).map_err(Error::at(folder))? {
        return Err(Error::OutputInUse(folder.to_owned()));
    }
    Ok(())
}

fn has_output(folder: &Path) -> io::Result<bool> {
    Ok(names(folder)?.iter().any(|name| name == SUCCESS || starts_with(name, PART_PREFIX)))
}

fn names(folder: &Path) -> io::Result<Vec<OsString>> {
    fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name())).collect()
}

fn starts_with(name: &OsString, prefix: &str) -> bool {
    name.as_encoded_bytes().starts_with(prefix.as_bytes())
}

/// Keeps other jobs out of a folder until it is dropped.
pub(crate) struct Claim<'f> {
    folder: &'f Path,
    file: PathBuf,
    made: Instant,
}

impl<'f> Claim<'f> {
    /// Claims `folder` for `rank` of the job that all its processes call `job_id`. `None` means
    /// that another job has a claim or output there.
    pub(crate) fn try_new(folder: &'f Path, job_id: u64, rank: usize) -> io::Result<Option<Self>> {
        let job_prefix = format!("{CLAIM_PREFIX}{job_id:016x}-");
        let file = folder.join(format!("{job_prefix}{rank}"));
        let made = Instant::now();
        File::create_new(&file)?;
        let claim = Self { folder, file, made };
        // A rival drops its claim only once its part is there, so claims are looked for first.
        if claim.has_rival(&job_prefix)? || has_output(folder)? {
            return Ok(None);
        }
        Ok(Some(claim))
    }

    /// Fails if the lease is near its end, after which a rival would go ahead.
    pub(crate) fn check_lease(&self) -> Result<(), Error> {
        if self.made.elapsed() > LEASE / 2 {
            return Err(Error::ClaimExpired(self.folder.to_owned()));
        }
        Ok(())
    }

    /// Whether another job has a live claim. Expired ones are removed.
    fn has_rival(&self, job_prefix: &str) -> io::Result<bool> {
        // The file system's clock dates all claims, and may not agree with this machine's.
        let now = fs::metadata(&self.file)?.modified()?;
        for name in names(self.folder)? {
            if !starts_with(&name, CLAIM_PREFIX) || starts_with(&name, job_prefix) {
                continue;
            }
            let rival = self.folder.join(name);
            let made = match fs::metadata(&rival) {
                Ok(metadata) => metadata.modified()?,
                Err(error) if error.kind() == io::ErrorKind::NotFound => continue,
                Err(error) => return Err(error),
            };
            let age = now.duration_since(made).unwrap_or_else(|ahead| ahead.duration());
            if age < LEASE {
                return Ok(true);
            }
            _ = fs::remove_file(rival);
        }
        Ok(false)
    }
}

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        // A file that stays behind expires.
        _ = fs::remove_file(&self.file);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_claim_keeps_out_other_jobs_and_admits_its_own() {
        let folder = tempfile::tempdir().unwrap();
        let claim = |job_id, rank| Claim::try_new(folder.path(), job_id, rank).unwrap();
        let first = claim(1, 0).unwrap();
        let second = claim(1, 1).unwrap();
        drop(first);
        assert!(claim(2, 0).is_none());
        drop(second);
        assert!(claim(2, 0).is_some());
        assert!(names(folder.path()).unwrap().is_empty());

        fs::write(part(folder.path(), 5), "").unwrap();
        assert!(claim(2, 0).is_none());
    }

    #[test]
    fn a_holder_does_not_trust_an_old_claim() {
        let folder = tempfile::tempdir().unwrap();
        let mut claim = Claim::try_new(folder.path(), 1, 0).unwrap().unwrap();
        assert!(claim.check_lease().is_ok());
        claim.made -= LEASE;
        assert!(claim.check_lease().is_err());
    }
}
