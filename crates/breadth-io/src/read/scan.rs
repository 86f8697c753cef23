//! Parses a text's blocks on all threads, and feeds their edges to the sink in file order.
//!
//! Each block is parsed as if it began a row. That is wrong only after a block that ends inside
//! quotes, and then the unfinished row and the block are parsed again, together.

use std::ops::AddAssign;

use rayon::prelude::*;

use super::batch::Batch;
use super::fault::{Fault, Result};
use super::input::{Input, LONGEST_ROW};
use crate::remedy::Remedy;

/// Blocks for each thread in a round, which evens out their loads.
const BLOCKS_PER_THREAD: usize = 4;

/// What a parser met, besides edges.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    pub(crate) lines: u64,
    /// Blank lines, comments and titles.
    pub(crate) passed_over: u64,
    pub(crate) bad_rows: u64,
    /// The length of a last row that ends inside quotes, which is not counted.
    pub(crate) unfinished: usize,
    /// Whether the text stops without a line ending.
    pub(crate) ends_abruptly: bool,
}

impl AddAssign for Tally {
    /// Adds what came next.
    fn add_assign(&mut self, next: Self) {
        *self = Self {
            lines: self.lines + next.lines,
            passed_over: self.passed_over + next.passed_over,
            bad_rows: self.bad_rows + next.bad_rows,
            ..next
        };
    }
}

/// What takes a file's edges, batch by batch.
pub(crate) trait Absorb: Send + Sync {
    /// Empties `batch` for the next edges.
    fn reset(&self, batch: &mut Batch);

    /// Does for a full batch what threads can do side by side.
    fn resolve(&self, _: &mut Batch) {}

    /// Takes the batches in file order.
    fn absorb(&mut self, batch: &mut Batch) -> Result<()>;
}

#[derive(Default)]
struct Job {
    text: Vec<u8>,
    batch: Batch,
}

/// Runs `parse` over the rest of `input`, which `tally` has come up to.
/// `parse` counts lines from the start of its block.
pub(crate) fn scan<A: Absorb>(
    input: &mut Input,
    sink: &mut A,
    mut tally: Tally,
    parse: impl Fn(&[u8], &mut Batch) -> Result<Tally> + Sync,
) -> Result<Tally> {
    let work = |sink: &A, job: &mut Job| {
        sink.reset(&mut job.batch);
        let parsed = parse(&job.text, &mut job.batch);
        sink.resolve(&mut job.batch);
        parsed
    };
    let mut round = Vec::new();
    let mut next_round = Vec::new();
    // The unfinished row of the block before.
    let mut carried = Vec::new();
    read_round(input, &mut round, 1)?;
    while !round.is_empty() {
        // Rounds start small, so that a short file takes little memory.
        let blocks = (round.len() * 2).min(rayon::current_num_threads() * BLOCKS_PER_THREAD);
        let absorb_round = || -> Result<()> {
            let results: Vec<_> =
                round.par_iter_mut().with_max_len(1).map(|job| work(sink, job)).collect();
            for (job, mut parsed) in round.iter_mut().zip(results) {
                if !carried.is_empty() {
                    job.text.splice(..0, carried.drain(..));
                    parsed = work(sink, job);
                }
                let parsed = parsed.map_err(|fault| fault.after(tally.lines))?;
                sink.absorb(&mut job.batch)?;
                tally += parsed;
                tally.ends_abruptly = !matches!(job.text.last(), Some(b'\n' | b'\r'));
                carried.extend_from_slice(&job.text[job.text.len() - parsed.unfinished..]);
                if carried.len() > LONGEST_ROW {
                    return Err(unclosed_quote(tally.lines + 1));
                }
            }
            Ok(())
        };
        let (read, absorbed) =
            rayon::join(|| read_round(input, &mut next_round, blocks), absorb_round);
        read.and(absorbed)?;
        std::mem::swap(&mut round, &mut next_round);
    }
    if carried.is_empty() { Ok(tally) } else { Err(unclosed_quote(tally.lines + 1)) }
}

fn read_round(input: &mut Input, round: &mut Vec<Job>, blocks: usize) -> Result<()> {
    round.resize_with(blocks, Job::default);
    for job in round.iter_mut() {
        input.next_block(&mut job.text)?;
    }
    round.retain(|job| !job.text.is_empty());
    Ok(())
}

pub(crate) fn unclosed_quote(line: u64) -> Fault {
    Fault::at(line, "a quote opens here and never closes")
        .with(Remedy::Do("close it, or write a quote in a name as \"\""))
}
