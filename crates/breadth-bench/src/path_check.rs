//! What makes a path right, in a graph, a grid or a state space.

use anyhow::{Context, Result, ensure};

/// Checks that `path` leads from `from` to `to` in `distance` steps, which all pass `is_step`.
pub fn check_path<S: PartialEq>(
    path: &[S],
    [from, to]: [S; 2],
    distance: usize,
    is_step: impl Fn(&S, &S) -> bool,
) -> Result<()> {
    let steps = path.len().checked_sub(1).context("there is no path")?;
    ensure!(path[0] == from && path[steps] == to, "the path has the wrong ends");
    ensure!(steps == distance, "the path has {steps} steps, and the shortest has {distance}");
    ensure!(path.array_windows().all(|[a, b]| is_step(a, b)), "the path leaves the edges");
    Ok(())
}
