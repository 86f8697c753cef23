//! Which two columns of a table in memory hold the ends of its edges, by the rules for files.
//!
//! ```
//! let header = ["weight", "target", "source"].map(str::to_owned);
//! assert_eq!(breadth_io::read::table_ends::of_text(&header, Vec::new(), &Default::default())?, [2, 1]);
//! # Ok::<(), breadth_io::read::ReadError>(())
//! ```

use arrow_array::RecordBatch;
use arrow_schema::SchemaRef;

use super::arrow::Columns;
use super::fault::ReadError;
use super::options::ReadOptions;
use super::table;

const NAME: &str = "the table";

/// The positions of the columns, given the headings and the first rows.
pub fn of_text(
    header: &[String],
    rows: Vec<Vec<String>>,
    options: &ReadOptions,
) -> Result<[usize; 2], ReadError> {
    let chosen = table::columns_of(header, rows.into_iter(), options);
    chosen.map(|(ends, _)| ends).map_err(|fault| fault.in_file(NAME))
}

/// The positions of the columns of an Arrow table.
pub fn of_arrow(
    schema: &SchemaRef,
    batches: &[RecordBatch],
    options: &ReadOptions,
) -> Result<[usize; 2], ReadError> {
    let empty = RecordBatch::new_empty(schema.clone());
    let first = batches.iter().find(|rows| rows.num_rows() > 0).unwrap_or(&empty);
    let columns = Columns::choose(first, options).map_err(|fault| fault.in_file(NAME))?;
    Ok(columns.ends.map(|name| schema.index_of(&name).expect("it was chosen from the schema")))
}
