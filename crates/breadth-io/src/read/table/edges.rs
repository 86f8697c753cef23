//! Reads a table with one edge a row from one stream.

use super::adjacency;
use super::plan::Plan;
use super::sample::FEWEST_ROWS;
use crate::read::fault::Result;
use crate::read::input::Input;
use crate::read::options::ReadOptions;
use crate::read::reading::Reading;
use crate::read::scan::scan;
use crate::read::sink::Sink;

pub(in crate::read) fn read(
    mut input: Input,
    is_csv: bool,
    options: &ReadOptions,
) -> Result<Reading> {
    let (text, whole) = input.peek_rows(FEWEST_ROWS)?;
    let Some(plan) = Plan::new(text, whole, is_csv, options)? else {
        return adjacency::matrix(input, options);
    };
    input.skip(plan.skipped_bytes);
    let mut sink = Sink::new(plan.is_two_sided(options));
    let tally =
        scan(&mut input, &mut sink, plan.skipped, |block, batch| plan.shape.parse(block, batch))?;
    plan.conclude(sink, tally, options)
}
