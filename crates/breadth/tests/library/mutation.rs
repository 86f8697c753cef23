//! Damaged files give a graph or an error, and never a panic or a hang.

use breadth::{Query, ReadOptions, World};
use fastrand::Rng;

use crate::formats::SAMPLES;
use crate::read;

const OTHERS: &[(&str, &str)] = &[
    ("x.csv", "sep=,\nTitle,,\nsource,target,Type\n\"a\"\"\",b,Directed\n# note\nb,c,Undirected\n"),
    ("x", "% bip\n% 2 2 2\n1 2 0.5\n2 1 7\n"),
    ("x", "type octile\nheight 2\nwidth 3\nmap\n.T.\nGS.\n"),
    ("x.maze", "#S#\n#é#\n"),
];
const PIECES: &[&str] = &[
    "\n",
    " ",
    "\"",
    "0",
    "1",
    "-",
    "é",
    "\\",
    "[",
    "{",
    "<",
    ",",
    "4294967296",
    "18446744073709551615",
    "\r",
    "#",
];

pub fn mutated(rng: &mut Rng, original: &[u8]) -> Vec<u8> {
    let mut bytes = original.to_vec();
    for _ in 0..rng.u32(1..4) {
        let start = rng.usize(..=bytes.len());
        let span = start..bytes.len().min(start + rng.usize(..6));
        let replacement = match rng.u32(..5) {
            0 => vec![rng.u8(..); span.len()],
            1 => bytes[span.clone()].repeat(2),
            2 => Vec::new(),
            _ => rng.choice(PIECES).unwrap().as_bytes().to_vec(),
        };
        bytes.splice(span, replacement);
    }
    bytes.truncate(if rng.u32(..5) == 0 { rng.usize(..=bytes.len()) } else { usize::MAX });
    bytes
}

/// Reads `bytes`, and checks that what comes of them is a message or can be searched.
pub fn survive(name: &str, bytes: &[u8], options: &ReadOptions) {
    match std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| read(name, bytes, options))) {
        Err(_) => panic!("{name} from {:?}", String::from_utf8_lossy(bytes)),
        Ok(Err(message)) => assert!(message.starts_with(name), "{message}"),
        Ok(Ok(world)) => {
            // Forged checksums can pass off arcs that have no twin among the reversed rows. That is
            // safe to search, but a search from both ends need not agree with one from the source.
            let is_saved_graph = world.network().is_some()
                && bytes.starts_with(breadth::InputFormat::SAVED_SIGNATURE);
            if let Some([widths, by_distance]) = count_levels_twice(&world) {
                assert!(widths == by_distance || is_saved_graph, "{widths:?} and {by_distance:?}");
            }
        }
    }
}

/// The sizes of the levels near the first vertex: by one search, and by the distance of each vertex.
fn count_levels_twice(world: &World) -> Option<[Vec<u64>; 2]> {
    const DEPTH: u32 = 3;
    let first = match world.network() {
        Some(network) => Some(network.name(0).to_string()),
        // A damaged size may be large, and a grid without an open cell has nothing to search.
        None => (0..16).map(|at| format!("{},{}", at % 4, at / 4)).find(|cell| world.has(cell)),
    };
    let first = first?;
    let query = Query { max_depth: Some(DEPTH), ..Query::default() };
    let widths = world.levels(&[&first], &query).unwrap();
    assert_eq!(widths[0], 1);
    if world.position_count().is_none_or(|places| places > 100) {
        return None;
    }
    let mut by_distance = vec![0; DEPTH as usize + 1];
    for vertex in world.vertices().unwrap().iter() {
        if let Ok(Some(distance)) = world.distance(&first, vertex, &query) {
            by_distance[distance as usize] += 1;
        }
    }
    by_distance.retain(|&count| count > 0);
    Some([widths, by_distance])
}

/// `BREADTH_MUTATIONS` sets the number of damaged copies of each sample, for a longer hunt.
pub fn rounds() -> u32 {
    std::env::var("BREADTH_MUTATIONS").map_or(300, |rounds| rounds.parse().unwrap())
}

#[test]
fn no_damaged_text_causes_a_panic() {
    let rng = &mut Rng::with_seed(1);
    for (name, text) in
        SAMPLES.iter().map(|&(name, text, _)| (name, text)).chain(OTHERS.iter().copied())
    {
        for _ in 0..rounds() {
            let format = rng
                .choice(breadth::InputFormat::ALL)
                .map(|&(_, format)| format)
                .filter(|_| rng.u32(..8) == 0);
            let options = ReadOptions {
                format,
                skip_bad_rows: rng.u32(..4) == 0,
                two_sided: rng.u32(..8) == 0,
                ..ReadOptions::default()
            };
            survive(name, &mutated(rng, text.as_bytes()), &options);
        }
    }
}
