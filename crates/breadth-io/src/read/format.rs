//! The kinds of file, with their names and extensions.

use std::str::FromStr;

use crate::message::quoted;
use crate::remedy::{Remedy, Setting};

/// A kind of file.
///
/// ```
/// use breadth_io::read::InputFormat;
///
/// assert_eq!("dot".parse(), Ok(InputFormat::Dot));
/// assert_eq!(InputFormat::of_extension("gv"), Some(InputFormat::Dot));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputFormat {
    /// A table with one edge a row.
    Edges,
    /// A judge's input: a row `n m`, then `m` edges.
    Judge,
    /// A line for each vertex, with its neighbours.
    AdjacencyList,
    /// A table with a row and a column for each vertex.
    Matrix,
    /// Matrix Market.
    MatrixMarket,
    /// The formats of the DIMACS challenges.
    Dimacs,
    /// A METIS graph.
    Metis,
    /// A Pajek network.
    Pajek,
    /// The Graph Modelling Language.
    Gml,
    /// GraphML.
    GraphMl,
    /// The language of Graphviz.
    Dot,
    /// A table of edges in Parquet.
    Parquet,
    /// Breadth's own format, of a world that was saved.
    Saved,
    /// A Moving AI map.
    Map,
    /// A maze drawn in text.
    Maze,
    /// A picture of a maze.
    Png,
}

use InputFormat::*;

const EXTENSIONS: &[(&[&str], InputFormat)] = &[
    (&["adjlist"], AdjacencyList),
    (&["mtx"], MatrixMarket),
    (&["gr", "col", "clq", "dimacs"], Dimacs),
    (&["graph", "mgraph", "metis"], Metis),
    (&["gml"], Gml),
    (&["graphml"], GraphMl),
    (&["dot", "gv"], Dot),
    (&["parquet"], Parquet),
    (&["breadth"], Saved),
    (&["map"], Map),
    (&["maze"], Maze),
];

const COMPRESSED_EXTENSIONS: &[&str] = &["gz", "zst", "bz2", "xz"];

impl InputFormat {
    /// Every format, with the name that users know it by.
    pub const ALL: &[(&str, Self)] = &[
        ("edges", Edges),
        ("judge", Judge),
        ("adjlist", AdjacencyList),
        ("matrix", Matrix),
        ("mtx", MatrixMarket),
        ("dimacs", Dimacs),
        ("metis", Metis),
        ("pajek", Pajek),
        ("gml", Gml),
        ("graphml", GraphMl),
        ("dot", Dot),
        ("parquet", Parquet),
        ("breadth", Saved),
        ("map", Map),
        ("maze", Maze),
        ("png", Png),
    ];

    /// The first bytes of a saved world.
    pub const SAVED_SIGNATURE: &[u8] = b"\x89BREADTH";

    /// The setting that asks for this format.
    pub(crate) fn setting(self) -> Setting {
        let known = Self::ALL.iter().find(|&&(_, format)| format == self);
        Setting::InputFormat(known.map(|&(name, _)| name))
    }

    /// The advice to ask for this format in some `case`.
    pub(crate) fn remedy(self, case: &'static str) -> Remedy {
        Remedy::give_when(case, [self.setting()])
    }

    /// The format that `extension`, in lower case, stands for.
    pub fn of_extension(extension: &str) -> Option<Self> {
        let known = EXTENSIONS.iter().find(|(extensions, _)| extensions.contains(&extension));
        known.map(|&(_, format)| format)
    }
}

impl FromStr for InputFormat {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let known = Self::ALL.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
        known
            .map(|&(_, format)| format)
            .ok_or_else(|| format!("{} is no input format", quoted(text)))
    }
}

/// The file's extension in lower case, looking past that of a compressor.
pub(super) fn extension(name: &str) -> String {
    let name = name.to_lowercase();
    let mut parts = name.rsplit('.').skip_while(|part| COMPRESSED_EXTENSIONS.contains(part));
    match (parts.next(), parts.next()) {
        (Some(extension), Some(_stem)) => extension.to_owned(),
        _ => String::new(),
    }
}
