//! From a file to a [`Network`]: bytes, then a reader, then the edge sink.

mod fault;
pub(crate) mod input;
mod options;
mod scan;
mod sink;
mod table;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use fault::{Fault, Result};
use input::{Counted, Input};
pub use options::{Column, Delimiter, InputFormat, ReadOptions};
use scan::Tally;
use sink::Sink;

use crate::error::counted;
use crate::{Error, Network};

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

pub(crate) fn network(
    name: &str,
    bytes: impl Read + Send,
    size: Option<u64>,
    options: &ReadOptions,
) -> Result<Network, Error> {
    let mut so_far = 0;
    let report = |read: usize| {
        so_far += read as u64;
        options.progress.inspect(|progress| progress(so_far, size));
    };
    let read = || {
        let mut input = Input::decompressed(Counted { bytes, report })?
            .into_text(options.encoding.as_deref())?;
        refuse_non_text(input.peek(1024)?)?;
        conclude(table::read(input, extension(name) == "csv", options)?, options)
    };
    read().map_err(|fault| fault.in_file(name))
}

/// The file's extension in lower case, looking past that of a compressor.
fn extension(name: &str) -> String {
    let name = name.to_lowercase();
    let mut parts = name.rsplit('.').skip_while(|part| ["gz", "zst", "bz2", "xz"].contains(part));
    parts.next().filter(|_| parts.next().is_some()).unwrap_or_default().to_owned()
}

fn refuse_non_text(start: &[u8]) -> Result<()> {
    let lower = start.trim_ascii_start().to_ascii_lowercase();
    if start.contains(&0) {
        Err(Fault::whole(
            "this is binary data, not text; if it is UTF-16 without a byte-order mark, give --encoding utf-16le",
        ))
    } else if lower.starts_with(b"<html") || lower.starts_with(b"<!doctype html") {
        Err(Fault::whole("this is an HTML page, not a graph; download the data file itself"))
    } else {
        Ok(())
    }
}

/// Settles the direction, builds the graph, and words the summary.
fn conclude(reading: Reading, options: &ReadOptions) -> Result<Network> {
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
    let read = || {
        let mut text = Vec::new();
        Input::decompressed(bytes)?.into_text(encoding)?.into_bytes().read_to_end(&mut text)?;
        table::name_list(&text)
    };
    let names = read().map_err(|fault| fault.in_file(&name))?;
    Ok((name, names))
}
