//! The rules that settle a table's delimiter, header and ends from its first rows.
//!
//! Where two readings would give different graphs and no rule picks one, the file is refused with
//! the option that settles it. `docs/reading.md` states the same rules for users.

use super::sample::{self, ROWS, Row, certain, holds_only, mentions, usual_width};
use super::words::{
    Fit, edge_type, fit, heads_no_end, is_attribute, is_date, is_integer, is_number,
};
use crate::message::quoted;
use crate::read::fault::{Fault, Result};
use crate::read::format::InputFormat;
use crate::read::{Column, Delimiter};
use crate::remedy::{Remedy, Setting};

const DELIMITERS: [Delimiter; 5] = [
    Delimiter::Byte(b'\t'),
    Delimiter::Byte(b';'),
    Delimiter::Byte(b'|'),
    Delimiter::Byte(b','),
    Delimiter::Blanks,
];
/// A title may run to this many rows.
const TITLE_ROWS: usize = 5;

/// The first delimiter that splits the rows evenly, or else the first that splits most of them.
pub(super) fn delimiter(text: &[u8]) -> Delimiter {
    let (mut shares, mut below_a_title) = (Vec::new(), None);
    for delimiter in DELIMITERS {
        if matches!(delimiter, Delimiter::Byte(byte) if !text.contains(&byte)) {
            continue;
        }
        let rows = sample::rows(text, delimiter, ROWS);
        let titles = title_rows(&rows);
        let rows = certain(&rows[titles..]);
        let split = rows
            .iter()
            .filter(|row| row.filled() >= 2 && !splits_inside_a_cell(row, delimiter))
            .count();
        let even = split > 0
            && split == rows.len()
            && rows.iter().all(|row| row.cells.len() == rows[0].cells.len());
        // Blanks also occur inside names, so they yield to punctuation that splits most rows.
        let outranked =
            |&(earlier, share): &(Delimiter, f64)| earlier != DELIMITERS[0] && share > 0.5;
        if even && !(delimiter == Delimiter::Blanks && shares.iter().any(outranked)) {
            // What looks like a title may be rows that another delimiter splits.
            if titles == 0 && (delimiter != Delimiter::Blanks || below_a_title.is_none()) {
                return delimiter;
            }
            below_a_title.get_or_insert(delimiter);
        }
        shares.push((delimiter, split as f64 / rows.len().max(1) as f64));
    }
    let best = shares.iter().map(|&(_, share)| share).fold(0.0, f64::max);
    let likeliest =
        shares.iter().find(|&&(_, share)| share > best * 0.6).map(|&(delimiter, _)| delimiter);
    below_a_title.or(likeliest).unwrap_or(Delimiter::Blanks)
}

/// Whether the row is really split by blanks, as are `1 2 0,5` and `a b {'x': 1, 'y': 2}`.
fn splits_inside_a_cell(row: &Row, delimiter: Delimiter) -> bool {
    let words: Vec<_> = row.cell(0).split_ascii_whitespace().collect();
    delimiter != Delimiter::Blanks
        && (words.len() >= 2
            && words.iter().all(|word| is_integer(word))
            && !row.onwards.starts_with(b"\"")
            || words.get(2).is_some_and(|word| word.starts_with('{')))
}

/// The number of rows above the table that have one filled cell and are no edges in disguise.
pub(super) fn title_rows(rows: &[Row]) -> usize {
    let Some(table) = rows.iter().position(|row| row.filled() >= 2 && !row.marked) else {
        return 0;
    };
    let below: Vec<_> = rows[table..].iter().collect();
    let is_edge = |title: &Row| {
        let text = title.cells.concat();
        let words: Vec<_> =
            text.split([' ', '\t', ',', ';', '|']).filter(|word| !word.is_empty()).collect();
        words.len() == rows[table].filled() && words[..2].iter().any(|word| mentions(&below, word))
            || words.len() >= 2 && words.iter().all(|word| is_integer(word))
            || title.cells.len() >= 2 && (is_integer(&text) || mentions(&below, &text))
    };
    let titles = || rows[..table].iter().enumerate().filter(|(_, row)| !row.marked);
    if titles().count() > TITLE_ROWS || titles().any(|(_, row)| is_edge(row)) {
        return 0;
    }
    // A spreadsheet may group its columns under a row of wider headings.
    let names_the_ends =
        |row: &Row| best_fits(&row.cells).iter().any(|&(fit, _)| fit == Fit::Exact);
    if let [above, header, rest @ ..] = &below[..]
        && above.cells.len() > 2
        && names_the_ends(header)
        && !names_the_ends(above)
        && above
            .cells
            .iter()
            .all(|cell| cell.is_empty() || !is_attribute(cell) && !mentions(rest, cell))
    {
        return table + 1;
    }
    titles().next_back().map_or(0, |(at, _)| at + 1)
}

