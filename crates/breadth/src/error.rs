//! Why a question has no answer. An error holds its cause, its place and its remedies, and each
//! front end words those.

use std::{fmt, io};

use breadth_core::Stop;
use breadth_io::read::{Fault, ReadError};
use breadth_io::{Printable, Problem, Remedy, Setting, Spelling, quoted};

/// Why a question has no answer. "There is no path" is an answer, and is not among these.
///
/// ```
/// use breadth::{Error, Remedy, Setting, World};
///
/// let plane = World::open("board:infinite", &Default::default())?;
/// let error = plane.search(&["0,0"], &Default::default()).unwrap_err();
/// assert_eq!(error.remedies(), [Remedy::give([Setting::MaxDepth(None)])]);
/// assert!(error.worded(|_| "a depth".to_owned()).ends_with("give a depth"));
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// A file could not be opened, read or written.
    Io {
        /// The file's name.
        file: String,
        /// What the system said.
        source: io::Error,
    },
    /// A file is broken, or can be read in two ways.
    BadInput {
        /// The file's name.
        file: String,
        /// Where the trouble is, counted from 1.
        line: Option<u64>,
        /// What is wrong, and what settles it.
        problem: Problem,
    },
    /// The world has no vertex of this name.
    UnknownVertex {
        /// The name that was asked for.
        name: String,
        /// What may explain it.
        hint: Hint,
    },
    /// A program's own graph lacks the vertex that was given in this role, such as "source".
    NotInGraph(&'static str),
    /// A source is also among the vertices to avoid.
    AvoidedSource(String),
    /// The question makes no sense on this world.
    BadQuery(Problem),
    /// A limit ended the search.
    Stopped(Stop),
}

/// What may explain that a name is no vertex.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hint {
    /// The names that may have been meant, the likeliest first. There may be none.
    Near(Vec<String>),
    /// The reason, as in "that cell is a wall".
    Reason(Problem),
}

impl Hint {
    /// The whole problem, with the unknown name as it is to be `shown`.
    pub fn about(&self, shown: &str) -> Problem {
        let unknown = format!("there is no vertex {shown}");
        match self {
            Self::Near(names) if names.is_empty() => unknown.into(),
            Self::Near(names) => {
                let names: Vec<_> = names.iter().map(quoted).collect();
                format!("{unknown}; did you mean {}?", names.join(" or ")).into()
            }
            Self::Reason(reason) => {
                Problem { cause: format!("{unknown}: {}", reason.cause), ..reason.clone() }
            }
        }
    }
}

impl Error {
    /// A question that makes no sense for this `cause`, unless `remedy` is followed.
    pub fn bad_query(cause: impl Into<Problem>, remedy: Remedy) -> Self {
        Self::BadQuery(cause.into().with(remedy))
    }

    /// What the caller can do about it.
    pub fn remedies(&self) -> &[Remedy] {
        match self {
            Self::BadInput { problem, .. }
            | Self::BadQuery(problem)
            | Self::UnknownVertex { hint: Hint::Reason(problem), .. } => &problem.remedies,
            _ => &[],
        }
    }

    /// The message, with each setting as `spell` writes it.
    pub fn worded(&self, spell: Spelling) -> String {
        match self {
            Self::Io { file, source } => format!("{}: {source}", Printable(file)),
            Self::BadInput { file, line, problem } => problem.worded_at(file, *line, spell),
            Self::UnknownVertex { name, hint } => hint.about(&quoted(name)).worded(spell),
            Self::NotInGraph(role) => format!("the {role} is not in the graph"),
            Self::AvoidedSource(name) => {
                format!("the search cannot start at {}, which it is to avoid", quoted(name))
            }
            Self::BadQuery(problem) => problem.worded(spell),
            Self::Stopped(Stop::MaxStates) => {
                let limit = spell(&Setting::MaxStates);
                format!("the search is too large: it stopped at {limit}, which can be raised")
            }
            Self::Stopped(stop) => stop.to_string(),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.worded(Setting::to_string))
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        match self {
            Self::Io { source, .. } => Some(source),
            _ => None,
        }
    }
}

impl From<Stop> for Error {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

impl From<ReadError> for Error {
    fn from(ReadError { file, fault }: ReadError) -> Self {
        match fault {
            Fault::Io(source) => Self::Io { file, source },
            Fault::Content { line, problem } => Self::BadInput { file, line, problem },
            Fault::Cancelled => Self::Stopped(Stop::Cancelled),
        }
    }
}

/// Takes a search that stopped at its depth limit for one that found no path.
///
/// ```
/// use breadth::{Query, World, within_depth};
///
/// let board = World::open("board:8x8", &Default::default())?;
/// let near = Query { max_depth: Some(3), ..Query::default() };
/// assert_eq!(within_depth(board.distance("a1", "h8", &near))?, None);
/// # Ok::<(), breadth::Error>(())
/// ```
pub fn within_depth<T>(found: Result<Option<T>, impl Into<Error>>) -> Result<Option<T>, Error> {
    match found.map_err(Into::into) {
        Err(Error::Stopped(Stop::MaxDepth)) => Ok(None),
        found => found,
    }
}
