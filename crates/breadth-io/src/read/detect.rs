//! How a file's format is recognised: by content where that tells, else by extension.

use super::fault::{Fault, Result};
use super::format::InputFormat::{self, *};
use crate::remedy::{Remedy, Setting};

/// The first bytes of a file that hold any signature. That of tar lies furthest in.
pub(super) const SIGNATURE_BYTES: usize = 512;
/// The first bytes of a text that its format is told from, with room for comments.
pub(super) const TEXT_SAMPLE_BYTES: usize = 1 << 16;

/// The characters at the start of a text that hold a banner, a tag or a bracket.
const OPENING_CHARS: usize = 200;
/// The lines after the comments that show whether a text is DIMACS or GML.
const FIRST_LINES: usize = 8;

const SIGNATURES: &[(&[u8], InputFormat)] =
    &[(b"\x89PNG", Png), (b"PAR1\x15", Parquet), (InputFormat::SAVED_SIGNATURE, Saved)];

const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";
/// Workbooks that are zip archives.
const WORKBOOK_EXTENSIONS: &[&str] = &["xlsx", "xlsm", "ods", "numbers"];

/// A kind of file that is no graph.
struct Foreign {
    offset: usize,
    signature: &'static [u8],
    what: &'static str,
    advice: &'static str,
}

const UNPACK: &str = "unpack it, and name the graph file inside";
const EXPORT: &str = "export its edges as CSV";
const FOREIGN: &[Foreign] = &[
    Foreign::new(ZIP_SIGNATURE, "a zip archive", UNPACK),
    Foreign { offset: 257, ..Foreign::new(b"ustar", "a tar archive", UNPACK) },
    Foreign::new(b"7z\xbc\xaf", "a 7z archive", UNPACK),
    Foreign::new(b"Rar!\x1a", "a RAR archive", UNPACK),
    Foreign::new(b"\xd0\xcf\x11\xe0", "an Excel workbook", EXPORT),
    Foreign::new(b"SQLite format 3\0", "an SQLite database", EXPORT),
    Foreign::new(b"ARROW1\0", "an Arrow file", "export its edges as Parquet or CSV"),
    Foreign::new(b"\x93NUMPY", "a NumPy array", EXPORT),
    Foreign::new(b"\xff\xd8\xff", "a JPEG image", "convert it to PNG"),
    Foreign::new(
        b"version https://git-lfs",
        "a Git LFS pointer",
        "fetch the file itself with git lfs pull",
    ),
];

impl Foreign {
    const fn new(signature: &'static [u8], what: &'static str, advice: &'static str) -> Self {
        Self { offset: 0, signature, what, advice }
    }

    fn matches(&self, start: &[u8]) -> bool {
        let is_signed =
            start.get(self.offset..).is_some_and(|rest| rest.starts_with(self.signature));
        // A text could hold the word ustar, but would not be padded with zeros.
        is_signed && (self.offset == 0 || is_binary(start))
    }
}

impl InputFormat {
    /// The binary format that a file's first bytes announce.
    pub(super) fn of_bytes(start: &[u8], extension: &str) -> Result<Option<Self>> {
        if start.starts_with(ZIP_SIGNATURE) && WORKBOOK_EXTENSIONS.contains(&extension) {
            return Err(refusal("a spreadsheet workbook", "save the sheet of edges as CSV"));
        }
        if let Some(foreign) = FOREIGN.iter().find(|foreign| foreign.matches(start)) {
            return Err(refusal(foreign.what, foreign.advice));
        }
        if let Some(&(_, format)) =
            SIGNATURES.iter().find(|(signature, _)| start.starts_with(signature))
        {
            return Ok(Some(format));
        }
        // If its signature is damaged, the format's own reader says so best.
        match Self::of_extension(extension) {
            Some(format @ (Parquet | Saved)) if is_binary(start) => Ok(Some(format)),
            _ => Ok(None),
        }
    }

    /// The format of a text.
    pub(super) fn of_text(start: &[u8], extension: &str) -> Result<Self> {
        if is_binary(start) {
            let utf16 = [Setting::Encoding(Some("utf-16le"))];
            return Err(Fault::whole("this is binary data, not text")
                .with(Remedy::give_when("if it is UTF-16 without a byte-order mark", utf16)));
        }
        let text = String::from_utf8_lossy(start);
        let text = text.trim_start();
        let opening = text.chars().take(OPENING_CHARS).collect::<String>().to_lowercase();
        if starts_with_any(&opening, &["<html", "<!doctype html"]) {
            Err(refusal("an HTML page, not a graph", "download the data file itself"))
        } else if let Some(format) = by_content(text, &opening).or(Self::of_extension(extension)) {
            Ok(format)
        } else if opens_json(&opening, extension) {
            Err(refusal("JSON or a program's list, not a table", EXPORT))
        } else if looks_like_a_maze(text) {
            Err(Fault::whole("this looks like a maze")
                .with(Maze.remedy("unless you name it .maze")))
        } else {
            Ok(Edges)
        }
    }
}

