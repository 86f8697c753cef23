//! Seeded graphs. The same arguments give the same edges at any thread count.

use std::io::{self, Write};

use breadth::graph::{Edge, Vertex};
use fastrand::Rng;
use rayon::prelude::*;

/// Edges for each vertex, as in Graph 500 and GAP.
const DEGREE: usize = 16;
/// The share of a lattice's edges that a road-like graph has.
const STREETS_KEPT: f32 = 0.7;
/// Each so many edges have a seed of their own, so changing this changes the graphs.
const EDGES_PER_SEED: usize = 1 << 16;

pub struct Edges {
    pub vertices: usize,
    pub edges: Vec<Edge>,
}

impl Edges {
    /// The Graph 500 generator (A = 0.57, B = C = 0.19) on 2^scale vertices, with shuffled ids.
    pub fn kronecker(scale: u32) -> Self {
        let edge = |rng: &mut Rng| {
            (0..scale).fold([0, 0], |[from, to], _| {
                let point = rng.f32();
                let right = (0.57..0.76).contains(&point) | (point >= 0.95);
                [from << 1 | u32::from(point >= 0.76), to << 1 | u32::from(right)]
            })
        };
        Self::random(1 << scale, DEGREE << scale, edge).shuffled()
    }

    /// Both ends of each edge are uniform among 2^scale vertices.
    pub fn uniform(scale: u32) -> Self {
        Self::random(1 << scale, DEGREE << scale, |rng| {
            [rng.u32(..1 << scale), rng.u32(..1 << scale)]
        })
    }

    /// A square lattice of about 2^scale vertices in row order, with 30% of its streets missing.
    pub fn road(scale: u32) -> Self {
        let side = (1u32 << scale).isqrt();
        let mut rng = Rng::with_seed(scale.into());
        let mut edges = Vec::new();
        for at in 0..side * side {
            if at % side + 1 < side && rng.f32() < STREETS_KEPT {
                edges.push([at, at + 1]);
            }
            if at / side + 1 < side && rng.f32() < STREETS_KEPT {
                edges.push([at, at + side]);
            }
        }
        Self { vertices: (side * side) as usize, edges }
    }

    /// Edges between a uniform vertex and one that is likelier the lower its number.
    pub fn skewed(vertices: u32, edges: usize) -> Self {
        let edge = |rng: &mut Rng| {
            [rng.u32(..vertices), (rng.f64().powi(3) * f64::from(vertices)) as Vertex]
        };
        Self::random(vertices as usize, edges, edge).shuffled()
    }

    /// Each new vertex links to `links` earlier ones, in proportion to their degrees (Barabási and Albert).
    pub fn preferential(vertices: u32, links: u32) -> Self {
        let mut rng = Rng::with_seed(1);
        let mut edges: Vec<Edge> = (0..links).map(|to| [links, to]).collect();
        for from in links + 1..vertices {
            let earlier = edges.len();
            while edges.len() < earlier + links as usize {
                let edge = [from, edges[rng.usize(..earlier)][rng.usize(..2)]];
                if !edges[earlier..].contains(&edge) {
                    edges.push(edge);
                }
            }
        }
        Self { vertices: vertices as usize, edges }
    }

    fn random(vertices: usize, count: usize, edge: impl Fn(&mut Rng) -> Edge + Sync) -> Self {
        let mut edges = vec![[0; 2]; count];
        edges.par_chunks_mut(EDGES_PER_SEED).enumerate().for_each(|(chunk, edges)| {
            let mut rng = Rng::with_seed(chunk as u64).fork();
            edges.fill_with(|| edge(&mut rng));
        });
        Self { vertices, edges }
    }

    /// The same graph with its ids in random order.
    pub fn shuffled(mut self) -> Self {
        let mut ids: Vec<Vertex> = (0..self.vertices as Vertex).collect();
        Rng::with_seed(1).shuffle(&mut ids);
        self.edges.par_iter_mut().for_each(|edge| *edge = edge.map(|end| ids[end as usize]));
        self
    }

    pub fn counted_from_one(&self) -> impl Iterator<Item = Edge> {
        self.edges.iter().map(|edge| edge.map(|end| end + 1))
    }

    /// Writes one edge a line, with a space between its ends.
    pub fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        self.edges.iter().try_for_each(|[from, to]| writeln!(out, "{from} {to}"))
    }
}
