//! What is to be drawn, and the search that each kind of picture needs for it.

use std::fmt;

use breadth::grid::Point;
use breadth::{Board, Depth, Error, Name, OwnedName, Query, Remedy, World};

use crate::diagram::Diagram;
use crate::view::{MOST_CELLS, View, too_large};
use crate::{dot, png, svg, terminal};

/// A search or a route, to be drawn in any form.
pub struct Picture<'p> {
    world: &'p World,
    query: &'p Query,
    subject: Subject<'p>,
}

enum Subject<'p> {
    Search(&'p [String]),
    Route(&'p [Name<'p>]),
}

impl<'p> Picture<'p> {
    /// The most vertices that a route can have.
    pub const LONGEST_ROUTE: usize = MOST_CELLS;

    /// All that `sources` reach. The search runs when the picture is drawn.
    pub fn of_search(world: &'p World, sources: &'p [String], query: &'p Query) -> Self {
        Self { world, query, subject: Subject::Search(sources) }
    }

    /// A path or a tour.
    pub fn of_route(world: &'p World, route: &'p [Name], query: &'p Query) -> Result<Self, Error> {
        if !(1..=Self::LONGEST_ROUTE).contains(&route.len()) {
            return Err(too_large());
        }
        Ok(Self { world, query, subject: Subject::Route(route) })
    }

    /// A board in lines of text, with ANSI colours.
    pub fn text(&self) -> Result<String, Error> {
        let board = self.board("a drawing in text")?;
        let view = match &self.subject {
            Subject::Search(sources) => {
                let tree = self.world.search(sources, self.query)?;
                let numbers = tree.rows().map(|row| (row.vertex, row.distance));
                View::of_names(board, self.query, numbers, terminal::LONGEST_WHOLE_SIDE)
            }
            Subject::Route(route) => View::of_names(
                board,
                self.query,
                route.iter().copied().zip(0..),
                terminal::LONGEST_WHOLE_SIDE,
            ),
        };
        Ok(terminal::text(&view?, matches!(self.subject, Subject::Route(_))))
    }

    /// The tree or the route as SVG: a graph in layers, or the board with numbers on it.
    pub fn svg(&self) -> Result<String, Error> {
        svg::picture(self.world, self.query, &self.diagram()?)
    }

    /// The tree or the route for Graphviz.
    pub fn dot(&self) -> Result<String, Error> {
        Ok(dot::graph(&self.diagram()?))
    }

    /// A grid's distance field as PNG, with the route on it if there is one.
    pub fn png(&self) -> Result<Vec<u8>, Error> {
        /// Round a route on a larger grid, the field reaches only as far as the route does.
        const WHOLE_FIELD: u64 = 1 << 26;
        let board = self.board("a PNG picture")?;
        let mut query = self.query.clone();
        let mut points = Vec::<Point>::new();
        let sources = match &self.subject {
            Subject::Search(sources) => sources.iter().map(OwnedName::from).collect(),
            Subject::Route(route) => {
                if self.world.vertex_count().is_none_or(|cells| cells > WHOLE_FIELD) {
                    query.max_depth = Some(route.len() as Depth - 1);
                }
                points.extend(route.iter().filter_map(|&name| board.point(name)));
                vec![route[0].into()]
            }
        };
        png::image(&self.field(board, &sources, &query)?, &points)
    }

    /// The distances on the whole board, or on the part that a small search reached.
    fn field(
        &self,
        board: &'p Board,
        sources: &[OwnedName],
        query: &Query,
    ) -> Result<View<'p>, Error> {
        /// A search of fewer than one cell in so many would be a speck on the whole board.
        const SPECK: u64 = 1024;
        let cells = self.world.position_count();
        if cells.is_some() && query.max_depth.is_none() {
            return View::of_field(board, query, self.world.distances(sources, query)?);
        }
        let reached: u64 = self.world.levels(sources, query)?.iter().sum();
        if cells.is_some_and(|cells| reached > cells / SPECK) {
            return View::of_field(board, query, self.world.distances(sources, query)?);
        }
        let tree = self.world.search(sources, query)?;
        View::of_names(
            board,
            query,
            tree.rows().map(|row| (row.vertex, row.distance)),
            png::LONGEST_WHOLE_SIDE,
        )
    }

    fn diagram(&self) -> Result<Diagram<'p>, Error> {
        match &self.subject {
            Subject::Search(sources) => Diagram::of_tree(&self.world.search(sources, self.query)?),
            Subject::Route(route) => Diagram::of_route(route),
        }
    }

    fn board(&self, what: &str) -> Result<&'p Board, Error> {
        self.world.board().ok_or_else(|| {
            let cause = format!("{what} shows boards, maps and mazes, and this is a graph");
            Error::bad_query(cause, Remedy::Do("draw it to a file whose name ends in .svg"))
        })
    }
}

impl fmt::Debug for Picture<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut summary = f.debug_struct("Picture");
        match self.subject {
            Subject::Search(sources) => summary.field("sources", &sources.len()),
            Subject::Route(route) => summary.field("route_vertices", &route.len()),
        };
        summary.finish_non_exhaustive()
    }
}
