//! A fault in a file, before the file's name is attached.

use std::io;

use crate::{Error, Stop};

pub(crate) type Result<T, E = Fault> = std::result::Result<T, E>;

/// What follows the cause where a row is bad.
pub(crate) const SKIP_ADVICE: &str = "; --skip-bad-rows passes over such rows";

#[derive(Debug)]
pub(crate) enum Fault {
    Io(io::Error),
    Content { line: Option<u64>, cause: String },
    Cancelled,
}

impl Fault {
    /// A fault of the file as a whole.
    pub(crate) fn whole(cause: impl Into<String>) -> Self {
        Self::Content { line: None, cause: cause.into() }
    }

    pub(crate) fn at(line: u64, cause: impl Into<String>) -> Self {
        Self::Content { line: Some(line), cause: cause.into() }
    }

    /// The fault as seen from the top of a file that has `lines` more lines before it.
    pub(crate) fn after(self, lines: u64) -> Self {
        match self {
            Self::Content { line, cause } => {
                Self::Content { line: line.map(|line| line + lines), cause }
            }
            _ => self,
        }
    }

    /// The fault on `line`, unless it has a place already.
    pub(crate) fn placed(self, line: u64) -> Self {
        if let Self::Content { line: None, cause } = self { Self::at(line, cause) } else { self }
    }

    /// The fault without its line.
    #[cfg(feature = "parquet")]
    pub(crate) fn unplaced(self) -> Self {
        if let Self::Content { cause, .. } = self { Self::whole(cause) } else { self }
    }

    /// The fault in a `piece` of the input, whose lines are counted on their own.
    pub(crate) fn within(self, piece: &str) -> Self {
        match self {
            Self::Content { line: Some(line), cause } => {
                Self::whole(format!("{piece}, line {line}: {cause}"))
            }
            Self::Cancelled => self,
            Self::Io(error) if error.kind() == io::ErrorKind::OutOfMemory => {
                Self::out_of_memory(format!("{piece}: {error}"))
            }
            other => Self::whole(format!("{piece}: {}", other.cause())),
        }
    }

    /// The fault in an input whose rows cannot be skipped.
    pub(crate) fn without_advice(mut self) -> Self {
        if let Self::Content { cause, .. } = &mut self {
            cause.truncate(cause.trim_end_matches(SKIP_ADVICE).len());
        }
        self
    }

    pub(crate) fn changed() -> Self {
        Self::whole("the file changed while it was being read")
    }

    /// The file may be sound, and be read where there is more memory.
    fn out_of_memory(cause: String) -> Self {
        Self::Io(io::Error::new(io::ErrorKind::OutOfMemory, cause))
    }

    pub(crate) fn empty() -> Self {
        Self::whole("the file is empty: it holds no edges")
    }

    /// The fault in a file whose rows are not lines.
    #[cfg(feature = "parquet")]
    pub(crate) fn by_row(self) -> Self {
        if let Self::Content { line: Some(row), cause } = self {
            Self::whole(format!("row {row}: {cause}"))
        } else {
            self
        }
    }

    pub(crate) fn cause(self) -> String {
        match self {
            Self::Io(error) => error.to_string(),
            Self::Content { cause, .. } => cause,
            Self::Cancelled => Stop::Cancelled.to_string(),
        }
    }

    pub(crate) fn in_file(self, file: &str) -> Error {
        let file = file.to_owned();
        match self {
            Self::Io(source) => Error::Io { file, source },
            Self::Content { line, cause } => Error::BadInput { file, line, cause },
            Self::Cancelled => Stop::Cancelled.into(),
        }
    }
}

impl From<Stop> for Fault {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Cancelled => Self::Cancelled,
            _ => Self::out_of_memory(format!("it is too large: {stop}")),
        }
    }
}

impl From<io::Error> for Fault {
    /// An error that does not come from the system comes from a decompressor.
    fn from(error: io::Error) -> Self {
        if let Some(&stop) = error.get_ref().and_then(|inner| inner.downcast_ref::<Stop>()) {
            return stop.into();
        }
        match error.kind() {
            _ if error.raw_os_error().is_some() => Self::Io(error),
            io::ErrorKind::OutOfMemory => Self::Io(error),
            io::ErrorKind::UnexpectedEof => {
                Self::whole("the compressed data is cut off; fetch the file again")
            }
            _ => Self::whole(format!(
                "the data is damaged or cut off ({error}); fetch the file again"
            )),
        }
    }
}
