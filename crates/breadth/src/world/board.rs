//! A grid with a piece on it, and names for its cells.

use std::collections::BTreeMap;
use std::fmt;

use breadth_core::grid::{self, Field, Grid, Moves, Point, Searcher};
use breadth_core::memory::zeroed;
use breadth_core::{Depth, NONE, Routes, Space, Stop};
use breadth_io::read::Cells;
use breadth_io::{AsName, Name, Problem, counted, quoted};
use rayon::prelude::*;

use super::kind::{Ends, Kind, distance_to_each};
use super::places::Places;
use super::reached::Reached;
use super::scope::Scope;
use crate::error::{Error, Hint};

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
    rows_first: bool,
    /// The cells that each letter of a maze marks, in row order.
    pub(crate) letters: BTreeMap<char, Vec<Point>>,
}

impl Board {
    /// A board whose cells are named `x,y`.
    pub fn new(grid: Grid, moves: Moves) -> Self {
        Self { grid, moves, ranks: None, rows_first: false, letters: BTreeMap::new() }
    }

    /// With `rows_first`, cells are named `row,column`, as in an array.
    pub fn with_rows_first(self, rows_first: bool) -> Self {
        Self { rows_first, ..self }
    }

    pub(crate) fn of_cells(cells: Cells, moves: Moves) -> Self {
        Self {
            letters: cells.letters,
            ..Self::new(Grid::from_cells(cells.width, &cells.open), moves)
        }
    }

    /// The empty board that `size` describes: `8x8` or `infinite`.
    pub(crate) fn empty(size: &str, moves: Moves) -> Result<Self, Problem> {
        let size = size.trim().to_lowercase();
        if size == "infinite" {
            return Ok(Self::new(Grid::infinite(), moves));
        }
        let length = |text: &str| {
            let length: u128 = text.trim().parse().ok()?;
            Some(length.try_into().unwrap_or(u64::MAX))
        };
        let lengths = size
            .split_once(['x', '×'])
            .and_then(|(width, height)| Some([length(width)?, length(height)?]));
        let lengths = lengths.ok_or("give its size as in board:8x8, or board:infinite")?;
        let [width, height] = Cells::check_size(lengths)?;
        Ok(Self {
            ranks: (width <= FILES).then_some(height),
            ..Self::new(Grid::board(width, height), moves)
        })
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
        let [x, y] = point;
        match self.ranks {
            _ if self.rows_first => Name::Cell([y, x]),
            Some(ranks) if self.grid.contains(point) => {
                Name::Square { file: b'a' + x as u8, rank: ranks - y as u32 }
            }
            _ => Name::Cell(point),
        }
    }

    /// The point that `name` gives by its coordinates, be it on the board or not.
    pub fn point(&self, name: Name) -> Option<Point> {
        match name {
            Name::Cell([row, column]) if self.rows_first => Some([column, row]),
            Name::Cell(point) => Some(point),
            Name::Square { file, rank } => Some([
                i128::from(file) - i128::from(b'a'),
                i128::from(self.ranks?) - i128::from(rank),
            ]),
            Name::Text(text) => self.point(parse(text.trim())?),
            _ => None,
        }
    }

    /// The open cells of this name. Only a letter of a maze can have several.
    pub fn cells(&self, name: impl AsName) -> Result<Vec<Point>, Error> {
        Ok(self.places(name.as_name())?.to_vec())
    }

    /// The width of a finite board.
    #[inline(always)]
    fn width(&self) -> u32 {
        self.grid.size().map_or(0, |[width, _]| width)
    }

    fn why_off_the_board(&self) -> String {
        let [width, height] = self.grid.size().unwrap_or_default().map(i128::from);
        let counts_from_the_bottom = self.ranks.is_some() && !self.rows_first;
        let corners = if counts_from_the_bottom {
            [[0, height - 1], [width - 1, 0]]
        } else {
            [[0, 0], [width - 1, height - 1]]
        };
        let [first, last] = corners.map(|corner| self.name(corner));
        format!("it is off the board, which runs from {first} to {last}")
    }

    fn how_cells_are_named(&self) -> String {
        const LETTERS_SHOWN: usize = 8;
        let form = if self.rows_first { "(row, column)" } else { "x,y" };
        let mut text = format!("a cell is {form}, two 64-bit integers from 0,0 at the top left");
        if self.ranks.is_some() {
            text += ", or a square such as a1";
        } else if !self.letters.is_empty() {
            let letters = self.letters.keys().take(LETTERS_SHOWN);
            let letters: Vec<_> = letters.map(|letter| quoted(letter.to_string())).collect();
            text += &format!(", or a letter of the maze: {}", letters.join(", "));
        }
        text
    }

