//! A folder of parts, as Spark and its kin write a table.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use super::fault::{Fault, Result};

/// The part files in and below `folder`, in order of name. Spark's markers and checksums start
/// with `_` or a dot.
pub(super) fn files(folder: &Path) -> Result<Vec<PathBuf>> {
    fn gather(folder: &Path, found: &mut Vec<PathBuf>) -> Result<()> {
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            if matches!(entry.file_name().as_encoded_bytes(), [b'_' | b'.', ..]) {
                continue;
            }
            if entry.file_type()?.is_dir() {
                gather(&entry.path(), found)?;
            } else if fs::metadata(entry.path())?.len() > 0 {
                found.push(entry.path());
            }
        }
        Ok(())
    }
    let mut paths = Vec::new();
    gather(folder, &mut paths)?;
    paths.sort();
    if paths.is_empty() {
        Err(Fault::whole("this folder holds no parts of a table"))
    } else {
        Ok(paths)
    }
}

pub(super) fn is_parquet(path: &Path) -> Result<bool> {
    const SIGNATURE: &[u8] = b"PAR1";
    let mut start = Vec::new();
    File::open(path)?.take(SIGNATURE.len() as u64).read_to_end(&mut start)?;
    Ok(start == SIGNATURE)
}

/// The files that reading `folder` would read. There are none if it cannot be read.
pub fn parts_of(folder: &Path) -> Vec<PathBuf> {
    files(folder).unwrap_or_default()
}