/// What the first row is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum FirstRow {
    Edge,
    Header,
    /// A header, unless one of its names turns up further down than the sample goes.
    HeaderUnlessNamesRecur,
}

pub(super) fn first_row(first: &Row, below: &[&Row], is_csv: bool) -> FirstRow {
    let cells = &first.cells;
    let recurs = |column: usize| mentions(below, first.cell(column));
    let repeated_header = below.iter().any(|row| row.cells == *cells);
    let names_the_ends = best_fits(cells).iter().any(|&(fit, [from, to])| {
        fit == Fit::Exact
            || fit == Fit::Qualified && (repeated_header || !recurs(from) && !recurs(to))
    });
    let numbers = |column| holds_only(below, column, |cell| is_number(cell) || is_date(cell));
    let all_text = cells.iter().all(|cell| cell.is_empty() || !is_attribute(cell));
    let fresh = !below.is_empty() && !(0..cells.len()).any(recurs);
    let above_numbers =
        all_text && (0..cells.len()).any(|column| !cells[column].is_empty() && numbers(column));
    // pandas heads unnamed columns 0, 1, ... and its index with nothing.
    let unindexed = cells.strip_prefix(&[String::new()][..]).unwrap_or(cells);
    let counts_columns = unindexed.iter().enumerate().all(|(at, cell)| *cell == at.to_string());
    let from_pandas = is_csv
        && counts_columns
        && (unindexed.len() < cells.len() || fresh && !numbers(0) && !numbers(1));

    if names_the_ends || above_numbers || from_pandas {
        FirstRow::Header
    } else if fresh && all_text && (is_csv || !best_fits(cells).is_empty()) {
        FirstRow::HeaderUnlessNamesRecur
    } else {
        FirstRow::Edge
    }
}

/// The pairs of columns whose headings fit the ends of an edge best.
fn best_fits(header: &[String]) -> Vec<(Fit, [usize; 2])> {
    const WIDEST: usize = 200;
    let candidates =
        || header.iter().enumerate().take(WIDEST).filter(|(_, heading)| !heads_no_end(heading));
    let mut fits = Vec::new();
    for (from, from_heading) in candidates() {
        fits.extend(
            candidates()
                .filter_map(|(to, heading)| Some((fit(from_heading, heading)?, [from, to]))),
        );
    }
    let best = fits.iter().map(|&(fit, _)| fit).max();
    fits.retain(|&(fit, _)| Some(fit) == best);
    fits
}

/// Gephi's column of `Directed` and `Undirected`.
pub(super) fn type_column(header: &[String], rows: &[&Row]) -> Option<usize> {
    let column = header.iter().position(|heading| heading.eq_ignore_ascii_case("type"))?;
    holds_only(rows, column, |cell| edge_type(cell.as_bytes()).is_some()).then_some(column)
}

fn choose_columns() -> Remedy {
    Remedy::give_when("to say which two are the ends", [Setting::Columns])
}

/// The columns that the caller chose.
pub(super) fn chosen_ends(
    columns: &[Column; 2],
    header: &[String],
    width: usize,
) -> Result<[usize; 2]> {
    let find = |column: &Column| match column {
        Column::Number(number) if (1..=width).contains(number) => Ok(number - 1),
        Column::Number(number) => {
            Err(format!("there is no column {number}: they run from 1 to {width}"))
        }
        Column::Name(name) => (header.iter().position(|heading| heading == name))
            .or_else(|| {
                header.iter().position(|heading| heading.to_lowercase() == name.to_lowercase())
            })
            .ok_or_else(|| {
                format!(
                    "there is no column {}: the header is {}",
                    quoted(name),
                    quoted(header.join(", "))
                )
            }),
    };
    let refuse = |cause| Fault::whole(cause).with(choose_columns());
    let ends = [find(&columns[0]).map_err(refuse)?, find(&columns[1]).map_err(refuse)?];
    if ends[0] == ends[1] { Err(refuse("one column is given twice".to_owned())) } else { Ok(ends) }
}

