//! Tables with a row for each vertex: adjacency lists and adjacency matrices.

use super::rules;
use super::sample::{self, ROWS};
use super::split::{Cell, split_row};
use super::words::{Marker, marker};
use crate::message::quoted;
use crate::names::Texts;
use crate::problem::Problem;
use crate::read::cursor::is_nonzero;
use crate::read::fault::{Fault, Result};
use crate::read::input::{Input, lines, name_text};
use crate::read::reading::Reading;
use crate::read::scan::{Tally, scan};
use crate::read::sink::Sink;
use crate::read::{Delimiter, ReadOptions};
use crate::remedy::{Remedy, Setting};

fn split(line: &[u8], number: u64, delimiter: Delimiter, cells: &mut Vec<Cell>) -> Result<()> {
    split_row(line, delimiter, cells)
        .map(drop)
        .map_err(|_| crate::read::scan::unclosed_quote(number))
}

/// Each line is a vertex, perhaps with a colon, and then its neighbours.
pub(in crate::read) fn lists(mut input: Input, options: &ReadOptions) -> Result<Reading> {
    let is_comment = |line: &[u8]| {
        marker(line) == Some(Marker::Comment) || line.starts_with(b"#") && line.contains(&b' ')
    };
    let (start, _) = input.peek_lines(1 << 16)?;
    let occurs = |&byte: &u8| {
        lines(start).any(|line| {
            !is_comment(line) && !line.contains(&b'"') && line.trim_ascii().contains(&byte)
        })
    };
    let delimiter = options
        .delimiter
        .or(b"\t;,".iter().copied().find(occurs).map(Delimiter::Byte))
        .unwrap_or(Delimiter::Blanks);
    let mut sink = Sink::new(options.two_sided);
    let tally = scan(&mut input, &mut sink, Tally::default(), |block, batch| {
        let (mut tally, mut cells) = (Tally::default(), Vec::new());
        for line in lines(block) {
            tally.lines += 1;
            // NetworkX starts with the command that wrote the file: `#script.py`.
            if is_comment(line)
                || line.trim_ascii().is_empty()
                || line.starts_with(b"#") && line.ends_with(b".py")
                || line == b"#-c"
            {
                tally.passed_over += 1;
                continue;
            }
            let colon = memchr::memchr(b':', line).filter(|&at| {
                line.get(at + 1).is_none_or(u8::is_ascii_whitespace) && !line.starts_with(b"\"")
            });
            let (head, rest) =
                colon.map_or((&line[..0], line), |at| (line[..at].trim_ascii(), &line[at + 1..]));
            split(rest, tally.lines, delimiter, &mut cells)?;
            let bad = |flaw: Problem| Fault::at(tally.lines, flaw.about("this line"));
            let mut names = cells
                .iter()
                .filter(|cell| !cell.is_empty())
                .map(|cell| Ok(cell.unescape(name_text(cell.raw(rest)).map_err(bad)?)));
            let Some(from) = (if head.is_empty() {
                names.next()
            } else {
                Some(name_text(head).map(Into::into).map_err(bad))
            }) else {
                continue;
            };
            let (from, before): (std::borrow::Cow<str>, _) = (from?, batch.len());
            names.try_for_each(|to: Result<_>| to.map(|to| batch.push(&from, &to)))?;
            if batch.len() == before && !options.two_sided {
                batch.push(&from, &from);
            }
        }
        Ok(tally)
    })?;
    Ok(Reading::new("an adjacency list", sink, None, tally))
}

