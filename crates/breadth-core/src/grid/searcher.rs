//! Questions about a grid, and the choice of the kernel that answers them.
//!
//! The textbook search costs what it visits, and the grid kernel a little for every cell. A
//! question that may be local goes to the first, until that has spent what the second would.

use std::borrow::Cow;

use foldhash::{HashMap, HashSet};

use super::kernel::GridKernel;
use super::moves::{self, Move};
use super::strips::Strips;
use super::terrain::Terrain;
use super::{Field, Grid, Moves, Point, knight};
use crate::levels::{self, Advance, TwoEnds};
use crate::states::Textbook;
use crate::{Avoided, Depth, Direction, Limits, NONE, Routes, Space, Stop, Vectors};

/// A point in the textbook search costs as much as setting up this many cells in the grid kernel.
const CELLS_PER_POINT: u64 = 1024;
/// The default of [`Limits::max_states`] on an infinite grid, which takes about a gigabyte.
const MOST_POINTS: u64 = 10_000_000;

/// The points of a shortest path, both ends included.
pub type Route = Box<dyn Iterator<Item = Point> + Send>;

/// The result of [`Searcher::search`].
pub enum Reached<'g> {
    /// A distance for every cell.
    Field(Field<'g>),
    /// Only what was reached: each point with its distance and its parent, nearest first.
    Points(Vec<(Point, Depth, Option<Point>)>),
}

/// Searches one grid. A source or goal that is not open is ignored.
///
/// Coordinates must fit in 64 bits.
pub struct Searcher<'g, 'a> {
    grid: &'g Grid,
    piece: Moves,
    moves: Vec<Move>,
    obstacles: Avoided<Point>,
    limits: Limits<'a>,
    vectors: Vectors,
}

impl<'g, 'a> Searcher<'g, 'a> {
    /// A searcher that follows `moves` forwards, without limits.
    pub fn new(grid: &'g Grid, moves: Moves) -> Self {
        let (obstacles, limits, vectors) = Default::default();
        Self { grid, piece: moves, moves: moves.table(Direction::Out), obstacles, limits, vectors }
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
        self.terrain()
    }

