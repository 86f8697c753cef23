//! Several processes on loopback, against `breadth search` on the same text.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use breadth::graph::Vertex;
use breadth::{Depth, NONE};

use crate::bench::Bench;
use crate::generate::Edges;
use crate::naive_graph::NaiveGraph;
use crate::process::{measure, output_of};
use crate::report::{self, Cost};

const RUNS: usize = 3;

pub fn run(bench: &Bench) -> Result<()> {
    report::heading("Across processes");
    let graph = Edges::kronecker(22 - bench.shrink);
    let file = bench.input("kronecker-22.txt", |out| graph.write_text(out))?;
    let source = graph.edges[0][0];
    let edges = graph.edges.len() as f64;
    let naive = NaiveGraph::undirected(&graph);
    let expected = naive.distances(source);
    drop(graph);

    let mut search = bench.breadth()?;
    search.arg("search").arg(&file).arg(source.to_string());
    let (table, alone) = measure(&search, None, RUNS)?;
    check_tables(&naive, &expected, &[table]).context("`breadth search` is wrong")?;

    let parts = bench.path("parts");
    for count in [1, 2, 4] {
        let mut command = bench.breadth()?;
        command.args(["cluster", "search"]).arg(&file).arg(source.to_string());
        command.args(["--local", &count.to_string(), "-o"]).arg(&parts);
        _ = fs::remove_dir_all(&parts);
        let said = String::from_utf8(output_of(&mut command)?.stderr)?;
        let bytes: f64 = said.split_whitespace().last().context("no report")?.parse()?;
        let mut best = Cost::from(f64::INFINITY);
        for _ in 0..RUNS {
            fs::remove_dir_all(&parts)?;
            // The peak that the system reports is that of the largest process.
            let (_, cost) = measure(&command, None, 1)?;
            check_tables(&naive, &expected, &read_parts(&parts, count)?)
                .with_context(|| format!("`--local {count}` is wrong"))?;
            if cost.seconds < best.seconds {
                best = cost;
            }
        }
        let work = format!(
            "Kronecker 22, `--local {count}`, {:.1} bytes exchanged an edge",
            bytes / edges
        );
        report::compare(&work, best, "`breadth search`", alone);
    }
    Ok(())
}

fn read_parts(folder: &Path, count: usize) -> Result<Vec<String>> {
    ensure!(folder.join("_SUCCESS").exists(), "the job left no _SUCCESS");
    (0..count)
        .map(|rank| Ok(fs::read_to_string(folder.join(format!("part-{rank}.tsv")))?))
        .collect()
}

/// Checks that `tables` together have one row for each vertex reached, with its distance and a parent.
fn check_tables(naive: &NaiveGraph, expected: &[Depth], tables: &[String]) -> Result<()> {
    let mut distances = vec![NONE; expected.len()];
    let mut parents = vec![NONE; expected.len()];
    for row in tables.iter().flat_map(|table| table.lines().skip(1)) {
        let [vertex, distance, parent] = row.split('\t').collect::<Vec<_>>()[..] else {
            bail!("this is no row of a search: {row}")
        };
        let vertex: usize = vertex.parse()?;
        ensure!(distances.get(vertex) == Some(&NONE), "vertex {vertex} is unknown or listed twice");
        distances[vertex] = distance.parse()?;
        if !parent.is_empty() {
            parents[vertex] = parent.parse::<Vertex>()?;
        }
    }
    ensure!(distances == expected, "the distances are wrong");
    naive.check_parents(expected, &parents)
}
