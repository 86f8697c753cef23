//! The edges that one thread gathers for the sink.

use std::fmt::NumBuffer;
use std::ops::Range;

use breadth_core::graph::Edge;

use crate::name::plain_number;
use crate::names::Texts;

/// Consecutive edges of a file.
#[derive(Default)]
pub struct Batch {
    /// The edges as numbers, until `named`. From then on it is filled when names are looked up.
    pub(super) edges: Vec<Edge>,
    /// The two ends of every edge, once `named`.
    pub(super) names: Texts,
    pub(super) named: bool,
    pub(super) two_sided: bool,
    /// The positions of the edges that the file calls undirected.
    pub(super) two_way: Vec<Range<usize>>,
}

impl std::fmt::Debug for Batch {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Batch").field("edges", &self.len()).finish_non_exhaustive()
    }
}

impl Batch {
    pub(super) fn clear(&mut self, named: bool, two_sided: bool) {
        self.edges.clear();
        self.names.clear();
        self.two_way.clear();
        self.named = named;
        self.two_sided = two_sided;
    }

    /// The number of edges.
    pub fn len(&self) -> usize {
        if self.named { self.names.len() / 2 } else { self.edges.len() }
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The edges, if all their ends are plain numbers.
    pub fn as_numbers(&self) -> Option<&[Edge]> {
        if self.named { None } else { Some(&self.edges) }
    }

    /// Otherwise, the two ends of one edge.
    #[inline(always)]
    pub fn names_of(&self, edge: usize) -> [&str; 2] {
        [self.names.get(2 * edge), self.names.get(2 * edge + 1)]
    }

    /// The positions of the edges that the file calls undirected, in runs.
    pub fn two_way(&self) -> &[Range<usize>] {
        &self.two_way
    }

    /// Adds edges between plain numbers.
    #[inline]
    pub fn extend_numbers(&mut self, edges: impl Iterator<Item = Edge>) {
        match self.numbers() {
            Some(numbers) => numbers.extend(edges),
            None => {
                for [from, to] in edges {
                    self.push_numbers(from, to);
                }
            }
        }
    }

    /// The list to push an edge between plain numbers to, as long as there is one.
    #[inline(always)]
    pub(crate) fn numbers(&mut self) -> Option<&mut Vec<Edge>> {
        if self.named { None } else { Some(&mut self.edges) }
    }

    /// Adds an edge between two names.
    #[inline(always)]
    pub fn push(&mut self, from: &str, to: &str) {
        if !self.named {
            if let (Some(from), Some(to)) =
                (plain_number(from.as_bytes()), plain_number(to.as_bytes()))
            {
                self.edges.push([from, to]);
                return;
            }
            self.spell_out();
        }
        let sides = if self.two_sided { ["r", "c"] } else { ["", ""] };
        self.names.push(sides[0], from);
        self.names.push(sides[1], to);
    }

    pub(crate) fn push_integers(&mut self, from: i128, to: i128) {
        match (u32::try_from(from), u32::try_from(to)) {
            (Ok(from), Ok(to)) => self.push_numbers(from, to),
            _ => self.push(
                from.format_into(&mut NumBuffer::new()),
                to.format_into(&mut NumBuffer::new()),
            ),
        }
    }

    #[inline(always)]
    pub(crate) fn push_numbers(&mut self, from: u32, to: u32) {
        match self.numbers() {
            Some(edges) => edges.push([from, to]),
            None => self.push(
                from.format_into(&mut NumBuffer::new()),
                to.format_into(&mut NumBuffer::new()),
            ),
        }
    }

    /// Lets the last edge go both ways, even in a directed graph.
    pub(crate) fn mark_two_way(&mut self) {
        let last = self.len() - 1;
        mark(&mut self.two_way, last);
    }

    #[cold]
    pub(super) fn spell_out(&mut self) {
        self.named = true;
        for [from, to] in std::mem::take(&mut self.edges) {
            self.push_numbers(from, to);
        }
    }
}

/// Adds `position`, which is after all others, to `runs`.
#[inline(always)]
pub(super) fn mark(runs: &mut Vec<Range<usize>>, position: usize) {
    match runs.last_mut() {
        Some(run) if run.end == position => run.end += 1,
        _ => runs.push(position..position + 1),
    }
}
