//! What would settle a problem. Each front end has its own names for the settings.

use std::fmt::{self, Display};

use breadth_core::Depth;

/// Something that a caller can say about a file or a question, and perhaps the value to give it.
///
/// It displays as the field of `ReadOptions` or `Query` that holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    /// The columns of the two ends.
    Columns,
    /// What separates cells.
    Delimiter,
    /// That edges go one way, or both ways.
    Directed(bool),
    /// Which way to follow one-way edges.
    Direction,
    /// The encoding of a text, by its label.
    Encoding(Option<&'static str>),
    /// That the first row is a header, or is none.
    Header(bool),
    /// The kind of file, by its name.
    InputFormat(Option<&'static str>),
    /// The largest distance to look at.
    MaxDepth(Option<Depth>),
    /// The most states to hold.
    MaxStates,
    /// The moves on a grid.
    Moves,
    /// That rows which are no edges are passed over.
    SkipBadRows,
    /// That the two ends are different kinds of thing.
    TwoSided,
}

impl Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Columns => write!(f, "`columns`"),
            Self::Delimiter => write!(f, "`delimiter`"),
            Self::Directed(directed) => write!(f, "`directed: Some({directed})`"),
            Self::Direction => write!(f, "`direction`"),
            Self::Encoding(None) => write!(f, "`encoding`"),
            Self::Encoding(Some(label)) => write!(f, "`encoding` {label}"),
            Self::Header(header) => write!(f, "`header: Some({header})`"),
            Self::InputFormat(None) => write!(f, "`format`"),
            Self::InputFormat(Some(name)) => write!(f, "`format` {name}"),
            Self::MaxDepth(None) => write!(f, "`max_depth`"),
            Self::MaxDepth(Some(depth)) => write!(f, "`max_depth: Some({depth})`"),
            Self::MaxStates => write!(f, "`max_states`"),
            Self::Moves => write!(f, "`moves`"),
            Self::SkipBadRows => write!(f, "`skip_bad_rows: true`"),
            Self::TwoSided => write!(f, "`two_sided: true`"),
        }
    }
}

/// How a front end writes a setting: as an option of the command, say, or a keyword of Python.
pub type Spelling = fn(&Setting) -> String;

/// One thing that the caller can do about a problem.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remedy {
    /// Give one of some settings.
    Give {
        /// When that helps, or what for, as in "if it lists edges". It may be empty.
        case: &'static str,
        /// The settings.
        choices: Vec<Setting>,
    },
    /// Do not give this setting.
    LeaveOut(Setting),
    /// Save the world again from its source, with this setting.
    SaveAgainWith(Setting),
    /// Do something that takes no setting, such as "fetch the file again".
    Do(&'static str),
}

impl Remedy {
    /// Give one of `choices`.
    pub fn give(choices: impl Into<Vec<Setting>>) -> Self {
        Self::give_when("", choices)
    }

    /// Give one of `choices`, in some `case`.
    pub fn give_when(case: &'static str, choices: impl Into<Vec<Setting>>) -> Self {
        Self::Give { case, choices: choices.into() }
    }

    /// The remedy as advice.
    ///
    /// ```
    /// use breadth_io::{Remedy, Setting};
    ///
    /// let remedy = Remedy::give_when("on a board", [Setting::Moves]);
    /// assert_eq!(remedy.worded(Setting::to_string), "on a board, give `moves`");
    /// ```
    pub fn worded(&self, spell: Spelling) -> String {
        match self {
            Self::Give { case, choices } => {
                let choices = choices.iter().map(spell).collect::<Vec<_>>().join(" or ");
                if case.is_empty() {
                    format!("give {choices}")
                } else {
                    format!("{case}, give {choices}")
                }
            }
            Self::LeaveOut(setting) => format!("leave out {}", spell(setting)),
            Self::SaveAgainWith(setting) => {
                format!("save it again from its source with {}", spell(setting))
            }
            Self::Do(advice) => (*advice).to_owned(),
        }
    }
}