/// The columns that the header names, or else the first two that can be ends.
pub(super) fn ends(header: &[String], rows: &[&Row], width: usize) -> Result<[usize; 2]> {
    let dates = |column| holds_only(rows, column, is_date);
    let ask = |reason: &str| {
        let example = rows.first().map_or(header, |row| &row.cells);
        let shown = quoted(if header.is_empty() { example } else { header }.join(", "));
        Err(Fault::whole(format!("{reason} in {shown}")).with(choose_columns()))
    };
    let mut named = best_fits(header);
    named.retain(|&(_, [from, to])| !dates(from) && !dates(to));
    match named[..] {
        [] => {}
        [(_, ends)] => return Ok(ends),
        _ => return ask("several pairs of columns could be the ends"),
    }

    let types = type_column(header, rows);
    let is_empty = |column: usize| rows.iter().all(|row| row.cell(column).is_empty());
    let left_out = |&column: &usize| {
        let by_heading = header.get(column).map(|heading| heads_no_end(heading));
        by_heading.unwrap_or_else(|| is_empty(column)) || dates(column) || Some(column) == types
    };
    let mut columns: Vec<usize> = (0..width).filter(|column| !left_out(column)).collect();
    // Passing over an end that has no values would put the next column in its place.
    if let Some(&empty) = columns.iter().take(2).find(|&&column| is_empty(column))
        && width > 2
        && !rows.is_empty()
    {
        return ask(&format!("the column {} is empty or null", quoted(&header[empty])));
    }
    if columns.len() < 2 {
        columns = (0..width).filter(|&column| !is_empty(column)).collect();
        if columns.len() > 2 {
            return ask("fewer than two columns look like ends");
        }
    }
    let [from, to, ref later @ ..] = columns[..] else { return Ok([0, 1]) };
    let integers = |&column: &usize| holds_only(rows, column, is_integer);
    let fractions =
        |column| holds_only(rows, column, |cell| cell.parse::<f64>().is_ok()) && !integers(&column);
    let even_rows: Vec<_> = rows.iter().copied().filter(|row| row.cells.len() <= width).collect();
    if !later.iter().all(|&column| even_rows.iter().all(|row| is_attribute(row.cell(column)))) {
        ask("more than two columns hold names")
    } else if !header.is_empty() && integers(&from) && integers(&to) && later.iter().any(integers) {
        ask("more than two columns hold integers")
    } else if fractions(from) != fractions(to) && later.iter().any(integers) {
        ask("one of the first columns holds fractions")
    } else {
        Ok([from, to])
    }
}

/// Whether rows of uneven length could each be a vertex followed by its neighbours.
pub(super) fn may_be_adjacency_list(rows: &[&Row]) -> bool {
    let width = usual_width(rows);
    let mut firsts = std::collections::HashSet::new();
    rows.iter().any(|row| row.filled() != width && row.filled() >= 2)
        && rows
            .iter()
            .all(|row| firsts.insert(row.cell(0)) && row.cells.iter().all(|cell| is_integer(cell)))
        && rows
            .iter()
            .flat_map(|row| row.cells.iter().skip(2))
            .any(|cell| firsts.contains(cell.as_str()))
}

/// The labels around a matrix.
pub(super) struct Frame {
    pub(super) headed: bool,
    pub(super) labelled: bool,
    pub(super) columns: usize,
}

fn is_bit(cell: &str) -> bool {
    cell.parse::<f64>().is_ok_and(|value| value == 0.0 || value == 1.0)
}

/// The frame that `rows` have if they are a matrix.
pub(super) fn matrix_frame(rows: &[&Row], header: Option<bool>) -> Option<Frame> {
    let (first, last) = (&rows.first()?.cells, rows.last()?);
    let is_text = |cell: &String| !cell.is_empty() && !is_number(cell);
    let counts_from =
        |start: usize| first.iter().zip(start..).all(|(cell, at)| *cell == at.to_string());
    let counts_columns = (counts_from(0) || counts_from(1))
        && rows[1..].iter().all(|row| row.cells.iter().all(|cell| is_bit(cell)));
    let corner = first[0].is_empty()
        && first[1..].iter().all(|cell| !cell.is_empty())
        && !last.cell(0).is_empty();
    let short = first.len() + 1 == last.cells.len();
    let headed = header.unwrap_or(
        first[1..].iter().any(is_text) || corner || short || counts_columns && first.len() > 2,
    );
    let labelled = headed && (corner || short || repeats_headings(rows)) || is_text(&last.cells[0]);
    Some(Frame { headed, labelled, columns: last.cells.len() - usize::from(labelled) })
}

