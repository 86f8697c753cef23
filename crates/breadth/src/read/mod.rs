//! From a file to a [`World`]: bytes, then a reader, and for a graph then the edge sink.

#[cfg(feature = "parquet")]
mod arrow;
mod batch;
mod cursor;
pub(crate) mod fault;
mod folder;
mod format;
mod formats;
pub(crate) mod input;
mod maps;
mod memory;
mod options;
#[cfg(feature = "parquet")]
mod random_access;
mod ranks;
mod reading;
mod scan;
pub mod share;
mod sink;
mod table;
#[cfg(feature = "parquet")]
pub mod table_ends;
mod unused;

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use fault::{Fault, Result};
pub use format::InputFormat;
use input::{Counted, Input};
pub use options::{Column, Delimiter, ReadOptions};
use unused::refuse_unused_options;

use crate::grid::Moves;
use crate::saved;
use crate::{Board, Error, Pairs, World};

/// The files that reading `folder` would read. There are none if it cannot be read.
pub fn parts_of(folder: &Path) -> Vec<PathBuf> {
    folder::files(folder).unwrap_or_default()
}

/// The name of an input in messages.
fn name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".to_owned() } else { path.display().to_string() }
}

/// Reads a file, a folder of parts, standard input for `-`, or a name such as `board:8x8`.
pub(crate) fn path(path: &Path, options: &ReadOptions) -> Result<World, Error> {
    let name = name(path);
    let read = || {
        if let Some(size) = name.strip_prefix("board:") {
            refuse_unused_options(InputFormat::Map, options)?;
            Ok(Board::empty(size, moves(options)?).map_err(Fault::whole)?.into())
        } else if path == Path::new("-") {
            world(&name, io::stdin(), None, options)
        } else if path.is_dir() {
            let files = folder::files(path)?;
            if folder::is_parquet(&files[0])? {
                refuse_unused_options(InputFormat::Parquet, options)?;
                return parquet(Parquet::Parts(&files), options);
            }
            refuse_unused_options(InputFormat::Edges, options)?;
            Ok(table::parts::read(&files, options)?.conclude(options)?.into())
        } else {
            let file = File::open(path)?;
            let on_disk = file.metadata()?.is_file().then_some((path, &file));
            world(&name, &file, on_disk, options)
        }
    };
    read().map_err(|fault| fault.in_file(&name))
}

pub(crate) fn bytes(
    name: &str,
    bytes: impl Read + Send,
    options: &ReadOptions,
) -> Result<World, Error> {
    world(name, bytes, None, options).map_err(|fault| fault.in_file(name))
}

/// `file` is where `bytes` come from, if that can be read in any order.
fn world(
    name: &str,
    bytes: impl Read + Send,
    file: Option<(&Path, &File)>,
    options: &ReadOptions,
) -> Result<World> {
    let size = file.map(|(_, file)| file.metadata()).transpose()?.map(|metadata| metadata.len());
    let mut so_far = 0;
    let report = |read: usize| {
        so_far += read as u64;
        options.report(so_far, size)
    };
    let (mut input, extension) =
        (Input::decompressed(Counted { bytes, report })?, format::extension(name));
    let file = file.filter(|_| !input.was_compressed());
    let asked = options.format.filter(|format| {
        matches!(format, InputFormat::Parquet | InputFormat::Saved | InputFormat::Png)
    });
    let binary = InputFormat::of_bytes(input.peek(512)?, &extension)?.or(asked);
    if binary.is_none() {
        input = input.into_text(options.encoding.as_deref())?;
    }
    let format = match binary.or(options.format) {
        Some(format) => format,
        None => InputFormat::of_text(input.peek(1 << 16)?, &extension)?,
    };
    refuse_unused_options(format, options)?;
    let reading = match format {
        InputFormat::Saved => {
            let bytes = match file {
                Some((_, file)) => saved::bytes::copy_of(file)?,
                None => saved::bytes::aligned(input.into_whole()?)?,
            };
            return saved::open(bytes, options);
        }
        InputFormat::Parquet => {
            return match file {
                Some((path, _)) => parquet(Parquet::File(path), options),
                None => parquet(Parquet::Stream(input), options),
            };
        }
        InputFormat::Map => {
            return Ok(maps::moving_ai(&input.into_whole()?, moves(options)?)?.into());
        }
        InputFormat::Maze => return Ok(maps::maze(&input.into_string()?, moves(options)?)?.into()),
        InputFormat::Png => return Ok(maps::picture(&input.into_whole()?, moves(options)?)?.into()),
        InputFormat::Edges | InputFormat::Judge => table::read(input, extension == "csv", options),
        InputFormat::AdjacencyList => table::adjacency::lists(input, options),
        InputFormat::Matrix => table::adjacency::matrix(input, options),
        InputFormat::MatrixMarket => formats::market::read(input, options),
        InputFormat::Dimacs => formats::dimacs::read(input, options),
        InputFormat::Metis => formats::metis::read(input),
        InputFormat::Pajek => formats::pajek::read(input),
        InputFormat::Gml => formats::gml::read(&input.into_string()?),
        InputFormat::GraphMl => formats::graphml::read(&input.into_string()?),
        InputFormat::Dot => formats::dot::read(&input.into_string()?),
    };
    Ok(reading?.conclude(options)?.into())
}

