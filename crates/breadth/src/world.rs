//! The one type that front ends ask their questions of.

use std::io::Read;

use breadth_core::{Depth, Direction, Limits};

use crate::labels::Roll;
use crate::routes::Ways;
use crate::{
    Answers, Board, Census, Error, Matrix, Name, Network, Pairs, ReadOptions, Routes, Trace, Tree,
    read, saved, tree,
};

/// Something to search, with vertices that have names: a graph or a grid.
pub struct World(Kind);

enum Kind {
    Network(Box<Network>),
    Board(Board),
}

impl From<Network> for World {
    fn from(network: Network) -> Self {
        Self(Kind::Network(Box::new(network)))
    }
}

impl From<Board> for World {
    fn from(board: Board) -> Self {
        Self(Kind::Board(board))
    }
}

/// What shapes a search, besides its ends.
#[derive(Clone, Default)]
pub struct Query<'a> {
    /// Which way to follow one-way edges. The default is along them.
    pub direction: Option<Direction>,
    /// The names of vertices never to enter.
    pub avoid: Vec<String>,
    /// When to stop.
    pub limits: Limits<'a>,
}

/// The vertices of a shortest path, both ends included.
pub struct Path<'w>(pub(crate) Box<dyn Iterator<Item = Name<'w>> + 'w>);

impl<'w> Iterator for Path<'w> {
    type Item = Name<'w>;

    fn next(&mut self) -> Option<Name<'w>> {
        self.0.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl World {
    /// Reads the file or folder at `path`, or standard input for `-`. `board:WxH` and `board:infinite` are
    /// empty boards.
    pub fn open(path: impl AsRef<std::path::Path>, options: &ReadOptions) -> Result<Self, Error> {
        read::path(path.as_ref(), options)
    }

    /// Reads `bytes` as a file called `name`, whose extension may hint at the format.
    pub fn read(name: &str, bytes: impl Read + Send, options: &ReadOptions) -> Result<Self, Error> {
        read::bytes(name, bytes, options)
    }

    /// Writes the world in the form that [`Self::open`] reads without parsing.
    pub fn save(&self, out: &mut dyn std::io::Write) -> std::io::Result<()> {
        match &self.0 {
            Kind::Network(network) => saved::write_network(network, out),
            Kind::Board(board) => saved::write_board(board, out),
        }
    }

    /// One line on what was read, and how.
    pub fn summary(&self) -> String {
        match &self.0 {
            Kind::Network(network) => network.summary(),
            Kind::Board(board) => board.summary(),
        }
    }

    /// The graph and its names, if this world is a graph.
    pub fn network(&self) -> Option<&Network> {
        if let Kind::Network(network) = &self.0 { Some(network) } else { None }
    }

    /// The grid and its moves, if this world is a board, map or maze.
    pub fn board(&self) -> Option<&Board> {
        if let Kind::Board(board) = &self.0 { Some(board) } else { None }
    }

    /// Has a grid name its cells `row,column`, as arrays do.
    pub fn with_rows_first(mut self) -> Self {
        if let Kind::Board(board) = &mut self.0 {
            board.rows_first = true;
        }
        self
    }

    /// The number of a graph's vertices, or of a grid's cells with its walls. The infinite board
    /// has none.
    pub fn places(&self) -> Option<u64> {
        match &self.0 {
            Kind::Network(network) => Some(network.names.len() as u64),
            Kind::Board(board) => board.places().ok(),
        }
    }

    /// All vertices, in vertex order.
    pub fn vertices(&self) -> Result<impl ExactSizeIterator<Item = Name<'_>>, Error> {
        /// What a caller may spend on each.
        const BYTES: u64 = 128;
        let roll = match &self.0 {
            Kind::Network(network) => Roll::of_names(&network.names),
            Kind::Board(board) => {
                Roll::of_board(board, BYTES, |point| board.grid().is_open(point))?
            }
        };
        Ok((0..roll.len()).map(move |at| roll.name(at)))
    }

