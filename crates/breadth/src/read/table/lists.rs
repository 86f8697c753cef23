//! Lists of vertices and of pairs.

use std::cell::LazyCell;

use super::sample::{self, ROWS};
use super::words::Marker;
use super::{Plan, excel_separator, rules, split, words};
use crate::names::Names;
use crate::read::fault::{Fault, Result};
use crate::read::input::{Input, lines};
use crate::read::scan::{scan, unclosed_quote};
use crate::read::sink::{Batch, Sink};
use crate::read::{Delimiter, InputFormat, ReadOptions};
use crate::{Pairs, World};

/// The names of a list with one a line. A name that is no vertex is an error, unless it is the
/// first and a known heading: a misspelt name that passed for a header would be lost in silence.
pub(in crate::read) fn vertices(text: &str, world: &World) -> Result<Vec<String>> {
    let name_markers = LazyCell::new(|| markers_that_start_names(world));
    let is_comment = |line: &[u8], name: &str| match words::marker(line) {
        Some(Marker::Comment) => true,
        Some(Marker::Doubtful) => !name.starts_with(name_markers.as_slice()),
        None => false,
    };
    let mut names = Vec::new();
    let mut cells = Vec::new();
    let mut is_first = true;
    for (number, line) in (1..).zip(lines(text.as_bytes())) {
        split::split_row(line, Delimiter::Byte(b'\n'), &mut cells)
            .map_err(|_| unclosed_quote(number))?;
        if cells[0].is_empty() {
            continue;
        }
        let name = cells[0].text(line);
        if world.has(&name) {
            names.push(name);
        } else if is_comment(line, &name) {
            continue;
        } else if !is_first {
            return Err(unknown(number, &name, world));
        } else if !words::heads_vertices(&name) {
            let cause = unknown(number, &name, world).cause();
            return Err(Fault::at(
                number,
                format!("{cause} (if this line is a heading, delete it)"),
            ));
        }
        is_first = false;
    }
    Ok(names)
}

/// Which of the markers of a comment also start the name of a vertex, as in a graph of hashtags.
fn markers_that_start_names(world: &World) -> Vec<char> {
    let Some(Names::Texts(names)) = world.network().map(|network| &network.names) else {
        return Vec::new();
    };
    let starts_a_name = |&marker: &char| names.texts.iter().any(|name| name.starts_with(marker));
    ['#', '%'].into_iter().filter(starts_a_name).collect()
}

/// A number or a cell in the first row is a mistake, and no heading.
fn is_like_a_vertex(name: &str, world: &World) -> bool {
    words::is_number(name) || world.board().is_some_and(|board| board.parse(name).is_some())
}

fn unknown(line: u64, name: &str, world: &World) -> Fault {
    Fault::at(line, world.resolve(name).err().map_or(String::new(), |error| error.to_string()))
}

/// Two cells `x,y` hold commas, which would pass for the delimiter. A line of four integers is
/// therefore rewritten with a tab in its middle, and so is a header above it.
fn with_tabs_between_cells(text: &str) -> String {
    let rewritten = lines(text.as_bytes()).map(String::from_utf8_lossy).map(|line| {
        let parts: Vec<_> = line
            .split([',', ';', ' ', '\t', '"', '(', ')'])
            .filter(|part| !part.is_empty())
            .collect();
        match parts[..] {
            _ if words::marker(line.as_bytes()).is_some() || line.starts_with("sep=") => {
                "\n".to_owned()
            }
            [a, b, c, d] => format!("{a},{b}\t{c},{d}\n"),
            [a, b, c] if words::is_integer(a) != words::is_integer(c) => {
                if words::is_integer(a) {
                    format!("{a},{b}\t{c}\n")
                } else {
                    format!("{a}\t{b},{c}\n")
                }
            }
            [a, b] => format!("{a}\t{b}\n"),
            _ => format!("{line}\n"),
        }
    });
    rewritten.collect()
}

/// The pairs of a file that is laid out as a table of edges. Its first row is a header only if none
/// of its cells is a vertex.
pub(in crate::read) fn pairs(text: &str, world: &World) -> Result<Pairs> {
    let rewritten = world.board().map(|_| with_tabs_between_cells(text));
    let text = rewritten.as_deref().unwrap_or(text).as_bytes();
    let mut input = Input::new(text);
    let (start, whole) = input.peek_rows(20)?;
    let (declared, rest) = excel_separator(start);
    let delimiter = declared
        .or(world.board().map(|_| Delimiter::Byte(b'\t')))
        .unwrap_or_else(|| rules::delimiter(rest));
    let sampled = sample::rows(rest, delimiter, ROWS);
    let first = sample::certain(&sampled[rules::title_rows(&sampled)..]).first().copied();
    let header = first.map(|row| {
        row.filled() >= 2
            && !row.cells.iter().any(|cell| world.has(cell) || is_like_a_vertex(cell, world))
    });
    let options = ReadOptions {
        header,
        delimiter: Some(delimiter),
        format: Some(InputFormat::Edges),
        ..ReadOptions::default()
    };
    let plan = Plan::new(start, whole, false, &options)?.expect("the format was given");

    input.skip(plan.skipped_bytes);
    let mut sink = Sink::default();
    scan(&mut input, &mut sink, plan.skipped, |block, batch| plan.shape.parse(block, batch))?;
    let (pairs, names) = sink.into_parts()?;
    let pairs = Pairs { names, pairs };
    let known = pairs.look_up(|name| Ok(world.has(name))).unwrap_or_default();
    let Some(end) = pairs.pairs.as_flattened().iter().position(|&end| !known[end as usize]) else {
        return Ok(pairs);
    };

    // Rows do not keep their line numbers, so the line is found by parsing ever nearer prefixes.
    let body = &text[plan.skipped_bytes..];
    let ends: Vec<_> =
        lines(body).map(|line| line.as_ptr().addr() - body.as_ptr().addr() + line.len()).collect();
    let before = ends.partition_point(|&length| {
        let mut batch = Batch::default();
        _ = plan.shape.parse(&body[..length], &mut batch);
        batch.len() <= end / 2
    });
    let name = pairs.names.get(pairs.pairs.as_flattened()[end]).to_string();
    Err(unknown(plan.skipped.lines + before as u64 + 1, &name, world))
}
