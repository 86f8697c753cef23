//! From a file to a printed path, as a whole process, against Python's fastest libraries.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Result, ensure};

use crate::bench::Bench;
use crate::generate::Edges;
use crate::process::{measure, output_of};
use crate::report::{self, Cost};

type Writer = fn(&Edges, &mut dyn Write) -> io::Result<()>;

/// Each with the libraries that read it. They all number vertices from 1.
const NESTED: [(&str, &str, Writer, &[&str]); 4] = [
    ("GraphML", "graphml", write_graphml, &["igraph", "rustworkx", "NetworkX"]),
    ("GML", "gml", write_gml, &["igraph", "NetworkX"]),
    ("DOT", "dot", write_dot, &["rustworkx"]),
    ("Pajek", "net", write_pajek, &["igraph", "NetworkX"]),
];

pub fn run(bench: &Bench) -> Result<()> {
    report::heading("From a file to a printed path");
    if bench.wants("Kronecker 20") {
        kronecker(bench)?;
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
        Race { bench, work, ends: ends(&graph).map(name) }.against(&file, &["Arrow + SciPy"])?;
    }
    for (format, extension, write, peers) in NESTED {
        let work = &format!("1M edges, {format}");
        if bench.wants(work) {
            let graph = Edges::skewed(200_000 >> bench.shrink, 1_000_000 >> bench.shrink);
            let file = bench.input(&format!("skewed.{extension}"), |out| write(&graph, out))?;
            Race { bench, work, ends: ends(&graph).map(|end| (end + 1).to_string()) }
                .against(&file, peers)?;
        }
    }
    Ok(())
}

fn kronecker(bench: &Bench) -> Result<()> {
    let graph = Edges::kronecker(20 - bench.shrink);
    let race = |work, first: u32| Race {
        bench,
        work,
        ends: ends(&graph).map(|end| (end + first).to_string()),
    };
    let text = bench.input("kronecker.txt", |out| graph.write_text(out))?;
    let from_text = race("Kronecker 20, text", 0).against(&text, &["Polars + SciPy"])?;

    let saved = bench.path("kronecker.breadth");
    output_of(bench.breadth()?.arg("save").arg(&text).arg("-o").arg(&saved))?;
    report::compare(
        "Kronecker 20, saved",
        race("", 0).ours(&saved)?.1,
        "Polars + SciPy from text",
        from_text,
    );

    let market = bench.input("kronecker.mtx", |out| {
        writeln!(
            out,
            "%%MatrixMarket matrix coordinate pattern symmetric\n{0} {0} {1}",
            graph.vertices,
            graph.edges.len()
        )?;
        graph
            .edges
            .iter()
            .try_for_each(|&[from, to]| writeln!(out, "{} {}", from.max(to) + 1, from.min(to) + 1))
    })?;
    race("Kronecker 20, Matrix Market", 1).against(&market, &["SciPy"])?;

    let parquet = bench.path("kronecker.parquet");
    output_of(bench.python("to_parquet.py")?.arg(&text).arg(&parquet))?;
    race("Kronecker 20, Parquet", 0).against(&parquet, &["Arrow + SciPy"]).map(drop)
}

/// Two vertices that have edges.
fn ends(graph: &Edges) -> [u32; 2] {
    [graph.edges[0][0], graph.edges[graph.edges.len() / 2][0]]
}

struct Race<'r> {
    bench: &'r Bench,
    work: &'r str,
    ends: [String; 2],
}

impl Race<'_> {
    fn ours(&self, file: &Path) -> Result<(String, Cost)> {
        measure(self.bench.breadth()?.arg("path").arg(file).args(&self.ends), None, 5)
    }

    /// Reports the fastest of `peers`, and returns its cost.
    fn against(&self, file: &Path, peers: &[&str]) -> Result<Cost> {
        let (ours, our_cost) = self.ours(file)?;
        let mut best = ("", Cost::from(f64::INFINITY));
        for peer in peers {
            let runs = if *peer == "NetworkX" { 1 } else { 3 };
            let (theirs, cost) = measure(
                self.bench.python("path.py")?.arg(peer).arg(file).args(&self.ends),
                None,
                runs,
            )?;
            ensure!(
                ours.lines().count() == theirs.lines().count(),
                "{}: {peer}'s path differs in length",
                self.work
            );
            best = if cost.seconds < best.1.seconds { (peer, cost) } else { best };
        }
        report::compare(self.work, our_cost, best.0, best.1);
        Ok(best.1)
    }
}

fn write_graphml(graph: &Edges, out: &mut dyn Write) -> io::Result<()> {
    writeln!(
        out,
        "<?xml version='1.0' encoding='utf-8'?>\n<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">"
    )?;
    writeln!(out, "  <graph edgedefault=\"undirected\">")?;
    (1..=graph.vertices).try_for_each(|id| writeln!(out, "    <node id=\"{id}\" />"))?;
    graph.counted_from_one().try_for_each(|[from, to]| {
        writeln!(out, "    <edge source=\"{from}\" target=\"{to}\" />")
    })?;
    writeln!(out, "  </graph>\n</graphml>")
}

fn write_gml(graph: &Edges, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "graph [\n  multigraph 1")?;
    (1..=graph.vertices)
        .try_for_each(|id| writeln!(out, "  node [\n    id {id}\n    label \"{id}\"\n  ]"))?;
    graph.counted_from_one().try_for_each(|[from, to]| {
        writeln!(out, "  edge [\n    source {from}\n    target {to}\n  ]")
    })?;
    writeln!(out, "]")
}

fn write_dot(graph: &Edges, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "graph {{")?;
    (1..=graph.vertices).try_for_each(|id| writeln!(out, "  {id};"))?;
    graph.counted_from_one().try_for_each(|[from, to]| writeln!(out, "  {from} -- {to};"))?;
    writeln!(out, "}}")
}

fn write_pajek(graph: &Edges, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "*Vertices {}", graph.vertices)?;
    (1..=graph.vertices).try_for_each(|id| writeln!(out, "{id} \"{id}\""))?;
    writeln!(out, "*Edges")?;
    graph.counted_from_one().try_for_each(|[from, to]| writeln!(out, "{from} {to}"))
}
