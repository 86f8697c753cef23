//! From a file to a printed path, as a whole process, against Python's fastest libraries.

use std::path::Path;

use anyhow::{Result, ensure};

use crate::bench::Bench;
use crate::generate::Edges;
use crate::process::measure;
use crate::report;

pub fn run(bench: &Bench) -> Result<()> {
    report::heading("From a file to a printed path");
    let work = "Kronecker 20, text";
    if bench.wants(work) {
        let graph = Edges::kronecker(20 - bench.shrink);
        let file = bench.input("kronecker.txt", |out| graph.write_text(out))?;
        race(
            bench,
            work,
            &file,
            ends(&graph).map(|end| end.to_string()),
            "Polars + SciPy",
            "numbers",
        )?;
    }
    let work = "5M named edges, CSV";
    if bench.wants(work) {
        let graph = Edges::skewed(1_000_000 >> bench.shrink, 5_000_000 >> bench.shrink);
        let name = |vertex: u32| format!("user_{:x}", vertex.wrapping_mul(0x9e37_79b1));
        let file = bench.input("named.csv", |out| {
            writeln!(out, "source,target")?;
            graph
                .edges
                .iter()
                .try_for_each(|&[from, to]| writeln!(out, "{},{}", name(from), name(to)))
        })?;
        race(bench, work, &file, ends(&graph).map(name), "Arrow + SciPy", "names")?;
    }
    Ok(())
}

/// Two vertices that have edges.
fn ends(graph: &Edges) -> [u32; 2] {
    [graph.edges[0][0], graph.edges[graph.edges.len() / 2][0]]
}

/// `reader` names the function of `peers/path.py` that loads the file.
fn race(
    bench: &Bench,
    work: &str,
    file: &Path,
    ends: [String; 2],
    peer: &str,
    reader: &str,
) -> Result<()> {
    let (ours, our_cost) = measure(bench.breadth()?.arg("path").arg(file).args(&ends), None, 5)?;
    let (theirs, their_cost) =
        measure(bench.python("path.py")?.arg(reader).arg(file).args(&ends), None, 3)?;
    ensure!(ours.lines().count() == theirs.lines().count(), "{work}: the paths differ in length");
    report::compare(work, our_cost, peer, their_cost);
    Ok(())
}
