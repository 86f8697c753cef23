//! Matrix Market (Boisvert, Pozo and Remington, NISTIR 5935). Entry `i j` is an edge from i to j.

use crate::read::ReadOptions;
use crate::read::cursor::{Cursor, Flaw, Line, each_line, each_line_of, first_line};
use crate::read::fault::{Fault, Result};
use crate::read::input::Input;
use crate::read::reading::{Reading, check_count};
use crate::read::scan::{Tally, scan};
use crate::read::sink::Sink;

const ENTRIES: [&str; 2] = ["entry", "entries"];

#[derive(Default)]
struct Header {
    /// Its words in lower case. Network Repository leaves it out of some files.
    banner: Vec<String>,
    rows: u64,
    columns: u64,
    entries: u64,
}

impl Header {
    fn says(&self, word: &str) -> bool {
        self.banner.iter().any(|said| said == word)
    }

    /// Takes a line, and says whether it was the last of the header.
    fn take(&mut self, line: &mut Cursor) -> Result<bool, Flaw> {
        if matches!(line.peek(), None | Some(b'%')) {
            let words =
                std::iter::repeat_with(|| String::from_utf8_lossy(line.word()).to_lowercase());
            let words: Vec<_> = words.take(6).collect();
            if self.banner.is_empty()
                && words[..2].concat().trim_start_matches('%').starts_with("matrixmarket")
            {
                self.banner = words;
            }
            return if self.says("vector") {
                Err("announces a vector, which is no graph".into())
            } else {
                Ok(false)
            };
        }
        (self.rows, self.columns) = (line.count()?, line.count()?);
        self.entries = if self.says("array") { 0 } else { line.count()? };
        Ok(true)
    }
}

fn is_comment(line: &mut Cursor) -> bool {
    matches!(line.peek(), None | Some(b'%'))
}

pub(in crate::read) fn read(mut input: Input, options: &ReadOptions) -> Result<Reading> {
    let (mut header, mut tally) = (Header::default(), Tally::default());
    first_line(&mut input, &mut tally, |line| Ok(header.take(line)?.then_some(())))?
        .ok_or_else(|| Fault::whole("the file is cut off before the size of its matrix"))?;
    let (line, Header { rows, columns, .. }) = (tally.lines, &header);
    let (rows, columns) = (*rows, *columns);
    let halved = ["symmetric", "skew-symmetric", "hermitian"].iter().any(|word| header.says(word));
    let two_sided = rows != columns || options.two_sided;
    if halved && two_sided {
        return Err(Fault::at(line, "a symmetric matrix is square, and cannot be two-sided"));
    }
    let mut sink =
        if two_sided { Sink::of_two_sides(rows, columns) } else { Sink::of_numbered(rows) }
            .map_err(|fault| fault.placed(line))?;
    let first_column = if two_sided { rows as u32 } else { 0 };

    if header.says("array") {
        let lowest_row = |column: u64| {
            if halved { column + u64::from(header.says("skew-symmetric")) } else { 0 }
        };
        let places = (0..if rows == 0 { 0 } else { columns }).flat_map(|column| {
            (lowest_row(column)..rows).map(move |row| [row as u32, first_column + column as u32])
        });
        let promised = if halved {
            (rows + 1).saturating_sub(2 * lowest_row(0)) * rows / 2
        } else {
            rows * columns
        };
        let found = read_array(&mut input, &mut tally, &mut sink, places, header.says("complex"))?;
        check_count(line, promised, found, ENTRIES)?;
    } else {
        let has_values =
            ["real", "integer", "complex", "double"].iter().any(|word| header.says(word));
        tally = scan(&mut input, &mut sink, tally, |block, batch| {
            let mut tally = Tally::default();
            _ = each_line_of(block, &mut tally, options.skip_bad_rows, |line| {
                if is_comment(line) {
                    return Ok(Line::PassedOver);
                }
                let (from, to) = (line.vertex(rows)?, line.vertex(columns)?);
                if has_values {
                    line.expect_value()?;
                }
                batch.push_numbers(from, first_column + to);
                Ok(Line::Used)
            })?;
            Ok(tally)
        })?;
        check_count(line, header.entries, sink.len() as u64 + tally.bad_rows, ENTRIES)?;
    }
    if halved && options.directed == Some(true) {
        sink.mirror();
    }
    let directed = match () {
        () if two_sided => Some((false, "its two sides")),
        () => (halved || header.says("general")).then_some((!halved, "its banner")),
    };
    Ok(Reading::new("Matrix Market", sink, directed, tally))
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
            let nonzero = line.nonzero()? | (complex && line.nonzero()?);
            found += 1;
            if let Some(edge) = places.next().filter(|_| nonzero) {
                sink.push_vertices(edge);
            }
        }
        Ok(Line::Used)
    })?;
    Ok(found)
}
