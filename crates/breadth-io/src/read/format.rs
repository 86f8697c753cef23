//! The kinds of file, and how one is recognised: by content where that tells, else by extension.

use std::str::FromStr;

use super::fault::{Fault, Result};
use crate::message::quoted;
use crate::remedy::{Remedy, Setting};

/// A kind of file.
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

/// The first bytes of a file that hold any signature. That of tar lies furthest in.
pub(super) const SIGNATURE_BYTES: usize = 512;
/// The first bytes of a text that its format is told from, with room for comments.
pub(super) const TEXT_SAMPLE_BYTES: usize = 1 << 16;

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

const UNPACK: &str = "unpack it, and name the graph file inside";
const EXPORT: &str = "export its edges as CSV";
/// Files that are no graphs: where their signature stands, the signature, what they are, what to do.
const FOREIGN: &[(usize, &[u8], &str, &str)] = &[
    (0, b"PK\x03\x04", "a zip archive", UNPACK),
    (257, b"ustar", "a tar archive", UNPACK),
    (0, b"7z\xbc\xaf", "a 7z archive", UNPACK),
    (0, b"Rar!\x1a", "a RAR archive", UNPACK),
    (0, b"\xd0\xcf\x11\xe0", "an Excel workbook", EXPORT),
    (0, b"SQLite format 3\0", "an SQLite database", EXPORT),
    (0, b"ARROW1\0", "an Arrow file", "export its edges as Parquet or CSV"),
    (0, b"\x93NUMPY", "a NumPy array", EXPORT),
    (0, b"\xff\xd8\xff", "a JPEG image", "convert it to PNG"),
    (0, b"version https://git-lfs", "a Git LFS pointer", "fetch the file itself with git lfs pull"),
];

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

    /// The binary format that a file's first bytes announce.
    pub(super) fn of_bytes(start: &[u8], extension: &str) -> Result<Option<Self>> {
        let stands = |at: usize, signature: &[u8]| {
            start.get(at..).is_some_and(|rest| rest.starts_with(signature))
        };
        if stands(0, b"PK\x03\x04") && ["xlsx", "xlsm", "ods", "numbers"].contains(&extension) {
            return Err(Fault::whole(
                "this is a spreadsheet workbook; save the sheet of edges as CSV",
            ));
        }
        // A text could hold the word ustar, but would not be padded with zeros.
        if let Some((_, _, what, advice)) = FOREIGN
            .iter()
            .find(|(at, signature, ..)| stands(*at, signature) && (*at == 0 || start.contains(&0)))
        {
            return Err(Fault::whole(format!("this is {what}")).with(Remedy::Do(advice)));
        }
        let signatures =
            [(&b"\x89PNG"[..], Png), (b"PAR1\x15", Parquet), (Self::SAVED_SIGNATURE, Saved)];
        let by_signature = signatures
            .into_iter()
            .find(|(signature, _)| stands(0, signature))
            .map(|(_, format)| format);
        Ok(by_signature.or(Self::of_extension(extension)
            .filter(|format| matches!(format, Parquet | Saved) && start.contains(&0))))
    }

    /// The format of a text.
    pub(super) fn of_text(start: &[u8], extension: &str) -> Result<Self> {
        let text = String::from_utf8_lossy(start);
        let text = text.trim_start();
        let opening = text.chars().take(200).collect::<String>().to_lowercase();
        let refuse = |cause: &str, advice| Err(Fault::whole(cause).with(Remedy::Do(advice)));
        if start.contains(&0) {
            let utf16 = [Setting::Encoding(Some("utf-16le"))];
            Err(Fault::whole("this is binary data, not text")
                .with(Remedy::give_when("if it is UTF-16 without a byte-order mark", utf16)))
        } else if opening.starts_with("<html") || opening.starts_with("<!doctype html") {
            refuse("this is an HTML page, not a graph", "download the data file itself")
        } else if let Some(format) = by_content(text, &opening).or(Self::of_extension(extension)) {
            Ok(format)
        } else if opening.starts_with(['{', '['])
            && (extension.starts_with("json")
                || opening[1..].trim_start().starts_with(['"', '{', '[', '(']))
        {
            refuse("this is JSON or a program's list, not a table", EXPORT)
        } else if looks_like_a_maze(text) {
            Err(Fault::whole("this looks like a maze")
                .with(Maze.remedy("unless you name it .maze")))
        } else {
            Ok(Edges)
        }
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
    let mut parts = name.rsplit('.').skip_while(|part| ["gz", "zst", "bz2", "xz"].contains(part));
    parts.next().filter(|_| parts.next().is_some()).unwrap_or_default().to_owned()
}

