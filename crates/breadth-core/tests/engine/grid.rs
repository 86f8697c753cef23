use std::assert_matches;

use breadth_core::grid::{Grid, Moves, Point, Reached, Searcher, Visit};
use breadth_core::{Direction, Limits, NONE, Space, Stop, Vectors};
use fastrand::Rng;

use crate::{DIRECTIONS, VECTORS, naive, progress_of, routes, to_depth};

/// No piece in these tests leaps further.
const REACH: i32 = 9;

/// A piece as its rules read: whether it may go by `[x, y]`, given which cells near it are open.
type Rule = Box<dyn Fn([i32; 2], &dyn Fn(i32, i32) -> bool) -> bool>;

fn leaper(a: i32, b: i32) -> (Moves, Rule) {
    let rule = move |[x, y]: [i32; 2], _: &dyn Fn(_, _) -> _| {
        [x.abs(), y.abs()] == [a, b] || [y.abs(), x.abs()] == [a, b]
    };
    (Moves::leaper(a as u32, b as u32).unwrap(), Box::new(rule))
}

fn pieces() -> Vec<(Moves, Rule)> {
    let touches = |x: i32, y: i32| x.abs().max(y.abs()) == 1;
    let leg = |x: i32, y: i32| if x.abs() == 2 { (x.signum(), 0) } else { (0, y.signum()) };
    let mut pieces: Vec<(Moves, Rule)> = vec![
        (Moves::KING, Box::new(move |[x, y], _| touches(x, y))),
        (Moves::EIGHT, Box::new(move |[x, y], open| touches(x, y) && open(x, 0) && open(0, y))),
        (
            Moves::HORSE,
            Box::new(move |[x, y], open| (x * y).abs() == 2 && open(leg(x, y).0, leg(x, y).1)),
        ),
    ];
    pieces.extend(
        [(0, 1), (1, 2), (1, 3), (1, 1), (0, 2), (3, 4), (1, 8), (2, 9)].map(|(a, b)| leaper(a, b)),
    );
    pieces
}

struct Board {
    width: i32,
    open: Vec<bool>,
}

impl Board {
    /// Bands of rows differ in their share of walls, so a search changes between its two steps.
    fn random(rng: &mut Rng, width: i32, height: i32) -> Self {
        const WALL_SHARES: [f64; 5] = [0.0, 0.1, 0.3, 0.42, 0.6];
        const ROWS_PER_BAND: i32 = 40;
        let shares = Vec::from_fn(3, |_| WALL_SHARES[rng.usize(..WALL_SHARES.len())]);
        let share_at = |at: i32| shares[(at / width / ROWS_PER_BAND) as usize % shares.len()];
        let open = (0..width * height).map(|at| rng.f64() >= share_at(at)).collect();
        Self { width, open }
    }

    fn point(&self, index: u32) -> Point {
        [index as i32 % self.width, index as i32 / self.width].map(i128::from)
    }

    fn index(&self, [x, y]: Point) -> u32 {
        (y * i128::from(self.width) + x) as u32
    }

    fn rows(&self, rule: &Rule, direction: Direction) -> Vec<Vec<u32>> {
        let open = |x, y| {
            (0..self.width).contains(&x)
                && self.open.get((y * self.width + x) as usize) == Some(&true)
        };
        let steps: Vec<_> = (-REACH..=REACH)
            .flat_map(|x| (-REACH..=REACH).map(move |y| [x, y]))
            .filter(|&step| rule(step, &|_, _| true))
            .collect();
        let mut rows = vec![Vec::new(); self.open.len()];
        for from in (0..self.open.len() as i32).filter(|&from| self.open[from as usize]) {
            let near = |dx, dy| open(from % self.width + dx, from / self.width + dy);
            for [dx, dy] in steps.iter().filter(|&&[dx, dy]| near(dx, dy) && rule([dx, dy], &near))
            {
                let to = from + dy * self.width + dx;
                if direction != Direction::In {
                    rows[from as usize].push(to as u32);
                }
                if direction != Direction::Out {
                    rows[to as usize].push(from as u32);
                }
            }
        }
        rows
    }