fn refusal(what: &str, advice: &'static str) -> Fault {
    Fault::whole(format!("this is {what}")).with(Remedy::Do(advice))
}

fn is_binary(start: &[u8]) -> bool {
    start.contains(&0)
}

fn starts_with_any(text: &str, starts: &[&str]) -> bool {
    starts.iter().any(|start| text.starts_with(start))
}

fn filled_lines(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty())
}

/// `opening` is the start of `text` in lower case.
fn by_content(text: &str, opening: &str) -> Option<InputFormat> {
    if opening.trim_start_matches(['%', ' ']).starts_with("matrixmarket") {
        Some(MatrixMarket)
    } else if starts_with_any(opening, &["<?xml", "<graphml", "<!--", "<!doctype", "<gexf"]) {
        // Any XML goes there, and that reader names the other kinds when it refuses them.
        Some(GraphMl)
    } else if opens_pajek(text) {
        Some(Pajek)
    } else if opens_gml(text) {
        Some(Gml)
    } else if opens_dot(text) {
        Some(Dot)
    } else if opens_dimacs(text) {
        Some(Dimacs)
    } else if opens_map(opening) {
        Some(Map)
    } else {
        None
    }
}

fn opens_pajek(text: &str) -> bool {
    let first = filled_lines(text).find(|line| !line.starts_with('%')).unwrap_or_default();
    starts_with_any(&first.to_lowercase(), &["*vertices", "*network"])
}

fn opens_gml(text: &str) -> bool {
    const PREAMBLE: &[&str] = &["#", "Creator", "Version", "creator", "version"];
    let lines = filled_lines(text).skip_while(|line| starts_with_any(line, PREAMBLE));
    let start: String = lines.take(FIRST_LINES).collect();
    start.strip_prefix("graph").is_some_and(|rest| rest.trim_start().starts_with('['))
}

/// Whether `text` starts, after comments, with `graph` or `digraph`, perhaps a name, and a brace.
fn opens_dot(mut text: &str) -> bool {
    const COMMENTS: [(&str, &str); 3] = [("//", "\n"), ("#", "\n"), ("/*", "*/")];
    /// One more than `strict digraph name` has.
    const MOST_WORDS: usize = 4;
    while let Some((_, end)) = COMMENTS.iter().find(|(start, _)| text.starts_with(start)) {
        text = text.split_once(end).map_or("", |(_, rest)| rest.trim_start());
    }
    let Some((head, body)) = text.split_once('{') else { return false };
    // NetworkX ends each edge with a dictionary, and a vertex may be called graph.
    if body.starts_with(['}', '\'']) {
        return false;
    }
    let before_quote = head.split('"').next().unwrap_or_default();
    let words = before_quote.split_whitespace().take(MOST_WORDS).map(str::to_lowercase);
    let words: Vec<_> = words.skip_while(|word| word == "strict").collect();
    matches!(&words[..], [kind] | [kind, _] if kind == "graph" || kind == "digraph")
}

/// Whether `text` starts, after comments, with a line such as `p sp 4 5`, or with only arcs.
fn opens_dimacs(text: &str) -> bool {
    /// Fewer lines such as `a 1 2 3` could be a table's edges from a vertex called `a`.
    const FEWEST_ARCS: usize = 3;
    let lines: Vec<Vec<&str>> = filled_lines(text)
        .map(|line| line.split_whitespace().collect::<Vec<_>>())
        .filter(|words| words.first() != Some(&"c"))
        .take(FIRST_LINES)
        .collect();
    let is_number = |word: &&str| word.bytes().all(|byte| byte.is_ascii_digit());
    let is_header = |words: &Vec<&str>| match &words[..] {
        ["p", kind, counts @ ..] => {
            !is_number(kind) && counts.len() >= 2 && counts.iter().all(is_number)
        }
        _ => false,
    };
    let is_arc = |words: &Vec<&str>| match words[..] {
        ["a", from, to, weight] => [from, to, weight].iter().all(is_number),
        _ => false,
    };
    lines.first().is_some_and(is_header) || (lines.len() >= FEWEST_ARCS && lines.iter().all(is_arc))
}

fn opens_map(opening: &str) -> bool {
    let words: Vec<_> = opening.split_whitespace().collect();
    matches!(words[..], ["type", _, "height" | "width", _, _, _, "map", ..])
}

/// A name may start with a bracket too, so it takes the extension or what follows to tell.
fn opens_json(opening: &str, extension: &str) -> bool {
    let Some(inside) = opening.strip_prefix(['{', '[']) else { return false };
    extension.starts_with("json") || inside.trim_start().starts_with(['"', '{', '[', '('])
}

/// Whether every line starts with a wall, and at least a third of the text is wall.
fn looks_like_a_maze(text: &str) -> bool {
    const WALLS: [char; 4] = ['#', '+', '-', '|'];
    text.trim().lines().all(|line| line.starts_with(WALLS))
        && text.trim().lines().count() >= 3
        && text.matches(WALLS).count() * 3 >= text.len()
        && !text.contains(|c: char| c.is_ascii_digit())
}
