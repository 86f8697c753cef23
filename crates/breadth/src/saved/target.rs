//! Which files a saved world may take the place of.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use breadth_io::Remedy;
use breadth_io::read::InputFormat;
use breadth_io::write::follow_links;

use crate::error::Error;

/// The extensions that promise another format, besides those that choose a reader.
const OTHER_EXTENSIONS: &[&str] = &[
    "bz2", "csv", "edgelist", "edges", "el", "gexf", "gz", "htm", "html", "json", "net", "npy",
    "npz", "paj", "png", "svg", "tgf", "tsv", "txt", "xls", "xlsx", "xml", "xz", "zip", "zst",
];

/// Refuses a name whose extension promises another format, and a file that holds something else.
/// Whoever names one of those takes saving for a conversion.
pub fn check_save_target(name: &Path) -> Result<(), Error> {
    let refuse = |reason: &str| {
        let cause = format!(
            "save writes only Breadth's own binary format, and {} {reason}",
            name.display()
        );
        Err(Error::bad_query(cause, Remedy::Do("end the name with .breadth")))
    };
    let extension = extension_of(name);
    let is_other = match InputFormat::of_extension(&extension) {
        Some(format) => format != InputFormat::Saved,
        None => OTHER_EXTENSIONS.contains(&extension.as_str()),
    };
    if is_other {
        return refuse("is named like another kind of file");
    }
    match follow_links(name) {
        // A damaged file may be saved again.
        Ok(file) if extension_of(&file) != "breadth" && holds_other_data(&file) => {
            refuse("holds something else")
        }
        _ => Ok(()),
    }
}

fn extension_of(name: &Path) -> String {
    name.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn holds_other_data(path: &Path) -> bool {
    if path.is_symlink() || !path.is_file() {
        return false;
    }
    let mut start = Vec::new();
    let read = File::open(path).and_then(|file| {
        file.take(InputFormat::SAVED_SIGNATURE.len() as u64).read_to_end(&mut start)
    });
    read.is_err() || !InputFormat::SAVED_SIGNATURE.starts_with(&start)
}
