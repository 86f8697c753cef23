//! The one type that front ends ask their questions of.

use std::io::Read;

use breadth_core::graph::Vertex;
use breadth_core::{Direction, Limits};

use crate::error::quoted;
use crate::{Error, Name, Network, ReadOptions, Tree, read};

/// Something to search, with vertices that have names.
pub struct World(Network);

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
pub struct Path<'w>(Box<dyn Iterator<Item = Name<'w>> + 'w>);

impl<'w> Iterator for Path<'w> {
    type Item = Name<'w>;

    fn next(&mut self) -> Option<Name<'w>> {
        self.0.next()
    }
}

impl World {
    /// Reads the file at `path`, or standard input for `-`.
    pub fn open(path: impl AsRef<std::path::Path>, options: &ReadOptions) -> Result<Self, Error> {
        let (name, bytes, size) = read::open(path.as_ref())?;
        read::network(&name, bytes, size, options).map(Self)
    }

    /// Reads `bytes` as a file called `name`, whose extension may hint at the format.
    pub fn read(name: &str, bytes: impl Read + Send, options: &ReadOptions) -> Result<Self, Error> {
        read::network(name, bytes, None, options).map(Self)
    }

    /// One line on what was read, and how.
    pub fn summary(&self) -> &str {
        &self.0.summary
    }

    /// The graph and its names, if this world is a graph.
    pub fn network(&self) -> Option<&Network> {
        Some(&self.0)
    }

    /// The vertices in a file that lists one a line. A first line that is no vertex is a header.
    pub fn read_vertices(
        &self,
        path: impl AsRef<std::path::Path>,
        encoding: Option<&str>,
    ) -> Result<Vec<String>, Error> {
        let (file, mut names) = read::name_list(path.as_ref(), encoding)?;
        if names.len() > 1 && self.0.vertex(&names[0].1).is_err() {
            names.remove(0);
        }
        let check = |(line, name): (u64, String)| match self.0.vertex(&name) {
            Ok(_) => Ok(name),
            Err(error) => Err(Error::BadInput {
                file: file.clone(),
                line: Some(line),
                cause: error.to_string(),
            }),
        };
        names.into_iter().map(check).collect()
    }

    /// The distance and parent of everything that `sources` reach.
    pub fn search(&self, sources: &[impl AsRef<str>], query: &Query) -> Result<Tree<'_>, Error> {
        let (sources, avoid) = self.starts(sources, query)?;
        Ok(Tree::of_graph(&self.0.names, self.0.searcher(query, &avoid)?.search(&sources)?))
    }

    /// The number of vertices at each distance from `sources`.
    pub fn levels(&self, sources: &[impl AsRef<str>], query: &Query) -> Result<Vec<u64>, Error> {
        let (sources, avoid) = self.starts(sources, query)?;
        Ok(self.0.searcher(query, &avoid)?.search(&sources)?.widths())
    }

    /// A shortest path, or `None` if there is no path.
    pub fn path(&self, from: &str, to: &str, query: &Query) -> Result<Option<Path<'_>>, Error> {
        let (from, avoid) = self.starts(&[from], query)?;
        let path = self.0.searcher(query, &avoid)?.path(from[0], self.0.vertex(to)?)?;
        Ok(path.map(|path| Path(Box::new(path.into_iter().map(|vertex| self.0.name(vertex))))))
    }

    /// The number of steps on a shortest path, or `None` if there is no path.
    pub fn distance(&self, from: &str, to: &str, query: &Query) -> Result<Option<u64>, Error> {
        let (from, avoid) = self.starts(&[from], query)?;
        Ok(self.0.searcher(query, &avoid)?.distance(from[0], self.0.vertex(to)?)?.map(u64::from))
    }

    /// The sources and the avoided vertices.
    fn starts(
        &self,
        sources: &[impl AsRef<str>],
        query: &Query,
    ) -> Result<(Vec<Vertex>, Vec<Vertex>), Error> {
        let mut avoid =
            query.avoid.iter().map(|name| self.0.vertex(name)).collect::<Result<Vec<_>, _>>()?;
        avoid.sort_unstable();
        let start = |name: &str| match self.0.vertex(name)? {
            vertex if avoid.binary_search(&vertex).is_err() => Ok(vertex),
            _ => Err(Error::BadQuery(format!(
                "the search cannot start at {}, which it is to avoid",
                quoted(name)
            ))),
        };
        let mut sources =
            sources.iter().map(|name| start(name.as_ref())).collect::<Result<Vec<_>, _>>()?;
        // The order in which sources are given must not decide ties.
        sources.sort_unstable();
        Ok((sources, avoid))
    }
}
