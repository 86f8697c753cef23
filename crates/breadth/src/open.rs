//! From a file, or a name such as `board:8x8`, to a [`World`], and the lists that go with one.

use std::io::Read;
use std::path::Path;

use breadth_core::grid::Moves;
use breadth_io::read::{self, Content, Fault, InputFormat, KnownNames, ReadOptions, SavedBytes};
use breadth_io::{Name, OwnedName, Problem, Remedy, Setting, quoted};

use crate::error::Error;
use crate::saved;
use crate::verbs::Pairs;
use crate::world::{Board, Kind, Network, World, with_kind};

impl World {
    /// Reads the file or folder at `path`, or standard input for `-`. `board:WxH` and `board:infinite` are
    /// empty boards.
    pub fn open(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Self, Error> {
        let name = read::input_name(path.as_ref());
        let world = match name.strip_prefix("board:") {
            Some(size) => empty_board(size, options),
            None => world_of(read::file(path.as_ref(), options)?, options),
        };
        world.map_err(|fault| fault.in_file(&name).into())
    }

    /// Reads `bytes` as a file called `name`, whose extension may hint at the format.
    pub fn read(name: &str, bytes: impl Read + Send, options: &ReadOptions) -> Result<Self, Error> {
        world_of(read::bytes(name, bytes, options)?, options)
            .map_err(|fault| fault.in_file(name).into())
    }

    /// The world that [`Self::save`] wrote to `bytes`, which it keeps and searches in place. They
    /// may be a mapped file. `name` is for messages.
    pub fn from_saved(
        name: &str,
        bytes: impl AsRef<[u8]> + Send + Sync + 'static,
        options: &ReadOptions,
    ) -> Result<Self, Error> {
        let open = || {
            options.refuse_unused(InputFormat::Saved)?;
            saved::open(SavedBytes::aligned(bytes)?, options)
        };
        open().map_err(|fault| fault.in_file(name).into())
    }

    /// The vertices in a file that lists one a line. A known heading such as `vertex` may stand
    /// above them, and any other name that is no vertex is an error.
    pub fn read_vertices(
        &self,
        path: impl AsRef<Path>,
        encoding: Option<&str>,
    ) -> Result<Vec<OwnedName>, Error> {
        let names = read::list_of_vertices(path.as_ref(), encoding, &NamesOf(self))?;
        Ok(names.into_iter().map(OwnedName::from).collect())
    }

    /// The pairs of vertices in a file that is laid out as a table of edges.
    pub fn read_pairs(
        &self,
        path: impl AsRef<Path>,
        encoding: Option<&str>,
    ) -> Result<Pairs, Error> {
        let (pairs, names) = read::list_of_pairs(path.as_ref(), encoding, &NamesOf(self))?;
        Ok(Pairs::among(&names, pairs))
    }
}

fn world_of(content: Content, options: &ReadOptions) -> Result<World, Fault> {
    match content {
        Content::Edges(list) => Ok(Network::from_edges(list)?.into()),
        Content::Cells(cells) => {
            let board = Board::of_cells(cells, options.moves.unwrap_or(Moves::FOUR));
            Ok(board.with_rows_first(options.rows_first).into())
        }
        Content::Saved(bytes) => saved::open(bytes, options),
    }
}

fn empty_board(size: &str, options: &ReadOptions) -> Result<World, Fault> {
    options.refuse_unused(InputFormat::Map)?;
    if options.format.is_some() {
        return Err(
            Fault::whole("a board is no file").with(Remedy::LeaveOut(Setting::InputFormat(None)))
        );
    }
    let board = Board::empty(size, options.moves.unwrap_or(Moves::FOUR)).map_err(Fault::whole)?;
    Ok(board.with_rows_first(options.rows_first).into())
}

/// What the reader of a list needs to know of a world.
struct NamesOf<'w>(&'w World);

impl KnownNames for NamesOf<'_> {
    fn has(&self, name: Name) -> bool {
        self.0.has(name)
    }

    fn why_unknown(&self, name: Name) -> Problem {
        with_kind!(self.0, kind => kind.hint(name)).about(&quoted(&*name.text()))
    }

    fn any_starts_with(&self, mark: char) -> bool {
        with_kind!(self.0, kind => kind.has_name_starting_with(mark))
    }

    fn are_cells(&self) -> bool {
        with_kind!(self.0, kind => kind.names_are_cells())
    }

    fn has_form_of_name(&self, text: &str) -> bool {
        with_kind!(self.0, kind => kind.has_form_of_name(text))
    }
}
