//! The kinds of file, and how one is recognised.

use std::str::FromStr;

use super::fault::{Fault, Result};
use crate::error::quoted;

/// A kind of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputFormat {
    /// A table with one edge a row.
    Edges,
    /// A judge's input: a row `n m`, then `m` edges.
    Judge,
    /// A Moving AI map.
    Map,
    /// A maze drawn in text.
    Maze,
    /// A picture of a maze.
    Png,
}

impl InputFormat {
    /// Every format, with the name that `--input-format` knows it by.
    pub const ALL: &[(&str, Self)] = &[
        ("edges", Self::Edges),
        ("judge", Self::Judge),
        ("map", Self::Map),
        ("maze", Self::Maze),
        ("png", Self::Png),
    ];

    /// The binary format that a file's first bytes announce.
    pub(super) fn of_bytes(start: &[u8]) -> Option<Self> {
        start.starts_with(b"\x89PNG").then_some(Self::Png)
    }

    /// The format of a text, by its start where that tells, and otherwise by its extension.
    pub(super) fn of_text(start: &[u8], extension: &str) -> Result<Self> {
        let lower = String::from_utf8_lossy(start.trim_ascii_start()).to_lowercase();
        let words: Vec<_> = lower.split_whitespace().take(3).collect();
        if start.contains(&0) {
            Err(Fault::whole(
                "this is binary data, not text; if it is UTF-16 without a byte-order mark, give --encoding utf-16le",
            ))
        } else if lower.starts_with("<html") || lower.starts_with("<!doctype html") {
            Err(Fault::whole("this is an HTML page, not a graph; download the data file itself"))
        } else if matches!(words[..], ["type", _, "height" | "width"])
            && lower.lines().any(|line| line.trim() == "map")
            || extension == "map"
        {
            Ok(Self::Map)
        } else if extension == "maze" {
            Ok(Self::Maze)
        } else if looks_like_a_maze(&lower) {
            Err(Fault::whole(
                "this looks like a maze: give --input-format maze, or the extension .maze",
            ))
        } else {
            Ok(Self::Edges)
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

/// Whether every line starts with a wall, and at least a third of the text is wall.
fn looks_like_a_maze(text: &str) -> bool {
    const WALLS: [char; 4] = ['#', '+', '-', '|'];
    text.trim().lines().count() >= 3
        && text.trim().lines().all(|line| line.starts_with(WALLS))
        && text.matches(WALLS).count() * 3 >= text.len()
        && !text.contains(|c: char| c.is_ascii_digit())
}