    /// The distance of every cell within the depth limit.
    ///
    /// # Panics
    /// If the grid is infinite.
    pub fn field(&self, sources: &[Point]) -> Result<Field<'g>, Stop> {
        self.fill(sources, |kernel, limits| levels::exhaust(kernel, limits))
    }

    /// Everything that `sources` reach within the depth limit, in the form that costs less.
    pub fn search(&self, sources: &[Point]) -> Result<Reached<'g>, Stop> {
        if self.limits.max_depth.is_some() || self.grid.size.is_none() {
            let mut search = Textbook::new(self.terrain().open_among(sources), self.terrain());
            if let Some(outcome) = self.locally(|limits| search.run(limits)) {
                let owned = |(&point, distance, parent): (_, _, Option<&Point>)| {
                    (point, distance, parent.copied())
                };
                return outcome
                    .map(|()| Reached::Points(search.discovered().iter().map(owned).collect()));
            }
        }
        self.field(sources).map(Reached::Field)
    }

    /// The number of moves from the nearest of `sources` to the nearest of `goals`.
    pub fn distance(&self, sources: &[Point], goals: &[Point]) -> Result<Option<u64>, Stop> {
        Ok(self.connect(sources, goals)?.map(|(distance, _)| distance))
    }

    /// A shortest path from any of `sources` to any of `goals`, or `None` if there is no path.
    pub fn path(&self, sources: &[Point], goals: &[Point]) -> Result<Option<Route>, Stop> {
        Ok(self.connect(sources, goals)?.map(|(_, route)| route))
    }

    /// Every shortest path from any of `sources` to any of `goals`, or `None` if there is no path.
    pub fn routes(
        self,
        sources: &[Point],
        goals: &[Point],
    ) -> Result<Option<Routes<'a, Point>>, Stop>
    where
        'g: 'a,
    {
        let Some(distance) = self.distance(sources, goals)? else { return Ok(None) };
        let distance = Depth::try_from(distance).map_err(|_| Stop::MaxStates)?;
        let searcher = Self { limits: Limits { max_depth: Some(distance), ..self.limits }, ..self };
        let depth_of: Box<dyn Fn(Point) -> Depth> = match searcher.search(sources)? {
            Reached::Field(field) => Box::new(move |point| field.distance(point).unwrap_or(NONE)),
            Reached::Points(rows) => {
                let depths: HashMap<_, _> =
                    rows.into_iter().map(|(point, depth, _)| (point, depth)).collect();
                Box::new(move |point| depths.get(&point).copied().unwrap_or(NONE))
            }
        };
        let mut distinct = HashSet::default();
        let mut goals = goals.to_vec();
        goals.retain(|&goal| depth_of(goal) == distance && distinct.insert(goal));
        let limits = Limits { max_states: None, ..searcher.limits };
        let backwards = searcher.backwards();
        let before = move |point: &Point, depth, found: &mut Vec<Point>| {
            let mut terrain = Terrain { moves: &backwards, ..searcher.terrain() };
            terrain.successors(point, |other| {
                found.extend((depth_of(other) == depth).then_some(other))
            });
        };
        Ok(Some(Routes { goals, distance, before: Box::new(before), limits }))
    }

    fn connect(&self, sources: &[Point], goals: &[Point]) -> Result<Option<(u64, Route)>, Stop> {
        let (sources, goals) =
            (self.terrain().open_among(sources), self.terrain().open_among(goals));
        if let (&[from], &[to]) = (&sources[..], &goals[..]) {
            let too_far =
                |distance: u128| self.limits.max_depth.is_some_and(|most| distance > most.into());
            let span = from[0].abs_diff(to[0]).max(from[1].abs_diff(to[1]));
            if !self.piece.can_link(from, to) {
                return Ok(None);
            } else if too_far(span.div_ceil(moves::reach(&self.moves).into())) {
                return Err(Stop::MaxDepth);
            } else if self.grid.size.is_none()
                && self.piece == Moves::KNIGHT
                && self.obstacles.is_empty()
            {
                let distance = knight::distance(from, to);
                let route: Route = Box::new(knight::route(from, to));
                return if too_far(distance) {
                    Err(Stop::MaxDepth)
                } else {
                    Ok(Some((distance as u64, route)))
                };
            }
        }
        if sources.is_empty() || goals.is_empty() {
            return Ok(None);
        }
        let backwards = self.backwards();
        let mut forward = Textbook::new(sources.iter().copied(), self.terrain());
        let mut backward =
            Textbook::new(goals.iter().copied(), Terrain { moves: &backwards, ..self.terrain() });
        match self.locally(|limits| TwoEnds::new(&mut forward, &mut backward).path(limits)) {
            Some(path) => {
                Ok(path?.map(|path| (path.len() as u64 - 1, Box::new(path.into_iter()) as Route)))
            }
            None => self.connect_by_field(&sources, &goals),
        }
    }

    fn connect_by_field(
        &self,
        sources: &[Point],
        goals: &[Point],
    ) -> Result<Option<(u64, Route)>, Stop> {
        let goals: Vec<_> = goals.iter().map(|goal| goal.map(|part| part as u32)).collect();
        let (mut looked_at, mut stop) = (0, None);
        let field = self.fill(sources, |kernel, limits| {
            let arrived = levels::run(kernel, limits, |kernel, _| {
                // Many goals are looked at only as often as the search has paid for.
                (kernel.held() - looked_at >= goals.len() as u64)
                    .then(|| looked_at = kernel.held())?;
                goals.iter().any(|&goal| kernel.has_reached(goal)).then_some(())
            });
            stop = arrived.err();
            Ok(())
        })?;
        let nearest = goals
            .iter()
            .map(|&goal| field.index(goal))
            .map(|index| (field.distances[index as usize], index))
            .min();
        match nearest.filter(|&(distance, _)| distance != NONE) {
            Some((distance, index)) => Ok(Some((distance.into(), Box::new(field.path(index))))),
            None => stop.map_or(Ok(None), Err),
        }
    }

    /// Runs a textbook search. `None` means that the grid kernel should take over.
    fn locally<T>(
        &self,
        search: impl FnOnce(&Limits) -> Result<T, Stop>,
    ) -> Option<Result<T, Stop>> {
        let budget = self
            .grid
            .size
            .map(|[width, height]| u64::from(width) * u64::from(height) / CELLS_PER_POINT);
        let max_states = budget.or(self.limits.max_states).or(Some(MOST_POINTS));
        let outcome = search(&Limits { max_states, ..self.limits });
        (budget.is_none() || !matches!(outcome, Err(Stop::MaxStates))).then_some(outcome)
    }

    /// Has `run` drive the grid kernel.
    fn fill(
        &self,
        sources: &[Point],
        run: impl FnOnce(&mut GridKernel, &Limits) -> Result<(), Stop>,
    ) -> Result<Field<'g>, Stop> {
        let size = self.grid.size.expect("an infinite grid has no field");
        let distance_bytes = size_of::<Depth>() as u64 * u64::from(size[0]) * u64::from(size[1]);
        // One set of bits says which cells are open, and another which are reached.
        self.limits.afford(distance_bytes + 2 * Strips::bytes(size))?;
        let cell =
            |point: &Point| self.grid.contains(*point).then(|| point.map(|part| part as u32));
        let mut open =
            self.grid.open.as_ref().map_or_else(|| Cow::Owned(Strips::full(size)), Cow::Borrowed);
        self.obstacles.iter().filter_map(cell).for_each(|cell| open.to_mut().remove(cell));
        let sources = sources.iter().filter_map(cell).collect();
        let mut kernel = GridKernel::new(size, open, &self.moves, sources, self.vectors.level());
        run(&mut kernel, &Limits { max_states: None, ..self.limits })?;
        let (open, distances) = kernel.finish();
        Ok(Field { size, open, backwards: self.backwards(), distances })
    }

    fn terrain(&self) -> Terrain<'_> {
        Terrain { grid: self.grid, obstacles: &self.obstacles, moves: &self.moves }
    }

    fn backwards(&self) -> Vec<Move> {
        self.moves.iter().map(|one| one.reversed()).collect()
    }
}
