//! Why a file cannot be read.

use std::io;

use breadth_core::Stop;

use crate::message::Printable;
use crate::problem::Problem;
use crate::remedy::{Remedy, Setting, Spelling};

pub(crate) type Result<T, E = Fault> = std::result::Result<T, E>;

/// A file that cannot be read, and why.
#[derive(Debug, thiserror::Error)]
#[error("{}", self.worded(Setting::to_string))]
pub struct ReadError {
    /// The file's name.
    pub file: String,
    /// What went wrong.
    pub fault: Fault,
}

impl ReadError {
    /// The file, the place, the cause and the remedies.
    pub fn worded(&self, spell: Spelling) -> String {
        match &self.fault {
            Fault::Io(error) => format!("{}: {error}", Printable(&self.file)),
            Fault::Content { line, problem } => problem.worded_at(&self.file, *line, spell),
            Fault::Cancelled => Stop::Cancelled.to_string(),
        }
    }
}

/// What went wrong in a file, before the file's name is attached.
#[derive(Debug)]
pub enum Fault {
    /// The system could not read it, or has no room for it.
    Io(io::Error),
    /// It is broken, or can be read in two ways.
    Content {
        /// Where, counted from 1.
        line: Option<u64>,
        /// What is wrong there.
        problem: Problem,
    },
    /// The caller gave up.
    Cancelled,
}

/// The remedy for a row that is no edge.
pub(crate) fn skip_bad_rows() -> Remedy {
    Remedy::give_when("to pass over such rows", [Setting::SkipBadRows])
}

/// The remedy for a file that holds several graphs.
pub(crate) fn save_each_apart() -> Remedy {
    Remedy::Do("save each in a file of its own")
}

impl Fault {
    /// A fault of the file as a whole.
    pub fn whole(problem: impl Into<Problem>) -> Self {
        Self::Content { line: None, problem: problem.into() }
    }

    /// A fault on one line.
    pub fn at(line: u64, problem: impl Into<Problem>) -> Self {
        Self::Content { line: Some(line), problem: problem.into() }
    }

    /// The fault with one more remedy.
    pub fn with(self, remedy: Remedy) -> Self {
        match self {
            Self::Content { line, problem } => {
                Self::Content { line, problem: problem.with(remedy) }
            }
            _ => self,
        }
    }

    /// The fault with the name of its file.
    pub fn in_file(self, file: &str) -> ReadError {
        ReadError { file: file.to_owned(), fault: self }
    }

    /// The fault as seen from the top of a file that has `lines` more lines before it.
    pub(crate) fn after(self, lines: u64) -> Self {
        match self {
            Self::Content { line: Some(line), problem } => Self::at(line + lines, problem),
            _ => self,
        }
    }

    /// The fault on `line`, unless it has a place already.
    pub(crate) fn placed(self, line: u64) -> Self {
        match self {
            Self::Content { line: None, problem } => Self::at(line, problem),
            _ => self,
        }
    }

    /// The fault without its line.
    #[cfg(feature = "parquet")]
    pub(crate) fn unplaced(self) -> Self {
        match self {
            Self::Content { problem, .. } => Self::whole(problem),
            _ => self,
        }
    }

    /// The fault in a `piece` of the input, whose lines are counted on their own.
    pub(crate) fn within(self, piece: &str) -> Self {
        match self {
            Self::Content { line: Some(line), problem } => {
                Self::whole(problem.about(format_args!("{piece}, line {line}:")))
            }
            Self::Content { line: None, problem } => {
                Self::whole(problem.about(format_args!("{piece}:")))
            }
            Self::Io(error) if error.kind() == io::ErrorKind::OutOfMemory => {
                Self::out_of_memory(format!("{piece}: {error}"))
            }
            Self::Io(error) => Self::whole(format!("{piece}: {error}")),
            Self::Cancelled => self,
        }
    }

    /// The fault in an input whose rows cannot be skipped.
    pub(crate) fn without_advice(mut self) -> Self {
        if let Self::Content { problem, .. } = &mut self {
            problem.remedies.retain(|remedy| *remedy != skip_bad_rows());
        }
        self
    }

    /// The fault in a file whose rows are not lines.
    #[cfg(feature = "parquet")]
    pub(crate) fn by_row(self) -> Self {
        match self {
            Self::Content { line: Some(row), problem } => {
                Self::whole(problem.about(format_args!("row {row}:")))
            }
            _ => self,
        }
    }

    /// What is wrong, without its place.
    pub(crate) fn into_problem(self) -> Problem {
        match self {
            Self::Io(error) => error.to_string().into(),
            Self::Content { problem, .. } => problem,
            Self::Cancelled => Stop::Cancelled.to_string().into(),
        }
    }

    pub(crate) fn changed() -> Self {
        Self::whole("the file changed while it was being read")
    }

    pub(crate) fn empty() -> Self {
        Self::whole("the file is empty: it holds no edges")
    }

    /// The file may be sound, and be read where there is more memory.
    fn out_of_memory(cause: String) -> Self {
        Self::Io(io::Error::new(io::ErrorKind::OutOfMemory, cause))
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
        if error.raw_os_error().is_some() || error.kind() == io::ErrorKind::OutOfMemory {
            return Self::Io(error);
        }
        let cause = match error.kind() {
            io::ErrorKind::UnexpectedEof => "the compressed data is cut off".to_owned(),
            _ => format!("the data is damaged or cut off ({error})"),
        };
        Self::whole(cause).with(Remedy::Do("fetch the file again"))
    }
}
