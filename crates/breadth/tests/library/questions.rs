//! What holds for the questions of every kind of world.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};

use breadth::{
    Control, Error, Name, Pairs, Progress, Query, ReadOptions, Remedy, Setting, Stop, Unit, World,
};

use crate::read;

/// Each is the path 0 - 1 - 2 - 3, in vertex order.
fn paths() -> [World; 3] {
    let options = ReadOptions::default();
    [
        read("x", "10 20\n20 30\n30 40\n", &options).unwrap(),
        read("x.maze", "S..E\n####", &options).unwrap(),
        World::open("board:4x1", &options).unwrap(),
    ]
}

type Question = fn(&World, [Name; 2], &Query) -> Result<(), Error>;

const QUESTIONS: [Question; 11] = [
    |world, [from, to], query| world.path(from, to, query).map(drop),
    |world, [from, to], query| world.distance(from, to, query).map(drop),
    |world, [from, to], query| world.routes(from, to, query).map(drop),
    |world, [from, _], query| world.search(&[from], query).map(drop),
    |world, [from, _], query| world.distances(&[from], query).map(drop),
    |world, [from, _], query| world.levels(&[from], query).map(drop),
    |world, [from, _], query| world.explain(from, None, query).map(drop),
    |world, ends, query| world.tour(&ends, query).map(drop),
    |world, ends, query| world.pairs(&Pairs::from_iter([ends]), query).map(drop),
    |world, _, query| world.matrix(None, None, query)?.fill(&mut [0; 16]),
    |world, _, query| world.census(query)?.stats(true, false).map(drop),
];

fn ends(world: &World) -> [Name<'_>; 2] {
    [0, 3].map(|position| world.vertex_at(position).unwrap())
}

#[test]
fn a_name_from_a_result_is_the_name_as_typed() {
    for world in paths() {
        let [from, to] = ends(&world);
        assert_eq!(world.distance(from, to, &Query::default()).unwrap(), Some(3));
        assert_eq!(
            world.distance(from.to_string(), to.text(), &Query::default()).unwrap(),
            Some(3)
        );
    }
}

#[test]
fn a_limit_on_states_that_would_be_ignored_is_refused() {
    for world in paths() {
        for (number, ask) in QUESTIONS.iter().enumerate() {
            let limited = |limit| {
                ask(&world, ends(&world), &Query { max_states: Some(limit), ..Query::default() })
            };
            assert_eq!(
                limited(3).unwrap_err().remedies(),
                [Remedy::LeaveOut(Setting::MaxStates)],
                "{number}"
            );
            limited(4).unwrap();
        }
    }
}

#[test]
fn a_lesson_on_the_infinite_board_keeps_to_its_limit_on_states() {
    let plane = World::open("board:infinite", &ReadOptions::default()).unwrap();
    let query = Query { max_depth: Some(5), max_states: Some(10), ..Query::default() };
    assert!(matches!(plane.explain("0,0", None, &query), Err(Error::Stopped(Stop::MaxStates))));
}

#[test]
fn every_question_can_be_cancelled() {
    for world in paths() {
        let world = world.with_control(Control {
            cancel: Some(AtomicBool::new(true).into()),
            ..Control::default()
        });
        for (number, ask) in QUESTIONS.iter().enumerate() {
            let outcome = ask(&world, ends(&world), &Query::default());
            assert!(
                matches!(outcome, Err(Error::Stopped(Stop::Cancelled))),
                "{number}: {outcome:?}"
            );
        }
    }
}

#[test]
fn a_job_of_many_searches_reports_its_steps_and_not_their_levels() {
    for world in paths() {
        let reports = Arc::new(Mutex::new(Vec::new()));
        let shared = reports.clone();
        let progress = move |progress: Progress| shared.lock().unwrap().push(progress);
        let world = world
            .with_control(Control { progress: Some(Arc::new(progress)), ..Control::default() });
        world.pairs(&Pairs::from_iter([ends(&world)]), &Query::default()).unwrap();
        assert_eq!(*reports.lock().unwrap(), [Progress::new(Unit::Steps, 1, Some(1))]);
    }
}

#[test]
fn a_path_too_long_for_memory_is_refused_before_it_is_walked() {
    let options =
        ReadOptions { moves: Some(breadth::grid::Moves::KNIGHT), ..ReadOptions::default() };
    let plane = World::open("board:infinite", &options).unwrap();
    let far = Pairs::from_iter([[Name::Cell([0, 0]), Name::Cell([1 << 50, 0])]]);
    assert!(matches!(plane.paths(&far, &Query::default()), Err(Error::Stopped(Stop::Memory(_)))));
}

#[test]
fn a_point_off_the_board_has_no_chess_name() {
    let world = World::open("board:8x8", &ReadOptions::default()).unwrap();
    assert_eq!(world.board().unwrap().name([0, -1]), Name::Cell([0, -1]));
}
