//! A grid with a piece on it, and names for its cells.

use std::collections::BTreeMap;

use breadth_core::grid::{Grid, Moves, Point, Reached, Searcher};

use crate::error::{counted, quoted};
use crate::{Error, Name, Query};

/// A board this wide or narrower has a letter for each column.
pub(crate) const FILES: u32 = 26;

/// A board, map or maze, and the moves that are made on it.
///
/// ```
/// let world = breadth::World::open("board:8x8", &Default::default())?;
/// let board = world.board().expect("it is a board");
/// assert_eq!(board.cells("b1")?, [[1, 7]]);
/// assert_eq!(board.name([0, 0]).to_string(), "a8");
/// # Ok::<(), breadth::Error>(())
/// ```
pub struct Board {
    grid: Grid,
    moves: Moves,
    /// The height of a board whose cells have chess names.
    pub(crate) ranks: Option<u32>,
    /// Whether a cell is `y,x`, and is given no chess name.
    pub(crate) rows_first: bool,
    /// The cells that each letter of a maze marks.
    pub(crate) letters: BTreeMap<char, Vec<Point>>,
}

impl Board {
    /// A board whose cells are named `x,y`.
    pub fn new(grid: Grid, moves: Moves) -> Self {
        Self { grid, moves, ranks: None, rows_first: false, letters: BTreeMap::new() }
    }

    pub(crate) fn with_letters(self, letters: BTreeMap<char, Vec<Point>>) -> Self {
        Self { letters, ..self }
    }

    /// The empty board that `size` describes: `8x8` or `infinite`.
    pub(crate) fn empty(size: &str, moves: Moves) -> Result<Self, String> {
        let size = size.trim().to_lowercase();
        if size == "infinite" {
            return Ok(Self::new(Grid::infinite(), moves));
        }
        let length = |text: &str| {
            text.trim().parse::<u128>().ok().map(|length| length.try_into().unwrap_or(u64::MAX))
        };
        let lengths = size
            .split_once(['x', '×'])
            .and_then(|(width, height)| Some([length(width)?, length(height)?]));
        let [width, height] =
            Self::check_size(lengths.ok_or("give its size as in board:8x8, or board:infinite")?)?;
        Ok(Self {
            ranks: (width <= FILES).then_some(height),
            ..Self::new(Grid::board(width, height), moves)
        })
    }

    /// The width and height, if a grid can have them.
    pub fn check_size([width, height]: [u64; 2]) -> Result<[u32; 2], String> {
        match width.saturating_mul(height) {
            0 => Err(format!("a grid of {width} x {height} has no cells")),
            cells if cells > Grid::MAX_CELLS => Err(format!(
                "{width} x {height} is too large for memory: the limit is {}",
                counted(Grid::MAX_CELLS, "cell", "cells")
            )),
            _ => Ok([width as u32, height as u32]),
        }
    }

    /// The number of cells, with the walls.
    pub(crate) fn places(&self) -> Result<u64, Error> {
        let endless = "this needs every cell, and the infinite board has no end of them";
        let [width, height] =
            self.grid.size().ok_or_else(|| Error::BadQuery(endless.to_owned()))?;
        Ok(u64::from(width) * u64::from(height))
    }

    /// The grid itself.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The moves of the piece.
    pub fn moves(&self) -> Moves {
        self.moves
    }

