//! Options that a format cannot honour. One that might have changed the graph must not be ignored.

use super::InputFormat::{self, *};
use super::ReadOptions;
use super::fault::{Fault, Result};

pub(super) fn refuse_unused_options(format: InputFormat, options: &ReadOptions) -> Result<()> {
    if format == Saved {
        return refuse_for_saved(options);
    }
    let has_columns = matches!(format, Edges | Judge | Parquet);
    let has_delimiter = matches!(format, Edges | Judge | AdjacencyList | Matrix);
    let can_have_two_sides = has_columns || matches!(format, AdjacencyList | Matrix | MatrixMarket);
    let can_have_header = has_columns || format == Matrix;
    let cause = if options.moves.is_some() && !matches!(format, Map | Maze | Png) {
        "this is a graph, and --moves applies only to boards, maps and mazes"
    } else if options.columns.is_some() && !has_columns {
        "--columns applies only to tables of edges; if this is one, give --input-format edges"
    } else if options.two_sided && !can_have_two_sides {
        "--two-sided applies only to tables and matrices"
    } else if options.delimiter.is_some() && !has_delimiter {
        "--delimiter applies only to tables in text; if this is one, give --input-format edges"
    } else if options.header == Some(true) && !can_have_header {
        "--header applies only to tables of edges and matrices"
    } else if options.header == Some(false) && format == Parquet {
        "--no-header does not apply to Parquet, whose columns have names"
    } else {
        return Ok(());
    };
    Err(Fault::whole(cause))
}

/// How its source was read is settled in a saved file.
fn refuse_for_saved(options: &ReadOptions) -> Result<()> {
    let given = [
        ("--columns", options.columns.is_some()),
        ("--delimiter", options.delimiter.is_some()),
        ("--encoding", options.encoding.is_some() && !options.has_lists),
        ("--header", options.header == Some(true)),
        ("--input-format", options.format.is_some_and(|format| format != Saved)),
        ("--no-header", options.header == Some(false)),
        ("--two-sided", options.two_sided),
    ];
    match given.iter().find(|(_, is_given)| *is_given) {
        Some((option, _)) => Err(Fault::whole(format!(
            "{option} cannot change a saved file: leave it out, or give it when saving the source"
        ))),
        None => Ok(()),
    }
}
