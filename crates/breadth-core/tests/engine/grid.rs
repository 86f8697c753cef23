use breadth_core::grid::{Grid, Moves, Point, Reached, Searcher};
use breadth_core::{Direction, Limits, NONE, Stop, Vectors};
use fastrand::Rng;

use crate::naive;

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
        let shares = [(); 3].map(|()| [0.0, 0.1, 0.3, 0.42, 0.6][rng.usize(..5)]);
        Self {
            width,
            open: (0..width * height)
                .map(|at| rng.f64() >= shares[(at / width / 40) as usize % 3])
                .collect(),
        }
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
        let steps: Vec<_> = (-9..=9)
            .flat_map(|x| (-9..=9).map(move |y| [x, y]))
            .filter(|&step| rule(step, &|_, _| true))
            .collect();
        let mut rows = vec![Vec::new(); self.open.len()];
        for from in (0..self.open.len() as i32).filter(|&from| self.open[from as usize]) {
            let near = |dx, dy| open(from % self.width + dx, from / self.width + dy);
            for [dx, dy] in steps.iter().filter(|&&[dx, dy]| near(dx, dy) && rule([dx, dy], &near))
            {
                let to = from + dy * self.width + dx;
                rows[from as usize].extend((direction != Direction::In).then_some(to as u32));
                rows[to as usize].extend((direction != Direction::Out).then_some(from as u32));
            }
        }
        rows
    }

    fn check(mut self, rng: &mut Rng, (moves, rule): &(Moves, Rule)) {
        let grid = Grid::from_cells(self.width as u32, &self.open);
        let mut any =
            |count| (0..count).map(|_| rng.u32(..self.open.len() as u32)).collect::<Vec<_>>();
        let (avoid, mut sources, goals) = (any(2), any(3), any(3));
        avoid.iter().for_each(|&index| self.open[index as usize] = false);
        sources.truncate(rng.usize(1..=3));
        let points =
            |indices: &[u32]| indices.iter().map(|&index| self.point(index)).collect::<Vec<_>>();
        let direction = [Direction::Out, Direction::In, Direction::Both][rng.usize(..3)];
        let vectors = [Vectors::Baseline, Vectors::Avx2, Vectors::Widest][rng.usize(..3)];
        let searcher = Searcher::new(&grid, *moves)
            .direction(direction)
            .avoid(&points(&avoid))
            .vectors(vectors);

        let (starts, rows) = (points(&sources), self.rows(rule, direction));
        sources.retain(|&index| self.open[index as usize]);
        let expected = naive::distances(&rows, &sources, &[]);
        let field = searcher.field(&starts).unwrap();
        assert!(
            field.distances() == expected,
            "{moves:?} {direction:?} {vectors:?}, {} wide",
            self.width
        );
        assert_eq!(field.widths(), naive::widths(&expected));
        let parents: Vec<_> =
            (0..expected.len() as u32).map(|index| field.parent(index).unwrap_or(NONE)).collect();
        naive::check_parents(&rows, &expected, &parents);

        for goals in [&goals[..1], &goals[..]] {
            let nearest = goals.iter().map(|&goal| expected[goal as usize]).min().unwrap();
            let route = searcher.path(&starts, &points(goals)).unwrap();
            let path = route.map(|route| route.map(|point| self.index(point)).collect::<Vec<_>>());
            let ends = path.as_ref().map_or([0; 2], |path| [path[0], path[path.len() - 1]]);
            naive::check_path(&rows, ends, nearest, path.as_deref());
            assert!(path.is_none() || sources.contains(&ends[0]) && goals.contains(&ends[1]));
        }

        let most = rng.u32(..40) >> rng.u32(..4);
        let within: Vec<_> = expected
            .iter()
            .map(|&distance| if distance <= most { distance } else { NONE })
            .collect();
        let mut found = vec![NONE; within.len()];
        match searcher
            .limits(Limits { max_depth: Some(most), ..Limits::default() })
            .search(&starts)
            .unwrap()
        {
            Reached::Field(field) => found = field.into_distances(),
            Reached::Points(rows) => rows
                .into_iter()
                .for_each(|(point, distance, _)| found[self.index(point) as usize] = distance),
        }
        assert!(found == within, "{moves:?} to depth {most}");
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
fn a_block_that_stays_awake_for_long_keeps_its_depths() {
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
    let (plane, board) = (Grid::infinite(), Grid::board(101, 101));
    let field = Searcher::new(&board, Moves::KNIGHT).field(&[[50, 50]]).unwrap();
    let searcher = Searcher::new(&plane, Moves::KNIGHT);
    for (x, y) in (10..90).flat_map(|x| (10..90).map(move |y| (x, y))) {
        let (goal, distance) = ([x as i128, y as i128], field.distances()[y * 101 + x]);
        assert_eq!(searcher.distance(&[[50, 50]], &[goal]), Ok(Some(distance.into())));
        let route: Vec<_> = searcher.path(&[[50, 50]], &[goal]).unwrap().unwrap().collect();
        assert_eq!((route.len(), route.last()), (distance as usize + 1, Some(&goal)));
        assert!(
            route
                .windows(2)
                .all(|step| ((step[0][0] - step[1][0]) * (step[0][1] - step[1][1])).abs() == 2)
        );
    }
    let [least, most] = [i64::MIN, i64::MAX].map(i128::from);
    assert_eq!(searcher.distance(&[[least; 2]], &[[most; 2]]), Ok(Some(u64::MAX / 3 * 2)));
}

#[test]
fn questions_on_the_infinite_board_end() {
    let plane = Grid::infinite();
    let ask = |a, b, goal| {
        Searcher::new(&plane, Moves::leaper(a, b).unwrap()).distance(&[[0, 0]], &[goal])
    };
    assert_eq!(
        [ask(1, 3, [1, 0]), ask(2, 4, [1, 2]), ask(3, 3, [3, 0]), ask(1, 3, [1, 1])],
        [None, None, None, Some(3)].map(Ok)
    );
    let walled_in = Searcher::new(&plane, Moves::FOUR).avoid(&[[8, 0], [10, 0], [9, 1], [9, -1]]);
    assert_eq!(walled_in.distance(&[[0, 0]], &[[9, 0]]), Ok(None));
    let bounded = Searcher::new(&plane, Moves::KING)
        .limits(Limits { max_states: Some(1000), ..Limits::default() });
    assert_eq!(bounded.distance(&[[0, 0]], &[[1 << 40, 0]]), Err(Stop::MaxStates));
}