    /// The vertices of this name. Only a letter of a maze can have several.
    pub fn resolve(&self, name: &str) -> Result<Vec<Name<'_>>, Error> {
        Ok(match &self.0 {
            Kind::Network(network) => vec![network.name(network.vertex(name)?)],
            Kind::Board(board) => {
                board.cells(name)?.into_iter().map(|point| board.name(point)).collect()
            }
        })
    }

    /// Whether there is a vertex of this name. It spares the cost of finding near matches.
    pub fn has(&self, name: &str) -> bool {
        match &self.0 {
            Kind::Network(network) => network.find(name).is_some(),
            Kind::Board(board) => board.cells(name).is_ok(),
        }
    }

    /// The distance and parent of everything that `sources` reach.
    pub fn search(&self, sources: &[impl AsRef<str>], query: &Query) -> Result<Tree<'_>, Error> {
        match &self.0 {
            Kind::Network(network) => {
                let sources = network.sources(sources, query)?;
                Ok(Tree::of_graph(&network.names, network.searcher(query)?.search(&sources)?))
            }
            Kind::Board(board) => {
                if query.limits.max_depth.is_none() {
                    Tree::afford(board)?;
                }
                Tree::of_board(board, board.search(sources, query)?)
            }
        }
    }

    /// The distance of each of [`Self::places`] from the nearest of `sources`, or [`crate::NONE`].
    pub fn distances(
        &self,
        sources: &[impl AsRef<str>],
        query: &Query,
    ) -> Result<Vec<Depth>, Error> {
        match &self.0 {
            Kind::Network(network) => {
                Ok(network.searcher(query)?.search(&network.sources(sources, query)?)?.distances())
            }
            Kind::Board(board) => {
                board.places()?;
                Ok(board.searcher(query)?.field(&board.sources(sources, query)?)?.into_distances())
            }
        }
    }

    /// The number of vertices at each distance from `sources`.
    pub fn levels(&self, sources: &[impl AsRef<str>], query: &Query) -> Result<Vec<u64>, Error> {
        match &self.0 {
            Kind::Network(network) => {
                Ok(network.searcher(query)?.search(&network.sources(sources, query)?)?.widths())
            }
            Kind::Board(board) => Ok(tree::widths(&board.search(sources, query)?)),
        }
    }

    /// A shortest path, or `None` if there is no path.
    pub fn path(&self, from: &str, to: &str, query: &Query) -> Result<Option<Path<'_>>, Error> {
        Ok(match &self.0 {
            Kind::Network(network) => {
                let (mut searcher, [from, to]) =
                    (network.searcher(query)?, network.ends(from, to, query)?);
                let path = searcher.path(from, to)?;
                path.map(|path| Path(Box::new(path.into_iter().map(|vertex| network.name(vertex)))))
            }
            Kind::Board(board) => {
                let (searcher, from) = (board.searcher(query)?, board.sources(&[from], query)?);
                let route = searcher.path(&from, &board.cells(to)?)?;
                route.map(|route| Path(Box::new(route.map(|point| board.name(point)))))
            }
        })
    }

    /// The number of steps on a shortest path, or `None` if there is no path.
    pub fn distance(&self, from: &str, to: &str, query: &Query) -> Result<Option<u64>, Error> {
        match &self.0 {
            Kind::Network(network) => {
                let (mut searcher, [from, to]) =
                    (network.searcher(query)?, network.ends(from, to, query)?);
                Ok(searcher.distance(from, to)?.map(u64::from))
            }
            Kind::Board(board) => {
                let (searcher, from) = (board.searcher(query)?, board.sources(&[from], query)?);
                Ok(searcher.distance(&from, &board.cells(to)?)?)
            }
        }
    }

    /// Every shortest path, or `None` if there is no path.
    pub fn routes<'w: 'q, 'q>(
        &'w self,
        from: &str,
        to: &str,
        query: &Query<'q>,
    ) -> Result<Option<Routes<'w, 'q>>, Error> {
        Ok(match &self.0 {
            Kind::Network(network) => {
                let (mut searcher, [from, to]) =
                    (network.searcher(query)?, network.ends(from, to, query)?);
                searcher.routes(from, to)?.map(|routes| Routes(Ways::Graph(network, routes)))
            }
            Kind::Board(board) => {
                let routes = board
                    .searcher(query)?
                    .routes(&board.sources(&[from], query)?, &board.cells(to)?)?;
                routes.map(|routes| Routes(Ways::Grid(board, routes)))
            }
        })
    }

    /// The textbook search from `source`, step by step, and its path to `goal` if one is given.
    /// Neighbours come in vertex order, and on a grid in the order of the moves.
    pub fn explain(
        &self,
        source: &str,
        goal: Option<&str>,
        query: &Query,
    ) -> Result<Trace<'_>, Error> {
        let goals = goal.map(|goal| self.resolve(goal)).transpose()?.unwrap_or_default();
        let trace = match &self.0 {
            Kind::Network(network) => Trace::of_network(network, source, query),
            Kind::Board(board) => Trace::of_board(board, source, query),
        };
        Ok(trace?.towards(&goals))
    }

    /// The distance between each pair.
    pub fn pairs(&self, pairs: &Pairs, query: &Query) -> Result<Answers<'_>, Error> {
        self.answer(pairs, query, false)
    }

    /// The distance and a shortest path between each pair.
    pub fn paths(&self, pairs: &Pairs, query: &Query) -> Result<Answers<'_>, Error> {
        self.answer(pairs, query, true)
    }

    fn answer(&self, pairs: &Pairs, query: &Query, paths: bool) -> Result<Answers<'_>, Error> {
        match &self.0 {
            Kind::Network(network) => pairs.on_network(network, query, paths),
            Kind::Board(board) => pairs.on_board(board, query, paths),
        }
    }

    /// The distances from `sources` to `targets`. `None` stands for every vertex.
    pub fn matrix<'w>(
        &'w self,
        sources: Option<&[String]>,
        targets: Option<&[String]>,
        query: &Query<'w>,
    ) -> Result<Matrix<'w>, Error> {
        match &self.0 {
            Kind::Network(network) => Matrix::of_network(network, sources, targets, query),
            Kind::Board(board) => Matrix::of_board(board, sources, targets, query),
        }
    }

    /// The world as a whole, for its components, centrality and diameter.
    pub fn census<'w>(&'w self, query: &Query<'w>) -> Result<Census<'w>, Error> {
        match &self.0 {
            Kind::Network(network) => Census::of_network(network, query),
            Kind::Board(board) => Census::of_board(board, query),
        }
    }
}
