//! A distance field as an image with a palette: one byte a pixel, and at least one pixel a cell.

use breadth::grid::Point;
use breadth::{Error, NONE};
use rayon::prelude::*;

use crate::palette::shade;
use crate::view::View;

/// A board with a longer side is cut down to the part that a local search reached.
pub(crate) const LONGEST_WHOLE_SIDE: u32 = 2048;
/// A small grid is enlarged by a whole factor, up to this many pixels a side.
const SIDE: usize = 960;

/// The palette has this many shades of distance, and then the colours below.
const SHADES: u8 = 252;
const OPEN: u8 = SHADES;
const WALL: u8 = SHADES + 1;
const OBSTACLE: u8 = SHADES + 2;
const ROUTE: u8 = SHADES + 3;
const OTHERS: [[u8; 3]; 4] = [[255, 255, 255], [40, 46, 56], [120, 84, 40], [214, 40, 40]];

pub(crate) fn image(view: &View, route: &[Point]) -> Result<Vec<u8>, Error> {
    let scale = (SIDE / view.width().max(view.height())).max(1);
    let mut pixels = cells(view)?;
    if scale > 1 {
        let widened = |row: &[u8]| row.iter().flat_map(|&cell| vec![cell; scale]).collect();
        let rows = pixels.chunks(view.width()).map(widened);
        pixels = rows.flat_map(|row: Vec<u8>| row.repeat(scale)).collect();
    }
    draw_route(view, route, scale, &mut pixels);

    let shades = (0..SHADES).map(|at| shade(f64::from(at) / f64::from(SHADES - 1)).into_array());
    let mut bytes = Vec::new();
    let [width, height] = [view.width(), view.height()].map(|cells| (cells * scale) as u32);
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(shades.chain(OTHERS).flatten().collect::<Vec<_>>());
    // A small image can afford to look for repeats.
    encoder.set_compression(match scale {
        1 => png::Compression::Fastest,
        _ => png::Compression::Balanced,
    });
    let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(&pixels));
    written
        .map_err(|error| Error::BadQuery(format!("PNG cannot hold this grid: {error}").into()))?;
    Ok(bytes)
}

/// The colour of each cell.
fn cells(view: &View) -> Result<Vec<u8>, Error> {
    /// The encoder holds up to two more bytes than the image itself.
    const BYTES_PER_PIXEL: u64 = 3;
    // The arithmetic is in fixed point, on the top bits of a distance, so that it vectorizes.
    const DISTANCE_BITS: u32 = 12;
    const FRACTION_BITS: u32 = 16;
    breadth_io::memory::afford(BYTES_PER_PIXEL * view.numbers.len() as u64)?;
    let mut cells = breadth_core::memory::zeroed(view.numbers.len());
    let excess = (view.highest >> (DISTANCE_BITS - 1)).max(1).ilog2();
    let per_step = (u32::from(SHADES - 1) << FRACTION_BITS) / (view.highest >> excess).max(1);
    let rows = cells.par_chunks_mut(view.width()).zip(view.numbers.par_chunks(view.width()));
    rows.enumerate().for_each(|(row, (cells, numbers))| {
        for ((cell, &number), is_open) in cells.iter_mut().zip(numbers).zip(view.open(row)) {
            let shade = ((number >> excess).wrapping_mul(per_step) >> FRACTION_BITS) as u8;
            *cell = if number != NONE {
                shade
            } else if is_open {
                OPEN
            } else {
                WALL
            };
        }
    });
    for &at in &view.obstacles {
        cells[at] = OBSTACLE;
    }
    Ok(cells)
}

/// Draws a line through the middles of the route's cells, with a square on each.
fn draw_route(view: &View, route: &[Point], scale: usize, pixels: &mut [u8]) {
    let [width, height] = [view.width() * scale, view.height() * scale];
    // On a large image a line of one pixel would vanish when it is shrunk to the screen.
    let pen = (scale / 16).max(width.max(height) / 1000);
    let mut stamp = |[x, y]: [usize; 2], reach: usize| {
        for y in y.saturating_sub(reach)..height.min(y + reach + 1) {
            pixels[y * width..][x.saturating_sub(reach)..width.min(x + reach + 1)].fill(ROUTE);
        }
    };
    let middle = |at| [at % view.width(), at / view.width()].map(|cell| cell * scale + scale / 2);
    let middles: Vec<_> =
        route.iter().filter_map(|&point| view.position(point)).map(middle).collect();
    for (at, &to) in middles.iter().enumerate() {
        let from = middles[at.saturating_sub(1)];
        let length = from[0].abs_diff(to[0]).max(from[1].abs_diff(to[1]));
        for done in 0..length {
            stamp(
                [0, 1].map(|axis| (from[axis] * (length - done) + to[axis] * done) / length),
                pen,
            );
        }
        stamp(to, pen.max(scale / 6));
    }
}
