//! Turns one word into another, a letter at a time, through real words.
//!
//! `cargo run --example ladder -- cold warm [FILE OF WORDS]`

use std::collections::HashSet;

use breadth::{Search, Stop};

const FEW_WORDS: &str =
    "bold card care cold cord core corn gold ward ware warm word wore worm worn";

fn ladder(from: &str, to: &str, words: &str) -> Result<Option<Vec<String>>, Stop> {
    let known: HashSet<&str> = words.split_whitespace().chain([from, to]).collect();
    let rungs = |word: &String| {
        let mut rungs = Vec::new();
        for (at, old) in word.char_indices() {
            let before = &word[..at];
            let after = &word[at + old.len_utf8()..];
            rungs.extend(('a'..='z').map(|new| format!("{before}{new}{after}")));
        }
        rungs.retain(|rung| known.contains(rung.as_str()));
        rungs
    };
    Search::new([from.to_owned()], rungs).path_to(&to.to_owned())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let argument = |at| std::env::args().nth(at);
    let (from, to) = argument(1).zip(argument(2)).unwrap_or(("cold".into(), "warm".into()));
    let words = match argument(3) {
        Some(file) => std::fs::read_to_string(file)?,
        None => FEW_WORDS.to_owned(),
    };
    match ladder(&from, &to, &words)? {
        Some(ladder) => println!("{}", ladder.join("\n")),
        None => println!("no ladder leads from {from} to {to}"),
    }
    Ok(())
}

#[test]
fn cold_turns_warm_in_four_steps() {
    assert_eq!(ladder("cold", "warm", FEW_WORDS).unwrap().unwrap().len(), 5);
}
