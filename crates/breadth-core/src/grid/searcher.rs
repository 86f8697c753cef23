//! Questions about a grid, and the choice of the kernel that answers them.
//!
//! The textbook search costs what it visits, and the grid kernel a little for every cell. A
//! question that may be local goes to the first, until that has spent what the second would.

use std::borrow::Cow;
use std::fmt;

use foldhash::{HashMap, HashSet};

use super::board::Grid;
use super::coordinates::{Cell, Point, cell_count, to_cell};
use super::field::Field;
use super::kernel::GridKernel;
use super::knight;
use super::move_table::{self, Move};
use super::moves::Moves;
use super::reached::{Reached, Visit};
use super::space::GridSpace;
use super::tiled_bits::TiledBits;
use crate::levels::{self, Advance, TwoEnds};
use crate::states::Textbook;
use crate::{Avoided, Depth, Direction, Limits, NONE, Routes, Space, Stop, Vectors};

/// A point in the textbook search costs as much as setting up this many cells in the grid kernel.
const CELLS_PER_POINT: u64 = 1024;
/// The default of [`Limits::max_states`] on an infinite grid, which takes about a gigabyte.
const MOST_POINTS: u64 = 10_000_000;

/// The points of a shortest path, both ends included.
pub type Route = Box<dyn Iterator<Item = Point> + Send>;

/// A shortest path, whose length is known before its points are worked out.
struct ShortestPath {
    distance: u64,
    route: Route,
}

/// Searches one grid. A source or goal that is not open is ignored.
///
/// Coordinates must fit in 64 bits.
///
/// ```
/// use breadth_core::grid::{Grid, Moves, Searcher};
///
/// let board = Grid::board(3, 2);
/// let searcher = Searcher::new(&board, Moves::KING).avoid(&[[1, 0]]);
/// let route = searcher.path(&[[0, 0]], &[[2, 0]])?.expect("there is a way round");
/// assert_eq!(route.collect::<Vec<_>>(), [[0, 0], [1, 1], [2, 0]]);
/// # Ok::<(), breadth_core::Stop>(())
/// ```
pub struct Searcher<'g, 'a> {
    grid: &'g Grid,
    piece: Moves,
    /// The piece's moves in the direction of the search.
    moves: Vec<Move>,
    obstacles: Avoided<Point>,
    limits: Limits<'a>,
    vectors: Vectors,
}

impl<'g, 'a> Searcher<'g, 'a> {
    /// A searcher that follows `moves` forwards, without limits.
    pub fn new(grid: &'g Grid, moves: Moves) -> Self {
        Self {
            grid,
            piece: moves,
            moves: moves.table(Direction::Out),
            obstacles: Avoided::default(),
            limits: Limits::default(),
            vectors: Vectors::default(),
        }
    }

    /// Sets which way to follow one-way moves.
    pub fn direction(self, direction: Direction) -> Self {
        Self { moves: self.piece.table(direction), ..self }
    }

    /// Places obstacles, which act as walls.
    pub fn avoid(self, points: impl Into<Avoided<Point>>) -> Self {
        Self { obstacles: points.into(), ..self }
    }

    /// Sets the limits of each search. [`Limits::max_states`] applies only to an infinite grid,
    /// and is ten million unless given.
    pub fn limits(self, limits: Limits<'a>) -> Self {
        Self { limits, ..self }
    }

    /// Sets the widest vector instructions to use.
    pub fn vectors(self, vectors: Vectors) -> Self {
        Self { vectors, ..self }
    }

    /// The grid as a space, whose successors come in the order of the moves.
    pub fn space(&self) -> impl Space<Point> + Copy + Sync {
        self.space_with(&self.moves)
    }

