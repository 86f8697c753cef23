//! One search of a graph in memory, giving parents in the caller's numbering, against GAP.

use std::hint::black_box;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use breadth::graph::{Graph, Searcher, Vertex};
use breadth::{Direction, ReadOptions, Vectors, World};
use rayon::prelude::*;

use crate::bench::Bench;
use crate::gap::{self, Gap, Trial};
use crate::generate::Edges;
use crate::naive_graph::NaiveGraph;
use crate::report;
use crate::timing::fastest;

const SOURCES: usize = 16;
/// A real graph with fewer edges is searched too quickly for GAP's timer.
const FEWEST_EDGES: u64 = 80_000;

type Generator = fn(u32) -> Edges;
const GENERATED: [(&str, Generator); 4] = [
    ("Kronecker 22", Edges::kronecker),
    ("Uniform 22", Edges::uniform),
    ("Road-like 4M, row order", Edges::road),
    ("Road-like 4M, shuffled", |scale| Edges::road(scale).shuffled()),
];

pub fn run(bench: &Bench) -> Result<()> {
    let gap = Gap::find();
    if gap.is_none() {
        println!(
            "GAP_BFS is not set, so Breadth runs alone. Set it to GAP's bfs program to get ratios."
        );
    }
    let real = bench.real("graphs")?;
    report::heading("One search of a graph");
    for (name, generate) in GENERATED.into_iter().filter(|(name, _)| bench.wants(name)) {
        let edges = generate(22 - bench.shrink);
        let (graph, seconds) = fastest(|| {
            let graph = Graph::undirected(edges.vertices, &edges.edges);
            graph.prepare(Direction::Out);
            graph
        });
        let work = format!("{name}: build and lay out");
        NaiveGraph::undirected(&edges).check_rows(&graph).context(work.clone())?;
        match &gap {
            Some(gap) => {
                let file = bench.input(&format!("{name}.el"), |out| edges.write_text(out))?;
                report::compare(&work, seconds, "GAP", gap.build(&file)?.seconds);
            }
            None => report::alone(&work, seconds),
        }
        search(
            bench,
            gap.as_ref(),
            name,
            &graph,
            &[("", Vectors::Widest), (", AVX2", Vectors::Avx2)],
        )?;
    }
    let mut ratios = Vec::new();
    for (name, path) in real {
        let Ok(world) =
            World::open(path, &ReadOptions { skip_bad_rows: true, ..ReadOptions::default() })
        else {
            continue;
        };
        let graph = world.network().map(|network| network.graph());
        if let Some(graph) = graph.filter(|graph| graph.edge_count() > FEWEST_EDGES) {
            graph.prepare(Direction::Out);
            ratios.extend(search(bench, gap.as_ref(), &name, graph, &[("", Vectors::Widest)])?);
        }
    }
    report::geometric_mean("Real graphs", &ratios);
    Ok(())
}

/// Reports the mean time of a search at each vector width, and returns the ratios.
fn search(
    bench: &Bench,
    gap: Option<&Gap>,
    name: &str,
    graph: &Graph,
    widths: &[(&str, Vectors)],
) -> Result<Vec<f64>> {
    let mut peer = None;
    if let Some(gap) = gap {
        let saved = bench.input(&format!("{name}.sg"), |out| gap::write_saved(graph, out))?;
        peer = Some((gap, saved));
    }
    let candidates = match &peer {
        Some((gap, saved)) => sources_of_gap(gap, saved, graph).context(name.to_owned())?,
        None => random_sources(graph)?,
    };
    let most_reached = candidates.iter().map(|one| one.reached).max().unwrap_or(0);
    let chosen: Vec<_> = (0..candidates.len())
        .filter(|&at| candidates[at].reached * 2 > most_reached)
        .take(SOURCES)
        .collect();
    let sources: Vec<_> = chosen.iter().map(|&at| candidates[at].source).collect();
    let theirs = peer.map(|(gap, saved)| gap.search(&saved, &chosen)).transpose()?;
    let naive = NaiveGraph::copy_of(graph);
    let expected: Vec<_> = sources.par_iter().map(|&source| naive.distances(source)).collect();

    let mut ratios = Vec::new();
    for &(label, vectors) in widths {
        let work = format!("{name}{label}");
        let mut searcher = Searcher::new(graph).vectors(vectors);
        let (outcome, seconds) = fastest(|| {
            for &source in &sources {
                black_box(searcher.search(&[source])?.parents());
            }
            anyhow::Ok(())
        });
        outcome?;
        // Each search overwrites the last one's parents, so the same searcher runs once more.
        for (&source, distances) in sources.iter().zip(&expected) {
            naive
                .check_parents(distances, searcher.search(&[source])?.parents())
                .with_context(|| format!("{work}, from {source}"))?;
        }
        let ours = seconds / sources.len() as f64;
        match theirs {
            Some(theirs) => ratios.push(report::compare(&work, ours, "GAP", theirs)),
            None => report::alone(&work, ours),
        }
    }
    Ok(ratios)
}

/// A possible source, and the number of vertices that it reaches.
struct Candidate {
    source: Vertex,
    reached: u64,
}

/// The sources that GAP picks, in its order. Its levels from each must be Breadth's.
fn sources_of_gap(gap: &Gap, saved: &Path, graph: &Graph) -> Result<Vec<Candidate>> {
    let mut searcher = Searcher::new(graph);
    let mut candidates = Vec::new();
    for Trial { source, widths } in gap.trials(saved)? {
        let ours = searcher.search(&[source])?.widths();
        ensure!(ours == widths, "GAP's levels from {source} differ");
        candidates.push(Candidate { source, reached: widths.iter().sum() });
    }
    ensure!(!candidates.is_empty(), "GAP logged no search");
    Ok(candidates)
}

fn random_sources(graph: &Graph) -> Result<Vec<Candidate>> {
    let mut searcher = Searcher::new(graph);
    let mut rng = fastrand::Rng::with_seed(1);
    let mut candidates = Vec::new();
    for _ in 0..4 * SOURCES {
        let source = rng.u32(..graph.vertex_count() as Vertex);
        let reached = searcher.search(&[source])?.widths().iter().sum();
        candidates.push(Candidate { source, reached });
    }
    Ok(candidates)
}