    /// Winding corridors with rooms cut into them, where a search changes its step again and again.
    fn rooms(rng: &mut Rng, side: i32) -> Self {
        let in_corridor = |x: i32, y: i32| y % 2 == 0 || x == y / 2 % 2 * (side - 1);
        let mut open: Vec<_> =
            (0..side * side).map(|at| in_corridor(at % side, at / side)).collect();
        for _ in 0..6 {
            let room = rng.i32(8..30);
            let left = rng.i32(0..side - room);
            let top = rng.i32(0..side - room);
            for y in top..top + room {
                open[(y * side + left) as usize..][..room as usize].fill(true);
            }
        }
        Self { width: side, open }
    }

    fn height(&self) -> i32 {
        self.open.len() as i32 / self.width
    }

    fn points(&self, indices: &[u32]) -> Vec<Point> {
        indices.iter().map(|&index| self.point(index)).collect()
    }

    fn any_cells(&self, rng: &mut Rng, count: usize) -> Vec<u32> {
        Vec::from_fn(count, |_| rng.u32(..self.open.len() as u32))
    }

    fn grid(&self) -> Grid {
        if self.open.contains(&false) {
            Grid::from_cells(self.width as u32, &self.open)
        } else {
            Grid::board(self.width as u32, self.height() as u32)
        }
    }

    /// The obstacles that make this board of the infinite one: its walls, and a fence round it.
    fn as_obstacles(&self) -> Vec<Point> {
        let grid = self.grid();
        let around = |length: i32| i128::from(-REACH)..i128::from(length + REACH);
        let points = around(self.width).flat_map(|x| around(self.height()).map(move |y| [x, y]));
        points.filter(|&point| !grid.is_open(point)).collect()
    }

    /// Puts random questions to the grid kernel.
    fn check(mut self, rng: &mut Rng, piece: &(Moves, Rule)) {
        let grid = self.grid();
        let count = rng.usize(..3);
        let avoid = self.any_cells(rng, count);
        for &index in &avoid {
            self.open[index as usize] = false;
        }
        let mut obstacles = self.points(&avoid);
        obstacles.push([-1, 0]);
        let case = Case::random(rng, &self, piece, &grid, obstacles);
        case.check_field();
        case.check_questions(rng);
    }

    /// Puts random questions to the textbook kernel, which alone searches the infinite board.
    fn check_on_the_plane(self, rng: &mut Rng, piece: &(Moves, Rule)) {
        Case::random(rng, &self, piece, &Grid::infinite(), self.as_obstacles())
            .check_questions(rng);
    }
}

/// A search of a board, and what the naive one finds.
struct Case<'a> {
    board: &'a Board,
    grid: &'a Grid,
    moves: Moves,
    direction: Direction,
    vectors: Vectors,
    obstacles: Vec<Point>,
    sources: Vec<Point>,
    rows: Vec<Vec<u32>>,
    expected: Vec<u32>,
}

impl<'a> Case<'a> {
    fn random(
        rng: &mut Rng,
        board: &'a Board,
        (moves, rule): &(Moves, Rule),
        grid: &'a Grid,
        obstacles: Vec<Point>,
    ) -> Self {
        let direction = rng.choice(DIRECTIONS).unwrap();
        let vectors = rng.choice(VECTORS).unwrap();
        let count = rng.usize(1..=3);
        let mut cells = board.any_cells(rng, count);
        // Walls, and points just off the board, are ignored.
        let mut sources = board.points(&cells);
        sources.extend([[-1, 0], [board.width.into(), 0], [0, board.height().into()]]);
        cells.retain(|&index| board.open[index as usize]);
        let rows = board.rows(rule, direction);
        let expected = naive::distances(&rows, &cells, &[]);
        println!("{moves} {direction:?} {vectors:?}, {} x {}", board.width, board.height());
        Self { board, grid, moves: *moves, direction, vectors, obstacles, sources, rows, expected }
    }

