//! Lists of vertices and of pairs. Their first row is a header only if none of its cells is a vertex.

use super::sample::{self, ROWS};
use super::{Plan, excel_separator, rules, split, words};
use crate::read::fault::{Fault, Result};
use crate::read::input::{Input, lines};
use crate::read::scan::{scan, unclosed_quote};
use crate::read::sink::{Batch, Sink};
use crate::read::{Delimiter, InputFormat, ReadOptions};
use crate::{Pairs, World};

/// The names of a list with one a line.
pub(in crate::read) fn vertices(text: &str, world: &World) -> Result<Vec<String>> {
    let (mut names, mut cells) = (Vec::new(), Vec::new());
    for (number, line) in (1..).zip(lines(text.as_bytes())) {
        split::split_row(line, Delimiter::Byte(b'\n'), &mut cells)
            .map_err(|_| unclosed_quote(number))?;
        if !cells[0].is_empty() && words::marker(line) != Some(words::Marker::Comment) {
            names.push((number, cells[0].text(line)));
        }
    }
    names.retain(|(_, name)| !name.starts_with(['#', '%']) || world.has(name));
    let has_header =
        names.len() > 1 && !world.has(&names[0].1) && !is_like_a_vertex(&names[0].1, world);
    let known = |(line, name): (u64, String)| {
        if world.has(&name) { Ok(name) } else { Err(unknown(line, &name, world)) }
    };
    names.into_iter().skip(has_header.into()).map(known).collect()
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

/// The pairs of a file that is laid out as a table of edges.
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
