//! The file that `-o` names, or standard output. An input is never written.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use breadth::Error;
use breadth::write::{AtomicFile, close_standard_output, follow_links};
use same_file::Handle;

use crate::mapped::{WhileUnchanged, exit_if_changed};
use crate::wording::usage;

/// A file, or else standard output.
pub struct Target<'a>(Option<&'a Path>);

impl<'a> Target<'a> {
    /// Checks the file, so that a mistake shows before the work is done.
    pub fn new<'i>(
        file: &'a Path,
        inputs: impl IntoIterator<Item = &'i PathBuf>,
    ) -> Result<Self, Error> {
        if file == Path::new("-") {
            return Ok(Self(None));
        }
        if inputs.into_iter().any(|input| overwrites(file, input)) {
            return Err(usage(format!("{} is an input; give -o another name", file.display())));
        }
        let target = Self(Some(file));
        AtomicFile::check(file).map_err(|error| target.failed(error))?;
        Ok(target)
    }

    pub fn file(&self) -> Option<&Path> {
        self.0
    }

    pub fn write<T>(
        &self,
        write: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<T>,
    ) -> Result<T, Error> {
        // An error of the search comes wrapped in that of the write.
        self.try_write(write).map_err(|error| match error.downcast() {
            Ok(error_of_search) => error_of_search,
            Err(error) => self.failed(error),
        })
    }

    fn try_write<T>(
        &self,
        write: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<T>,
    ) -> io::Result<T> {
        let Some(path) = self.0 else {
            let result = write(&mut WhileUnchanged(io::stdout()))?;
            close_standard_output()?;
            return Ok(result);
        };
        let mut file = AtomicFile::create(path)?;
        let result = write(&mut WhileUnchanged(&mut file))?;
        exit_if_changed();
        file.commit()?;
        Ok(result)
    }

    fn failed(&self, source: io::Error) -> Error {
        Error::Io {
            file: self.0.map_or("standard output".to_owned(), |file| file.display().to_string()),
            source,
        }
    }
}

/// Whether writing to `output` would change `input`, by whatever links the two are reached.
fn overwrites(output: &Path, input: &Path) -> bool {
    if !input.is_dir() {
        return is_same_file(input, output);
    }
    if breadth_io::read::parts_of(input).iter().any(|part| is_same_file(part, output)) {
        return true;
    }
    // A new file in a folder of parts would be one of them on the next run.
    let Ok(folder) = input.canonicalize() else { return false };
    let holder_of_name = std::path::absolute(output).ok();
    let holder_of_name = holder_of_name.and_then(|name| name.parent()?.canonicalize().ok());
    holder_of_name.is_some_and(|holder| holder.starts_with(&folder))
        || follow_links(output).is_ok_and(|target| target.starts_with(&folder))
}

/// Only regular files are compared, because opening a pipe would disturb it.
fn is_same_file(input: &Path, output: &Path) -> bool {
    let open = |path: &Path| if path.is_file() { Handle::from_path(path).ok() } else { None };
    let input = if input == Path::new("-") { Handle::stdin().ok() } else { open(input) };
    input.is_some() && input == open(output)
}
