//! Opens an input, and hands it to the reader of its format.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use breadth_core::graph::Edge;

use super::content::Content;
use super::detect::{SIGNATURE_BYTES, TEXT_SAMPLE_BYTES};
use super::fault::{ReadError, Result};
use super::format::{self, InputFormat};
use super::input::{self, Counted, Input};
use super::options::ReadOptions;
use super::table::lists::{self, KnownNames};
use super::whole_file::SavedBytes;
use super::{folder, formats, maps, table};
use crate::names::Names;

const STANDARD_INPUT: &str = "-";

/// What messages call the input at `path`.
pub fn input_name(path: &Path) -> String {
    if path == STANDARD_INPUT { "standard input".to_owned() } else { path.display().to_string() }
}

/// Reads a file, a folder of parts, or standard input for `-`.
pub fn file(path: &Path, options: &ReadOptions) -> Result<Content, ReadError> {
    let name = input_name(path);
    let read = || {
        if path == STANDARD_INPUT {
            content(&name, io::stdin(), None, options)
        } else if path.is_dir() {
            parts(&folder::files(path)?, options)
        } else {
            let file = File::open(path)?;
            let on_disk = file.metadata()?.is_file().then_some((path, &file));
            content(&name, &file, on_disk, options)
        }
    };
    read().map_err(|fault| fault.in_file(&name))
}

fn parts(files: &[PathBuf], options: &ReadOptions) -> Result<Content> {
    if folder::is_parquet(&files[0])? {
        options.refuse_unused(InputFormat::Parquet)?;
        return parquet(Parquet::Parts(files), options);
    }
    options.refuse_unused(InputFormat::Edges)?;
    table::parts::read(files, options)?.conclude(options).map(Content::Edges)
}

/// Reads `bytes` as a file called `name`, whose extension may hint at the format.
pub fn bytes(
    name: &str,
    bytes: impl Read + Send,
    options: &ReadOptions,
) -> Result<Content, ReadError> {
    content(name, bytes, None, options).map_err(|fault| fault.in_file(name))
}

/// `file` is where `bytes` come from, if that can be read in any order.
fn content(
    name: &str,
    bytes: impl Read + Send,
    file: Option<(&Path, &File)>,
    options: &ReadOptions,
) -> Result<Content> {
    let size = file.map(|(_, file)| file.metadata()).transpose()?.map(|metadata| metadata.len());
    let mut so_far = 0;
    let report = |read: usize| {
        so_far += read as u64;
        options.report(so_far, size)
    };
    let mut input = Input::decompressed(Counted { bytes, report })?;
    let extension = format::extension(name);
    let file = file.filter(|_| !input.was_compressed());
    let asked = options.format.filter(|format| {
        matches!(format, InputFormat::Parquet | InputFormat::Saved | InputFormat::Png)
    });
    let binary = InputFormat::of_bytes(input.peek(SIGNATURE_BYTES)?, &extension)?.or(asked);
    if binary.is_none() {
        input = input.into_text(options.encoding.as_deref())?;
    }
    let format = match binary.or(options.format) {
        Some(format) => format,
        None => InputFormat::of_text(input.peek(TEXT_SAMPLE_BYTES)?, &extension)?,
    };
    options.refuse_unused(format)?;
    let reading = match format {
        InputFormat::Saved => {
            let bytes = match file {
                Some((_, file)) => SavedBytes::copy_of(file)?,
                None => SavedBytes::aligned(input.into_whole()?)?,
            };
            return Ok(Content::Saved(bytes));
        }
        InputFormat::Parquet => {
            return match file {
                Some((path, _)) => parquet(Parquet::File(path), options),
                None => parquet(Parquet::Stream(input), options),
            };
        }
        InputFormat::Map => return maps::moving_ai(&input.into_whole()?).map(Content::Cells),
        InputFormat::Maze => return maps::maze(&input.into_string()?).map(Content::Cells),
        #[cfg(feature = "png")]
        InputFormat::Png => return super::picture::read(&input.into_whole()?).map(Content::Cells),
        #[cfg(not(feature = "png"))]
        InputFormat::Png => Err(super::feature::lacking("png")),
        InputFormat::Edges | InputFormat::Judge => table::read(input, extension == "csv", options),
        InputFormat::AdjacencyList => table::adjacency::lists(input, options),
        InputFormat::Matrix => table::adjacency::matrix(input, options),
        InputFormat::MatrixMarket => formats::market::read(input, options),
        InputFormat::Dimacs => formats::dimacs::read(input, options),
        InputFormat::Metis => formats::metis::read(input),
        InputFormat::Pajek => formats::pajek::read(input),
        #[cfg(feature = "gml")]
        InputFormat::Gml => formats::gml::read(&input.into_string()?),
        #[cfg(not(feature = "gml"))]
        InputFormat::Gml => Err(super::feature::lacking("gml")),
        #[cfg(feature = "graphml")]
        InputFormat::GraphMl => formats::graphml::read(&input.into_string()?),
        #[cfg(not(feature = "graphml"))]
        InputFormat::GraphMl => Err(super::feature::lacking("graphml")),
        InputFormat::Dot => formats::dot::read(&input.into_string()?),
    };
    reading?.conclude(options).map(Content::Edges)
}

/// Where a table in Parquet comes from.
#[cfg_attr(not(feature = "parquet"), expect(dead_code))]
enum Parquet<'a> {
    File(&'a Path),
    Parts(&'a [PathBuf]),
    Stream(Input<'a>),
}

#[cfg(feature = "parquet")]
fn parquet(source: Parquet, options: &ReadOptions) -> Result<Content> {
    use super::fault::Fault;
    use super::random_access::RandomAccess;

    let parts = match source {
        Parquet::File(path) => vec![RandomAccess::of_file(path)?],
        Parquet::Parts(paths) => RandomAccess::of_parts(paths)?,
        Parquet::Stream(input) => vec![RandomAccess::Memory(input.into_whole()?.into())],
    };
    formats::parquet::read(parts, options)
        .map_err(Fault::by_row)?
        .conclude(options)
        .map(Content::Edges)
}

#[cfg(not(feature = "parquet"))]
fn parquet(_: Parquet, _: &ReadOptions) -> Result<Content> {
    Err(super::feature::lacking("parquet"))
}

/// The names in a file that lists one a line. A known heading such as `vertex` may stand above them,
/// and any other name that is not `known` is an error.
pub fn list_of_vertices(
    path: &Path,
    encoding: Option<&str>,
    known: &dyn KnownNames,
) -> Result<Vec<String>, ReadError> {
    let names = text_of(path, encoding).and_then(|text| lists::vertices(&text, known));
    names.map_err(|fault| fault.in_file(&input_name(path)))
}

/// The pairs in a file that is laid out as a table of edges, as positions among their names.
pub fn list_of_pairs(
    path: &Path,
    encoding: Option<&str>,
    known: &dyn KnownNames,
) -> Result<(Vec<Edge>, Names), ReadError> {
    let pairs = text_of(path, encoding).and_then(|text| lists::pairs(&text, known));
    pairs.map_err(|fault| fault.without_advice().in_file(&input_name(path)))
}

fn text_of(path: &Path, encoding: Option<&str>) -> Result<String> {
    let bytes: input::Bytes =
        if path == STANDARD_INPUT { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    Input::decompressed(bytes)?.into_text(encoding)?.into_string()
}
