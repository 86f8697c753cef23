//! Many searches of a loaded graph, against the fastest of NetworKit, igraph, rustworkx and SciPy.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use breadth::graph::{Edge, Graph, Vertex};
use breadth::survey::Survey;
use breadth::{Direction, NONE, ReadOptions, World};
use fastrand::Rng;

use crate::bench::{Bench, fastest, timed};
use crate::generate::Edges;
use crate::process::output_of;
use crate::report;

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

    /// The peers take the first of `count` items, as many as a few seconds allow, and their time is
    /// scaled up. `check` gives what they should find for a number of items.
    fn race(
        &self,
        work: &str,
        job: &str,
        count: usize,
        ours: f64,
        check: impl Fn(usize) -> u64,
    ) -> Result<()> {
        let printed = output_of(
            self.bench
                .python_with_package("survey.py")?
                .arg(job)
                .arg(&self.file)
                .arg(count.to_string()),
        )?
        .stdout;
        let (mut best, mut from_python) = ((String::new(), f64::INFINITY), f64::NAN);
        for line in String::from_utf8(printed)?.lines() {
            let [peer, done, seconds, found] = line.split(' ').collect::<Vec<_>>()[..] else {
                anyhow::bail!("the peer printed {line}")
            };
            ensure!(
                found.parse() == Ok(check(done.parse()?)),
                "{work}, {}: {peer} finds otherwise",
                self.name
            );
            let scaled = seconds.parse::<f64>()? * count as f64 / done.parse::<f64>()?;
            if peer == "Breadth" {
                from_python = scaled;
            } else if scaled < best.1 {
                best = (
                    if done == count.to_string() {
                        peer.to_owned()
                    } else {
                        format!("{peer}, scaled from {done}")
                    },
                    scaled,
                );
            }
        }
        report::compare(&format!("{work}, {}", self.name), ours, &best.0, best.1);
        report::compare("The same from Python", from_python, &best.0, best.1);
        Ok(())
    }

    fn pairs(&self) -> Result<()> {
        let answer = || Survey::new(&self.graph).distances(self.picks.as_chunks().0);
        let first = timed(answer);
        let (distances, seconds) = if first.1 < 1.0 { fastest(answer) } else { first };
        let distances = distances?;
        self.race("10,000 pairs", "pairs", PAIRS, seconds, |done| finite_sum(&distances[..done]))
    }

    fn matrix(&self) -> Result<()> {
        let width = self.graph.vertex_count();
        let (cells, seconds) = fastest(|| {
            let mut cells = breadth::zeroed(SOURCES * width);
            Survey::new(&self.graph)
                .matrix(self.picks[..SOURCES].to_vec(), None)?
                .fill(&mut cells)
                .map(|()| cells)
        });
        let cells = cells?;
        self.race("512 sources", "matrix", SOURCES, seconds, |done| {
            finite_sum(&cells[..done * width])
        })
    }

    fn closeness(&self) -> Result<()> {
        let (centrality, seconds) = fastest(|| Survey::new(&self.graph).centrality());
        let closeness: Vec<_> =
            centrality?.iter().map(|one| one.closeness(self.graph.vertex_count())).collect();
        self.race("Closeness", "closeness", closeness.len(), seconds, |done| {
            (closeness[..done].iter().sum::<f64>() * 1000.0) as u64
        })
    }

    fn diameter(&self) -> Result<()> {
        let (diameter, seconds) = fastest(|| Survey::new(&self.graph).diameter());
        let diameter = diameter?;
        self.race("Diameter", "diameter", 1, seconds, |_| diameter.into())
    }
}

fn finite_sum(distances: &[u32]) -> u64 {
    distances
        .iter()
        .filter(|&&distance| distance != NONE)
        .map(|&distance| u64::from(distance))
        .sum()
}