/// Whether the first column repeats the headings of the others.
fn repeats_headings(rows: &[&Row]) -> bool {
    let skipped = usize::from(rows[0].cells.len() == rows[rows.len() - 1].cells.len());
    rows.len() > 2
        && rows[1..].iter().enumerate().all(|(at, row)| row.cell(0) == rows[0].cell(at + skipped))
}

/// Whether the rows, which are all there are if `whole`, are a matrix. A square of 0s and 1s with
/// a few cells that are no numbers is a damaged one, and must not pass for edges.
pub(super) fn is_adjacency_matrix(
    rows: &[&Row],
    whole: bool,
    header: Option<bool>,
) -> Result<bool> {
    const CELLS_PER_STRAY: usize = 9;
    if is_sound_matrix(rows, whole, header)? {
        return Ok(true);
    }
    let cells = rows.iter().flat_map(|row| row.cells.iter().map(|cell| (row.line, cell)));
    let strays: Vec<_> = cells.filter(|(_, cell)| !is_bit(cell)).collect();
    let is_damaged = whole
        && rows.iter().all(|row| row.cells.len() == rows.len())
        && strays.len() * CELLS_PER_STRAY <= rows.len().pow(2)
        && !strays.iter().any(|(_, cell)| is_number(cell));
    match strays.first().filter(|_| is_damaged) {
        Some(&(line, _)) => Err(Fault::at(
            line,
            "this looks like an adjacency matrix with a cell that is no number",
        )
        .with(Remedy::Do("mend it"))
        .with(InputFormat::Edges.remedy("if it lists edges"))),
        None => Ok(false),
    }
}

/// 0s and 1s in a square three or more wide, or any numbers with the same labels down the side as
/// along the top.
fn is_sound_matrix(rows: &[&Row], whole: bool, header: Option<bool>) -> Result<bool> {
    /// A table of edges with this many columns of 0s and 1s is less likely than part of a matrix.
    const TOO_WIDE_FOR_EDGES: usize = 5;
    let Some(Frame { headed, labelled, columns }) = matrix_frame(rows, header) else {
        return Ok(false);
    };
    let body = &rows[usize::from(headed)..];
    let all = |test: fn(&str) -> bool| {
        body.iter().all(|row| row.cells[usize::from(labelled)..].iter().all(|cell| test(cell)))
    };
    let square = if whole { body.len() == columns } else { body.len() <= columns };
    if body.is_empty() || headed && !best_fits(&rows[0].cells).is_empty() && !repeats_headings(rows)
    {
        return Ok(false);
    }
    if headed
        && labelled
        && repeats_headings(rows)
        && all(|cell| cell.is_empty() || is_number(cell))
    {
        return Ok(true);
    }
    let zero_diagonal = || {
        body.iter()
            .enumerate()
            .all(|(at, row)| row.cell(at + usize::from(labelled)).parse() == Ok(0.0))
    };
    if columns >= 3 && square && all(is_number) && !all(is_bit) && zero_diagonal() {
        return Err(Fault::whole("this may be a matrix of weights or a table of edges")
            .with(Remedy::give([InputFormat::Matrix.setting(), InputFormat::Edges.setting()])));
    }
    Ok(all(is_bit) && (columns >= 3 && square || columns >= TOO_WIDE_FOR_EDGES))
}

/// Refuses ends such as `1` and `2.0`, which pandas writes once a column has held a gap.
pub(super) fn check_number_styles(rows: &[&Row], [from, to]: [usize; 2]) -> Result<()> {
    let pointed =
        |column| holds_only(rows, column, |cell| cell.strip_suffix(".0").is_some_and(is_integer));
    if [(from, to), (to, from)]
        .into_iter()
        .any(|(a, b)| pointed(a) && holds_only(rows, b, is_integer))
    {
        return Err(Fault::whole(
            "one end is written like 7 and the other like 7.0, which are different names",
        )
        .with(Remedy::Do("save both as integers"))
        .with(Remedy::give_when("to keep them apart", [Setting::Columns])));
    }
    Ok(())
}
