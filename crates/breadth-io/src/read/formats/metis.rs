//! METIS graph files (METIS 5 manual, section 4.1.1). Line i lists the neighbours of vertex i.

use crate::read::cursor::Flaw;
use crate::read::cursor::{Line, each_line, first_line};
use crate::read::fault::{Fault, Result};
use crate::read::format::InputFormat;
use crate::read::input::Input;
use crate::read::reading::{Reading, check_count};
use crate::read::scan::Tally;
use crate::read::sink::Sink;

pub(in crate::read) fn read(mut input: Input) -> Result<Reading> {
    let mut tally = Tally::default();
    let header = first_line(&mut input, &mut tally, |line| {
        if matches!(line.peek(), None | Some(b'%')) {
            return Ok(None);
        }
        let (vertices, edges) = (line.count()?, line.count()?);
        let mut optional = |default| if line.peek().is_some() { line.count() } else { Ok(default) };
        // Its three digits announce a size, vertex weights and edge weights.
        let (flags, weights) = (optional(0)?, optional(1)?);
        if ![0, 1, 10, 11, 100, 101, 110, 111].contains(&flags) {
            return Err(Flaw::from("is no METIS header")
                .with(InputFormat::Edges.remedy("if the file lists edges")));
        }
        Ok(Some((
            vertices,
            edges,
            (flags / 100).saturating_add(flags / 10 % 10 * weights.max(1)),
            flags % 10 == 1,
        )))
    })?;
    let (vertices, edges, leading_numbers, weighted) =
        header.ok_or_else(|| Fault::whole("the file is empty"))?;
    let header_line = tally.lines;
    let mut sink = Sink::of_numbered(vertices).map_err(|fault| fault.placed(header_line))?;
    let (mut from, mut loops) = (0, 0);
    each_line(&mut input, &mut tally, |line| {
        match line.peek() {
            Some(b'%') => return Ok(Line::PassedOver),
            None if from >= vertices || leading_numbers > 0 => return Ok(Line::PassedOver),
            _ if from >= vertices => {
                return Err(
                    format!("comes after the {vertices} lines that the header promises").into()
                );
            }
            _ => {}
        }
        (0..leading_numbers).try_for_each(|_| line.nonzero().map(drop))?;
        while line.peek().is_some() {
            let to = line.vertex(vertices)?;
            if weighted {
                line.nonzero()?;
            }
            loops += u64::from(u64::from(to) == from);
            sink.push_vertices([from as u32, to]);
        }
        from += 1;
        Ok(Line::Used)
    })?;
    // Editors drop the blank lines of isolated last vertices, so only the edges show a cut.
    // A loop is listed once, and writers differ on how it counts.
    let arcs = sink.len() as u64;
    if ![arcs, arcs + loops, arcs - loops].contains(&edges.saturating_mul(2)) {
        check_count(header_line, edges.saturating_mul(2), arcs, ["edge end", "edge ends"])?;
    }
    // A stray blank line would give every later line to the wrong vertex.
    if !sink.looks_symmetric() {
        return Err(Fault::whole(
            "an edge is listed from one of its ends only; a line may be missing or out of place",
        ));
    }
    Ok(Reading::new("METIS", sink, Some((false, "its format")), tally))
}
