//! One search of a graph in memory, giving parents in the caller's numbering, against GAP.

use std::hint::black_box;

use anyhow::{Result, ensure};
use breadth::graph::{Graph, Searcher, Vertex};
use breadth::{Direction, ReadOptions, Vectors, World};

use crate::bench::{Bench, fastest};
use crate::gap::{self, Gap};
use crate::generate::Edges;
use crate::report;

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
    let mut searcher = Searcher::new(graph);
    let mut levels = |source| searcher.search(&[source]).map(|tree| tree.widths());
    let mut candidates = Vec::new();
    let peer = gap
        .map(|gap| {
            anyhow::Ok((
                gap,
                bench.input(&format!("{name}.sg"), |out| gap::write_saved(graph, out))?,
            ))
        })
        .transpose()?;
    if let Some((gap, saved)) = &peer {
        for trial in gap.trials(saved)? {
            ensure!(
                levels(trial.source)? == trial.widths,
                "{name}: GAP's levels from {} differ",
                trial.source
            );
            candidates.push((trial.source, trial.widths.iter().sum::<u64>()));
        }
    } else {
        let mut rng = fastrand::Rng::with_seed(1);
        for source in
            std::iter::repeat_with(|| rng.u32(..graph.vertex_count() as Vertex)).take(4 * SOURCES)
        {
            candidates.push((source, levels(source)?.iter().sum()));
        }
    }
    let widest = candidates.iter().map(|&(_, reached)| reached).max().unwrap_or(0);
    let chosen: Vec<_> =
        (0..candidates.len()).filter(|&at| candidates[at].1 * 2 > widest).take(SOURCES).collect();
    let theirs = peer.map(|(gap, saved)| gap.search(&saved, &chosen)).transpose()?;

    let mut ratios = Vec::new();
    for &(label, vectors) in widths {
        let mut searcher = Searcher::new(graph).vectors(vectors);
        let mut one = |at: &usize| {
            searcher.search(&[candidates[*at].0]).map(|mut tree| _ = black_box(tree.parents()))
        };
        let (outcome, seconds) = fastest(|| chosen.iter().try_for_each(&mut one));
        outcome?;
        let (work, ours) = (format!("{name}{label}"), seconds / chosen.len() as f64);
        match theirs {
            Some(theirs) => ratios.push(report::compare(&work, ours, "GAP", theirs)),
            None => report::alone(&work, ours),
        }
    }
    Ok(ratios)
}
