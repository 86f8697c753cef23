//! A folder of Parquet parts, as Spark and its kin write a table.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use super::fault::{Fault, Result};
use crate::saved::Mapped;

/// The part files in and below `folder`, in order of name. Spark's markers and checksums start
/// with `_` or a dot.
pub(super) fn parts(folder: &Path) -> Result<Vec<Mapped>> {
    fn gather(folder: &Path, found: &mut Vec<PathBuf>) -> Result<()> {
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            if matches!(entry.file_name().as_encoded_bytes(), [b'_' | b'.', ..]) {
                continue;
            }
            if entry.file_type()?.is_dir() {
                gather(&entry.path(), found)?
            } else {
                found.push(entry.path())
            }
        }
        Ok(())
    }
    let mut paths = Vec::new();
    gather(folder, &mut paths)?;
    paths.sort();
    let open = |path: &PathBuf| match Mapped::of_file(&File::open(path)?)? {
        part if part.as_ref().starts_with(b"PAR1") => Ok(part),
        _ => Err(Fault::whole(format!(
            "a folder is read as Parquet parts, and {} is not one; name a file",
            path.display()
        ))),
    };
    if paths.is_empty() {
        Err(Fault::whole("this folder holds no Parquet parts"))
    } else {
        paths.iter().map(open).collect()
    }
}
