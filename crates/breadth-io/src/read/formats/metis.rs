//! METIS graph files (METIS 5 manual, section 4.1.1). Line i lists the neighbours of vertex i.

use crate::problem::Problem;
use crate::read::cursor::{Cursor, Line, each_line, first_line};
use crate::read::fault::{Fault, Result};
use crate::read::format::InputFormat;
use crate::read::input::Input;
use crate::read::reading::{Reading, check_count};
use crate::read::scan::Tally;
use crate::read::sink::Sink;

struct Header {
    vertices: u64,
    edges: u64,
    /// The numbers on each line before the neighbours: the vertex's size and weights.
    leading_numbers: u64,
    has_edge_weights: bool,
}

impl Header {
    /// The values of `fmt`, whose three digits announce a size, vertex weights and edge weights.
    const FORMATS: [u64; 8] = [0, 1, 10, 11, 100, 101, 110, 111];

    /// `None` means that the line is blank or a comment.
    fn parse(line: &mut Cursor) -> Result<Option<Self>, Problem> {
        if matches!(line.peek(), None | Some(b'%')) {
            return Ok(None);
        }
        let vertices = line.count()?;
        let edges = line.count()?;
        let format = if line.peek().is_some() { line.count()? } else { 0 };
        let weights_per_vertex = if line.peek().is_some() { line.count()?.max(1) } else { 1 };
        if !Self::FORMATS.contains(&format) {
            return Err(Problem::from("is no METIS header")
                .with(InputFormat::Edges.remedy("if the file lists edges")));
        }
        let sizes = format / 100;
        let vertex_weights = format / 10 % 10 * weights_per_vertex;
        let leading_numbers = sizes.saturating_add(vertex_weights);
        Ok(Some(Self { vertices, edges, leading_numbers, has_edge_weights: format % 10 == 1 }))
    }
}

pub(in crate::read) fn read(mut input: Input) -> Result<Reading> {
    let mut tally = Tally::default();
    let Header { vertices, edges, leading_numbers, has_edge_weights } =
        first_line(&mut input, &mut tally, Header::parse)?
            .ok_or_else(|| Fault::whole("the file is empty"))?;
    let header_line = tally.lines;
    let mut sink = Sink::of_numbered(vertices).map_err(|fault| fault.placed(header_line))?;
    let mut from = 0;
    let mut loops = 0;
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
        for _ in 0..leading_numbers {
            line.nonzero()?;
        }
        while line.peek().is_some() {
            let to = line.vertex(vertices)?;
            if has_edge_weights {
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
