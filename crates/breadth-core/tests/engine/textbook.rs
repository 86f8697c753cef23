use breadth_core::states::{Colour, Event, SearchError, Textbook};
use breadth_core::{Direction, Limits, NONE};
use fastrand::Rng;

use crate::graph::Sample;
use crate::{naive, to_depth};

#[test]
fn the_textbook_search_agrees_with_the_naive_one() {
    for seed in 0..100 {
        let rows = Sample::random(&mut Rng::with_seed(seed), 300, 500, 1).rows(Direction::Out);
        let mut search = Textbook::new([0], |&vertex: &u32| rows[vertex as usize].clone());
        search.run(&Limits::default()).unwrap();
        for (vertex, distance) in (0..).zip(naive::distances(&rows, &[0], &[])) {
            assert_eq!(search.discovered().distance(&vertex).unwrap_or(NONE), distance);
            let path = search
                .discovered()
                .path(&vertex)
                .map(|path| path.into_iter().copied().collect::<Vec<_>>());
            naive::check_path(&rows, [0, vertex], distance, path.as_deref());
        }
    }
}

#[test]
fn the_last_level_stays_gray_at_a_depth_limit() {
    let mut search = Textbook::new([0], |n: &u32| [n + 1]);
    search.run(&to_depth(2)).unwrap();
    assert_eq!([1, 2, 3].map(|n| search.colour(&n)), [Colour::Black, Colour::Gray, Colour::White]);
}

#[test]
fn a_long_path_needs_no_deep_stack() {
    let mut search = Textbook::new([0], |&n: &u32| (n < 1_000_000).then_some(n + 1));
    search.run(&Limits::default()).unwrap();
    assert_eq!(search.discovered().path(&1_000_000).unwrap().len(), 1_000_001);
}

#[test]
fn levels_come_in_order_of_discovery() {
    let search = Textbook::new([1], |n: &u32| [2 * n + 1, 2 * n]);
    let levels: Vec<_> = search.into_levels(to_depth(2)).map(Result::unwrap).collect();
    assert_eq!(levels, [&[1][..], &[3, 2], &[7, 6, 5, 4]]);
}

#[test]
fn an_observer_sees_each_event_with_its_state() {
    use Event::{Dequeue, Discover, Finish, Skip};

    let mut events = Vec::new();
    let observer = |event, position| events.push((event, position));
    let mut search = Textbook::observed([0], |n: &u32| [(n + 1) % 3], observer);
    search.run(&Limits::default()).unwrap();
    assert_eq!(search.discovered().path(&2), Some(vec![&0, &1, &2]));
    let turns = [
        [(Dequeue, 0), (Discover, 1), (Finish, 0)],
        [(Dequeue, 1), (Discover, 2), (Finish, 1)],
        [(Dequeue, 2), (Skip, 0), (Finish, 2)],
    ];
    assert_eq!(events[0], (Discover, 0));
    assert_eq!(events[1..], turns.concat());
}

#[test]
fn a_state_whose_successors_fail_stays_gray() {
    let mut search = Textbook::new([0], |&n: &u32| if n == 2 { Err("two") } else { Ok([n + 1]) });
    assert_eq!(search.run(&Limits::default()), Err(SearchError::Failed("two")));
    assert_eq!([1, 2, 3].map(|n| search.colour(&n)), [Colour::Black, Colour::Gray, Colour::White]);
}
