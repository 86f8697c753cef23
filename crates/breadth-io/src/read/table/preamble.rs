//! What a table declares in the comments above it.

use super::words::marker;
use crate::read::input::lines;

/// Declarations are looked for in this many lines.
const MOST_LINES: usize = 100;

#[derive(Default)]
pub(super) struct Preamble {
    /// Whether edges go one way, and who says so.
    pub(super) directed: Option<(bool, &'static str)>,
    pub(super) two_sided: bool,
    /// The number of rows that a SNAP or KONECT comment promises.
    pub(super) rows: Option<u64>,
}

impl Preamble {
    pub(super) fn read(text: &[u8]) -> Self {
        let mut preamble = Self::default();
        let mut konect = false;
        let filled = lines(text).filter(|line| !line.trim_ascii().is_empty());
        for (at, line) in
            filled.take(MOST_LINES).enumerate().filter(|(_, line)| marker(line).is_some())
        {
            let line = String::from_utf8_lossy(line.trim_ascii()).to_lowercase();
            let words: Vec<_> = line[1..]
                .split([' ', '\t', ':', ',', ';', '"'])
                .filter(|word| !word.is_empty())
                .collect();
            match (&line[..1], &words[..]) {
                ("%", [kind @ ("sym" | "asym" | "bip"), ..]) if !konect => {
                    konect = true;
                    preamble.directed = Some((*kind == "asym", "its KONECT comment"));
                    preamble.two_sided = *kind == "bip";
                }
                ("%", [rows, _, _]) if konect && at == 1 => preamble.rows = rows.parse().ok(),
                (
                    _,
                    [kind @ ("directed" | "undirected")]
                    | [kind @ ("directed" | "undirected"), "graph" | "network", ..],
                ) => {
                    preamble.directed.get_or_insert((*kind == "directed", "its comment"));
                }
                ("#", ["nodes", _, "edges", rows]) => preamble.rows = rows.parse().ok(),
                _ => {}
            }
        }
        preamble
    }
}