    /// The distance of every cell within the depth limit.
    ///
    /// # Panics
    /// If the grid is infinite.
    pub fn field(&self, sources: &[Point]) -> Result<Field<'g>, Stop> {
        let mut kernel = self.grid_kernel(sources)?;
        levels::exhaust(&mut kernel, &self.limits_without_max_states())?;
        Ok(kernel.into_field())
    }

    /// Everything that `sources` reach within the depth limit, in the form that costs less.
    pub fn search(&self, sources: &[Point]) -> Result<Reached<'g>, Stop> {
        let may_be_local = self.limits.max_depth.is_some() || self.is_infinite();
        if may_be_local {
            match self.visits_by_textbook(sources) {
                Err(Stop::MaxStates) if !self.is_infinite() => {}
                outcome => return outcome.map(Reached::Points),
            }
        }
        self.field(sources).map(Reached::Field)
    }

    /// The number of moves from the nearest of `sources` to the nearest of `goals`.
    pub fn distance(&self, sources: &[Point], goals: &[Point]) -> Result<Option<u64>, Stop> {
        Ok(self.shortest_path(sources, goals)?.map(|path| path.distance))
    }

    /// A shortest path from any of `sources` to any of `goals`, or `None` if there is no path.
    pub fn path(&self, sources: &[Point], goals: &[Point]) -> Result<Option<Route>, Stop> {
        Ok(self.shortest_path(sources, goals)?.map(|path| path.route))
    }

    /// Every shortest path from any of `sources` to any of `goals`, or `None` if there is no path.
    pub fn routes(
        mut self,
        sources: &[Point],
        goals: &[Point],
    ) -> Result<Option<Routes<'a, Point>>, Stop>
    where
        'g: 'a,
    {
        let Some(distance) = self.distance(sources, goals)? else { return Ok(None) };
        let distance = Depth::try_from(distance).map_err(|_| Stop::MaxStates)?;
        self.limits.max_depth = Some(distance);
        let depth_of = depth_lookup(self.search(sources)?);

        let mut distinct = HashSet::default();
        let mut goals = goals.to_vec();
        goals.retain(|&goal| depth_of(goal) == distance && distinct.insert(goal));

        let limits = self.limits_without_max_states();
        let backwards = move_table::reversed(&self.moves);
        let before = move |point: &Point, depth, found: &mut Vec<Point>| {
            self.space_with(&backwards).successors(point, |other| {
                if depth_of(other) == depth {
                    found.push(other);
                }
            });
        };
        Ok(Some(Routes { goals, distance, before: Box::new(before), limits }))
    }

    fn visits_by_textbook(&self, sources: &[Point]) -> Result<Vec<Visit>, Stop> {
        let space = self.space_with(&self.moves);
        let mut search = Textbook::new(space.open_among(sources), space);
        search.run(&self.textbook_limits())?;
        let to_visit = |(&point, distance, parent): (&Point, Depth, Option<&Point>)| Visit {
            point,
            distance,
            parent: parent.copied(),
        };
        Ok(search.discovered().iter().map(to_visit).collect())
    }

    /// Tries arithmetic, then the textbook search from both ends, then the grid kernel.
    fn shortest_path(
        &self,
        sources: &[Point],
        goals: &[Point],
    ) -> Result<Option<ShortestPath>, Stop> {
        let space = self.space_with(&self.moves);
        let sources = space.open_among(sources);
        let goals = space.open_among(goals);
        if sources.is_empty() || goals.is_empty() {
            return Ok(None);
        }
        if let (&[from], &[to]) = (&sources[..], &goals[..]) {
            if !self.piece.can_link(from, to) {
                return Ok(None);
            }
            let span = from[0].abs_diff(to[0]).max(from[1].abs_diff(to[1]));
            let fewest_moves = span.div_ceil(move_table::reach(&self.moves).into());
            self.check_depth(fewest_moves)?;
            if self.piece == Moves::KNIGHT && self.is_infinite() && self.obstacles.is_empty() {
                let distance = knight::distance(from, to);
                self.check_depth(distance)?;
                let route = Box::new(knight::route(from, to));
                return Ok(Some(ShortestPath { distance: distance as u64, route }));
            }
        }
        match self.path_by_textbook(&sources, &goals) {
            Err(Stop::MaxStates) if !self.is_infinite() => self.path_by_field(&sources, &goals),
            outcome => outcome,
        }
    }

    fn path_by_textbook(
        &self,
        sources: &[Point],
        goals: &[Point],
    ) -> Result<Option<ShortestPath>, Stop> {
        let backwards = move_table::reversed(&self.moves);
        let mut forward = Textbook::new(sources.iter().copied(), self.space_with(&self.moves));
        let mut backward = Textbook::new(goals.iter().copied(), self.space_with(&backwards));
        let points = TwoEnds::new(&mut forward, &mut backward).path(&self.textbook_limits())?;
        Ok(points.map(|points| ShortestPath {
            distance: points.len() as u64 - 1,
            route: Box::new(points.into_iter()),
        }))
    }

    fn path_by_field(
        &self,
        sources: &[Point],
        goals: &[Point],
    ) -> Result<Option<ShortestPath>, Stop> {
        let goals: Vec<Cell> = goals.iter().copied().map(to_cell).collect();
        let mut kernel = self.grid_kernel(sources)?;
        let mut held_at_last_look = 0;
        let outcome = levels::run(&mut kernel, &self.limits_without_max_states(), |kernel, _| {
            // Many goals are looked at only as often as the search has paid for.
            if kernel.held() - held_at_last_look < goals.len() as u64 {
                return None;
            }
            held_at_last_look = kernel.held();
            goals.iter().find(|&&goal| kernel.has_reached(goal))
        });
        // A goal may have been reached since the last look, even if a limit then ended the search.
        let field = kernel.into_field();
        let Some((distance, index)) = field.nearest(&goals) else {
            outcome?;
            return Ok(None);
        };
        Ok(Some(ShortestPath { distance: distance.into(), route: Box::new(field.path(index)) }))
    }

    /// The grid kernel, with `sources` as its level 0.
    fn grid_kernel(&self, sources: &[Point]) -> Result<GridKernel<'g, '_>, Stop> {
        let size = self.grid.size().expect("an infinite grid has no field");
        self.limits.afford(GridKernel::bytes(size))?;
        let mut open = match self.grid.open_bits() {
            Some(open) => Cow::Borrowed(open),
            None => Cow::Owned(TiledBits::full(size)),
        };
        for &obstacle in self.obstacles.iter() {
            if self.grid.contains(obstacle) {
                open.to_mut().remove(to_cell(obstacle));
            }
        }
        let on_grid = sources.iter().copied().filter(|&source| self.grid.contains(source));
        let sources = on_grid.map(to_cell).collect();
        let isa = self.vectors.isa();
        Ok(GridKernel::new(size, open, &self.moves, sources, isa))
    }

    /// On a finite grid, a textbook search that ends with [`Stop::MaxStates`] has spent its budget,
    /// and the grid kernel takes over.
    fn textbook_limits(&self) -> Limits<'a> {
        let max_states = match self.grid.size() {
            Some(size) => cell_count(size) / CELLS_PER_POINT,
            None => self.limits.max_states.unwrap_or(MOST_POINTS),
        };
        Limits { max_states: Some(max_states), ..self.limits }
    }

    fn limits_without_max_states(&self) -> Limits<'a> {
        Limits { max_states: None, ..self.limits }
    }

    fn check_depth(&self, distance: u128) -> Result<(), Stop> {
        match self.limits.max_depth {
            Some(most) if distance > most.into() => Err(Stop::MaxDepth),
            _ => Ok(()),
        }
    }

    fn is_infinite(&self) -> bool {
        self.grid.size().is_none()
    }

    fn space_with<'s>(&'s self, moves: &'s [Move]) -> GridSpace<'s> {
        GridSpace { grid: self.grid, obstacles: &self.obstacles, moves }
    }
}

impl fmt::Debug for Searcher<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Searcher")
            .field("grid", self.grid)
            .field("moves", &self.piece)
            .field("limits", &self.limits)
            .finish_non_exhaustive()
    }
}

/// A function from a point to its distance, or [`NONE`].
fn depth_lookup<'g>(reached: Reached<'g>) -> Box<dyn Fn(Point) -> Depth + 'g> {
    match reached {
        Reached::Field(field) => Box::new(move |point| field.distance(point).unwrap_or(NONE)),
        Reached::Points(visits) => {
            let depths: HashMap<Point, Depth> =
                visits.into_iter().map(|visit| (visit.point, visit.distance)).collect();
            Box::new(move |point| depths.get(&point).copied().unwrap_or(NONE))
        }
    }
}
