//! Runs `bfs` from the GAP benchmark suite, and reads what it prints.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use breadth::Direction;
use breadth::graph::{Graph, Vertex};

use crate::process::measure;
use crate::report::Cost;

/// GAP picks its own sources, the same in every run. Some fall outside the largest component.
const TRIALS: &str = "32";

pub struct Gap(PathBuf);

/// One of GAP's searches.
pub struct Trial {
    pub source: Vertex,
    /// The number of vertices at each distance.
    pub widths: Vec<u64>,
}

impl Gap {
    pub fn find() -> Option<Self> {
        std::env::var_os("GAP_BFS").map(|path| Self(path.into()))
    }

    fn command(&self, file: &Path, settings: &[String]) -> Command {
        let mut command = Command::new("env");
        command.args(settings).arg(&self.0).args(["-n", TRIALS, "-f"]).arg(file);
        command
    }

    /// The time that GAP takes to build a graph from edges in memory, and its process's memory.
    pub fn build(&self, edge_list: &Path) -> Result<Cost> {
        let (printed, cost) =
            measure(self.command(edge_list, &[]).args(["-s", "-n", "0"]), None, 1)?;
        Ok(Cost {
            seconds: *numbers_after("Build Time:", &printed)
                .first()
                .context("GAP gave no build time")?,
            ..cost
        })
    }

    /// What GAP finds. Logging slows it, so this run is not timed.
    pub fn trials(&self, saved: &Path) -> Result<Vec<Trial>> {
        let mut trials: Vec<Trial> = Vec::new();
        for line in measure(self.command(saved, &[]).arg("-l"), None, 1)?.0.lines() {
            match (&line.split_whitespace().collect::<Vec<_>>()[..], trials.last_mut()) {
                (["Source:", source], _) => {
                    trials.push(Trial { source: source.parse()?, widths: vec![1] })
                }
                (["td" | "bu", width, _], Some(trial)) if *width != "0" => {
                    trial.widths.push(width.parse()?)
                }
                _ => {}
            }
        }
        Ok(trials)
    }

    /// The mean time of the `chosen` trials, under the best of GAP's thread settings.
    pub fn search(&self, saved: &Path, chosen: &[usize]) -> Result<f64> {
        let all = format!("OMP_NUM_THREADS={}", rayon::current_num_threads());
        let pinned =
            vec![all.clone(), "OMP_PROC_BIND=true".to_owned(), "OMP_WAIT_POLICY=active".to_owned()];
        let mut best = f64::INFINITY;
        for settings in [vec![all], pinned, vec!["OMP_NUM_THREADS=1".to_owned()]] {
            let mut spent = 0.0;
            for _ in 0..10 {
                let (printed, cost) = measure(&self.command(saved, &settings), None, 1)?;
                let times = numbers_after("Trial Time:", &printed);
                best =
                    best.min(chosen.iter().map(|&at| times[at]).sum::<f64>() / chosen.len() as f64);
                spent += cost.seconds;
                if spent > 1.0 {
                    break;
                }
            }
        }
        Ok(best)
    }
}

fn numbers_after(label: &str, printed: &str) -> Vec<f64> {
    printed.lines().filter_map(|line| line.strip_prefix(label)?.trim().parse().ok()).collect()
}

/// Writes `graph` in GAP's serialized form, `.sg`, which it loads without parsing.
pub fn write_saved(graph: &Graph, out: &mut dyn Write) -> io::Result<()> {
    let rows = |direction| {
        (0..graph.vertex_count() as Vertex).map(move |vertex| graph.neighbours(vertex, direction))
    };
    out.write_all(&[graph.is_directed().into()])?;
    out.write_all(&rows(Direction::Out).map(|row| row.len() as u64).sum::<u64>().to_ne_bytes())?;
    out.write_all(&(graph.vertex_count() as u64).to_ne_bytes())?;
    for &direction in &[Direction::Out, Direction::In][..1 + usize::from(graph.is_directed())] {
        let mut offset = 0;
        for row in [&[][..]].into_iter().chain(rows(direction)) {
            offset += row.len() as u64;
            out.write_all(&offset.to_ne_bytes())?;
        }
        rows(direction).flatten().try_for_each(|target| out.write_all(&target.to_ne_bytes()))?;
    }
    Ok(())
}
