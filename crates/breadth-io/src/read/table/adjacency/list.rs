//! Adjacency lists: each line is a vertex, perhaps with a colon, and then its neighbours.

use std::borrow::Cow;

use crate::problem::Problem;
use crate::read::batch::Batch;
use crate::read::detect::TEXT_SAMPLE_BYTES;
use crate::read::fault::{Fault, Result};
use crate::read::input::{Input, lines, name_text};
use crate::read::options::{Delimiter, ReadOptions};
use crate::read::reading::Reading;
use crate::read::scan::{Tally, scan, unclosed_quote};
use crate::read::sink::Sink;
use crate::read::table::split::{Cell, split_row};
use crate::read::table::words::{Marker, marker};

pub(in crate::read) fn read(mut input: Input, options: &ReadOptions) -> Result<Reading> {
    let (start, _) = input.peek_lines(TEXT_SAMPLE_BYTES)?;
    let delimiter = options.delimiter.unwrap_or_else(|| guess_delimiter(start));
    let mut sink = Sink::new(options.two_sided);
    let tally = scan(&mut input, &mut sink, Tally::default(), |block, batch| {
        parse(block, delimiter, options.two_sided, batch)
    })?;
    Ok(Reading::new("an adjacency list", sink, None, tally))
}

fn is_comment(line: &[u8]) -> bool {
    marker(line) == Some(Marker::Comment) || (line.starts_with(b"#") && line.contains(&b' '))
}

/// NetworkX starts with the command that wrote the file: `#script.py`.
fn is_networkx_command(line: &[u8]) -> bool {
    (line.starts_with(b"#") && line.ends_with(b".py")) || line == b"#-c"
}

/// The rows are uneven, so any punctuation outside comments and quotes is taken for the delimiter.
fn guess_delimiter(start: &[u8]) -> Delimiter {
    let occurs = |byte: &u8| {
        lines(start)
            .filter(|line| !is_comment(line) && !line.contains(&b'"'))
            .any(|line| line.trim_ascii().contains(byte))
    };
    b"\t;,".iter().copied().find(occurs).map_or(Delimiter::Blanks, Delimiter::Byte)
}

fn parse(block: &[u8], delimiter: Delimiter, two_sided: bool, batch: &mut Batch) -> Result<Tally> {
    let mut tally = Tally::default();
    let mut cells = Vec::new();
    for line in lines(block) {
        tally.lines += 1;
        if is_comment(line) || line.trim_ascii().is_empty() || is_networkx_command(line) {
            tally.passed_over += 1;
            continue;
        }
        let (vertex, rest) = split_at_colon(line);
        split_row(rest, delimiter, &mut cells).map_err(|_| unclosed_quote(tally.lines))?;
        push_edges(vertex, rest, &cells, two_sided, batch)
            .map_err(|problem| Fault::at(tally.lines, problem.about("this line")))?;
    }
    Ok(tally)
}

/// What stands before a colon and a blank, which may be nothing, and the rest of the line.
#[inline]
fn split_at_colon(line: &[u8]) -> (&[u8], &[u8]) {
    if let Some(colon) = memchr::memchr(b':', line)
        && line.get(colon + 1).is_none_or(u8::is_ascii_whitespace)
        && !line.starts_with(b"\"")
    {
        return (line[..colon].trim_ascii(), &line[colon + 1..]);
    }
    (&[], line)
}

/// Adds an edge from `vertex`, or if that is empty from the first of `cells`, to each other cell.
#[inline]
fn push_edges(
    vertex: &[u8],
    row: &[u8],
    cells: &[Cell],
    two_sided: bool,
    batch: &mut Batch,
) -> Result<(), Problem> {
    let mut names = cells.iter().filter(|cell| !cell.is_empty()).map(|cell| cell.name(row));
    let from = if vertex.is_empty() {
        let Some(first) = names.next() else { return Ok(()) };
        first?
    } else {
        Cow::Borrowed(name_text(vertex)?)
    };
    let edges_before = batch.len();
    for to in names {
        batch.push(&from, &to?);
    }
    // A loop declares a vertex that has no neighbours.
    if batch.len() == edges_before && !two_sided {
        batch.push(&from, &from);
    }
    Ok(())
}
