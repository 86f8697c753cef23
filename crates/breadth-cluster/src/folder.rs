//! The folder that the parts of the result go to.

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::{io, path};

use crate::Error;

/// Its presence says that every part is whole.
const SUCCESS: &str = "_SUCCESS";
const PART_PREFIX: &str = "part-";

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
