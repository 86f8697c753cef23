//! Matrix Market (Boisvert, Pozo and Remington, NISTIR 5935). Entry `i j` is an edge from i to j.

use crate::problem::Problem;
use crate::read::batch::Batch;
use crate::read::cursor::{Cursor, Line, each_line, each_line_of, first_line};
use crate::read::fault::{Fault, Result};
use crate::read::input::Input;
use crate::read::options::ReadOptions;
use crate::read::reading::{Reading, check_count};
use crate::read::scan::{Tally, scan};
use crate::read::sink::Sink;

const ENTRIES: [&str; 2] = ["entry", "entries"];

/// `%%MatrixMarket matrix coordinate real general`, and one more for a blank after the `%%`.
const BANNER_WORDS: usize = 6;

/// The words of the first line, in lower case. Network Repository leaves it out of some files.
#[derive(Default)]
struct Banner(Vec<String>);

impl Banner {
    fn says(&self, word: &str) -> bool {
        self.0.iter().any(|said| said == word)
    }

    /// Whether the file holds only the lower triangle.
    fn is_triangular(&self) -> bool {
        ["symmetric", "skew-symmetric", "hermitian"].iter().any(|word| self.says(word))
    }

    fn has_values(&self) -> bool {
        ["real", "integer", "complex", "double"].iter().any(|word| self.says(word))
    }

    /// Takes the words of a comment, if it is the first banner.
    fn take(&mut self, line: &mut Cursor) -> Result<(), Problem> {
        let words =
            Vec::from_fn(BANNER_WORDS, |_| String::from_utf8_lossy(line.word()).to_lowercase());
        let is_banner = words[..2].concat().trim_start_matches('%').starts_with("matrixmarket");
        if is_banner && self.0.is_empty() {
            self.0 = words;
        }
        if self.says("vector") {
            return Err("announces a vector, which is no graph".into());
        }
        Ok(())
    }
}

/// The line after the comments.
#[derive(Clone, Copy)]
struct Size {
    rows: u64,
    columns: u64,
    /// An array does not state this, and has 0.
    entries: u64,
}

pub(in crate::read) fn read(mut input: Input, options: &ReadOptions) -> Result<Reading> {
    let mut tally = Tally::default();
    let (banner, size) = read_header(&mut input, &mut tally)?;
    let size_line = tally.lines;
    let two_sided = size.rows != size.columns || options.two_sided;
    if banner.is_triangular() && two_sided {
        return Err(Fault::at(size_line, "a symmetric matrix is square, and cannot be two-sided"));
    }
    let sink = if two_sided {
        Sink::of_two_sides(size.rows, size.columns)
    } else {
        Sink::of_numbered(size.rows)
    };
    let mut sink = sink.map_err(|fault| fault.placed(size_line))?;
    // The vertex of the first column.
    let first_column = if two_sided { size.rows as u32 } else { 0 };

    if banner.says("array") {
        let places = array_places(&banner, size, first_column);
        let found = read_array(&mut input, &mut tally, &mut sink, places, banner.says("complex"))?;
        check_count(size_line, array_length(&banner, size), found, ENTRIES)?;
    } else {
        let has_values = banner.has_values();
        tally = scan(&mut input, &mut sink, tally, |block, batch| {
            let mut tally = Tally::default();
            _ = each_line_of(block, &mut tally, options.skip_bad_rows, |line| {
                take_entry(line, size, first_column, has_values, batch)
            })?;
            Ok(tally)
        })?;
        check_count(size_line, size.entries, sink.len() as u64 + tally.bad_rows, ENTRIES)?;
    }
    if banner.is_triangular() && options.directed == Some(true) {
        sink.mirror();
    }
    let directed = if two_sided {
        Some((false, "its two sides"))
    } else if banner.is_triangular() {
        Some((false, "its banner"))
    } else if banner.says("general") {
        Some((true, "its banner"))
    } else {
        None
    };
    Ok(Reading::new("Matrix Market", sink, directed, tally))
}

fn is_comment(line: &mut Cursor) -> bool {
    matches!(line.peek(), None | Some(b'%'))
}

fn read_header(input: &mut Input, tally: &mut Tally) -> Result<(Banner, Size)> {
    let mut banner = Banner::default();
    let size = first_line(input, tally, |line| {
        if is_comment(line) {
            banner.take(line)?;
            return Ok(None);
        }
        let rows = line.count()?;
        let columns = line.count()?;
        let entries = if banner.says("array") { 0 } else { line.count()? };
        Ok(Some(Size { rows, columns, entries }))
    })?;
    let size =
        size.ok_or_else(|| Fault::whole("the file is cut off before the size of its matrix"))?;
    Ok((banner, size))
}

#[inline(always)]
fn take_entry(
    line: &mut Cursor,
    size: Size,
    first_column: u32,
    has_values: bool,
    batch: &mut Batch,
) -> Result<Line, Problem> {
    if is_comment(line) {
        return Ok(Line::PassedOver);
    }
    let row = line.vertex(size.rows)?;
    let column = line.vertex(size.columns)?;
    if has_values {
        line.expect_value()?;
    }
    batch.push_numbers(row, first_column + column);
    Ok(Line::Used)
}

/// The edges that the values of an array stand for, column by column. A skew-symmetric matrix
/// leaves out its diagonal.
fn array_places(banner: &Banner, size: Size, first_column: u32) -> impl Iterator<Item = [u32; 2]> {
    let is_triangular = banner.is_triangular();
    let below_diagonal = u64::from(banner.says("skew-symmetric"));
    let columns = if size.rows == 0 { 0 } else { size.columns };
    (0..columns).flat_map(move |column| {
        let first_row = if is_triangular { column + below_diagonal } else { 0 };
        (first_row..size.rows).map(move |row| [row as u32, first_column + column as u32])
    })
}

fn array_length(banner: &Banner, Size { rows, columns, .. }: Size) -> u64 {
    if banner.says("skew-symmetric") {
        rows * rows.saturating_sub(1) / 2
    } else if banner.is_triangular() {
        rows * (rows + 1) / 2
    } else {
        rows * columns
    }
}

/// Adds an edge at each of `places` whose value is not zero. Returns the number of values.
fn read_array(
    input: &mut Input,
    tally: &mut Tally,
    sink: &mut Sink,
    mut places: impl Iterator<Item = [u32; 2]>,
    complex: bool,
) -> Result<u64> {
    let mut found = 0;
    each_line(input, tally, |line| {
        if is_comment(line) {
            return Ok(Line::PassedOver);
        }
        while line.peek().is_some() {
            let has_real_part = line.nonzero()?;
            let has_imaginary_part = complex && line.nonzero()?;
            found += 1;
            if let Some(edge) = places.next()
                && (has_real_part || has_imaginary_part)
            {
                sink.push_vertices(edge);
            }
        }
        Ok(Line::Used)
    })?;
    Ok(found)
}
