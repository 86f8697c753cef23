//! The suites that are measured from Python, by the scripts in `peers/`.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use anyhow::{Result, bail, ensure};
use breadth::graph::Graph;

use crate::bench::Bench;
use crate::generate::Edges;
use crate::report;
use crate::surveys::Contest;

pub fn run(bench: &Bench) -> Result<()> {
    report::heading("From Python");
    let mut script = bench.python_with_package("package.py")?;
    for (name, generate) in
        [("Kronecker 20", Edges::kronecker as fn(u32) -> Edges), ("road-like 1M", Edges::road)]
    {
        let edges = generate(20 - bench.shrink);
        script.arg(Contest::new(bench, name, Graph::undirected(edges.vertices, edges.edges))?.file);
    }
    rows_of(script.arg((4000 >> (bench.shrink / 2)).to_string()))
}

pub fn corners(bench: &Bench) -> Result<()> {
    report::heading("Odd shapes");
    let mut script = bench.python_with_package("corners.py")?;
    let folder = bench.path("corners");
    std::fs::create_dir_all(&folder)?;
    script
        .arg(bench.breadth()?.get_program())
        .arg(folder)
        .arg((10_000_000 >> bench.shrink).to_string());
    rows_of(script.args(&bench.only))
}

/// Reports the rows that `script` prints: the work, its seconds, the peer, and the peer's seconds.
fn rows_of(script: &mut Command) -> Result<()> {
    let mut running = script.stdout(Stdio::piped()).spawn()?;
    for line in running.stdout.take().into_iter().flat_map(|out| BufReader::new(out).lines()) {
        let line = line?;
        let [work, ours, peer, theirs] = line.split('\t').collect::<Vec<_>>()[..] else {
            bail!("the script printed {line}")
        };
        report::compare(work, ours.parse::<f64>()?, peer, theirs.parse::<f64>()?);
    }
    ensure!(running.wait()?.success(), "{script:?} failed");
    Ok(())
}
