//! Knight Moves as a whole process, against a contest solution that searches for each query.

use std::io::{self, BufWriter, Write};

use anyhow::{Result, ensure};

use crate::bench::Bench;
use crate::process::{measure, myself};
use crate::report;

pub fn run(bench: &Bench) -> Result<()> {
    report::heading("Knight Moves");
    let queries = bench.input("knight.txt", |out| {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut square = || format!("{}{}", rng.char('a'..='h'), rng.u8(1..=8));
        (0..1_000_000 >> bench.shrink).try_for_each(|_| writeln!(out, "{} {}", square(), square()))
    })?;
    let (ours, our_cost) = measure(bench.breadth()?.arg("knight"), Some(&queries), 5)?;
    let (theirs, their_cost) = measure(&myself("plain-knight")?, Some(&queries), 3)?;
    ensure!(ours == theirs, "the knight's answers differ");
    report::compare("A million queries", our_cost, "a search for each", their_cost);
    Ok(())
}

/// Answers standard input with an array for a queue, stopping at the target.
pub fn plain_solution() -> Result<()> {
    let text = io::read_to_string(io::stdin())?;
    let mut words = text.split_ascii_whitespace();
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    while let (Some(from), Some(to)) = (words.next(), words.next()) {
        let square =
            |name: &str| ((name.as_bytes()[0] - b'a') as i8, (name.as_bytes()[1] - b'1') as i8);
        writeln!(
            out,
            "To get from {from} to {to} takes {} knight moves.",
            moves(square(from), square(to))
        )?;
    }
    Ok(out.flush()?)
}

fn moves(from: (i8, i8), to: (i8, i8)) -> i8 {
    let mut distance = [[-1; 8]; 8];
    let mut queue = [from; 64];
    let mut head = 0;
    let mut tail = 1;
    distance[from.0 as usize][from.1 as usize] = 0;
    while distance[to.0 as usize][to.1 as usize] < 0 {
        let (x, y) = queue[head];
        head += 1;
        for (dx, dy) in [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)] {
            let (a, b) = ((x + dx) as usize, (y + dy) as usize);
            if a < 8 && b < 8 && distance[a][b] < 0 {
                distance[a][b] = distance[x as usize][y as usize] + 1;
                queue[tail] = (x + dx, y + dy);
                tail += 1;
            }
        }
    }
    distance[to.0 as usize][to.1 as usize]
}
