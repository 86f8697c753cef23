//! From a file to a [`World`]: bytes, then a reader, and for a graph then the edge sink.

mod fault;
mod format;
pub(crate) mod input;
mod maps;
mod options;
mod scan;
mod sink;
mod table;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use fault::{Fault, Result};
pub use format::InputFormat;
use input::{Counted, Input};
pub use options::{Column, Delimiter, ReadOptions};
use scan::Tally;
use sink::Sink;

use crate::error::counted;
use crate::grid::Moves;
use crate::{Board, Error, Network, World};

/// What a reader made of a file.
struct Reading {
    sink: Sink,
    /// Whether the file calls its edges one-way, and what in it does.
    directed: Option<(bool, &'static str)>,
    /// Phrases for the summary.
    notes: Vec<String>,
    tally: Tally,
    /// The cells of a row that was taken for a header.
    header: Vec<String>,
}

/// Opens a file, or standard input for `-`. Returns its name for messages, its bytes and its size.
pub(crate) fn open(path: &Path) -> Result<(String, input::Bytes<'static>, Option<u64>), Error> {
    if path == Path::new("-") {
        return Ok(("standard input".to_owned(), Box::new(io::stdin()), None));
    }
    let name = path.display().to_string();
    let file = File::open(path).map_err(|error| Fault::Io(error).in_file(&name))?;
    let size =
        file.metadata().ok().filter(|metadata| metadata.is_file()).map(|metadata| metadata.len());
    Ok((name, Box::new(file), size))
}

pub(crate) fn world(
    name: &str,
    bytes: impl Read + Send,
    size: Option<u64>,
    options: &ReadOptions,
) -> Result<World, Error> {
    let mut so_far = 0;
    let report = |read: usize| {
        so_far += read as u64;
        options.progress.inspect(|progress| progress(so_far, size));
    };
    let read = || {
        let (mut input, extension) =
            (Input::decompressed(Counted { bytes, report })?, format::extension(name));
        let binary = InputFormat::of_bytes(input.peek(16)?);
        if binary.is_none() {
            input = input.into_text(options.encoding.as_deref())?;
        }
        let format = match binary.or(options.format) {
            Some(format) => format,
            None => InputFormat::of_text(input.peek(4096)?, &extension)?,
        };
        match format {
            InputFormat::Edges | InputFormat::Judge => {
                conclude(table::read(input, extension == "csv", options)?, options).map(World::from)
            }
            InputFormat::Map => {
                maps::moving_ai(&input.into_whole()?, moves(options)?).map(World::from)
            }
            InputFormat::Maze => {
                maps::maze(&input.into_string()?, moves(options)?).map(World::from)
            }
            InputFormat::Png => {
                maps::picture(&input.into_whole()?, moves(options)?).map(World::from)
            }
        }
    };
    read().map_err(|fault| fault.in_file(name))
}

/// The empty board that a name such as `board:8x8` describes.
pub(crate) fn board(name: &str, options: &ReadOptions) -> Option<Result<Board, Error>> {
    let size = name.strip_prefix("board:")?;
    Some(
        moves(options)
            .and_then(|moves| Board::empty(size, moves).map_err(Fault::whole))
            .map_err(|fault| fault.in_file(name)),
    )
}

fn moves(options: &ReadOptions) -> Result<Moves> {
    if options.directed.is_some() || options.two_sided {
        return Err(Fault::whole(
            "on a grid the moves decide which way edges go: give --moves or --direction instead",
        ));
    }
    Ok(options.moves.unwrap_or(Moves::FOUR))
}

/// Settles the direction, builds the graph, and words the summary.
fn conclude(reading: Reading, options: &ReadOptions) -> Result<Network> {
    if options.moves.is_some() {
        return Err(Fault::whole(
            "this is a graph, and --moves applies only to boards, maps and mazes",
        ));
    }
    let Reading { sink, directed: declared, mut notes, tally, header } = reading;
    let (directed, reason) = match (options.directed, declared) {
        (Some(directed), _) => (directed, "as asked".to_owned()),
        _ if options.two_sided => (false, "two-sided".to_owned()),
        (None, Some((directed, source))) => (directed, format!("by {source}")),
        (None, None) => (false, "no direction declared".to_owned()),
    };
    let (graph, names) = sink.finish(directed, options.directed.is_none())?;
    if names.len() == 0 {
        return Err(Fault::whole("the file is empty: it holds no edges"));
    }
    if tally.passed_over > 0 {
        notes.push(format!("{} passed over", counted(tally.passed_over, "line", "lines")));
    }
    if tally.bad_rows > 0 {
        notes.push(format!("{} skipped", counted(tally.bad_rows, "bad row", "bad rows")));
    }
    let size = [
        counted(names.len() as u64, "vertex", "vertices"),
        counted(graph.edge_count(), "edge", "edges"),
    ];
    let direction = format!("{} ({reason})", if directed { "directed" } else { "undirected" });
    let summary = size.into_iter().chain([direction]).chain(notes).collect::<Vec<_>>().join(", ");
    let direction_declared = options.directed.is_some() || declared.is_some();
    Ok(Network { graph, names, summary, header, direction_declared })
}

/// The names in a file with one a line, each with its line number.
pub(crate) fn name_list(
    path: &Path,
    encoding: Option<&str>,
) -> Result<(String, Vec<(u64, String)>), Error> {
    let (name, bytes, _) = open(path)?;
    let read =
        || table::name_list(&Input::decompressed(bytes)?.into_text(encoding)?.into_string()?);
    let names = read().map_err(|fault| fault.in_file(&name))?;
    Ok((name, names))
}
