//! The name of one vertex.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;

use breadth_core::grid::Point;
use lexical_write_integer::ToLexical;

/// The name of a vertex. It displays as it was typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Name<'w> {
    /// A plain whole number.
    Number(u32),
    /// Any other name in a file.
    Text(&'w str),
    /// A cell of a grid: `x,y`.
    Cell(Point),
    /// A square of a narrow board, named as in chess.
    Square {
        /// The column's letter.
        file: u8,
        /// The row, counted from 1 at the bottom.
        rank: u32,
    },
}

impl<'w> Name<'w> {
    /// The name as it displays.
    #[inline]
    pub fn text(self) -> Cow<'w, str> {
        if let Self::Text(text) = self { text.into() } else { self.to_string().into() }
    }

    /// Whether it is an integer of any size, written the one plain way.
    pub fn is_integer(self) -> bool {
        match self {
            Self::Number(_) => true,
            Self::Text(text) => is_plain_integer(text.as_bytes()),
            Self::Cell(_) | Self::Square { .. } => false,
        }
    }

    #[inline(always)]
    pub(crate) fn write(self, out: &mut Vec<u8>) {
        match self {
            Self::Number(number) => write_integer(number, out),
            Self::Text(text) => out.extend_from_slice(text.as_bytes()),
            Self::Cell([x, y]) => {
                write_coordinate(x, out);
                out.push(b',');
                write_coordinate(y, out);
            }
            Self::Square { file, rank } => {
                out.push(file);
                write_integer(rank, out);
            }
        }
    }
}

/// Making room of a fixed size and cutting it back spares a call to `memcpy` for a few digits.
#[inline(always)]
pub(crate) fn write_integer<T: ToLexical>(number: T, out: &mut Vec<u8>) {
    let start = out.len();
    out.resize(start + T::FORMATTED_SIZE_DECIMAL, 0);
    let length = number.to_lexical(&mut out[start..]).len();
    out.truncate(start + length);
}

/// Nearly every coordinate is small, and is written much faster as a narrow type.
#[inline(always)]
fn write_coordinate(number: i128, out: &mut Vec<u8>) {
    match u32::try_from(number) {
        Ok(small) => write_integer(small, out),
        Err(_) => write_integer(number, out),
    }
}

impl fmt::Display for Name<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut text = Vec::new();
        self.write(&mut text);
        f.pad(&String::from_utf8_lossy(&text))
    }
}

/// The number at the start of `text` and its length, if it prints back as typed: `7`, not `007`.
#[inline(always)]
pub(crate) fn plain_number_prefix(text: &[u8]) -> Option<(u32, usize)> {
    let (number, len) = atoi_simd::parse_prefix_pos::<u64, false>(text).ok()?;
    let number = number.try_into().ok()?;
    let has_leading_zero = text[0] == b'0' && len > 1;
    if has_leading_zero { None } else { Some((number, len)) }
}

/// The number that `text` is, if it fits 32 bits and prints back as typed.
///
/// ```
/// assert_eq!(breadth_io::plain_number(b"7"), Some(7));
/// assert_eq!(breadth_io::plain_number(b"007"), None);
/// ```
#[inline(always)]
pub fn plain_number(text: &[u8]) -> Option<u32> {
    plain_number_prefix(text).filter(|&(_, len)| len == text.len()).map(|(number, _)| number)
}

/// Whether `text` is an integer of any size, written the one plain way.
pub(crate) fn is_plain_integer(text: &[u8]) -> bool {
    let digits = text.strip_prefix(b"-").unwrap_or(text);
    text == b"0"
        || matches!(digits, [b'1'..=b'9', rest @ ..] if rest.iter().all(u8::is_ascii_digit))
}

/// Orders plain integers by value.
pub(crate) fn compare_integers(a: &str, b: &str) -> Ordering {
    match (a.starts_with('-'), b.starts_with('-')) {
        (false, false) => (a.len(), a).cmp(&(b.len(), b)),
        (true, true) => (b.len(), b).cmp(&(a.len(), a)),
        (a_negative, b_negative) => b_negative.cmp(&a_negative),
    }
}
