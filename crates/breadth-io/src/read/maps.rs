//! Grids in files: Moving AI maps, text mazes and PNG images.

use std::collections::BTreeMap;
use std::io::Cursor;

use breadth_core::memory::zeroed;
use png::{ColorType, Transformations};

use super::content::Cells;
use super::fault::{Fault, Result};
use super::input::lines;
use crate::memory::afford;
use crate::message::quoted;

/// The format of Sturtevant's pathfinding benchmarks. Water cannot be entered from land.
pub(super) fn moving_ai(text: &[u8]) -> Result<Cells> {
    let mut rows =
        (1..).zip(lines(text).map(<[u8]>::trim_ascii)).filter(|(_, row)| !row.is_empty());
    let (mut size, mut last) = ([None; 2], 0);
    for (line, row) in rows.by_ref() {
        last = line;
        let row = String::from_utf8_lossy(row).to_lowercase();
        match row.split_whitespace().collect::<Vec<_>>()[..] {
            ["map"] => break,
            ["type", _] => {}
            [side @ ("width" | "height"), length] if length.parse::<u64>().is_ok() => {
                size[usize::from(side == "height")] = length.parse().ok();
            }
            _ => {
                return Err(Fault::at(
                    line,
                    format!("expected type, height, width or map, not {}", quoted(row)),
                ));
            }
        }
    }
    let [Some(width), Some(height)] = size else {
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
        if !row.iter().fold(true, |known, cell| known & b".GS@OTW".contains(cell)) {
            let strange = String::from_utf8_lossy(row)
                .chars()
                .find(|&cell| !".GS@OTW".contains(cell))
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
    let (mut open, mut letters) = (vec![true; width * rows.len()], BTreeMap::<_, Vec<_>>::new());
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

/// A pixel is a wall if it is darker than mid-gray, or more than half transparent.
pub(super) fn picture(bytes: &[u8]) -> Result<Cells> {
    let damaged = |error| Fault::whole(format!("the PNG image is damaged or cut off ({error})"));
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().map_err(damaged)?;
    let [width, height] =
        Cells::check_size([reader.info().width, reader.info().height].map(u64::from))
            .map_err(Fault::whole)?;
    let size = reader.output_buffer_size().unwrap_or(usize::MAX);
    afford((size as u64).saturating_add(u64::from(width) * u64::from(height)))?;
    let mut pixels = zeroed(size);
    let frame = reader.next_frame(&mut pixels).map_err(damaged)?;
    if [frame.width, frame.height] != [width, height] {
        return Err(Fault::whole("the first frame of this animation does not fill the image"));
    }
    // The weights are those of ITU-R BT.601.
    let light = |red: u8, green: u8, blue: u8| {
        299 * u32::from(red) + 587 * u32::from(green) + 114 * u32::from(blue) >= 128_000
    };
    let open: Vec<bool> = match frame.color_type {
        ColorType::Rgb => {
            pixels.as_chunks().0.iter().map(|&[red, green, blue]| light(red, green, blue)).collect()
        }
        ColorType::Rgba => pixels
            .as_chunks()
            .0
            .iter()
            .map(|&[red, green, blue, alpha]| light(red, green, blue) & (alpha >= 128))
            .collect(),
        ColorType::GrayscaleAlpha => {
            pixels.as_chunks().0.iter().map(|&[gray, alpha]| gray.min(alpha) >= 128).collect()
        }
        ColorType::Grayscale | ColorType::Indexed => {
            pixels.iter().map(|&gray| gray >= 128).collect()
        }
    };
    if !open.contains(&true) {
        return Err(Fault::whole("every pixel is dark or transparent, so every cell is a wall"));
    }
    Ok(Cells::new(width, open))
}
