//! The forms that a result can take.

use std::path::Path;

/// The form of a result.
///
/// ```
/// use breadth_io::write::Format;
///
/// assert_eq!(Format::of_file("levels.csv".as_ref()), Some(Format::Csv));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Tab-separated, with names exact and quoted where needed.
    Tsv,
    /// For spreadsheets: a name that one would run as a formula gets a leading apostrophe.
    Csv,
    /// An array of row objects, with names as strings.
    Json,
    /// Parquet, with names as strings.
    #[cfg(feature = "parquet")]
    Parquet,
    /// For a terminal: padded columns, with control characters escaped.
    Aligned,
}

impl Format {
    /// The formats that a file can have, with their names, which are also their extensions.
    pub const FOR_FILES: &[(&str, Self)] = &[
        ("tsv", Self::Tsv),
        ("csv", Self::Csv),
        ("json", Self::Json),
        #[cfg(feature = "parquet")]
        ("parquet", Self::Parquet),
    ];

    /// The format that the extension of `path` names.
    pub fn of_file(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        Self::FOR_FILES
            .iter()
            .find(|(name, _)| extension.eq_ignore_ascii_case(name))
            .map(|&(_, format)| format)
    }
}
