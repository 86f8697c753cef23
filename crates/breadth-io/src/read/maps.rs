//! Grids in text: Moving AI maps and mazes.

use std::collections::BTreeMap;

use super::content::Cells;
use super::fault::{Fault, Result};
use super::input::lines;
use crate::memory::afford;
use crate::message::quoted;

/// The characters of a Moving AI map.
const TERRAIN: &str = ".GS@OTW";

/// The format of Sturtevant's pathfinding benchmarks. Water cannot be entered from land.
pub(super) fn moving_ai(text: &[u8]) -> Result<Cells> {
    let mut rows =
        (1..).zip(lines(text).map(<[u8]>::trim_ascii)).filter(|(_, row)| !row.is_empty());
    let mut width = None;
    let mut height = None;
    let mut last = 0;
    for (line, row) in rows.by_ref() {
        last = line;
        let row = String::from_utf8_lossy(row).to_lowercase();
        match row.split_whitespace().collect::<Vec<_>>()[..] {
            ["map"] => break,
            ["type", _] => {}
            ["width", length] if let Ok(length) = length.parse() => width = Some(length),
            ["height", length] if let Ok(length) = length.parse() => height = Some(length),
            _ => {
                return Err(Fault::at(
                    line,
                    format!("expected type, height, width or map, not {}", quoted(row)),
                ));
            }
        }
    }
    let (Some(width), Some(height)) = (width, height) else {
        return Err(Fault::whole("the map's header lacks a width or a height"));
    };
    let [width, height] =
        Cells::check_size([width, height]).map_err(|cause| Fault::at(last, cause))?;
    let mut open = Vec::new();
    for done in 0..height {
        let short = || {
            Fault::at(
                last,
                format!(
                    "the map is cut off: it has {done} of the {height} rows that its header promises"
                ),
            )
        };
        let (line, row) = rows.next().ok_or_else(short)?;
        // With no early exit, this loop can use vector instructions.
        if !row.iter().fold(true, |known, cell| known & TERRAIN.as_bytes().contains(cell)) {
            let strange = String::from_utf8_lossy(row)
                .chars()
                .find(|&cell| !TERRAIN.contains(cell))
                .unwrap_or_default();
            return Err(Fault::at(
                line,
                format!("{strange:?} is no terrain: . G S are open, and @ O T W are not"),
            ));
        }
        if row.len() != width as usize {
            return Err(Fault::at(
                line,
                format!("this row has {} cells, but the header promises {width}", row.len()),
            ));
        }
        open.extend(row.iter().map(|&cell| (cell == b'.') | (cell == b'G') | (cell == b'S')));
        last = line;
    }
    match rows.next() {
        Some((line, _)) => Err(Fault::at(
            line,
            format!("the map has more than the {height} rows that its header promises"),
        )),
        None => Ok(Cells::new(width, open)),
    }
}

/// Editors add and remove blanks at the ends of lines, and blank lines around the text, so those
/// cannot count. The maze is as wide as its longest line, and a shorter line is open to there.
pub(super) fn maze(text: &str) -> Result<Cells> {
    let trimmed = |line| str::from_utf8(line).unwrap_or_default().trim_end();
    let mut rows: Vec<_> = (1..).zip(lines(text.trim_end().as_bytes()).map(trimmed)).collect();
    rows.drain(..rows.iter().take_while(|(_, row)| row.is_empty()).count());
    let width = rows
        .iter()
        .map(|(_, row)| row.chars().count())
        .max()
        .ok_or_else(|| Fault::whole("the maze is empty"))?;
    Cells::check_size([width as u64, rows.len() as u64]).map_err(Fault::whole)?;
    afford(width as u64 * rows.len() as u64)?;
    let mut open = vec![true; width * rows.len()];
    let mut letters = BTreeMap::<_, Vec<_>>::new();
    for (y, ((line, row), open)) in (0..).zip(rows.into_iter().zip(open.chunks_mut(width))) {
        for (x, (cell, open)) in row.chars().zip(open).enumerate() {
            *open = !matches!(cell, '#' | '+' | '-' | '|');
            if *open & !matches!(cell, '.' | ' ' | '\u{a0}') {
                if !cell.is_alphabetic() {
                    let rule = "# + - | are walls, and dots, spaces and letters are open";
                    return Err(Fault::at(
                        line,
                        format!("{cell:?} in column {} is no part of a maze: {rule}", x + 1),
                    ));
                }
                letters.entry(cell).or_default().push([x as i128, y]);
            }
        }
    }
    Ok(Cells { width: width as u32, open, letters })
}
