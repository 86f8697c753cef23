//! Worlds in the `.breadth` format, which opens without parsing. `docs/saved-format.md` defines it.

pub(crate) mod bytes;
mod sections;
mod target;

use std::collections::BTreeMap;
use std::io::{self, Write};

use breadth_core::Direction;
use breadth_core::graph::{Graph, Vertex};
use breadth_core::grid::Grid;
use breadth_core::memory::afford;
use bytemuck::cast_slice;

use bytes::Bytes;
pub(crate) use sections::MAGIC;
use sections::{Sections, unsound};
pub use target::check_save_target;

use crate::board::FILES;
use crate::names::{Interner, Names, Texts};
use crate::read::fault::{Fault, Result};
use crate::{Board, Network, ReadOptions, World};

const KNOWN: &[&str] = &[
    "GRAPH",
    "MIXED",
    "OFFSETS",
    "TARGETS",
    "NUMBERS",
    "INTEGERS",
    "NAME_ENDS",
    "NAME_TEXT",
    "GRID",
    "MOVES",
    "CELLS",
    "LETTERS",
];

pub(crate) fn write_network(network: &Network, out: &mut dyn Write) -> io::Result<()> {
    let graph = &network.graph;
    let flags = [graph.is_directed().into(), network.direction_declared.into()];
    let (offsets, targets) = graph.arrays(Direction::Out);
    let mut sections = vec![
        ("GRAPH", &flags[..]),
        ("OFFSETS", cast_slice(offsets)),
        ("TARGETS", cast_slice(targets)),
    ];
    let (text, ends);
    match &network.names {
        Names::Numbers(numbers) => sections.push(("NUMBERS", cast_slice(numbers))),
        Names::Texts(interner) => {
            (text, ends) = interner.texts.parts();
            sections.extend([("NAME_ENDS", cast_slice(&ends)), ("NAME_TEXT", text.as_bytes())]);
        }
    }
    if let Some(integers) = &network.integers {
        sections.push(("INTEGERS", cast_slice(integers)));
    }
    if network.is_mixed {
        sections.push(("MIXED", &[]));
    }
    if graph.is_directed() {
        let (offsets, targets) = graph.arrays(Direction::In);
        sections.extend([("in_offsets", cast_slice(offsets)), ("in_targets", cast_slice(targets))]);
    }
    sections::write(&sections, out)
}

pub(crate) fn write_board(board: &Board, out: &mut dyn Write) -> io::Result<()> {
    let (grid, moves) = (board.grid(), board.moves().to_string());
    let [width, height] = grid.size().unwrap_or_default();
    let (shape, count) =
        ([width, height, board.ranks.is_some().into()], u64::from(width) * u64::from(height));
    let is_open =
        |at: u64| grid.is_open([at % u64::from(width), at / u64::from(width)].map(i128::from));
    let byte = |first: u64| {
        (first..count.min(first + 8)).map(|at| u8::from(is_open(at)) << (at % 8)).sum::<u8>()
    };
    let walled = grid.open_count().is_some_and(|open| open < count);
    let cells: Vec<u8> = (0..if walled { count } else { 0 }).step_by(8).map(byte).collect();
    let letters = board.letters.iter().flat_map(|(&letter, cells)| {
        cells.iter().map(move |&[x, y]| [letter.into(), x as u32, y as u32])
    });
    let letters: Vec<[u32; 3]> = letters.collect();
    sections::write(
        &[
            ("GRID", cast_slice(&shape)),
            ("MOVES", moves.as_bytes()),
            ("CELLS", &cells),
            ("LETTERS", cast_slice(&letters)),
        ],
        out,
    )
}

pub(crate) fn open(file: Bytes, options: &ReadOptions) -> Result<World> {
    let sections = Sections::verify(file, KNOWN)?;
    if sections.optional::<u8>("GRID")?.is_some() {
        board(&sections, options).map(World::from)
    } else {
        network(&sections, options).map(World::from)
    }
}

