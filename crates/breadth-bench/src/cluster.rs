//! Several processes on loopback, against `breadth search` on the same text.

use std::fs;

use anyhow::{Context, Result};

use crate::bench::Bench;
use crate::generate::Edges;
use crate::process::{measure, output_of};
use crate::report;

pub fn run(bench: &Bench) -> Result<()> {
    report::heading("Across processes");
    let graph = Edges::kronecker(22 - bench.shrink);
    let file = bench.input("kronecker-22.txt", |out| graph.write_text(out))?;
    let (source, edges) = (graph.edges[0][0].to_string(), graph.edges.len() as f64);
    drop(graph);
    let alone = measure(bench.breadth()?.arg("search").arg(&file).arg(&source), None, 3)?.1;
    for count in [1, 2, 4] {
        let (mut command, parts) = (bench.breadth()?, bench.path("parts"));
        command
            .args(["cluster", "search"])
            .arg(&file)
            .args([&source, "--local", &count.to_string(), "-o"])
            .arg(&parts);
        _ = fs::remove_dir_all(&parts);
        let said = String::from_utf8(output_of(&mut command)?.stderr)?;
        let bytes: f64 = said.split_whitespace().last().context("no report")?.parse()?;
        // The peak that the system reports is that of the largest process.
        let run = |_| {
            fs::remove_dir_all(&parts).map_err(Into::into).and_then(|()| measure(&command, None, 1))
        };
        let costs = (0..3).map(run).collect::<Result<Vec<_>>>()?.into_iter().map(|(_, cost)| cost);
        let best = costs.min_by(|a, b| a.seconds.total_cmp(&b.seconds)).context("no run")?;
        let work = format!(
            "Kronecker 22, `--local {count}`, {:.1} bytes exchanged an edge",
            bytes / edges
        );
        report::compare(&work, best, "`breadth search`", alone);
    }
    Ok(())
}
