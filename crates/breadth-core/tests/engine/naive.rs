//! The search that all others are compared with.

use std::collections::{BTreeSet, VecDeque};

use breadth_core::{BigUint, NONE, Progress};

/// The distance of each of `rows.len()` vertices from the nearest source.
pub fn distances(rows: &[Vec<u32>], sources: &[u32], avoid: &[u32]) -> Vec<u32> {
    let mut distances = vec![NONE; rows.len()];
    let mut queue: VecDeque<_> = sources.iter().map(|&source| (source, 0)).collect();
    while let Some((vertex, distance)) = queue.pop_front() {
        if distances[vertex as usize] == NONE && !avoid.contains(&vertex) {
            distances[vertex as usize] = distance;
            queue.extend(rows[vertex as usize].iter().map(|&next| (next, distance + 1)));
        }
    }
    distances
}

/// The number of vertices at each distance.
pub fn widths(distances: &[u32]) -> Vec<u64> {
    let mut widths = Vec::new();
    for &distance in distances.iter().filter(|&&distance| distance != NONE) {
        widths.resize(widths.len().max(distance as usize + 1), 0);
        widths[distance as usize] += 1;
    }
    widths
}

/// Checks that every vertex beyond the sources has a parent one step and one level before it.
pub fn check_parents(rows: &[Vec<u32>], distances: &[u32], parents: &[u32]) {
    let mut confirmed = vec![false; rows.len()];
    for (from, row) in (0..).zip(rows) {
        row.iter().for_each(|&to| confirmed[to as usize] |= parents[to as usize] == from);
    }
    for (vertex, (&distance, &parent)) in distances.iter().zip(parents).enumerate() {
        if distance == 0 || distance == NONE {
            assert_eq!(parent, NONE, "vertex {vertex}");
        } else {
            assert!(confirmed[vertex], "vertex {vertex} is not a step from its parent");
            assert_eq!(distances[parent as usize], distance - 1, "vertex {vertex}");
        }
    }
}

/// Checks that `path` is a walk between `ends` of `distance` steps, or absent if that is [`NONE`].
pub fn check_path(rows: &[Vec<u32>], ends: [u32; 2], distance: u32, path: Option<&[u32]>) {
    assert_eq!(path.map_or(NONE, |path| path.len() as u32 - 1), distance, "between {ends:?}");
    if let Some(path) = path {
        assert_eq!([path[0], path[path.len() - 1]], ends);
        assert!(path.windows(2).all(|step| rows[step[0] as usize].contains(&step[1])));
    }
}

/// The number of shortest paths to each vertex, given its distance.
pub fn path_counts(rows: &[Vec<u32>], distances: &[u32]) -> Vec<BigUint> {
    let mut counts: Vec<_> =
        distances.iter().map(|&distance| BigUint::from(distance == 0)).collect();
    let mut reached: Vec<_> = (0..rows.len()).filter(|&vertex| distances[vertex] != NONE).collect();
    reached.sort_by_key(|&vertex| distances[vertex]);
    for from in reached {
        let count = counts[from].clone();
        for &to in rows[from].iter().collect::<BTreeSet<_>>() {
            if distances[to as usize] == distances[from] + 1 {
                counts[to as usize] += &count;
            }
        }
    }
    counts
}

/// Checks that the reports of a full search count what lies within their depths, up to the last level.
pub fn check_progress(distances: &[u32], reports: &[Progress]) {
    let widths = widths(distances);
    let mut held = widths.first().copied().unwrap_or(0);
    for report in reports {
        held += report.width;
        assert_eq!(report.held, held, "{report:?}");
        assert_eq!(widths.iter().take(report.depth as usize + 1).sum::<u64>(), held, "{report:?}");
    }
    assert_eq!(held, widths.iter().sum());
}