    fn searcher<'c>(&self, scope: &Scope<'c, Point>) -> Searcher<'_, 'c> {
        Searcher::new(&self.grid, self.moves)
            .direction(scope.direction)
            .avoid(scope.avoid.clone())
            .limits(scope.limits)
    }

    /// A field holds only distances, and the parents follow from those.
    fn reached_of_field(field: Field, scope: &Scope<Point>) -> Result<Reached<Point>, Error> {
        const CELLS_PER_TASK: usize = 1 << 15;
        let cells = field.distances().len();
        scope.limits.afford(BYTES_BESIDE_DISTANCE * cells as u64)?;
        let mut parents = zeroed(cells);
        let entries = parents.par_iter_mut().with_min_len(CELLS_PER_TASK).enumerate();
        entries
            .for_each(|(position, parent)| *parent = field.parent(position as u32).unwrap_or(NONE));
        Ok(Reached {
            listed: None,
            widths: field.widths(),
            distances: field.into_distances(),
            parents,
        })
    }

    fn reached_of_visits(mut visits: Vec<grid::Visit>) -> Reached<Point> {
        let widths = widths_of(&visits);
        visits.par_sort_unstable_by_key(|visit| row_order(visit.point));
        let points: Vec<_> = visits.iter().map(|visit| visit.point).collect();
        let entry =
            |point| points.partition_point(|&other| row_order(other) < row_order(point)) as u32;
        let (distances, parents) = visits
            .par_iter()
            .map(|visit| (visit.distance, visit.parent.map_or(NONE, entry)))
            .unzip();
        Reached { listed: Some(points), widths, distances, parents }
    }
}

/// What a cell takes in a tree: its parent, and its turn in the order of the rows.
const BYTES_BESIDE_DISTANCE: u64 = 8;
/// With its distance, and the bits of the search.
const BYTES_PER_CELL_OF_A_TREE: u64 = 13;

/// The cell or the square that `text` spells: `3,4`, `(3, 4)` or `d5`.
fn parse(text: &str) -> Option<Name<'static>> {
    if let [file @ (b'a'..=b'z' | b'A'..=b'Z'), b'0'..=b'9', ..] = text.as_bytes() {
        return Some(Name::Square {
            file: file.to_ascii_lowercase(),
            rank: text[1..].parse().ok()?,
        });
    }
    let bare = text.trim_matches(['(', ')']).trim();
    let (first, second) = bare.split_once(',').or_else(|| bare.split_once([' ', '\t', ';']))?;
    Some(Name::Cell([first.trim().parse().ok()?, second.trim().parse().ok()?]))
}

/// A search may leave the 64 bits on its way, but cannot start or end beyond them.
fn fits_64_bits(point: &Point) -> bool {
    point.iter().all(|&part| i64::try_from(part).is_ok())
}

fn row_order([x, y]: Point) -> Point {
    [y, x]
}

/// The number of `visits` at each distance. They come nearest first.
fn widths_of(visits: &[grid::Visit]) -> Vec<u64> {
    visits.chunk_by(|a, b| a.distance == b.distance).map(|level| level.len() as u64).collect()
}

/// The cells that a search from `from` to `to` is likely to visit.
fn area_between(from: Point, to: Point) -> u128 {
    /// Starting a search costs as much as this many cells of a field.
    const START_COST: u128 = 1024;
    let span = from[0].abs_diff(to[0]).max(from[1].abs_diff(to[1]));
    span * span + START_COST
}

/// A board's moves, as a space that owns its searcher.
struct BoardSpace<'s>(Searcher<'s, 's>);

impl Space<Point> for BoardSpace<'_> {
    #[inline]
    fn successors(&mut self, point: &Point, visit: impl FnMut(Point)) {
        self.0.space().successors(point, visit);
    }
}

impl Kind for Board {
    type Place = Point;

    fn summary(&self) -> String {
        let moves = &self.moves;
        match self.grid.size().zip(self.grid.open_count()) {
            Some(([width, height], open)) => {
                let open = counted(open, "open cell", "open cells");
                format!("a {width} x {height} grid, {open}, moves {moves}")
            }
            None => format!("an infinite grid, moves {moves}"),
        }
    }

