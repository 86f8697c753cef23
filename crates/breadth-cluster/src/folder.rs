//! The folder that the parts of the result go to.

use std::path::Path;
use std::{fs, io};

use breadth::Error;

/// Its presence says that every part is whole.
pub(crate) const SUCCESS: &str = "_SUCCESS";

pub(crate) fn failed(path: &Path) -> impl Fn(io::Error) -> Error {
    |source| Error::Io { file: path.display().to_string(), source }
}

/// Makes `folder`, unless it holds another run's output or lies in the input.
pub(crate) fn prepare(folder: &Path, input: &Path) -> Result<(), Error> {
    let refuse = |cause| {
        Err(Error::BadQuery(format!("{} {cause}; give -o another folder", folder.display())))
    };
    let (whole, input) =
        (std::path::absolute(folder), input.canonicalize().map_err(failed(input))?);
    let existing =
        whole.map_err(failed(folder))?.ancestors().find_map(|above| above.canonicalize().ok());
    if existing.is_some_and(|existing| existing.starts_with(input)) {
        return refuse("is in the input");
    }
    for entry in
        fs::create_dir_all(folder).and_then(|()| fs::read_dir(folder)).map_err(failed(folder))?
    {
        let name = entry.map_err(failed(folder))?.file_name();
        if name == SUCCESS || name.as_encoded_bytes().starts_with(b"part-") {
            return refuse("holds another run's output");
        }
    }
    Ok(())
}
