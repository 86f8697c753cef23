//! What can go wrong, worded for the person who can put it right.

use std::fmt::{self, Display, Write};
use std::io;

use breadth_core::Stop;

/// Why a question has no answer. "There is no path" is an answer, and is not among these.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file could not be opened, read or written.
    #[error("{}: {source}", Printable(file))]
    Io {
        /// The file's name.
        file: String,
        /// What the system said.
        source: io::Error,
    },
    /// A file is broken, or can be read in two ways.
    #[error("{}{}: {}", Printable(file), line.map_or(String::new(), |line| format!(", line {line}")), Printable(cause))]
    BadInput {
        /// The file's name.
        file: String,
        /// Where the trouble is, counted from 1.
        line: Option<u64>,
        /// What is wrong, and what settles it.
        cause: String,
    },
    /// The world has no vertex of this name.
    #[error("there is no vertex {}{}", quoted(name), Printable(hint))]
    UnknownVertex {
        /// The name that was asked for.
        name: String,
        /// What follows the name in the message: near matches or the reason, if any.
        hint: String,
    },
    /// A source is also among the vertices to avoid.
    #[error("the search cannot start at {}, which it is to avoid", quoted(.0))]
    AvoidedSource(String),
    /// The question makes no sense on this world.
    #[error("{}", Printable(.0))]
    BadQuery(String),
    /// A limit ended the search.
    #[error(transparent)]
    Stopped(#[from] Stop),
}

/// Text with its control characters escaped, so that it cannot drive a terminal.
///
/// ```
/// assert_eq!(breadth::Printable("a\tb").to_string(), r"a\tb");
/// ```
pub struct Printable<'t>(pub &'t str);

impl Display for Printable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.chars().try_for_each(|c| {
            let reorders_text = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
            if c.is_control() || reorders_text || matches!(c, '\u{fffe}' | '\u{ffff}') {
                c.escape_default().fmt(f)
            } else {
                f.write_char(c)
            }
        })
    }
}

/// A user's text in quotes, cut short enough for a message.
pub(crate) fn quoted(text: impl AsRef<[u8]>) -> String {
    const LONGEST: usize = 80;
    let text = String::from_utf8_lossy(text.as_ref());
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("\"{}...\"", Printable(&text[..end])),
        None => format!("\"{}\"", Printable(&text)),
    }
}

/// `count` and its noun, as in "1 edge" and "12,000 edges".
pub(crate) fn counted(count: u64, one: &str, many: &str) -> String {
    let mut digits = count.to_string();
    for at in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(at, ',');
    }
    format!("{digits} {}", if count == 1 { one } else { many })
}