/// A value other than zero or blank is an edge from its row to its column. Rows and columns may
/// have labels. Without any, vertices are numbered from 1.
pub(in crate::read) fn matrix(mut input: Input, options: &ReadOptions) -> Result<Reading> {
    let (start, _) = input.peek_rows(3)?;
    let (declared, text) = super::excel_separator(start);
    let delimiter = options.delimiter.or(declared).unwrap_or_else(|| rules::delimiter(text));
    let sampled = sample::rows(text, delimiter, ROWS);
    let sampled = sample::certain(&sampled[rules::title_rows(&sampled)..]);
    let frame = rules::matrix_frame(&sampled, options.header)
        .ok_or_else(|| Fault::whole("the file is empty"))?;
    let (first_line, columns) = (
        sampled[usize::from(frame.headed).min(sampled.len() - 1)].line
            + u64::from(declared.is_some()),
        frame.columns,
    );
    let column_labels: Texts = sampled[0]
        .cells
        .iter()
        .rev()
        .take(columns * usize::from(frame.headed))
        .rev()
        .map(String::as_str)
        .collect();

    if frame.headed && column_labels.len() != columns {
        return Err(Fault::whole(format!(
            "this matrix has {columns} columns, but {} headings",
            column_labels.len()
        )));
    }

    let (mut row_labels, mut edges, mut rows) = (Texts::default(), Vec::new(), 0);
    let (mut block, mut cells, mut tally) = (Vec::new(), Vec::new(), Tally::default());
    while input.next_block(&mut block).map(|()| !block.is_empty())? {
        for line in lines(&block) {
            tally.lines += 1;
            if tally.lines < first_line || marker(line) == Some(Marker::Comment) {
                continue;
            }
            split(line, tally.lines, delimiter, &mut cells)?;
            let bad = |flaw: Problem| Fault::at(tally.lines, flaw.about("this row"));
            if cells.iter().all(|cell| cell.is_empty()) {
                continue;
            }
            let (label, values) = cells.split_at(frame.labelled.into());
            if values.len() < columns || values[columns..].iter().any(|cell| !cell.is_empty()) {
                return Err(bad(format!(
                    "has {} values in a matrix of {columns} columns",
                    values.len()
                )
                .into()));
            }
            for cell in label {
                row_labels.push("", &cell.unescape(name_text(cell.raw(line)).map_err(bad)?));
            }
            for (column, cell) in (0..).zip(values).filter(|(_, cell)| !cell.is_empty()) {
                let nonzero = is_nonzero(cell.raw(line)).ok_or_else(|| {
                    bad(format!("has {} where a number belongs", quoted(cell.raw(line))).into())
                })?;
                edges.extend(nonzero.then_some([rows, column]));
            }
            rows += 1;
        }
    }
    let two_sided = options.two_sided || rows as usize != columns;
    if two_sided && options.format.is_none() && !options.two_sided {
        return Err(Fault::whole(format!(
            "this matrix has {rows} rows and {columns} columns, so it may be cut off"
        ))
        .with(Remedy::give_when("if it is whole", [Setting::TwoSided])));
    }
    let mut sink = if two_sided {
        Sink::of_two_sides(rows.into(), columns as u64)
    } else {
        Sink::of_numbered(rows.into())
    }?;
    if two_sided || frame.headed && frame.labelled && !row_labels.iter().eq(column_labels.iter()) {
        let name = |labels: &Texts, at: u32| {
            if labels.len() > 0 { labels.get(at as usize).to_owned() } else { (at + 1).to_string() }
        };
        if frame.headed || frame.labelled {
            sink = Sink::new(two_sided);
            edges.iter().for_each(|&[row, column]| {
                sink.push_names(&name(&row_labels, row), &name(&column_labels, column))
            });
        } else {
            edges.iter().for_each(|&[row, column]| sink.push_vertices([row, rows + column]));
        }
    } else {
        edges.into_iter().for_each(|edge| sink.push_vertices(edge));
        if (frame.headed || frame.labelled)
            && !sink.rename(if frame.headed { column_labels } else { row_labels })
        {
            return Err(Fault::whole("the labels of this matrix are not all different"));
        }
    }
    let mut reading = Reading::new(
        "an adjacency matrix",
        sink,
        two_sided.then_some((false, "its two sides")),
        tally,
    );
    if !two_sided && options.directed.is_none() && !reading.sink.looks_symmetric() {
        reading
            .notes
            .push("not symmetric, so reading it as directed would give other distances".to_owned());
    }
    Ok(reading)
}
