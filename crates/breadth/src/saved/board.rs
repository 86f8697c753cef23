//! The sections of a saved grid.

use std::io::{self, Write};

use breadth_core::grid::{Grid, Moves};
use breadth_io::memory::afford;
use breadth_io::read::{Cells, Fault, ReadOptions};
use bytemuck::cast_slice;

use super::sections::{self, Sections, unsound};
use crate::world::{Board, FILES, Kind};

pub(super) const SECTIONS: &[&str] = &["GRID", "MOVES", "CELLS", "LETTERS"];

pub(super) fn write(board: &Board, out: &mut dyn Write) -> io::Result<()> {
    let [width, height] = board.grid().size().unwrap_or_default();
    let shape = [width, height, board.ranks.is_some().into()];
    let mut letters: Vec<[u32; 3]> = Vec::new();
    for (&letter, cells) in &board.letters {
        letters.extend(cells.iter().map(|&[x, y]| [letter.into(), x as u32, y as u32]));
    }
    let moves = board.moves().to_string();
    let sections = [
        ("GRID", cast_slice(&shape)),
        ("MOVES", moves.as_bytes()),
        ("CELLS", &open_bits(board)),
        ("LETTERS", cast_slice(&letters)),
    ];
    sections::write(&sections, out)
}

/// A bit for each cell, or nothing if there is no wall.
fn open_bits(board: &Board) -> Vec<u8> {
    if board.vertex_count() == board.position_count() {
        return Vec::new();
    }
    let cells = board.position_count().unwrap_or(0) as usize;
    let mut bits = vec![0; cells.div_ceil(8)];
    for position in 0..cells {
        let is_open = board.is_vertex(board.place_at(position as u32));
        bits[position / 8] |= u8::from(is_open) << (position % 8);
    }
    bits
}

pub(super) fn open(sections: &Sections, options: &ReadOptions) -> Result<Board, Fault> {
    options.refuse_direction_of_grid()?;
    let [width, height, chess] = sections.required::<u32>("GRID")?[..] else {
        return Err(unsound("GRID"));
    };
    let has_chess_names = chess != 0;
    let moves = options.moves.unwrap_or(saved_moves(sections)?);
    let grid = if [width, height, chess] == [0; 3] {
        Grid::infinite()
    } else if Cells::check_size([width.into(), height.into()]).is_err()
        || (has_chess_names && width > FILES)
    {
        return Err(unsound("GRID"));
    } else {
        finite_grid(sections, width, height)?
    };

    let mut board = Board::new(grid, moves).with_rows_first(options.rows_first);
    board.ranks = has_chess_names.then_some(height);
    for &[letter, x, y] in sections.required::<[u32; 3]>("LETTERS")?.iter() {
        let cell = [x.into(), y.into()];
        let letter = char::from_u32(letter).filter(|_| board.is_vertex(cell));
        board.letters.entry(letter.ok_or_else(|| unsound("LETTERS"))?).or_default().push(cell);
    }
    Ok(board)
}

fn saved_moves(sections: &Sections) -> Result<Moves, Fault> {
    String::from_utf8_lossy(&sections.required("MOVES")?).parse().map_err(|_| unsound("MOVES"))
}

fn finite_grid(sections: &Sections, width: u32, height: u32) -> Result<Grid, Fault> {
    let bits = sections.required::<u8>("CELLS")?;
    let cells = width as usize * height as usize;
    if bits.is_empty() {
        return Ok(Grid::board(width, height));
    }
    if bits.len() != cells.div_ceil(8) {
        return Err(unsound("CELLS"));
    }
    afford(cells as u64)?;
    let open: Vec<_> =
        (0..cells).map(|position| bits[position / 8] >> (position % 8) & 1 != 0).collect();
    Ok(Grid::from_cells(width, &open))
}
