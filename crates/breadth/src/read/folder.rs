//! A folder of parts, as Spark and its kin write a table.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use super::fault::{Fault, Result};
use crate::saved::Mapped;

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
    Ok(Mapped::of_file(&File::open(path)?)?.as_ref().starts_with(b"PAR1"))
}

/// The bytes of parts that must all be Parquet.
pub(super) fn mapped(paths: &[PathBuf]) -> Result<Vec<Mapped>> {
    let open = |path: &PathBuf| match is_parquet(path)? {
        true => Ok(Mapped::of_file(&File::open(path)?)?),
        false => {
            Err(Fault::whole(format!("its parts are Parquet, and {} is not one", path.display())))
        }
    };
    paths.iter().map(open).collect()
}
