//! A tree or a route, as vertices that each know their parent.

use breadth::{Error, Name, Printable, Problem, Remedy, Row, Tree, Visit};

use crate::view::narrow_it;

/// No viewer opens a drawing of more vertices than this in good time.
const MOST_VERTICES: usize = 250_000;

pub(crate) struct Diagram<'w> {
    /// By distance. A route's distances count its steps.
    pub(crate) visits: Vec<Visit<'w>>,
    pub(crate) is_route: bool,
}

impl<'w> Diagram<'w> {
    pub(crate) fn of_tree(tree: &Tree<'w>) -> Result<Self, Error> {
        check_size(tree.row_count())?;
        let visit = |(row, parent): (Row<'w>, Option<u32>)| Visit {
            name: row.vertex,
            distance: row.distance,
            parent: parent.map(|parent| parent as usize),
        };
        Ok(Self {
            visits: tree.rows().zip(tree.parent_rows()).map(visit).collect(),
            is_route: false,
        })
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
        let cause = format!(
            "{vertices} vertices are too many to draw one by one, and the limit is {MOST_VERTICES}"
        );
        let problem =
            Problem::from(cause).with(narrow_it()).with(Remedy::Do("or draw a grid as .png"));
        return Err(Error::BadQuery(problem));
    }
    Ok(())
}