    fn searcher<'l>(&self, limits: Limits<'l>) -> Searcher<'a, 'l> {
        Searcher::new(self.grid, self.moves)
            .direction(self.direction)
            .avoid(&self.obstacles)
            .vectors(self.vectors)
            .limits(limits)
    }

    fn check_field(&self) {
        let reports = progress_of(|limits| {
            // The limit on states does not apply to a finite grid.
            let searcher = self.searcher(Limits { max_states: Some(1), ..limits });
            let field = searcher.field(&self.sources).unwrap();
            assert!(field.distances() == self.expected);
            assert_eq!(field.widths(), naive::widths(&self.expected));
            let parents =
                Vec::from_fn(self.rows.len(), |index| field.parent(index as u32).unwrap_or(NONE));
            naive::check_parents(&self.rows, &self.expected, &parents);
            for (index, &distance) in (0..).zip(&self.expected) {
                assert_eq!(field.distance(self.board.point(index)).unwrap_or(NONE), distance);
            }
            assert_eq!(field.distance([self.board.width.into(), 0]), None);
            assert_eq!(field.distance([0, self.board.height().into()]), None);
        });
        naive::check_progress(&self.expected, &reports);
    }

    fn check_questions(&self, rng: &mut Rng) {
        let goals = self.board.any_cells(rng, 3);
        self.check_goals(&goals[..1]);
        self.check_goals(&goals);
        self.check_within(rng.u32(..40) >> rng.u32(..4));
    }

    fn check_goals(&self, goals: &[u32]) {
        let points = self.board.points(goals);
        let nearest = goals.iter().map(|&goal| self.expected[goal as usize]).min().unwrap();
        let route = self.searcher(Limits::default()).path(&self.sources, &points).unwrap();
        let path: Option<Vec<_>> =
            route.map(|route| route.map(|point| self.board.index(point)).collect());
        let ends = path.as_ref().map_or([0; 2], |path| [path[0], path[path.len() - 1]]);
        naive::check_path(&self.rows, ends, nearest, path.as_deref());
        let all = self.searcher(Limits::default()).routes(&self.sources, &points).unwrap();
        routes::check(all, |point| self.board.index(point), &self.rows, &self.expected, goals);
        if nearest == NONE {
            return;
        }
        assert!(self.expected[ends[0] as usize] == 0 && goals.contains(&ends[1]));
        let within = |depth| self.searcher(to_depth(depth)).distance(&self.sources, &points);
        assert_eq!(within(nearest), Ok(Some(nearest.into())));
        if nearest > 0 {
            assert_eq!(within(nearest - 1), Err(Stop::MaxDepth));
        }
    }

    fn check_within(&self, most: u32) {
        let within = |&distance: &u32| if distance <= most { distance } else { NONE };
        let expected: Vec<_> = self.expected.iter().map(within).collect();
        match self.searcher(to_depth(most)).search(&self.sources).unwrap() {
            Reached::Field(field) => assert!(field.into_distances() == expected, "to depth {most}"),
            Reached::Points(visits) => {
                let mut distances = vec![NONE; expected.len()];
                let mut parents = distances.clone();
                for Visit { point, distance, parent } in visits {
                    let index = self.board.index(point) as usize;
                    distances[index] = distance;
                    parents[index] = parent.map_or(NONE, |parent| self.board.index(parent));
                }
                assert!(distances == expected, "to depth {most}");
                naive::check_parents(&self.rows, &expected, &parents);
            }
        }
    }
}

#[test]
fn every_piece_agrees_with_the_naive_search() {
    let sizes = [
        (1, 1),
        (1, 70),
        (70, 1),
        (3, 3),
        (8, 8),
        (47, 49),
        (48, 96),
        (97, 50),
        (13, 300),
        (401, 9),
        (211, 157),
    ];
    for (seed, piece) in (0..).zip(pieces()) {
        let rng = &mut Rng::with_seed(seed);
        for (width, height) in sizes.repeat(5) {
            Board::random(rng, width, height).check(rng, &piece);
        }
    }
}

#[test]
fn every_piece_agrees_with_the_naive_search_on_the_infinite_board() {
    for (seed, piece) in (0..).zip(pieces()) {
        let rng = &mut Rng::with_seed(seed);
        for (width, height) in [(3, 3), (8, 8), (20, 25)].repeat(8) {
            Board::random(rng, width, height).check_on_the_plane(rng, &piece);
        }
    }
}

