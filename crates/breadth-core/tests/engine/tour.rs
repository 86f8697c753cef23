use breadth_core::tour;
use fastrand::Rng;

/// The length of the shortest way from `at` to stop 0, by every stop in the bit set `left`.
fn shortest(distances: &[Vec<u64>], at: usize, left: u32) -> u64 {
    let via = |next: usize| distances[at][next] + shortest(distances, next, left & !(1 << next));
    let stops_left = (1..distances.len()).filter(|stop| left & (1 << stop) != 0);
    stops_left.map(via).min().unwrap_or(distances[at][0])
}

#[test]
fn a_tour_is_the_shortest_of_all_orders() {
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let stops = 1 + seed as usize % 8;
        let mut distance = |from, to| if from == to { 0 } else { rng.u64(1..50) };
        let distances = Vec::from_fn(stops, |from| Vec::from_fn(stops, |to| distance(from, to)));
        let mut order = tour::order(&distances);
        let length: u64 = (0..stops).map(|at| distances[order[at]][order[(at + 1) % stops]]).sum();
        assert_eq!(length, shortest(&distances, 0, u32::MAX));
        assert_eq!(order[0], 0);
        order.sort_unstable();
        assert!(order.into_iter().eq(0..stops));
    }
}

#[test]
fn the_longest_distance_does_not_overflow() {
    let distances = [vec![0, u64::MAX, 5], vec![5, 0, 1], vec![1, 5, 0]];
    assert_eq!(tour::order(&distances), [0, 2, 1]);
}

#[test]
#[should_panic(expected = "a tour of 21 stops")]
fn too_many_stops_are_refused() {
    tour::order(&vec![vec![1; 21]; 21]);
}