    /// The name of the cell at `point`.
    #[inline]
    pub fn name(&self, point: Point) -> Name<'static> {
        match self.ranks {
            _ if self.rows_first => Name::Cell(row_order(point)),
            Some(ranks) => {
                Name::Square { file: b'a' + point[0] as u8, rank: ranks - point[1] as u32 }
            }
            None => Name::Cell(point),
        }
    }

    /// The inverse of [`Self::name`].
    pub fn point(&self, name: Name) -> Option<Point> {
        match name {
            Name::Cell(parts) => Some(if self.rows_first { row_order(parts) } else { parts }),
            Name::Square { file, rank } => Some([
                i128::from(file) - i128::from(b'a'),
                i128::from(self.ranks?) - i128::from(rank),
            ]),
            _ => None,
        }
    }

    /// The open cells of this name. Only a letter of a maze can have several.
    pub fn cells(&self, name: &str) -> Result<Vec<Point>, Error> {
        let name = name.trim();
        let unknown = |hint: String| Err(Error::UnknownVertex { name: name.to_owned(), hint });
        if let Some(cells) = name.parse().ok().and_then(|letter| self.letters.get(&letter)) {
            return Ok(cells.clone());
        }
        match self.parse(name) {
            Some(point) if self.grid.is_open(point) => Ok(vec![point]),
            Some(point) if self.grid.contains(point) => unknown(": that cell is a wall".to_owned()),
            Some(_) => {
                let [width, height] = self.grid.size().unwrap_or_default().map(i128::from);
                let (first, last) = if self.ranks.is_some() && !self.rows_first {
                    ([0, height - 1], [width - 1, 0])
                } else {
                    ([0, 0], [width - 1, height - 1])
                };
                unknown(format!(
                    ": it is off the board, which runs from {} to {}",
                    self.name(first),
                    self.name(last)
                ))
            }
            None => {
                let letters: Vec<_> =
                    self.letters.keys().take(8).map(|letter| quoted(letter.to_string())).collect();
                let other = match (self.ranks, letters.is_empty()) {
                    (Some(_), _) => ", or a square such as a1".to_owned(),
                    (None, false) => format!(", or a letter of the maze: {}", letters.join(", ")),
                    (None, true) => String::new(),
                };
                let form = if self.rows_first { "(row, column)" } else { "x,y" };
                unknown(format!(
                    ": a cell is {form}, two 64-bit integers from 0,0 at the top left{other}"
                ))
            }
        }
    }

    pub(crate) fn parse(&self, name: &str) -> Option<Point> {
        if let [file @ (b'a'..=b'z' | b'A'..=b'Z'), b'0'..=b'9', ..] = name.as_bytes() {
            return self.point(Name::Square {
                file: file.to_ascii_lowercase(),
                rank: name[1..].parse().ok()?,
            });
        }
        let bare = name.trim_matches(['(', ')']).trim();
        let (x, y) = bare.split_once(',').or_else(|| bare.split_once([' ', '\t', ';']))?;
        let part = |text: &str| text.trim().parse::<i64>().ok().map(i128::from);
        self.point(Name::Cell([part(x)?, part(y)?]))
    }

    /// The cells of all `names`, in row order.
    pub fn all_cells(&self, names: &[impl AsRef<str>]) -> Result<Vec<Point>, Error> {
        let mut points = Vec::new();
        for name in names {
            points.extend(self.cells(name.as_ref())?);
        }
        points.sort_unstable_by_key(|&point| row_order(point));
        Ok(points)
    }

    /// A searcher that does as `query` says.
    pub fn searcher<'a>(&self, query: &Query<'a>) -> Result<Searcher<'_, 'a>, Error> {
        let searcher =
            Searcher::new(&self.grid, self.moves).direction(query.direction.unwrap_or_default());
        Ok(searcher.avoid(&self.all_cells(&query.avoid)?).limits(query.limits))
    }

    /// The cells of `names`, none of which `query` may avoid.
    pub fn sources(&self, names: &[impl AsRef<str>], query: &Query) -> Result<Vec<Point>, Error> {
        let (sources, avoid) = (self.all_cells(names)?, self.all_cells(&query.avoid)?);
        match sources.iter().find(|&&source| position(&avoid, source).is_some()) {
            Some(&both) => Err(Error::AvoidedSource(self.name(both).to_string())),
            None => Ok(sources),
        }
    }

    /// All that `sources` reach, in the engine's own form.
    pub fn search(&self, sources: &[impl AsRef<str>], query: &Query) -> Result<Reached<'_>, Error> {
        let (searcher, sources) = (self.searcher(query)?, self.sources(sources, query)?);
        if self.grid.size().is_none() && query.limits.max_depth.is_none() {
            return Err(Error::BadQuery(
                "a search of the infinite board has no end; give --max-depth".to_owned(),
            ));
        }
        Ok(searcher.search(&sources)?)
    }

    pub(crate) fn summary(&self) -> String {
        let moves = &self.moves;
        match self.grid.size().zip(self.grid.open_count()) {
            Some(([width, height], open)) => {
                format!(
                    "a {width} x {height} grid, {}, moves {moves}",
                    counted(open, "open cell", "open cells")
                )
            }
            None => format!("an infinite grid, moves {moves}"),
        }
    }
}

/// The key that sorts cells row by row.
pub(crate) fn row_order([x, y]: Point) -> Point {
    [y, x]
}

/// Where `point` is among `points`, which are in row order.
pub(crate) fn position(points: &[Point], point: Point) -> Option<usize> {
    points.binary_search_by_key(&row_order(point), |&other| row_order(other)).ok()
}
