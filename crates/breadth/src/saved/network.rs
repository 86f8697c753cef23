//! The sections of a saved graph.

use std::io::{self, Write};

use breadth_core::Direction;
use breadth_core::graph::{Graph, Vertex};
use breadth_io::read::{Fault, Orientation, ReadOptions};
use breadth_io::{NameArrays, Names, Remedy, Setting};
use bytemuck::cast_slice;

use super::sections::{self, Sections, unsound};
use crate::world::Network;

pub(super) const SECTIONS: &[&str] =
    &["GRAPH", "MIXED", "OFFSETS", "TARGETS", "NUMBERS", "INTEGERS", "NAME_ENDS", "NAME_TEXT"];

pub(super) fn write(network: &Network, out: &mut dyn Write) -> io::Result<()> {
    let graph = network.graph();
    let is_declared = network.orientation != Orientation::Undeclared;
    let flags = [graph.is_directed().into(), is_declared.into()];
    let (offsets, targets) = graph.arrays(Direction::Out);
    let mut sections = vec![
        ("GRAPH", &flags[..]),
        ("OFFSETS", cast_slice(offsets)),
        ("TARGETS", cast_slice(targets)),
    ];
    let names = network.names.arrays();
    match &names {
        NameArrays::Numbers(numbers) => sections.push(("NUMBERS", cast_slice(numbers))),
        NameArrays::Texts { text, ends } => {
            sections.push(("NAME_ENDS", cast_slice(ends)));
            sections.push(("NAME_TEXT", text.as_bytes()));
        }
    }
    if let Some(integers) = &network.integers {
        sections.push(("INTEGERS", cast_slice(integers)));
    }
    if network.orientation == Orientation::Mixed {
        sections.push(("MIXED", &[]));
    }
    if graph.is_directed() {
        let (offsets, targets) = graph.arrays(Direction::In);
        sections.push(("in_offsets", cast_slice(offsets)));
        sections.push(("in_targets", cast_slice(targets)));
    }
    sections::write(&sections, out)
}

pub(super) fn open(sections: &Sections, options: &ReadOptions) -> Result<Network, Fault> {
    options.refuse_moves_of_graph()?;
    let saved = orientation(sections)?;
    let forward_rows = (sections.required("OFFSETS")?, sections.required("TARGETS")?);
    let reversed_rows = sections.optional("in_offsets")?.zip(sections.optional("in_targets")?);
    let mut graph = Graph::from_arrays(saved.is_directed(), forward_rows, reversed_rows)
        .ok_or_else(|| unsound("TARGETS"))?;
    let names = names(sections)?.filter(|names| names.len() == graph.vertex_count());
    let names = names.ok_or_else(|| unsound("of names"))?;

    let orientation = match (options.directed, saved) {
        (None, _) | (Some(true), Orientation::Directed) => saved,
        (Some(true), Orientation::Mixed) => {
            return Err(cannot_direct("with some edges undirected"));
        }
        (Some(true), _) => return Err(cannot_direct("undirected")),
        (Some(false), _) => Orientation::Undirected,
    };
    if graph.is_directed() && !orientation.is_directed() {
        graph = undirected(&graph);
    }
    let provenance = format!(
        "(as {}), a saved graph",
        if options.directed.is_some() { "asked" } else { "saved" }
    );
    let network = Network::new(graph.into(), names, orientation, provenance);
    match sections.optional::<u8>("INTEGERS")? {
        None => Ok(network),
        Some(flags) if flags.len() != network.names.len() => Err(unsound("INTEGERS")),
        Some(flags) => Ok(network.with_integer_names(|vertex| flags[vertex as usize] != 0)),
    }
}

/// The two bytes of `GRAPH` say whether it is directed, and whether its source declared a direction.
fn orientation(sections: &Sections) -> Result<Orientation, Fault> {
    match sections.required::<u8>("GRAPH")?[..] {
        [0, 0] => Ok(Orientation::Undeclared),
        [0, 1] => Ok(Orientation::Undirected),
        [1, 0 | 1] if sections.has("MIXED") => Ok(Orientation::Mixed),
        [1, 0 | 1] => Ok(Orientation::Directed),
        _ => Err(unsound("GRAPH")),
    }
}

fn names(sections: &Sections) -> Result<Option<Names>, Fault> {
    if let Some(numbers) = sections.optional("NUMBERS")? {
        return Ok(Names::of_arrays(NameArrays::Numbers(&numbers)));
    }
    let text = sections.required::<u8>("NAME_TEXT")?;
    let ends = sections.required::<u64>("NAME_ENDS")?;
    let Ok(text) = str::from_utf8(&text) else { return Ok(None) };
    Ok(Names::of_arrays(NameArrays::Texts { text, ends: ends[..].into() }))
}

fn cannot_direct(how: &str) -> Fault {
    Fault::whole(format!("this graph was saved {how}"))
        .with(Remedy::SaveAgainWith(Setting::Directed(true)))
}

fn undirected(graph: &Graph) -> Graph {
    let leaving =
        |from: Vertex| graph.neighbours(from, Direction::Out).iter().map(move |&to| [from, to]);
    let edges: Vec<_> = (0..graph.vertex_count() as Vertex).flat_map(leaving).collect();
    Graph::undirected(graph.vertex_count(), edges)
}