/// `opening` is the start of `text` in lower case.
fn by_content(text: &str, opening: &str) -> Option<InputFormat> {
    let lines = || text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
    let is_number = |word: &&str| word.bytes().all(|byte| byte.is_ascii_digit());
    let after = |skipped: &[&str]| {
        lines()
            .skip_while(|line| skipped.iter().any(|start| line.starts_with(start)))
            .take(8)
            .collect::<Vec<_>>()
    };
    let dimacs = lines()
        .filter(|line| line.split_whitespace().next() != Some("c"))
        .take(8)
        .map(|line| line.split_whitespace().collect::<Vec<_>>());
    let dimacs: Vec<_> = dimacs.collect();
    let gml = after(&["#", "Creator", "Version", "creator", "version"]).concat();
    let pajek = after(&["%"]).first().map_or(String::new(), |line| line.to_lowercase());

    if opening.trim_start_matches(['%', ' ']).starts_with("matrixmarket") {
        Some(MatrixMarket)
    } else if ["<?xml", "<graphml", "<!--", "<!doctype", "<gexf"].iter().any(|start| opening.starts_with(start)) {
        Some(GraphMl)
    } else if pajek.starts_with("*vertices") || pajek.starts_with("*network") {
        Some(Pajek)
    } else if gml.strip_prefix("graph").is_some_and(|rest| rest.trim_start().starts_with('[')) {
        Some(Gml)
    } else if opens_dot(text) {
        Some(Dot)
    } else if matches!(dimacs.first().map(|words| &words[..]), Some(["p", kind, counts @ ..]) if counts.len() >= 2 && counts.iter().all(is_number) && !is_number(kind))
        || dimacs.len() >= 3 && dimacs.iter().all(|words| matches!(&words[..], ["a", numbers @ ..] if numbers.len() == 3 && numbers.iter().all(is_number)))
    {
        Some(Dimacs)
    } else {
        let words: Vec<_> = opening.split_whitespace().take(7).collect();
        matches!(words[..], ["type", _, "height" | "width", _, _, _, "map"]).then_some(Map)
    }
}

/// Whether `text` starts, after comments, with `graph` or `digraph`, perhaps a name, and a brace.
fn opens_dot(mut text: &str) -> bool {
    while let Some(end) =
        [("//", "\n"), ("#", "\n"), ("/*", "*/")].iter().find(|(start, _)| text.starts_with(start))
    {
        text = text.split_once(end.1).map_or("", |(_, rest)| rest.trim_start());
    }
    // NetworkX ends each edge with a dictionary, and a vertex may be called graph.
    let Some((head, _)) = text.split_once('{').filter(|(_, body)| !body.starts_with(['}', '\'']))
    else {
        return false;
    };
    let words = head
        .split('"')
        .next()
        .unwrap_or_default()
        .split_whitespace()
        .take(4)
        .map(str::to_lowercase);
    let words: Vec<_> = words.skip_while(|word| word == "strict").collect();
    matches!(&words[..], [kind] | [kind, _] if kind == "graph" || kind == "digraph")
}

/// Whether every line starts with a wall, and at least a third of the text is wall.
fn looks_like_a_maze(text: &str) -> bool {
    const WALLS: [char; 4] = ['#', '+', '-', '|'];
    text.trim().lines().all(|line| line.starts_with(WALLS))
        && text.trim().lines().count() >= 3
        && text.matches(WALLS).count() * 3 >= text.len()
        && !text.contains(|c: char| c.is_ascii_digit())
}
