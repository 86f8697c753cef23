//! The formats of the DIMACS challenges: `a` lines are arcs and `e` lines are edges. PACE writes
//! its edges without a letter.

use crate::problem::Problem;
use crate::read::batch::Batch;
use crate::read::cursor::{Cursor, Line, each_line, each_line_of};
use crate::read::fault::Result;
use crate::read::input::Input;
use crate::read::options::ReadOptions;
use crate::read::reading::{Reading, check_count};
use crate::read::scan::{Tally, scan};
use crate::read::sink::Sink;

/// Several published colouring instances count each edge twice in their header. In a file with
/// fewer lines than this, such a count is as likely to mean that half is missing.
const FEWEST_COUNTED_TWICE: u64 = 50;

/// What the `p` line promises.
#[derive(Clone, Copy)]
struct Header {
    vertices: u64,
    edges: u64,
}

pub(in crate::read) fn read(mut input: Input, options: &ReadOptions) -> Result<Reading> {
    let mut tally = Tally::default();
    let header = read_header(&mut input, &mut tally)?;
    let header_line = tally.lines;
    let vertices = header.map(|header| header.vertices);
    let mut sink = match vertices {
        Some(count) => Sink::of_numbered(count).map_err(|fault| fault.placed(header_line))?,
        None => Sink::default(),
    };
    let tally = scan(&mut input, &mut sink, tally, |block, batch| {
        let mut tally = Tally::default();
        _ = each_line_of(block, &mut tally, options.skip_bad_rows, |line| {
            take(line, vertices, batch)
        })?;
        Ok(tally)
    })?;
    let found = sink.len() as u64 + tally.bad_rows;
    let directed = sink.one_way() > 0;
    if let Some(header) = header
        && (directed || !differ_by_convention(header.edges, found))
    {
        check_count(header_line, header.edges, found, ["edge", "edges"])?;
    }
    let reason = if directed { "its a lines" } else { "its e lines" };
    Ok(Reading::new("DIMACS", sink, Some((directed, reason)), tally))
}

fn read_header(input: &mut Input, tally: &mut Tally) -> Result<Option<Header>> {
    let mut header = None;
    each_line(input, tally, |line| match line.peek() {
        _ if header.is_some() => Ok(Line::Left),
        None | Some(b'c' | b'#' | b'%') => Ok(Line::PassedOver),
        Some(b'p') => {
            let _letter = line.word();
            let _kind_of_problem = line.word();
            header = Some(Header { vertices: line.count()?, edges: line.count()? });
            Ok(Line::Used)
        }
        _ => Ok(Line::Left),
    })?;
    Ok(header)
}

/// Whether the header counts each undirected edge twice, or the file lists each twice.
fn differ_by_convention(promised: u64, found: u64) -> bool {
    let is_counted_twice = found >= FEWEST_COUNTED_TWICE && promised == 2 * found;
    let is_listed_twice = promised.checked_mul(2) == Some(found);
    is_counted_twice || is_listed_twice
}

#[inline(always)]
fn take(line: &mut Cursor, vertices: Option<u64>, batch: &mut Batch) -> Result<Line, Problem> {
    let one_way = match line.peek() {
        None | Some(b'c' | b'#' | b'%') => return Ok(Line::PassedOver),
        Some(b'0'..=b'9') => false,
        _ => match line.word() {
            b"a" => true,
            b"e" => false,
            // These describe vertices and the drawing.
            b"n" | b"v" | b"d" | b"x" | b"s" | b"t" | b"f" => return Ok(Line::PassedOver),
            b"p" => return Err("is a second header, or one after the edges".into()),
            _ => return Err("is no DIMACS line".into()),
        },
    };
    match vertices {
        Some(count) => batch.push_numbers(line.vertex(count)?, line.vertex(count)?),
        None => batch.push_integers(line.count()?.into(), line.count()?.into()),
    }
    if !one_way {
        batch.mark_two_way();
    }
    Ok(Line::Used)
}
