//! Many searches of a loaded graph, against the fastest of NetworKit, igraph, rustworkx and SciPy.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use breadth::graph::{Edge, Graph, Vertex};
use breadth::survey::Survey;
use breadth::{Direction, ReadOptions, World};
use bytemuck::cast_slice;
use fastrand::Rng;
use rayon::prelude::*;

use crate::bench::Bench;
use crate::generate::Edges;
use crate::naive_graph::NaiveGraph;
use crate::process::output_of;
use crate::report;
use crate::timing::{fastest, timed};

const PAIRS: usize = 10_000;
const SOURCES: usize = 512;

pub fn run(bench: &Bench) -> Result<()> {
    let real = bench.real("graphs")?;
    report::heading("Many searches");
    for (name, generate) in
        [("Kronecker 20", Edges::kronecker as fn(u32) -> Edges), ("road-like 1M", Edges::road)]
    {
        if bench.wants(name) {
            let edges = generate(20 - bench.shrink);
            let contest =
                Contest::new(bench, name, Graph::undirected(edges.vertices, edges.edges))?;
            contest.pairs().and_then(|()| contest.matrix())?;
        }
    }
    if bench.wants("scale-free 50k") {
        let edges = Edges::preferential(50_000 >> bench.shrink, 5);
        let contest =
            Contest::new(bench, "scale-free 50k", Graph::undirected(edges.vertices, edges.edges))?;
        contest.closeness().and_then(|()| contest.diameter())?;
    }
    for (name, path) in real
        .iter()
        .filter(|(name, _)| name.starts_with("email-Enron") || name.starts_with("luxembourg"))
    {
        let world = World::open(path, &ReadOptions::default())?;
        let graph = world.network().context("not a graph")?.graph();
        let contest = Contest::new(
            bench,
            name,
            Graph::undirected(graph.vertex_count(), edges_of(graph).collect::<Vec<_>>()),
        )?;
        if name.starts_with("email-Enron") {
            contest.closeness()?;
        }
        contest.diameter()?;
    }
    Ok(())
}

fn edges_of(graph: &Graph) -> impl Iterator<Item = Edge> {
    let onwards = move |from| {
        graph
            .neighbours(from, Direction::Out)
            .iter()
            .filter(move |&&to| from < to)
            .map(move |&to| [from, to])
    };
    (0..graph.vertex_count() as Vertex).flat_map(onwards)
}

pub struct Contest<'c> {
    bench: &'c Bench,
    name: &'c str,
    graph: Graph,
    /// Vertices with an edge, which are the pairs and the sources on both sides.
    picks: Vec<Vertex>,
    /// As `u32`: the numbers of vertices and picks, the picks, and the edges.
    pub file: PathBuf,
}

impl<'c> Contest<'c> {
    pub fn new(bench: &'c Bench, name: &'c str, graph: Graph) -> Result<Self> {
        let mut rng = Rng::with_seed(1);
        let any = std::iter::repeat_with(|| rng.u32(..graph.vertex_count() as Vertex));
        let picks: Vec<_> = any
            .filter(|&vertex| !graph.neighbours(vertex, Direction::Out).is_empty())
            .take(2 * PAIRS)
            .collect();
        let file = bench.input(&format!("{name}.u32"), |out| {
            let mut numbers = [graph.vertex_count() as u32, picks.len() as u32]
                .into_iter()
                .chain(picks.clone())
                .chain(edges_of(&graph).flatten());
            numbers.try_for_each(|number| out.write_all(&number.to_ne_bytes()))
        })?;
        Ok(Self { bench, name, graph, picks, file })
    }

