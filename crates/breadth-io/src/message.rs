//! Users' text and figures, as they stand in a message.

use std::fmt::{self, Display, Write};

/// Text with its control characters escaped, so that it cannot drive a terminal.
///
/// ```
/// assert_eq!(breadth_io::Printable("a\tb").to_string(), r"a\tb");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Printable<'t>(pub &'t str);

impl Display for Printable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for c in self.0.chars() {
            let reorders_text = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
            if c.is_control() || reorders_text || matches!(c, '\u{fffe}' | '\u{ffff}') {
                c.escape_default().fmt(f)?;
            } else {
                f.write_char(c)?;
            }
        }
        Ok(())
    }
}

/// A user's text in quotes, cut short enough for a message.
pub fn quoted(text: impl AsRef<[u8]>) -> String {
    const LONGEST: usize = 80;
    let text = String::from_utf8_lossy(text.as_ref());
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("\"{}...\"", Printable(&text[..end])),
        None => format!("\"{}\"", Printable(&text)),
    }
}

/// `count` and its noun, as in "1 edge" and "12,000 edges".
pub fn counted(count: u64, one: &str, many: &str) -> String {
    let mut digits = count.to_string();
    for at in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(at, ',');
    }
    format!("{digits} {}", if count == 1 { one } else { many })
}
