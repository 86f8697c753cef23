//! Damaged files give a graph or an error, and never a panic or a hang.

use breadth::{Query, ReadOptions};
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
            if let Some(first) = world.network().map(|network| network.name(0).to_string()) {
                assert_eq!(world.levels(&[first], &Query::default()).unwrap()[0], 1);
            }
        }
    }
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