    /// Has Python do `job`, and returns the number of items that a peer has confirmed.
    ///
    /// The peers take the first of `count` items, as many as a few seconds allow, and their time is
    /// scaled up. The script compares their answers with its own, whose bytes must be `answer`.
    fn race(&self, work: &str, job: &str, count: usize, ours: f64, answer: &[u8]) -> Result<usize> {
        let work = format!("{work}, {}", self.name);
        let mut script = self.bench.python_with_package("survey.py")?;
        script.arg(job).arg(&self.file).arg(count.to_string());
        let printed = String::from_utf8(output_of(&mut script)?.stdout)?;
        let mut lines = printed.lines();
        let (from_python, checksum) =
            lines.next().and_then(|line| line.split_once(' ')).context("the script is silent")?;
        ensure!(checksum.parse() == Ok(crc32fast::hash(answer)), "{work}: Rust and Python differ");

        let mut best_peer = String::new();
        let mut best_seconds = f64::INFINITY;
        let mut confirmed = 0;
        for line in lines {
            let [peer, done, seconds] = line.split(' ').collect::<Vec<_>>()[..] else {
                bail!("the script printed {line}")
            };
            let done: usize = done.parse()?;
            confirmed = confirmed.max(done);
            let scaled = seconds.parse::<f64>()? * count as f64 / done as f64;
            if scaled < best_seconds {
                best_seconds = scaled;
                best_peer = peer.to_owned();
                if done < count {
                    best_peer += &format!(", scaled from {done}");
                }
            }
        }
        report::compare(&work, ours, &best_peer, best_seconds);
        report::compare(
            "The same from Python",
            from_python.parse::<f64>()?,
            &best_peer,
            best_seconds,
        );
        Ok(confirmed)
    }

    fn pairs(&self) -> Result<()> {
        let pairs = self.picks.as_chunks().0;
        let answer = || Survey::new(&self.graph).distances(pairs);
        let first = timed(answer);
        let (distances, seconds) = if first.1 < 1.0 { fastest(answer) } else { first };
        let distances = distances?;
        let confirmed =
            self.race("10,000 pairs", "pairs", PAIRS, seconds, cast_slice(&distances))?;
        let naive = NaiveGraph::copy_of(&self.graph);
        let name = self.name;
        (confirmed..PAIRS).into_par_iter().try_for_each(|at| {
            let [from, to] = pairs[at];
            let expected = naive.distances(from)[to as usize];
            ensure!(distances[at] == expected, "{name}: the distance of pair {at} is wrong");
            Ok(())
        })
    }

    fn matrix(&self) -> Result<()> {
        let width = self.graph.vertex_count();
        let (cells, seconds) = fastest(|| {
            let mut cells = breadth_core::memory::zeroed(SOURCES * width);
            Survey::new(&self.graph)
                .matrix(self.picks[..SOURCES].to_vec(), None)?
                .fill(&mut cells)
                .map(|()| cells)
        });
        let cells = cells?;
        let confirmed = self.race("512 sources", "matrix", SOURCES, seconds, cast_slice(&cells))?;
        let naive = NaiveGraph::copy_of(&self.graph);
        let name = self.name;
        cells.par_chunks(width).zip(&self.picks).skip(confirmed).try_for_each(|(row, &source)| {
            ensure!(row == naive.distances(source), "{name}: the row of {source} is wrong");
            Ok(())
        })
    }

    fn closeness(&self) -> Result<()> {
        let count = self.graph.vertex_count();
        let (centrality, seconds) = fastest(|| Survey::new(&self.graph).centrality());
        let closeness: Vec<_> = centrality?.iter().map(|one| one.closeness(count)).collect();
        let confirmed =
            self.race("Closeness", "closeness", count, seconds, cast_slice(&closeness))?;
        ensure!(confirmed == count, "{}: no peer found every closeness", self.name);
        Ok(())
    }

    fn diameter(&self) -> Result<()> {
        let (diameter, seconds) = fastest(|| Survey::new(&self.graph).diameter());
        let confirmed = self.race("Diameter", "diameter", 1, seconds, &diameter?.to_ne_bytes())?;
        ensure!(confirmed == 1, "{}: no peer found the diameter", self.name);
        Ok(())
    }
}