#[test]
fn depths_carry_over_between_rooms_and_corridors() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..60 {
        let board = Board::rooms(rng, 96);
        Case::random(rng, &board, &leaper(0, 1), &board.grid(), Vec::new()).check_field();
    }
}

#[test]
fn a_goal_that_is_given_twice_has_its_paths_once() {
    let grid = Grid::board(2, 2);
    let routes =
        Searcher::new(&grid, Moves::FOUR).routes(&[[0, 0]], &[[1, 1]; 2]).unwrap().unwrap();
    assert_eq!(routes.count(), Ok(2u32.into()));
    assert_eq!(routes.paths().unwrap().count(), 2);
}

#[test]
fn a_grid_gives_back_its_cells() {
    let rng = &mut Rng::with_seed(1);
    let random = Board { width: 130, open: Vec::from_fn(130 * 9, |_| rng.bool()) };
    let empty = Board { width: 130, open: vec![true; 130 * 9] };
    for board in [random, empty] {
        let grid = board.grid();
        assert_eq!(grid.size(), Some([130, 9]));
        assert_eq!(grid.open_count(), Some(board.open.iter().filter(|&&open| open).count() as u64));
        for (y, row) in (0..).zip(board.open.chunks(130)) {
            let left = rng.usize(..130);
            let mut cells = vec![false; 130 - left];
            grid.open_cells([left as i128, y], &mut cells);
            assert_eq!(cells, row[left..]);
        }
        let corners = [[0, 0], [129, 8], [130, 8], [129, 9]];
        assert_eq!(corners.map(|point| grid.contains(point)), [true, true, false, false]);
    }
}

#[test]
#[should_panic(expected = "a grid of 65536 x 65536")]
fn a_grid_with_too_many_cells_is_refused() {
    Grid::board(1 << 16, 1 << 16);
}

#[test]
fn moves_are_read_as_they_are_written() {
    for (moves, _) in pieces() {
        assert_eq!(moves.to_string().parse(), Ok(moves));
    }
    assert_eq!([" Knight ", "2, 1"].map(str::parse), [Ok(Moves::KNIGHT); 2]);
    assert!(["0,0", "1", "1,2147483648"].iter().all(|text| text.parse::<Moves>().is_err()));
}

#[test]
fn successors_come_once_each_and_clockwise() {
    let plane = Grid::infinite();
    let mut next = Vec::new();
    Searcher::new(&plane, Moves::FOUR).space().successors(&[0, 0], |point| next.push(point));
    assert_eq!(next, [[0, -1], [1, 0], [0, 1], [-1, 0]]);
}

#[test]
fn a_block_that_stays_active_for_long_keeps_its_depths() {
    // Many winding corridors side by side, all entered at once from the top row.
    let is_open =
        |x: i32, y: i32| y == 0 || x % 12 < 11 && (y % 2 == 0 || x % 12 == (y / 2 % 2) * 10);
    let board =
        || Board { width: 96, open: (0..96 * 200).map(|at| is_open(at % 96, at / 96)).collect() };
    let expected = naive::distances(&board().rows(&leaper(0, 1).1, Direction::Out), &[48], &[]);
    let grid = Grid::from_cells(96, &board().open);
    assert!(Searcher::new(&grid, Moves::FOUR).field(&[[48, 0]]).unwrap().distances() == expected);
}

#[test]
fn the_knights_closed_form_agrees_with_the_search() {
    let plane = Grid::infinite();
    let board = Grid::board(101, 101);
    let field = Searcher::new(&board, Moves::KNIGHT).field(&[[50, 50]]).unwrap();
    let searcher = Searcher::new(&plane, Moves::KNIGHT);
    for (x, y) in (10..90).flat_map(|x| (10..90).map(move |y| (x, y))) {
        let goal = [x as i128, y as i128];
        let distance = field.distances()[y * 101 + x];
        assert_eq!(searcher.distance(&[[50, 50]], &[goal]), Ok(Some(distance.into())));
        let route: Vec<_> = searcher.path(&[[50, 50]], &[goal]).unwrap().unwrap().collect();
        assert_eq!((route.len(), route.last()), (distance as usize + 1, Some(&goal)));
        assert!(
            route
                .windows(2)
                .all(|step| ((step[0][0] - step[1][0]) * (step[0][1] - step[1][1])).abs() == 2)
        );
    }
    let within = |depth| {
        Searcher::new(&plane, Moves::KNIGHT).limits(to_depth(depth)).distance(&[[0, 0]], &[[2, 2]])
    };
    assert_eq!([within(3), within(4)], [Err(Stop::MaxDepth), Ok(Some(4))]);
    let [least, most] = [i64::MIN, i64::MAX].map(i128::from);
    assert_eq!(searcher.distance(&[[least; 2]], &[[most; 2]]), Ok(Some(u64::MAX / 3 * 2)));
}

