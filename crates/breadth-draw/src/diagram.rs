//! A tree or a route, as vertices that each know their parent.

use std::collections::HashMap;

use breadth::{Error, Name, Printable, Tree, Visit};

/// No viewer opens a drawing of more vertices than this in good time.
const MOST_VERTICES: usize = 250_000;

pub(crate) struct Diagram<'w> {
    /// By distance. A route's distances count its steps.
    pub(crate) visits: Vec<Visit<'w>>,
    pub(crate) is_route: bool,
}

impl<'w> Diagram<'w> {
    pub(crate) fn of_tree(tree: &Tree<'w>) -> Result<Self, Error> {
        check_size(tree.rows().len())?;
        let positions: HashMap<_, _> = tree.rows().map(|(name, ..)| name).zip(0..).collect();
        let visit = |(name, distance, parent): (_, _, Option<Name>)| Visit {
            name,
            distance,
            parent: parent.map(|parent| positions[&parent]),
        };
        Ok(Self { visits: tree.rows().map(visit).collect(), is_route: false })
    }

    pub(crate) fn of_route(route: &[Name<'w>]) -> Result<Self, Error> {
        check_size(route.len())?;
        let visit = |(at, &name): (usize, _)| Visit {
            name,
            distance: at as u32,
            parent: at.checked_sub(1),
        };
        Ok(Self { visits: route.iter().enumerate().map(visit).collect(), is_route: true })
    }

    /// Each parent with its child.
    pub(crate) fn links(&self) -> impl Iterator<Item = [usize; 2]> {
        self.visits.iter().enumerate().filter_map(|(at, visit)| Some([visit.parent?, at]))
    }
}

/// A name as a picture shows it. Neither XML nor a terminal can hold control characters.
pub(crate) fn label(name: Name) -> String {
    Printable(&name.to_string()).to_string()
}

fn check_size(vertices: usize) -> Result<(), Error> {
    if vertices > MOST_VERTICES {
        return Err(Error::BadQuery(format!(
            "{vertices} vertices are too many to draw one by one, and the limit is {MOST_VERTICES}; \
             narrow the search with --max-depth, or draw a grid as .png"
        )));
    }
    Ok(())
}