fn network(sections: &Sections, options: &ReadOptions) -> Result<Network> {
    let [directed @ (0 | 1), declared @ (0 | 1)] = sections.required::<u8>("GRAPH")?[..] else {
        return Err(unsound("GRAPH"));
    };
    let out = (sections.required("OFFSETS")?, sections.required("TARGETS")?);
    let reversed = sections.optional("in_offsets")?.zip(sections.optional("in_targets")?);
    let mut graph =
        Graph::from_arrays(directed == 1, out, reversed).ok_or_else(|| unsound("TARGETS"))?;
    let names = match sections.optional::<u32>("NUMBERS")? {
        Some(numbers) => {
            numbers.is_sorted_by(|a, b| a < b).then(|| Names::Numbers(numbers.to_vec()))
        }
        None => {
            let (text, ends) =
                (sections.required::<u8>("NAME_TEXT")?, sections.required("NAME_ENDS")?);
            str::from_utf8(&text)
                .ok()
                .and_then(|text| Interner::of_distinct(Texts::of_parts(text, &ends)?).ok())
                .map(Names::Texts)
        }
    };
    let names = names
        .filter(|names| names.len() == graph.vertex_count())
        .ok_or_else(|| unsound("of names"))?;
    let is_mixed = sections.optional::<u8>("MIXED")?.is_some();
    match (options.directed, graph.is_directed()) {
        _ if options.moves.is_some() => {
            return Err(Fault::whole("this is a graph, and --moves applies only to grids"));
        }
        (Some(true), false) => {
            return Err(Fault::whole(
                "this graph was saved undirected; save it again from its source with --directed",
            ));
        }
        (Some(true), true) if is_mixed => {
            return Err(Fault::whole(
                "this graph was saved with some edges undirected; save it again from its source with --directed",
            ));
        }
        (Some(false), true) => {
            let edges = (0..names.len() as Vertex).flat_map(|from| {
                graph.neighbours(from, Direction::Out).iter().map(move |&to| [from, to])
            });
            graph = Graph::undirected(names.len(), edges.collect::<Vec<_>>());
        }
        _ => {}
    }
    let provenance = format!(
        "(as {}), a saved graph",
        if options.directed.is_some() { "asked" } else { "saved" }
    );
    let network = Network {
        graph: graph.into(),
        names,
        provenance,
        header: Vec::new(),
        direction_declared: declared == 1 || options.directed.is_some(),
        is_mixed: is_mixed && options.directed.is_none(),
        integers: None,
    };
    match sections.optional::<u8>("INTEGERS")? {
        None => Ok(network),
        Some(flags) if flags.len() != network.names.len() => Err(unsound("INTEGERS")),
        Some(flags) => Ok(network.with_integer_names(|vertex| flags[vertex as usize] != 0)),
    }
}

fn board(sections: &Sections, options: &ReadOptions) -> Result<Board> {
    let [width, height, chess] = sections.required::<u32>("GRID")?[..] else {
        return Err(unsound("GRID"));
    };
    let saved_moves = str::from_utf8(&sections.required("MOVES")?)
        .ok()
        .and_then(|moves| moves.parse().ok())
        .ok_or_else(|| unsound("MOVES"))?;
    let moves = crate::read::moves(&ReadOptions {
        moves: options.moves.or(Some(saved_moves)),
        ..options.clone()
    })?;
    if [width, height, chess] == [0; 3] {
        return Ok(Board::new(Grid::infinite(), moves));
    }
    Board::check_size([width, height].map(u64::from))
        .ok()
        .filter(|_| chess == 0 || width <= FILES)
        .ok_or_else(|| unsound("GRID"))?;
    let (cells, count) = (sections.required::<u8>("CELLS")?, width as usize * height as usize);
    let grid = if cells.is_empty() {
        Grid::board(width, height)
    } else if cells.len() == count.div_ceil(8) {
        afford(count as u64)?;
        Grid::from_cells(
            width,
            &(0..count).map(|at| cells[at / 8] >> (at % 8) & 1 != 0).collect::<Vec<_>>(),
        )
    } else {
        return Err(unsound("CELLS"));
    };
    let mut letters = BTreeMap::<_, Vec<_>>::new();
    for &[letter, x, y] in sections.required::<[u32; 3]>("LETTERS")?.iter() {
        let letter = char::from_u32(letter)
            .filter(|_| grid.is_open([x.into(), y.into()]))
            .ok_or_else(|| unsound("LETTERS"))?;
        letters.entry(letter).or_default().push([x.into(), y.into()]);
    }
    let mut board = Board::new(grid, moves).with_letters(letters);
    board.ranks = (chess != 0).then_some(height);
    Ok(board)
}
