//! A query in the terms of one kind of world.

use breadth_core::{Avoided, Control, Direction, Limits};

/// A query with its names turned into places, and the control that it runs under.
#[derive(Clone)]
pub(crate) struct Scope<'c, P> {
    pub(crate) direction: Direction,
    pub(crate) avoid: Avoided<P>,
    /// The query's bounds, and what a single search borrows of `control`.
    pub(crate) limits: Limits<'c>,
    pub(crate) control: &'c Control,
}

impl<P: Clone> Scope<'_, P> {
    /// The scope of one search among many, whose levels are not reported.
    pub(crate) fn for_one_of_many(&self) -> Self {
        Self { limits: Limits { progress: None, ..self.limits }, ..self.clone() }
    }
}
