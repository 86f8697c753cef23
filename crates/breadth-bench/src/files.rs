//! From a file to a printed path, as a whole process, against Python's fastest libraries.

use std::collections::HashMap;
use std::io::{self, Write};
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use breadth::graph::Vertex;

use crate::bench::Bench;
use crate::generate::Edges;
use crate::naive_graph::NaiveGraph;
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
        Race::new(bench, &graph, name).against(work, &file, &["Arrow + SciPy"])?;
    }
    for (format, extension, write, peers) in NESTED {
        let work = &format!("1M edges, {format}");
        if bench.wants(work) {
            let graph = Edges::skewed(200_000 >> bench.shrink, 1_000_000 >> bench.shrink);
            let file = bench.input(&format!("skewed.{extension}"), |out| write(&graph, out))?;
            Race::new(bench, &graph, counted_from_one).against(work, &file, peers)?;
        }
    }
    Ok(())
}

fn kronecker(bench: &Bench) -> Result<()> {
    let graph = Edges::kronecker(20 - bench.shrink);
    let race = Race::new(bench, &graph, |vertex| vertex.to_string());
    let text = bench.input("kronecker.txt", |out| graph.write_text(out))?;
    let from_text = race.against("Kronecker 20, text", &text, &["Polars + SciPy"])?;

    let saved = bench.path("kronecker.breadth");
    output_of(bench.breadth()?.arg("save").arg(&text).arg("-o").arg(&saved))?;
    report::compare(
        "Kronecker 20, saved",
        race.ours(&saved)?,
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
    Race::new(bench, &graph, counted_from_one).against(
        "Kronecker 20, Matrix Market",
        &market,
        &["SciPy"],
    )?;

    let parquet = bench.path("kronecker.parquet");
    output_of(bench.python("to_parquet.py")?.arg(&text).arg(&parquet))?;
    race.against("Kronecker 20, Parquet", &parquet, &["Arrow + SciPy"])?;
    Ok(())
}

fn counted_from_one(vertex: Vertex) -> String {
    (vertex + 1).to_string()
}

/// One question about one graph, which several files may hold.
struct Race<'r> {
    bench: &'r Bench,
    naive: NaiveGraph,
    /// Two vertices that have edges.
    ends: [Vertex; 2],
    /// What the files call a vertex.
    name: fn(Vertex) -> String,
}

impl<'r> Race<'r> {
    fn new(bench: &'r Bench, graph: &Edges, name: fn(Vertex) -> String) -> Self {
        let ends = [graph.edges[0][0], graph.edges[graph.edges.len() / 2][0]];
        Self { bench, naive: NaiveGraph::undirected(graph), ends, name }
    }

    fn ours(&self, file: &Path) -> Result<Cost> {
        self.time(self.bench.breadth()?.arg("path").arg(file), 5)
    }

    /// Reports the fastest of `peers`, and returns its cost.
    fn against(&self, work: &str, file: &Path, peers: &[&str]) -> Result<Cost> {
        let ours = self.ours(file)?;
        let mut best_peer = "";
        let mut best = Cost::from(f64::INFINITY);
        for &peer in peers {
            let runs = if peer == "NetworkX" { 1 } else { 3 };
            let cost = self.time(self.bench.python("path.py")?.arg(peer).arg(file), runs)?;
            if cost.seconds < best.seconds {
                best_peer = peer;
                best = cost;
            }
        }
        report::compare(work, ours, best_peer, best);
        Ok(best)
    }

    /// The cost of `command`, which is given the ends and must print a shortest path.
    fn time(&self, command: &mut Command, runs: usize) -> Result<Cost> {
        let (printed, cost) = measure(command.args(self.ends.map(self.name)), None, runs)?;
        self.check(&printed).with_context(|| format!("{command:?} is wrong"))?;
        Ok(cost)
    }

    fn check(&self, printed: &str) -> Result<()> {
        let vertices: HashMap<_, _> = (0..self.naive.vertex_count() as Vertex)
            .map(|vertex| ((self.name)(vertex), vertex))
            .collect();
        let path: Option<Vec<_>> =
            printed.lines().map(|name| vertices.get(name).copied()).collect();
        self.naive.check_path(self.ends, &path.context("a line names no vertex")?)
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
