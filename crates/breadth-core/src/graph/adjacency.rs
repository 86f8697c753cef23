//! A graph's rows in each direction. Only the forward ones exist from the start.

use std::sync::OnceLock;

use super::build;
use super::hub_neighbours::HubNeighbours;
use super::lazy::{PerDirection, get_or_build};
use super::rows::Rows;
use crate::Direction;

/// The rows of every direction have the same number of vertices.
pub(super) struct Adjacency {
    directed: bool,
    forward: Rows,
    reversed: OnceLock<Rows>,
    both_ways: OnceLock<Rows>,
    hubs: PerDirection<HubNeighbours>,
}

impl Adjacency {
    /// Unless `directed`, `forward` holds each edge both ways.
    pub(super) fn new(forward: Rows, directed: bool) -> Self {
        Self {
            directed,
            forward,
            reversed: OnceLock::new(),
            both_ways: OnceLock::new(),
            hubs: PerDirection::default(),
        }
    }

    /// Takes the reversed rows ready-made. `None` means that they differ in size from the others.
    pub(super) fn with_reversed(self, reversed: Rows) -> Option<Self> {
        if reversed.len() != self.forward.len() || reversed.arcs() != self.forward.arcs() {
            return None;
        }
        Some(Self { reversed: OnceLock::from(reversed), ..self })
    }

    pub(super) fn is_directed(&self) -> bool {
        self.directed
    }

    pub(super) fn forward(&self) -> &Rows {
        &self.forward
    }

    /// Every direction of an undirected graph is the same one.
    pub(super) fn canonical(&self, direction: Direction) -> Direction {
        if self.directed { direction } else { Direction::Out }
    }

    pub(super) fn rows(&self, direction: Direction) -> &Rows {
        match self.canonical(direction) {
            Direction::Out => &self.forward,
            Direction::In => get_or_build(&self.reversed, || build::reversed(&self.forward)),
            Direction::Both => get_or_build(&self.both_ways, || build::both_ways(&self.forward)),
        }
    }

    /// The best-connected entries of [`Self::rows`].
    pub(super) fn hubs(&self, direction: Direction) -> &HubNeighbours {
        let cell = &self.hubs[self.canonical(direction) as usize];
        get_or_build(cell, || HubNeighbours::new(self.rows(direction)))
    }
}
