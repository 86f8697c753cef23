//! What is wrong, and what would settle it.

use std::fmt::Display;

use crate::message::Printable;
use crate::remedy::{Remedy, Spelling};

/// What is wrong with a file or a question, and what would settle it.
///
/// ```
/// use breadth_io::{Problem, Remedy, Setting};
///
/// let problem = Problem::from("the search has no end").with(Remedy::give([Setting::MaxDepth(None)]));
/// assert_eq!(problem.worded(Setting::to_string), "the search has no end; give `max_depth`");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Problem {
    /// What is wrong. It names no setting.
    pub cause: String,
    /// What the caller can do, the likeliest first.
    pub remedies: Vec<Remedy>,
}

impl Problem {
    /// The problem with one more remedy.
    pub fn with(mut self, remedy: Remedy) -> Self {
        self.remedies.push(remedy);
        self
    }

    /// The problem with `subject` before its cause, which so far was a predicate: "is cut off".
    pub(crate) fn about(self, subject: impl Display) -> Self {
        Self { cause: format!("{subject} {}", self.cause), ..self }
    }

    /// As [`Self::worded`], after the file and the line that have the problem.
    pub fn worded_at(&self, file: &str, line: Option<u64>, spell: Spelling) -> String {
        match line {
            Some(line) => format!("{}, line {line}: {}", Printable(file), self.worded(spell)),
            None => format!("{}: {}", Printable(file), self.worded(spell)),
        }
    }

    /// The cause and then the remedies, fit for a terminal.
    pub fn worded(&self, spell: Spelling) -> String {
        let mut text = Printable(&self.cause).to_string();
        for remedy in &self.remedies {
            text += "; ";
            text += &remedy.worded(spell);
        }
        text
    }
}

impl From<String> for Problem {
    fn from(cause: String) -> Self {
        Self { cause, remedies: Vec::new() }
    }
}

impl From<&str> for Problem {
    fn from(cause: &str) -> Self {
        cause.to_owned().into()
    }
}