    fn find(&self, name: Name) -> Option<Places<'_, Point>> {
        if let Name::Text(text) = name
            && let Ok(letter) = text.trim().parse()
            && let Some(cells) = self.letters.get(&letter)
        {
            return Some(Places::Many(cells));
        }
        let point = self.point(name).filter(fits_64_bits)?;
        self.grid.is_open(point).then_some(Places::One(point))
    }

    fn hint(&self, name: Name) -> Hint {
        let reason = match self.point(name).filter(fits_64_bits) {
            Some(point) if self.grid.contains(point) => "that cell is a wall".to_owned(),
            Some(_) => self.why_off_the_board(),
            None => self.how_cells_are_named(),
        };
        Hint::Reason(reason.into())
    }

    #[inline(always)]
    fn name(&self, point: Point) -> Name<'_> {
        Board::name(self, point)
    }

    fn order(point: Point) -> impl Ord + Send {
        row_order(point)
    }

    fn names_are_cells(&self) -> bool {
        true
    }

    fn has_form_of_name(&self, text: &str) -> bool {
        self.point(Name::Text(text)).is_some()
    }

    fn shape(&self) -> Option<Vec<usize>> {
        self.grid.size().map(|[width, height]| vec![height as usize, width as usize])
    }

    fn position_count(&self) -> Option<u64> {
        self.grid.size().map(|[width, height]| u64::from(width) * u64::from(height))
    }

    fn vertex_count(&self) -> Option<u64> {
        self.grid.open_count()
    }

    #[inline(always)]
    fn position(&self, [x, y]: Point) -> u32 {
        y as u32 * self.width() + x as u32
    }

    #[inline(always)]
    fn place_at(&self, position: u32) -> Point {
        [position % self.width(), position / self.width()].map(i128::from)
    }

    #[inline(always)]
    fn is_vertex(&self, point: Point) -> bool {
        self.grid.is_open(point)
    }

    fn is_directed(&self) -> bool {
        self.moves.is_one_way()
    }

    fn space<'s>(&'s self, scope: &'s Scope<Point>) -> impl Space<Point> {
        BoardSpace(self.searcher(scope))
    }

    fn search(&self, sources: &[Point], scope: &Scope<Point>) -> Result<Reached<Point>, Error> {
        // A tree that cannot fit is refused before the search spends any memory.
        if let (Some(cells), None) = (self.position_count(), scope.limits.max_depth) {
            scope.limits.afford(BYTES_PER_CELL_OF_A_TREE * cells)?;
        }
        match self.searcher(scope).search(sources)? {
            grid::Reached::Field(field) => Self::reached_of_field(field, scope),
            grid::Reached::Points(visits) => Ok(Self::reached_of_visits(visits)),
        }
    }

    fn distances(&self, sources: &[Point], scope: &Scope<Point>) -> Result<Vec<Depth>, Error> {
        Ok(self.searcher(scope).field(sources)?.into_distances())
    }

    fn levels(&self, sources: &[Point], scope: &Scope<Point>) -> Result<Vec<u64>, Error> {
        Ok(match self.searcher(scope).search(sources)? {
            grid::Reached::Field(field) => field.widths(),
            grid::Reached::Points(visits) => widths_of(&visits),
        })
    }

    fn path(
        &self,
        [from, to]: Ends<Point>,
        scope: &Scope<Point>,
    ) -> Result<Option<impl Iterator<Item = Point> + use<>>, Stop> {
        self.searcher(scope).path(from, to)
    }

    fn distance(&self, [from, to]: Ends<Point>, scope: &Scope<Point>) -> Result<Option<u64>, Stop> {
        self.searcher(scope).distance(from, to)
    }

    fn routes<'w>(
        &'w self,
        [from, to]: Ends<Point>,
        scope: &Scope<'w, Point>,
    ) -> Result<Option<Routes<'w, Point>>, Stop> {
        self.searcher(scope).routes(from, to)
    }

    /// One field answers for all targets, if their searches together would cover the board.
    fn distances_to(
        &self,
        source: &[Point],
        targets: &[&[Point]],
        scope: &Scope<Point>,
    ) -> Result<Vec<Option<u64>>, Error> {
        let further_area = || {
            targets.iter().skip(1).map(|target| area_between(source[0], target[0])).sum::<u128>()
        };
        if self.position_count().is_none_or(|cells| further_area() <= cells.into()) {
            return distance_to_each(self, source, targets, scope);
        }
        let field = self.searcher(scope).field(source)?;
        let nearest =
            |cells: &&[Point]| cells.iter().filter_map(|&cell| field.distance(cell)).min();
        Ok(targets.iter().map(|cells| nearest(cells).map(u64::from)).collect())
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Board({})", self.summary())
    }
}
