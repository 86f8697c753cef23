//! The formats of the DIMACS challenges: `a` lines are arcs and `e` lines are edges. PACE writes
//! its edges without a letter.

use crate::read::ReadOptions;
use crate::read::cursor::{Cursor, Flaw, Line, each_line, each_line_of};
use crate::read::fault::Result;
use crate::read::input::Input;
use crate::read::reading::{Reading, check_count};
use crate::read::scan::{Tally, scan};
use crate::read::sink::{Batch, Sink};

/// Several published colouring instances count each edge twice in their header. In a file with
/// fewer lines than this, such a count is as likely to mean that half is missing.
const FEWEST_COUNTED_TWICE: u64 = 50;

pub(in crate::read) fn read(mut input: Input, options: &ReadOptions) -> Result<Reading> {
    let (mut tally, mut problem) = (Tally::default(), None);
    each_line(&mut input, &mut tally, |line| match line.peek() {
        _ if problem.is_some() => Ok(Line::Left),
        None | Some(b'c' | b'#' | b'%') => Ok(Line::PassedOver),
        Some(b'p') => {
            let (_p, _kind) = (line.word(), line.word());
            problem = Some((line.count()?, line.count()?));
            Ok(Line::Used)
        }
        _ => Ok(Line::Left),
    })?;
    let (line, vertices) = (tally.lines, problem.map(|(vertices, _)| vertices));
    let mut sink = vertices
        .map_or(Ok(Sink::default()), Sink::of_numbered)
        .map_err(|fault| fault.placed(line))?;
    let tally = scan(&mut input, &mut sink, tally, |block, batch| {
        let mut tally = Tally::default();
        each_line_of(block, &mut tally, options.skip_bad_rows, |line| take(line, vertices, batch))
            .map(|_| tally)
    })?;
    let (found, directed) = (sink.len() as u64 + tally.bad_rows, sink.one_way() > 0);
    if let Some((_, promised)) = problem {
        let counted_twice = !directed
            && (found >= FEWEST_COUNTED_TWICE && promised == 2 * found
                || promised.checked_mul(2) == Some(found));
        check_count(
            line,
            promised,
            if counted_twice { promised } else { found },
            ["edge", "edges"],
        )?;
    }
    Ok(Reading::new(
        "DIMACS",
        sink,
        Some((directed, if directed { "its a lines" } else { "its e lines" })),
        tally,
    ))
}

#[inline(always)]
fn take(line: &mut Cursor, vertices: Option<u64>, batch: &mut Batch) -> Result<Line, Flaw> {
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