/// Where a table in Parquet comes from.
#[cfg_attr(not(feature = "parquet"), expect(dead_code))]
enum Parquet<'a> {
    File(&'a Path),
    Parts(&'a [PathBuf]),
    Stream(Input<'a>),
}

#[cfg(feature = "parquet")]
fn parquet(source: Parquet, options: &ReadOptions) -> Result<World> {
    use random_access::RandomAccess;

    let parts = match source {
        Parquet::File(path) => vec![RandomAccess::of_file(path)?],
        Parquet::Parts(paths) => RandomAccess::of_parts(paths)?,
        Parquet::Stream(input) => vec![RandomAccess::Memory(input.into_whole()?.into())],
    };
    Ok(formats::parquet::read(parts, options).map_err(Fault::by_row)?.conclude(options)?.into())
}

#[cfg(not(feature = "parquet"))]
fn parquet(_: Parquet, _: &ReadOptions) -> Result<World> {
    Err(Fault::whole("reading Parquet needs the parquet feature of the breadth crate"))
}

pub(crate) fn moves(options: &ReadOptions) -> Result<Moves> {
    if options.directed.is_some() {
        return Err(Fault::whole(
            "on a grid the moves decide which way edges go: give --moves or --direction instead",
        ));
    }
    Ok(options.moves.unwrap_or(Moves::FOUR))
}

/// What `parse` makes of all the text of a file.
fn list<T>(
    path: &Path,
    encoding: Option<&str>,
    parse: impl FnOnce(&str) -> Result<T>,
) -> Result<T, Error> {
    let read = || {
        let bytes: input::Bytes = if path == Path::new("-") {
            Box::new(io::stdin())
        } else {
            Box::new(File::open(path)?)
        };
        parse(&Input::decompressed(bytes)?.into_text(encoding)?.into_string()?)
    };
    read().map_err(|fault| fault.in_file(&name(path)))
}

impl World {
    /// The first bytes of what [`Self::save`] writes.
    pub const SAVED_SIGNATURE: &[u8] = saved::MAGIC;

    /// The world that [`Self::save`] wrote to `bytes`, which it keeps and searches in place. They
    /// may be a mapped file. `name` is for messages.
    pub fn from_saved(
        name: &str,
        bytes: impl AsRef<[u8]> + Send + Sync + 'static,
        options: &ReadOptions,
    ) -> Result<Self, Error> {
        let open = || {
            refuse_unused_options(InputFormat::Saved, options)?;
            saved::open(saved::bytes::aligned(bytes)?, options)
        };
        open().map_err(|fault| fault.in_file(name))
    }

    /// The vertices in a file that lists one a line. A known heading such as `vertex` may stand
    /// above them, and any other name that is no vertex is an error.
    pub fn read_vertices(
        &self,
        path: impl AsRef<Path>,
        encoding: Option<&str>,
    ) -> Result<Vec<String>, Error> {
        list(path.as_ref(), encoding, |text| table::lists::vertices(text, self))
    }

    /// The pairs of vertices in a file that is laid out as a table of edges.
    pub fn read_pairs(
        &self,
        path: impl AsRef<Path>,
        encoding: Option<&str>,
    ) -> Result<Pairs, Error> {
        list(path.as_ref(), encoding, |text| {
            table::lists::pairs(text, self).map_err(Fault::without_advice)
        })
    }
}