#[test]
fn the_knights_closed_form_is_not_used_on_a_finite_board() {
    let from_corner = |side| {
        Searcher::new(&Grid::board(side, side), Moves::KNIGHT).distance(&[[0, 0]], &[[1, 1]])
    };
    assert_eq!([from_corner(3), from_corner(8)], [Ok(None), Ok(Some(4))]);
}

#[test]
fn questions_on_the_infinite_board_end() {
    let plane = Grid::infinite();
    // Without a rule for what a leaper cannot reach, only the limit would end these searches.
    let limits = Limits { max_states: Some(1000), ..Limits::default() };
    let ask = |a, b, goal| {
        Searcher::new(&plane, Moves::leaper(a, b).unwrap())
            .limits(limits)
            .distance(&[[0, 0]], &[goal])
    };
    for (a, b, goal) in [
        (1, 3, [1, 0]),
        (1, 3, [-1, 0]),
        (2, 4, [1, 2]),
        (2, 4, [2, 1]),
        (2, 2, [2, 0]),
        (3, 3, [3, 0]),
    ] {
        assert_eq!(ask(a, b, goal), Ok(None), "{a},{b} to {goal:?}");
    }
    assert_eq!(ask(1, 3, [1, 1]), Ok(Some(3)));
    let walled_in = Searcher::new(&plane, Moves::FOUR).avoid(&[[8, 0], [10, 0], [9, 1], [9, -1]]);
    assert_eq!(walled_in.distance(&[[0, 0]], &[[9, 0]]), Ok(None));
    let bounded = Searcher::new(&plane, Moves::KING).limits(limits);
    assert_eq!(bounded.distance(&[[0, 0]], &[[1 << 40, 0]]), Err(Stop::MaxStates));
    // 31 x 31 points are within the limit, and 33 x 33 are not.
    let around = |depth| {
        let limits = Limits { max_depth: Some(depth), ..limits };
        Searcher::new(&plane, Moves::KING).limits(limits).search(&[[0, 0]]).map(drop)
    };
    assert_eq!([around(15), around(16)], [Ok(()), Err(Stop::MaxStates)]);
}

#[test]
fn a_field_that_exceeds_the_memory_budget_is_refused() {
    const SIDE: u32 = 300;
    const DISTANCE_BYTES: u64 = (SIDE * SIDE) as u64 * size_of::<u32>() as u64;
    let board = Grid::board(SIDE, SIDE);
    let too_small = |bytes| bytes < DISTANCE_BYTES;
    let searcher = Searcher::new(&board, Moves::FOUR)
        .limits(Limits { memory: Some(&too_small), ..Limits::default() });
    assert_matches!(searcher.field(&[[0, 0]]), Err(Stop::Memory(DISTANCE_BYTES..)));
    assert_matches!(searcher.search(&[[0, 0]]), Err(Stop::Memory(_)));
    // A far goal needs a field, and a near one does not.
    assert_matches!(searcher.distance(&[[0, 0]], &[[299, 299]]), Err(Stop::Memory(_)));
    assert_eq!(searcher.distance(&[[0, 0]], &[[1, 1]]), Ok(Some(2)));

    let enough = |bytes| bytes < 2 * DISTANCE_BYTES;
    let searcher = searcher.limits(Limits { memory: Some(&enough), ..Limits::default() });
    assert_eq!(searcher.field(&[[0, 0]]).unwrap().distance([299, 299]), Some(598));
}
