//! What a single cell or heading looks like.

/// Headings that name the two ends of an edge wherever they stand, in a file or a column.
const FROM: &[&str] = &["source", "src", "from", "origin"];
const TO: &[&str] = &["target", "dst", "dest", "destination", "to", "tgt"];
/// Pairs of words that name the ends when they are found together.
const PAIRS: &[[&str; 2]] = &[
    ["start", "end"],
    ["u", "v"],
    ["parent", "child"],
    ["sender", "receiver"],
    ["sender", "recipient"],
    ["subject", "object"],
];
/// Words in the heading of a column that measures an edge.
const WEIGHTS: &[&str] = &[
    "weight",
    "weights",
    "w",
    "cost",
    "length",
    "distance",
    "dist",
    "capacity",
    "value",
    "score",
    "rating",
    "count",
    "amount",
    "time",
    "timestamp",
    "date",
    "year",
    "duration",
    "km",
    "sign",
    "strength",
    "unnamed",
];

/// The words that the heading of a list of vertices is made of.
const VERTEX_WORDS: &[&str] = &[
    "vertex", "vertices", "node", "nodes", "nodeid", "id", "ids", "name", "names", "label",
    "labels", "cell", "cells", "source", "sources", "target", "targets", "from", "to", "avoid",
];

/// The words of a heading in lower case: `FromNodeId` gives `from`, `node`, `id`.
fn words(heading: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut previous = ' ';
    for c in heading.chars() {
        if c.is_uppercase() && previous.is_lowercase() || c.is_numeric() != previous.is_numeric() {
            spaced.push(' ');
        }
        spaced.extend(c.to_lowercase());
        previous = c;
    }
    spaced
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect()
}

/// How well two headings name the start and the end of an edge.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    /// As `start_station` and `end_station` do. Vertices could be named so too.
    Likely,
    /// As `source_id` and `target_id` do.
    Qualified,
    /// As `source` and `target` do.
    Exact,
}

pub(super) fn fit(from: &str, to: &str) -> Option<Fit> {
    let from = words(from);
    let to = words(to);
    let mut differing = from.iter().zip(&to).filter(|(a, b)| a != b);
    let (a, b) = differing.next().map(|(a, b)| (a.as_str(), b.as_str()))?;
    if from.len() != to.len() || differing.next().is_some() {
        return None;
    }
    let numbered = [a, b] == ["1", "2"] && ["node", "id", "vertex"].contains(&from[0].as_str());
    match (FROM.contains(&a) && TO.contains(&b), from.len()) {
        (true, 1) => Some(Fit::Exact),
        (true, _) => Some(Fit::Qualified),
        _ if numbered || PAIRS.contains(&[a, b]) => Some(Fit::Likely),
        _ => None,
    }
}

/// Whether a column is headed with nothing, or like a weight.
pub(super) fn heads_no_end(heading: &str) -> bool {
    let words = words(heading);
    words.is_empty() || words.iter().any(|word| WEIGHTS.contains(&word.as_str()))
}

/// Whether `heading` is a known one for a list of vertices, such as `vertex` or `Node ID`.
pub(super) fn heads_vertices(heading: &str) -> bool {
    let words = words(heading);
    !words.is_empty() && words.iter().all(|word| VERTEX_WORDS.contains(&word.as_str()))
}

pub(super) fn is_integer(cell: &str) -> bool {
    let digits = cell.strip_prefix(['-', '+']).unwrap_or(cell);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// A number as programs and spreadsheets write it: `-1.5e3`, `1,5`, `1 200`, `$4`, `(7)`, `20%`.
pub(super) fn is_number(cell: &str) -> bool {
    let decoration = |c: char| c.is_whitespace() || "+-−.,'$€£¥%()".contains(c);
    let digits = |part: &str| {
        part.contains(|c: char| c.is_ascii_digit())
            && part.chars().all(|c| c.is_ascii_digit() || decoration(c))
    };
    match cell.split_once(['e', 'E']) {
        Some((mantissa, exponent)) => digits(mantissa) && is_integer(exponent),
        None => digits(cell),
    }
}

/// A date such as `2024-03-01` or `1/3/24`, or a time such as `09:30`, with anything after it.
pub(super) fn is_date(cell: &str) -> bool {
    let first = cell.split([' ', 'T']).next().unwrap_or_default();
    let lengths = |separator| {
        first
            .split(separator)
            .map(|part| if is_integer(part) { part.len() } else { 0 })
            .collect::<Vec<_>>()
    };
    let is_day =
        |separator| matches!(lengths(separator)[..], [4, 1 | 2, 1 | 2] | [1 | 2, 1 | 2, 4]);
    ['-', '/', '.'].into_iter().any(is_day)
        || matches!(lengths('/')[..], [1 | 2, 1 | 2, 2])
        || matches!(lengths(':')[..], [1 | 2, 2] | [1 | 2, 2, _])
}

/// Whether a cell can only be something about an edge, and not the name of one of its ends.
#[inline]
pub(super) fn is_attribute(cell: &str) -> bool {
    const ABSENT: &[&str] =
        &["na", "n/a", "nan", "null", "none", "inf", "-inf", "\\n", "-", "true", "false"];
    cell.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b'-'))
        || cell.starts_with('{') && cell.ends_with('}')
        || is_number(cell)
        || is_date(cell)
        || ABSENT.iter().any(|word| word.eq_ignore_ascii_case(cell))
}

/// What a cell of Gephi's `Type` column says: whether its edge is directed.
pub(in crate::read) fn edge_type(cell: &[u8]) -> Option<bool> {
    let is = |word: &str| cell.eq_ignore_ascii_case(word.as_bytes());
    if is("directed") {
        Some(true)
    } else if is("undirected") || is("mutual") {
        Some(false)
    } else {
        None
    }
}

/// Whether `text` starts with what a spreadsheet leaves of a formula that failed.
#[inline(always)]
pub(super) fn is_spreadsheet_error(text: &[u8]) -> bool {
    const ERRORS: &[&str] = &["#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!"];
    text.starts_with(b"#") && ERRORS.iter().any(|error| text.starts_with(error.as_bytes()))
}

/// How a line that starts with `#` or `%` goes on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Marker {
    /// With a blank, or not at all: it is a comment.
    Comment,
    /// With text: a comment, or a name such as `#tea`.
    Doubtful,
}

#[inline(always)]
pub(super) fn marker(row: &[u8]) -> Option<Marker> {
    let indent = row.iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
    match &row[indent..] {
        [b'#' | b'%'] | [b'#' | b'%', b' ' | b'\t' | b'\n' | b'\r', ..] => Some(Marker::Comment),
        rest if is_spreadsheet_error(rest) => None,
        [b'#' | b'%', ..] => Some(Marker::Doubtful),
        _ => None,
    }
}
